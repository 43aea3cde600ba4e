"""Fit a power law to the tail of a sample, and ask follow-up questions of the fit."""

import math
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from numpy.typing import ArrayLike, NDArray

from hubtail.arrays import Floats, Ints
from hubtail.errors import InputError, OptionError, checks_option_names, whole_number
from hubtail.options import DEFAULTS
from hubtail.powerlaw.binned import BinReplicates, BinSearch
from hubtail.powerlaw.cautions import (
    Caution,
    SuspectInputWarning,
    sentences,
    suspect_input,
    tail_cautions,
)
from hubtail.powerlaw.comparison import Comparison, compare_laws
from hubtail.powerlaw.goodness import GoodnessOfFit, goodness_of_fit
from hubtail.powerlaw.intervals import Intervals, bootstrap
from hubtail.powerlaw.laws import Law, PowerLaw, Tail, fit_law
from hubtail.powerlaw.other_names import FIT_NAMES, no_attribute
from hubtail.powerlaw.refitting import Replicates
from hubtail.powerlaw.rules import Rules, resolve_rules
from hubtail.powerlaw.searching import Search
from hubtail.powerlaw.simulation import ValueReplicates
from hubtail.replicates import Seed
from hubtail.results import Result, presenter
from hubtail.sample import BinnedSample, Sample, as_sample

