"""The de Solla Price test of Artico, Smolyarenko, Vinciotti and Wit, with its power analysis."""

from hubtail.price.fitting import fit_price_law
from hubtail.price.law import PriceLaw
from hubtail.price.procedure import price_test
from hubtail.price.result import SENSITIVITIES, PriceTest

__all__ = ["SENSITIVITIES", "PriceLaw", "PriceTest", "fit_price_law", "price_test"]
