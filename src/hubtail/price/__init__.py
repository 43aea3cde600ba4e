"""De Solla Price's law of degrees, and its fit. The test is in ``hubtail.methods.price``."""

from hubtail.price.fitting import fit_price_law
from hubtail.price.law import PriceLaw

__all__ = ["PriceLaw", "fit_price_law"]
