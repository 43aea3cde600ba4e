"""Which of three laws describes a whole degree sequence best, as ecologists report it."""

from collections.abc import Iterable
from dataclasses import dataclass

from numpy.typing import ArrayLike

from hubtail.powerlaw.laws import Law, Tail, fit_law
from hubtail.results import Result
from hubtail.sample import Sample, as_sample

WHOLE_RANGE_LAWS = ("exponential", "power-law", "cutoff")
_FEWEST_VALUES = 4  # AICc needs two more than the cutoff law's two parameters.


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class WholeRange(Result):
    """Three laws, each fitted to every positive value. The best of them may still fit badly."""

    best: str
    """The name of the law with the least AICc."""
    margin: float
    """How far the next law's AICc lies above it. Below 2, the two are about as good."""
    aicc: dict[str, float]
    laws: dict[str, Law]
    n: int
    """The number of positive values."""


def best_whole_range_law(data: Sample | ArrayLike | Iterable[float]) -> WholeRange | None:
    """Rank the exponential, the power law and the power law with a cutoff by AICc.

    Each is fitted by maximum likelihood from the smallest positive value on, with no search for a
    tail. With k parameters, n values and log-likelihood L, AICc is 2kn / (n - k - 1) - 2L. This
    describes a sequence, and is no test of whether it is scale-free.

    Parameters
    ----------
    data
        Degrees, or any other sample. Zeros are left out.

    Returns
    -------
    WholeRange or None
        ``None`` with fewer than four positive values, or if they are all equal.

    Examples
    --------
    >>> found = best_whole_range_law([1] * 20 + [2] * 11 + [3] * 6 + [4, 4, 4, 5, 5, 7])
    >>> found.best, list(found.aicc)
    ('exponential', ['exponential', 'power-law', 'cutoff'])
    """
    sample = as_sample(data)
    values, counts = sample.positive()
    if values.size < 2 or (n := int(counts.sum())) < _FEWEST_VALUES:
        return None
    tail = Tail(values, counts, float(values[0]), discrete=sample.is_integer)
    laws = {name: fit_law(name, tail) for name in WHOLE_RANGE_LAWS}
    aicc = {}
    for name, law in laws.items():
        k = len(law.parameters)
        aicc[name] = 2 * k * n / (n - k - 1) - 2 * float(counts @ law.logpdf(values))
    best, second, _ = sorted(aicc, key=aicc.__getitem__)
    return WholeRange(best=best, margin=aicc[second] - aicc[best], aicc=aicc, laws=laws, n=n)