POWER_LAW = "power-law"
NEAR_THE_LIMIT = 9e15
"""A law fitted to values between this and 2^53 spills over that, where floats skip integers."""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Scan(Result):
    """The fit at each candidate for xmin, in ascending order."""

    xmin: NDArray[Any]
    alpha: Floats
    ks: Floats
    n_tail: Ints
    chosen_xmin: float


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Fit(Result):
    """A power law, p(x) proportional to x^-alpha, fitted to the values from ``xmin`` on."""

    alpha: float
    alpha_stderr: float
    """From the Fisher information, as if xmin were known. ``bootstrap`` allows for xmin."""
    xmin: float
    """An int if the fit is discrete."""
    xmax: float | None
    n: int
    """All observations, with the zeros and any above xmax, neither of which is fitted."""
    n_zeros: int
    n_above_xmax: int
    n_dropped: int
    """NaN, infinite and negative values left out on request. They are not part of ``n``."""
    n_tail: int
    ks: float
    """The Kolmogorov-Smirnov distance between the tail and the law."""
    loglik: float
    discrete: bool
    binned: bool
    """Whether the sample is counts in bins, so that xmin is an edge."""
    xmin_fixed: bool
    xmin_range: tuple[float, float] | None
    """The range to which the search was held, if any."""
    max_alpha: float | None
    at_bound: bool
    """Whether alpha stopped at ``max_alpha``, and so is a lower limit, not an estimate."""
    caution_records: tuple[Caution, ...] = field(repr=False)
    sample: Sample = field(repr=False)
    rules: Rules = field(repr=False)
    _models: dict[str, Law] = field(default_factory=dict, repr=False)

    _exported = ("cautions",)

    def __new__(cls, *data: Any, **fields: Any) -> Self:
        if data:
            raise OptionError("Fit is the type of a result. To fit data, call hubtail.fit(data).")
        return object.__new__(cls)

    if not TYPE_CHECKING:  # Or every misspelt attribute would pass a type check.

        def __getattr__(self, name: str) -> Any:
            raise no_attribute(self, name, FIT_NAMES)

    def __repr__(self) -> str:
        return (
            f"Fit(alpha={self.alpha:.4g}, xmin={self.xmin:g}, n_tail={self.n_tail}, n={self.n}, "
            f"discrete={self.discrete})"
        )

    def __str__(self) -> str:
        return presenter("text.fit").summary(self)

    @property
    def cautions(self) -> tuple[str, ...]:
        """Sentences on why not to trust the fit."""
        return sentences(self.caution_records)

    @property
    def tail(self) -> Tail:
        """The histogram of the values from xmin to xmax."""
        if isinstance(self.sample, BinnedSample):
            return BinSearch(self.sample, self.rules).tail(self.xmin)
        values, counts = self.sample.values, self.sample.counts
        start = values.searchsorted(self.xmin)
        stop = None if self.xmax is None else values.searchsorted(self.xmax, "right")
        kept = values[start:stop].astype(float), counts[start:stop].copy()
        return Tail(*kept, float(self.xmin), self.rules.xmax, self.discrete)

    @property
    def law(self) -> PowerLaw:
        """The fitted distribution. Times ``n_tail / n``, it lies on a plot of the whole sample."""
        return PowerLaw(
            alpha=self.alpha,
            xmin=self.xmin,
            xmax=self.rules.xmax,
            discrete=self.discrete,
            stderr={"alpha": None if self.at_bound else self.alpha_stderr},
        )

    def model(self, name: str) -> Law:
        """The law called ``name``, fitted by maximum likelihood to this fit's tail.

        Parameters
        ----------
        name : str
            "power-law", "cutoff", "lognormal", "weibull", "exponential", "shifted" or, for whole
            numbers, "poisson" or "price".

        Returns
        -------
        Law

        Examples
        --------
        >>> found = fit([1] * 75 + [2] * 13 + [3] * 5 + [4, 4, 5, 6, 8, 12, 25])
        >>> list(found.model("cutoff").parameters)
        ['alpha', 'rate']
        """
        if not isinstance(name, str) or name not in self._models:
            self._models[name] = self.law if name == POWER_LAW else fit_law(name, self.tail)
        return self._models[name]

    @checks_option_names
    def compare(self, alternative: str, *, against: str = POWER_LAW) -> Comparison:
        """A likelihood-ratio test of two models of the tail. A positive ratio favours ``against``.

        Here a small p-value says that the sign of the ratio can be trusted. It does not say that
        either model fits.

        Parameters
        ----------
        alternative, against : str
            Names that ``model`` takes.

        Returns
        -------
        Comparison

        Examples
        --------
        >>> found = fit([1] * 75 + [2] * 13 + [3] * 5 + [4, 4, 5, 6, 8, 12, 25])
        >>> found.compare("exponential").favours
        'power-law'
        """
        return compare_laws(self.model(against), self.model(alternative), self.tail)

    def scan(self, points: int = 1000) -> Scan:
        """The fit at every candidate for xmin, or at the chosen one and about ``points`` others.

        Parameters
        ----------
        points : int

        Returns
        -------
        Scan

        Examples
        --------
        >>> scan = fit([1] * 75 + [2] * 13 + [3] * 5 + [4, 4, 5, 6, 8, 12, 25]).scan()
        >>> scan.xmin.tolist(), scan.n_tail.tolist()
        ([1, 2, 3, 4, 5, 6, 8, 12], [100, 25, 12, 7, 5, 4, 3, 2])
        """
        points = whole_number("points", points, minimum=2)
        xmin, alpha, ks, n_tail = _search(self.sample, self.rules).profile(self.xmin, points)
        xmin = xmin.astype(type(self.xmin))
        for array in xmin, alpha, ks, n_tail:
            array.flags.writeable = False
        return Scan(xmin=xmin, alpha=alpha, ks=ks, n_tail=n_tail, chosen_xmin=self.xmin)

    @checks_option_names
    def goodness_of_fit(
        self, replicates: int = DEFAULTS["replicates"], rng: Seed = None, workers: int | None = None
    ) -> GoodnessOfFit:
        """Test whether the fitted law could have produced the tail.

        A replicate has as many positive values as the data. Each comes from the fitted law with
        the tail's share as its probability, and otherwise from the data below xmin. It is fitted
        just as the data were, the search for xmin included. With b replicates at least as far from
        their own fit as the data, p = (b + 1) / (replicates + 1). The added one, which Clauset,
        Shalizi and Newman do not have, keeps p above zero.

        A large p does not show that the data follow a power law: a short tail passes whatever its
        shape. Look at ``n_tail``, and ``compare`` the law with others.

        Parameters
        ----------
        replicates : int
            How many to simulate.
        rng : int or Generator, optional
            One seed gives one answer, for any number of workers.
        workers : int, optional
            Threads. By default, all cores.

        Returns
        -------
        GoodnessOfFit

        Examples
        --------
        >>> degrees = [1] * 75 + [2] * 13 + [3] * 5 + [4, 4, 5, 6, 8, 12, 25]
        >>> fit(degrees).goodness_of_fit(rng=1).plausible
        True
        """
        return goodness_of_fit(self, replicates, rng, workers)

    @checks_option_names
    def bootstrap(
        self,
        replicates: int = DEFAULTS["replicates"],
        rng: Seed = None,
        workers: int | None = None,
        confidence: float = 0.95,
    ) -> Intervals:
        """Percentile intervals for alpha, xmin and n_tail.

        A replicate draws the positive values with replacement and is fitted just as the data
        were, so the interval for alpha allows for the choice of xmin.

        Parameters
        ----------
        replicates : int
            How many to simulate.
        rng : int or Generator, optional
            One seed gives one answer, for any number of workers.
        workers : int, optional
            Threads. By default, all cores.
        confidence : float
            The level of the intervals.

        Returns
        -------
        Intervals

        Examples
        --------
        >>> degrees = [1] * 75 + [2] * 13 + [3] * 5 + [4, 4, 5, 6, 8, 12, 25]
        >>> low, high = fit(degrees).bootstrap(rng=1).alpha
        >>> low < 2.5 < high
        True
        """
        return bootstrap(self, replicates, rng, workers, confidence)

    def _replicates(self, *, null: bool) -> Replicates:
        search = _search(self.sample, self.rules)
        if isinstance(search, BinSearch):
            return BinReplicates(search, self.alpha, float(self.xmin), null=null)
        return ValueReplicates(search, self.alpha, float(self.xmin), null=null)


