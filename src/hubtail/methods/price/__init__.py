"""The de Solla Price test of Artico, Smolyarenko, Vinciotti and Wit, with its power analysis."""

from hubtail.methods.price.procedure import price_test
from hubtail.methods.price.result import SENSITIVITIES, PriceTest

__all__ = ["SENSITIVITIES", "PriceTest", "price_test"]
