"""Seeded synthetic networks and degree samples, whose true tails are known."""

from hubtail.generate.grown import (
    barabasi_albert,
    preferential_attachment,
    price_network,
    vertex_copying,
)
from hubtail.generate.nonlinear import fixed_attractiveness, nonlinear_attachment
from hubtail.generate.price_growth import price_degrees
from hubtail.generate.wired import configuration_model, erdos_renyi

__all__ = [
    "barabasi_albert",
    "configuration_model",
    "erdos_renyi",
    "fixed_attractiveness",
    "nonlinear_attachment",
    "preferential_attachment",
    "price_degrees",
    "price_network",
    "vertex_copying",
]
