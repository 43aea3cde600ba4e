"""Fitted laws as curves that lie on the whole sample."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from hubtail.arrays import Floats
from hubtail.conclusion import Judgement
from hubtail.conclusion.bins import Bins
from hubtail.conclusion.contests import Contest
from hubtail.conclusion.shifted import ShiftedLaw
from hubtail.errors import OptionError
from hubtail.powerlaw import Fit
from hubtail.powerlaw.laws import ALTERNATIVES, Law
from hubtail.present import prose, style
from hubtail.present.conclusion import RIVAL_LABELS
from hubtail.present.plots.axes import signed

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


def look_of(name: str) -> dict[str, Any]:
    colour, dashes, width = _LOOKS.get(name, _OTHER_LAW)
    return {"color": colour, "linestyle": dashes, "linewidth": width, "gid": name}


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

    @property
    def look(self) -> dict[str, Any]:
        return look_of(self.name)

    def trace(self, largest: float, *, density: bool) -> tuple[Floats, Floats]:
        """Points up to ``largest``, as shares of the whole sample."""
        x = np.geomspace(self.start, min(self.stop, largest), _POINTS)
        if self.discrete:
            x = np.unique(x.round())
        if density:
            return x, self.share * self.density(x)
        return x, self.share * self.at_least(x) + self.share_above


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
    curves = [of_law(fit.law, f"power law, α = {exponent}")]
    curves += [of_law(fit.model(name), _SHORT_LABELS.get(name)) for name in alternatives]
    shares: dict[str, Any] = {"share": fit.n_tail / fit.n, "share_above": fit.n_above_xmax / fit.n}
    return [curve._replace(**shares) for curve in curves]


def of_conclusion(judgement: Judgement) -> LawCurve | None:
    """The power law of the quoted exponent or, if it is rejected, its best attempt."""
    exponent, tail, bins = judgement.exponent, judgement.deciding, judgement.bins
    if tail is None or bins is None:
        return None
    if exponent:
        law, xmin, count = exponent.law, exponent.xmin, float(exponent.n_tail)
        value, low, high = map(prose.gamma_text, (exponent.value, exponent.low, exponent.high))
        name = "power law" if judgement.power_law == "supported" else "possible power law"
        label = f"{name},\nγ = {value} ({low} to {high})"
    else:
        law = ShiftedLaw(tail.gamma, tail.shift, bins.edges[tail.first_bin])
        xmin, count = tail.xmin, float(tail.expected["power_law"].sum())
        label = "best power law (rejected)"
    step = bins.step

    def at_least(x: Floats) -> Floats:
        return law.beyond(x - step / 2)

    def density(x: Floats) -> Floats:
        if step:
            return (at_least(x) - at_least(x + step)) / step
        return at_least(x) * (law.gamma - 1) / (x + law.shift)

    share = count / judgement.sample.n
    return LawCurve("shifted", label, at_least, density, step == 1, xmin, share=share)


def of_rival(tail: Contest, bins: Bins, n: int) -> LawCurve:
    """The best rival, through the shares that it expects at the edges of the bins."""
    reached = np.cumsum(tail.expected[tail.rival][::-1])[::-1][tail.first_bin :] / n
    starts = bins.edges[tail.first_bin :] + bins.step / 2

    def at_least(x: Floats) -> Floats:
        return np.exp(np.interp(np.log(x), np.log(starts), np.log(reached)))

    def density(x: Floats) -> Floats:
        return -np.gradient(at_least(x), x)

    label = RIVAL_LABELS[tail.rival]
    return LawCurve(tail.rival, label, at_least, density, False, starts[0], starts[-1])
