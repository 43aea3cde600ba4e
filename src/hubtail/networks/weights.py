"""Choosing edges by their weights, and the rule for negative ones."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubtail.arrays import Floats
from hubtail.errors import InputError
from hubtail.networks.network import Network
from hubtail.reading import Reading

NEGATIVE_CHOICES = (
    'negative="absolute" (command line: --negative absolute) if a strong negative tie is a strong '
    'tie, or negative="drop" (--negative drop) to leave those edges out'
)


def require_weights(network: Network, purpose: str) -> Floats:
    if network.weights is None or not network.weighted:
        raise InputError(
            f"{purpose} needs weights that differ, and this network is unweighted. If a column "
            "holds them, name it with weight=... (command line: --weight COLUMN)."
        )
    return network.weights


def settle_signs(network: Network, negative: str | None = None) -> Network:
    """Make negative weights "absolute", or "drop" them. By default only correlations change."""
    if network.weights is None or not network.signed:
        return network
    if negative == "drop":
        return _keep(network, network.weights >= 0, "edges with a negative weight")
    if negative is None and not network.holds_correlations:
        return network
    reason = "as you asked" if negative else "since they look like correlations"
    weights = np.abs(network.weights)
    weights.flags.writeable = False  # Spares a copy.
    reading = _noted(network, f"Weights count by their absolute values, {reason}.")
    return replace(network, weights=weights, reading=reading)


def keep_heavy(network: Network, min_weight: float) -> Network:
    """Keep every node, and the edges that weigh at least ``min_weight``."""
    weights = require_weights(network, "A threshold")
    heavy = weights >= min_weight
    if not (heavy & (network.sources != network.targets)).any():
        raise InputError(
            f"No edge between two nodes weighs {min_weight:g} or more: the weights run from "
            f"{weights.min():g} to {weights.max():g}. Lower min_weight (command line: "
            "--min-weight)."
        )
    network = note_strong_negatives(network, min_weight)
    return _keep(network, heavy, f"edges lighter than {min_weight:g}")


def note_strong_negatives(network: Network, threshold: float) -> Network:
    """Say so if a threshold drops edges that their absolute values would keep."""
    assert network.weights is not None
    if threshold <= 0 or not (n_strong := np.count_nonzero(network.weights <= -threshold)):
        return network
    note = (
        f"Edges that weigh {-threshold:g} or less count as light, and there are {n_strong:,}. To "
        'keep them, pass negative="absolute" (command line: --negative absolute).'
    )
    return replace(network, reading=_noted(network, note))


def _reading(network: Network) -> Reading:
    return network.reading or Reading(format="network")


def _noted(network: Network, note: str) -> Reading:
    return replace(_reading(network), notes=(*_reading(network).notes, note))


def _keep(network: Network, wanted: NDArray[np.bool_], others: str) -> Network:
    if wanted.all():
        return network
    columns: dict[str, Any] = {}
    for name in ("sources", "targets", "weights", "layers", "times"):
        if (column := getattr(network, name)) is not None:
            columns[name] = column[wanted]
            columns[name].flags.writeable = False
    dropped = _reading(network).dropped | {others: wanted.size - int(np.count_nonzero(wanted))}
    return replace(network, **columns, reading=replace(_reading(network), dropped=dropped))
