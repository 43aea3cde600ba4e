"""hubtail's own conclusion: the measurements, and the rule over them. See docs/conclusion.md."""

from hubtail.conclusion.exponent import Exponent
from hubtail.conclusion.findings import CONCLUSIONS, Conclusion, Finding, PowerLaw
from hubtail.conclusion.judgement import Judged, Judgement, conclude

__all__ = [
    "CONCLUSIONS",
    "Conclusion",
    "Exponent",
    "Finding",
    "Judged",
    "Judgement",
    "PowerLaw",
    "conclude",
]
