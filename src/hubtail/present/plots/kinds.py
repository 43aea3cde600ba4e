"""Which pictures each result has. The first is the one that ``plot()`` draws."""

from collections.abc import Callable
from functools import cache, singledispatch
from typing import Any, TypeAlias

from matplotlib.axes import Axes

from hubtail.analysis import Analysis, SampleAnalysis, SequenceAnalysis
from hubtail.conclusion import Judgement
from hubtail.conclusion.contests import Contest
from hubtail.conclusion.hubs import Dispersion
from hubtail.powerlaw import Fit, GoodnessOfFit, Intervals, Scan
from hubtail.powerlaw.comparison import Comparison
from hubtail.powerlaw.laws import Law
from hubtail.present.plots import axes, distribution, judgement, powerlaw
from hubtail.results import Result, presenter
from hubtail.sample import Sample


class Picture:
    """A drawing function and its subjects. Its keyword-only arguments are the user's options."""

    def __init__(self, draw: Callable[..., None], *subjects: object) -> None:
        self._draw, self._subjects = draw, subjects
        self.options = tuple(draw.__kwdefaults__ or ())

    def draw(self, ax: Axes, **options: Any) -> None:
        self._draw(ax, *self._subjects, **options)


Pictures: TypeAlias = dict[str, Picture]

_SCAN_POINTS = 400


@singledispatch
def pictures(result: object) -> Pictures:
    return {}


def pictures_of(result: Result) -> Pictures:
    """Its pictures, once the module that registers them is loaded."""
    presenter(result._pictured_in)
    return pictures(result)


@pictures.register
def _(result: Analysis) -> Pictures:
    others = [sequence.sample for sequence in result.sequences if sequence is not result.main]
    crowd = Picture(distribution.sequences, result.main.sample, others)
    return pictures(result.main) | {"sequences": crowd}


@pictures.register
def _(result: SequenceAnalysis) -> Pictures:
    return joined(_whole(result.sample, result.fit, result.judgement), *result.findings.values())


@pictures.register
def _(result: SampleAnalysis) -> Pictures:
    found = _whole(result.fit.sample, result.fit, result.judgement)
    return joined(found, result.fit, result.goodness_of_fit, result.intervals, result.tail_index)


@pictures.register
def _(result: Fit) -> Pictures:
    scan = cache(lambda: result.scan(_SCAN_POINTS))
    return _whole(result.sample, result, None) | {
        "ks": Picture(lambda ax: powerlaw.distances(ax, scan())),
        "alpha": Picture(lambda ax: powerlaw.exponents(ax, scan())),
    }


@pictures.register
def _(result: Scan) -> Pictures:
    return {"ks": Picture(powerlaw.distances, result), "alpha": Picture(powerlaw.exponents, result)}


@pictures.register
def _(result: GoodnessOfFit) -> Pictures:
    return {"null": Picture(powerlaw.null_distribution, result)}


@pictures.register
def _(result: Intervals) -> Pictures:
    return {"intervals": Picture(powerlaw.intervals, result)}


@pictures.register
def _(result: Law | Comparison) -> Pictures:
    laws = [result] if isinstance(result, Law) else [result.model, result.alternative]
    return {
        "ccdf": Picture(distribution.laws_alone, laws, False),
        "density": Picture(distribution.laws_alone, laws, True),
    }


@pictures.register
def _(result: Judgement) -> Pictures:
    found = {"conclusion": Picture(distribution.conclusion, result)}
    if result.deciding and result.bins:
        found["local-exponent"] = Picture(
            judgement.local_exponent, result, result.deciding, result.bins
        )
        found["contests"] = Picture(judgement.contests, result.deciding)
    if result.dispersions:
        found["dispersions"] = Picture(judgement.dispersions, result.dispersions)
    nothing = absent(f"The rule did not come to this step. {result.reason}")
    steps = "local-exponent", "contests", "dispersions"
    return found | {kind: nothing for kind in steps if kind not in found}


@pictures.register
def _(result: Contest) -> Pictures:
    return {"contests": Picture(judgement.contests, result)}


@pictures.register
def _(result: Dispersion) -> Pictures:
    return {"dispersions": Picture(judgement.dispersions, [result])}


def _whole(sample: Sample, fit: Fit | None, judged: Judgement | None) -> Pictures:
    found = {
        "ccdf": Picture(distribution.fitted, sample, fit, judged, False),
        "density": Picture(distribution.fitted, sample, fit, judged, True),
    }
    if judged is None:
        return found
    return joined({"conclusion": Picture(distribution.conclusion, judged)} | found, judged)


def joined(found: Pictures, *parts: Result | None) -> Pictures:
    """Add the pictures of ``parts``, of the kinds that are still missing."""
    for part in filter(None, parts):
        found |= {kind: draw for kind, draw in pictures_of(part).items() if kind not in found}
    return found


def absent(reason: str) -> Picture:
    return Picture(axes.explain_absence, reason)
