"""Networks, and their reduction to degree sequences."""

from hubtail.networks.conversion import convert
from hubtail.networks.network import Network
from hubtail.networks.sequence import DegreeSequence, Role
from hubtail.networks.simplification import Simplification, degree_sequences, simplify

__all__ = [
    "DegreeSequence",
    "Network",
    "Role",
    "Simplification",
    "convert",
    "degree_sequences",
    "simplify",
]
