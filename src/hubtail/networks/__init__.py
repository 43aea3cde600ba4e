"""Networks, and their reduction to degree sequences."""

from hubtail.networks.network import Network
from hubtail.networks.sequence import DegreeSequence, Role
from hubtail.networks.simplification import Simplification, simplify

__all__ = [
    "DegreeSequence",
    "Network",
    "Role",
    "Simplification",
    "simplify",
]
