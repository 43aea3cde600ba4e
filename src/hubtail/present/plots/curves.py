"""Fitted laws as curves that lie on the whole sample."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from hubtail.arrays import Floats
from hubtail.conclusion.evidence import Contest, Tails
from hubtail.conclusion.shifted import ShiftedPowerLaw
from hubtail.errors import OptionError
from hubtail.powerlaw import Fit
from hubtail.powerlaw.laws import ALTERNATIVES, Law, fit_law
from hubtail.present import prose, style
from hubtail.present.plots.axes import signed
from hubtail.sample import Sample

_POINTS = 120
_SHORT_LABELS = {"cutoff": "with cutoff"}
# A law looks the same in every picture.
_LOOKS: dict[str, tuple[str, Any, float]] = {
    "power-law": (style.VERMILION, style.SOLID, 1.15),
    "shifted": (style.BLUE, style.LONG_DASH, 1.15),
    "price": (style.BLUE, style.SOLID, 1.15),
    "lognormal": (style.GREEN, style.DASHED, 0.9),
    "weibull": (style.PURPLE, style.DASH_DOT, 0.9),
    "cutoff": (style.ORANGE, style.DASH_DOT_DOT, 0.9),
    "exponential": (style.GREY, style.DOTTED, 1.0),
    "poisson": (style.SKY, (0, (2, 3.5)), 1.0),
}
_OTHER_LAW = (style.INK, style.DASHED, 0.9)


class LawCurve(NamedTuple):
    """A law for the ``share`` of a sample that lies from ``start`` to ``stop``."""

    name: str
    label: str
    at_least: Callable[[Floats], Floats]
    density: Callable[[Floats], Floats]
    discrete: bool
    start: float
    stop: float = math.inf
    share: float = 1.0
    share_above: float = 0.0
    unit: float = 1.0
    """What 1 on the law's own scale is in the sample's."""

    @property
    def look(self) -> dict[str, Any]:
        colour, dashes, width = _LOOKS.get(self.name, _OTHER_LAW)
        return {"color": colour, "linestyle": dashes, "linewidth": width, "gid": self.name}

    def trace(self, largest: float, *, density: bool) -> tuple[Floats, Floats]:
        """Points up to ``largest``, as shares of the whole sample."""
        x = np.geomspace(self.start, min(self.stop, largest / self.unit), _POINTS)
        if self.discrete:
            x = np.unique(x.round())
        if density:
            return x * self.unit, self.share * self.density(x) / self.unit
        return x * self.unit, self.share * self.at_least(x) + self.share_above


def of_law(law: Law, label: str | None = None) -> LawCurve:
    return LawCurve(
        law.name,
        label or law.label,
        lambda x: law.sf(x - law.discrete),
        law.pdf,
        law.discrete,
        law.xmin,
        law.xmax,
    )


def of_fit(fit: Fit, alternatives: bool | str | Iterable[str]) -> list[LawCurve]:
    """The power law, then the alternatives that are asked for."""
    if isinstance(alternatives, bool):
        alternatives = ALTERNATIVES[::-1] if alternatives else ()
    elif isinstance(alternatives, str):
        alternatives = [alternatives]
    elif not isinstance(alternatives, Iterable):
        raise OptionError(f"alternatives must be True, False or names, not {alternatives!r}.")
    exponent = signed(f"{fit.alpha:g} (bound)" if fit.at_bound else prose.gamma_text(fit.alpha))
    curves = [of_law(fit.law, rf"power law, $\alpha$ = {exponent}")]
    curves += [of_law(fit.model(name), _SHORT_LABELS.get(name)) for name in alternatives]
    shares: dict[str, Any] = {"share": fit.n_tail / fit.n, "share_above": fit.n_above_xmax / fit.n}
    return [curve._replace(**shares) for curve in curves]


def of_contest(contest: Contest, sample: Sample, discrete: bool) -> LawCurve:
    """The shifted power law on which hubtail's conclusion rests."""
    scale = contest.xmin + contest.shift
    law = ShiftedPowerLaw(gamma=contest.gamma, scale=scale, xmin=contest.xmin, loglik=math.nan)

    def density(x: Floats) -> Floats:
        if discrete:
            return law.at_least(x) - law.at_least(x + 1)
        return law.at_least(x) * (law.gamma - 1) / (x + contest.shift)

    label = rf"shifted power law, $\gamma$ = {prose.gamma_text(law.gamma)}"
    share = contest.n_tail / sample.n
    return LawCurve("shifted", label, law.at_least, density, discrete, law.xmin, share=share)


def of_rival(contest: Contest, sample: Sample, discrete: bool) -> LawCurve:
    """The contest's best rival. A contest keeps only its lead, so it is fitted again."""
    tails = Tails(*sample.positive(), discrete)
    law = fit_law(contest.rival, tails.tail(int(tails.values.searchsorted(contest.xmin))))
    curve = of_law(law, f"best rival: {law.label}")
    return curve._replace(share=contest.n_tail / sample.n, unit=tails.step)
