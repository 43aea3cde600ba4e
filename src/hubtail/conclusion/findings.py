"""Everything that the rule can find, and the answer that goes with each finding."""

from enum import StrEnum
from typing import Literal, TypeAlias

Conclusion: TypeAlias = Literal["power-law", "heavy-tailed", "undetermined", "thin-tailed"]
CONCLUSIONS: tuple[Conclusion, ...] = ("power-law", "heavy-tailed", "undetermined", "thin-tailed")
PowerLaw: TypeAlias = Literal["supported", "possible", "rejected"]
Answer: TypeAlias = tuple[Conclusion, PowerLaw | None]


class Finding(StrEnum):
    STRAIGHT = "straight"
    RIVAL_FITS = "rival-fits"
    TOP_BENDS = "top-bends"
    SHORT = "short"
    STEEP = "steep"
    ROUGH = "rough"
    CUT_SHORT = "cut-short"
    FLOOR_UNSURE = "floor-unsure"
    BENDS = "bends"
    TOO_STEEP = "too-steep"
    BREAKS = "breaks"
    CAPPED = "capped"
    ONLY_OUTLIERS = "only-outliers"
    DEPENDS_ON_THRESHOLD = "depends-on-threshold"
    NO_SHAPE = "no-shape"
    HUBS_UNSURE = "hubs-unsure"
    TOO_FEW = "too-few"
    NO_HUBS = "no-hubs"


_FINDINGS: dict[Answer, tuple[Finding, ...]] = {
    ("power-law", "supported"): (Finding.STRAIGHT,),
    ("heavy-tailed", "possible"): (
        Finding.RIVAL_FITS,
        Finding.TOP_BENDS,
        Finding.SHORT,
        Finding.STEEP,
        Finding.ROUGH,
        Finding.CUT_SHORT,
        Finding.FLOOR_UNSURE,
    ),
    ("heavy-tailed", "rejected"): (
        Finding.BENDS,
        Finding.TOO_STEEP,
        Finding.BREAKS,
        Finding.CAPPED,
        Finding.ONLY_OUTLIERS,
    ),
    ("undetermined", None): (
        Finding.DEPENDS_ON_THRESHOLD,
        Finding.NO_SHAPE,
        Finding.HUBS_UNSURE,
        Finding.TOO_FEW,
    ),
    ("thin-tailed", "rejected"): (Finding.NO_HUBS,),
}
ANSWERS = {finding: answer for answer, findings in _FINDINGS.items() for finding in findings}
HEAVIEST_FIRST = tuple(_FINDINGS)
