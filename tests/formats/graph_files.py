"""Helpers for the tests of graph files."""

import io

import pytest

import hubtail as ht


def read(text, suffix="", **options):
    """Read text as a file that has this suffix."""
    file = io.BytesIO(text if isinstance(text, bytes) else text.encode())
    file.name = f"network{suffix}"
    return ht.read(file, **options)


def edges(network):
    """The edge records in order: ends, then weight and layer if there are any."""
    columns = [network.sources.tolist(), network.targets.tolist()]
    if network.weights is not None:
        columns.append(network.weights.tolist())
    if network.layers is not None:
        columns.append([network.layer_names[layer] for layer in network.layers])
    return sorted(zip(*columns, strict=True))


def refused(message, text, suffix="", **options):
    with pytest.raises(ht.InputError, match=message):
        read(text, suffix, **options)