def _search(sample: Sample, rules: Rules) -> Search | BinSearch:
    return BinSearch(sample, rules) if isinstance(sample, BinnedSample) else Search(sample, rules)


@checks_option_names
def fit(
    data: Sample | ArrayLike | Iterable[float],
    *,
    discrete: bool | None = None,
    xmin: float | tuple[float | None, float | None] | None = None,
    xmax: float | None = None,
    max_alpha: float | None = None,
    drop_invalid: bool = False,
) -> Fit:
    """Fit a power law to the tail of ``data``, as Clauset, Shalizi and Newman (2009) do.

    Each distinct positive value but the largest is a candidate for xmin, with the exact
    maximum-likelihood alpha of the values from there on. The candidate with the least
    Kolmogorov-Smirnov distance wins, and the smallest on a tie. For integers the distance is the
    largest gap between the two CDFs. For continuous data it is max |i/n - F(x_i)| over the sorted
    tail, with i from 0. Counts in bins are fitted as Virkar and Clauset (2014) do.

    Parameters
    ----------
    data : numbers or Sample
        Zeros are counted and left out.
    discrete : bool, optional
        Whether the law is on the integers. By default, if every value is whole.
    xmin : float or (low, high), optional
        A number fixes it. A range limits the search, and either end may be None.
    xmax : float, optional
        Larger values are left out and the law is normalised over the rest, so alpha may be 1 or
        less. The search then keeps xmin well below it.
    max_alpha : float, optional
        An upper bound on alpha.
    drop_invalid : bool
        Leave out NaN, infinite and negative values, which are otherwise an error.

    Returns
    -------
    Fit

    Raises
    ------
    NoEstimateError
        If there are not two different values to fit, or three bins.

    Examples
    --------
    >>> found = fit([1] * 75 + [2] * 13 + [3] * 5 + [4, 4, 5, 6, 8, 12, 25])
    >>> found.discrete, found.xmin, round(found.alpha, 4)
    (True, 1, 2.5119)
    """
    sample = as_sample(data, drop_invalid=drop_invalid, allow_bins=True)
    rules = resolve_rules(sample, discrete, xmin, xmax, max_alpha)
    search = _search(sample, rules)
    binned = isinstance(search, BinSearch)
    ks, start, alpha, n_tail, loglik, stderr = search.best()
    tail = search.tail(start)
    rules = replace(rules, xmax=tail.xmax)  # An edge may differ from it by rounding.
    if rules.discrete and tail.values[0] > NEAR_THE_LIMIT:
        raise InputError(
            f"Every value in the tail is above {NEAR_THE_LIMIT:g}, too near the end of exact whole "
            "numbers (2^53) for a discrete fit. Fit them as continuous."
        )
    number = int if rules.discrete else float
    at_bound = alpha == rules.max_alpha
    n_zeros = 0 if binned else sample.n_zeros  # A bin from zero is part of the body.
    cautions = tuple(
        tail_cautions(tail, whole=sample.is_integer, bound=alpha if at_bound else None)
    )
    if suspicion := suspect_input(data, sample):
        warnings.warn(sentences((suspicion,))[0], SuspectInputWarning, stacklevel=3)
        cautions = (suspicion, *cautions)
    return Fit(
        alpha=alpha,
        alpha_stderr=stderr,
        xmin=number(start),
        xmax=number(rules.xmax) if rules.xmax < math.inf else None,
        n=sample.n,
        n_zeros=n_zeros,
        n_above_xmax=sample.n - n_zeros - search.n,
        n_dropped=sample.n_dropped,
        n_tail=int(n_tail),
        ks=ks,
        loglik=loglik,
        discrete=rules.discrete,
        binned=binned,
        xmin_fixed=rules.fixed,
        xmin_range=None if xmin is None or rules.fixed else (rules.low, rules.high),
        max_alpha=rules.max_alpha if rules.max_alpha < math.inf else None,
        at_bound=at_bound,
        caution_records=cautions,
        sample=sample,
        rules=rules,
    )
