"""The power law and its alternatives, as distributions on a tail, and their fits."""

from hubtail.powerlaw.laws.families import Cutoff, Exponential, Lognormal, PowerLaw, Weibull
from hubtail.powerlaw.laws.law import Law
from hubtail.powerlaw.laws.poisson import Poisson
from hubtail.powerlaw.laws.price import Price
from hubtail.powerlaw.laws.registry import ALTERNATIVES, LAWS, fit_law
from hubtail.powerlaw.laws.shifted import ShiftedPowerLaw
from hubtail.powerlaw.laws.tail import Tail

__all__ = [
    "ALTERNATIVES",
    "LAWS",
    "Cutoff",
    "Exponential",
    "Law",
    "Lognormal",
    "Poisson",
    "PowerLaw",
    "Price",
    "ShiftedPowerLaw",
    "Tail",
    "Weibull",
    "fit_law",
]
