"""Networks, and their reduction to degree sequences."""

from hubtail.networks.network import Network

__all__ = ["Network"]
