"""Whether the exponents of several networks differ."""

from hubtail.studies.compare.procedure import compare
from hubtail.studies.compare.result import Compared, NetworkComparison

__all__ = ["Compared", "NetworkComparison", "compare"]
