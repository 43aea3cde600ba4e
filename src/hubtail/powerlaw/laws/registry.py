"""Every law by its name, and the one way to fit any of them."""

from hubtail.errors import NoEstimateError, OptionError
from hubtail.powerlaw.laws.families import Cutoff, Exponential, Lognormal, PowerLaw, Weibull
from hubtail.powerlaw.laws.law import Law
from hubtail.powerlaw.laws.poisson import Poisson
from hubtail.powerlaw.laws.price import Price
from hubtail.powerlaw.laws.shifted import ShiftedPowerLaw
from hubtail.powerlaw.laws.tail import Tail
from hubtail.powerlaw.other_names import FAMILIES

LAWS: dict[str, type[Law]] = {
    law.name: law
    for law in (PowerLaw, Exponential, Lognormal, Weibull, Cutoff, Poisson, ShiftedPowerLaw, Price)
}

ALTERNATIVES = ("exponential", "lognormal", "weibull", "cutoff")
"""The laws that Broido and Clauset set against the power law. A new law does not join them."""


def fit_law(name: str, tail: Tail) -> Law:
    """Fit a law to a tail by maximum likelihood.

    If the likelihood has no maximum inside the family, the result is the distribution that the
    family tends to, and ``at_limit`` is set.

    Parameters
    ----------
    name
        A key of ``LAWS``.
    tail
        The observations, with the limits of the law.

    Returns
    -------
    Law
        Its standard errors come from the observed information, and take xmin as known.

    Examples
    --------
    >>> import numpy as np
    >>> tail = Tail(np.array([1.0, 2.0, 3.0, 40.0]), np.array([20, 5, 2, 1]), 1.0, discrete=True)
    >>> fit_law("exponential", tail)
    Exponential(rate=0.4595323, xmin=1, discrete=True)
    >>> fit_law("lognormal", tail).limit
    'pareto'
    """
    if not isinstance(name, str) or name not in LAWS:
        ours = FAMILIES.get(str(name))
        advice = f"hubtail calls it {ours!r}" if ours else f"Choose from {str(list(LAWS))[1:-1]}"
        raise OptionError(f"There is no law called {name!r}. {advice}.")
    LAWS[name]._check_kind(tail.discrete)
    if tail.values.size < 2:
        raise NoEstimateError("A law cannot be fitted to fewer than two distinct values.")
    return LAWS[name]._fit(tail)
