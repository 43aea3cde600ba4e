"""The works that a methods paragraph may cite."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias


class Reference(NamedTuple):
    short: str
    """As a sentence cites it."""
    full: str


Cite: TypeAlias = Callable[[Reference], str]
"""Adds a work to the paragraph's references, and returns the brackets that cite it."""

ARTICO = Reference(
    "Artico et al. 2020",
    "Artico, I., Smolyarenko, I., Vinciotti, V. and Wit, E. C. (2020). How rare are power-law "
    "networks really? Proceedings of the Royal Society A 476, 20190742.",
)
BROIDO = Reference(
    "Broido and Clauset 2019",
    "Broido, A. D. and Clauset, A. (2019). Scale-free networks are rare. Nature "
    "Communications 10, 1017.",
)
CLAUSET = Reference(
    "Clauset et al. 2009",
    "Clauset, A., Shalizi, C. R. and Newman, M. E. J. (2009). Power-law distributions in "
    "empirical data. SIAM Review 51, 661–703.",
)
VOITALOV = Reference(
    "Voitalov et al. 2019",
    "Voitalov, I., van der Hoorn, P., van der Hofstad, R. and Krioukov, D. (2019). Scale-free "
    "networks well done. Physical Review Research 1, 033034.",
)
VIRKAR = Reference(
    "Virkar and Clauset 2014",
    "Virkar, Y. and Clauset, A. (2014). Power-law distributions in binned empirical data. Annals "
    "of Applied Statistics 8, 89–119.",
)
