"""Layers, and the windows of time that become layers."""

from typing import Any

import numpy as np

from hubtail.formats.build.ids import LayerNumbering
from hubtail.formats.build.records import Records
from hubtail.formats.build.times import cut
from hubtail.formats.hints import Hints, spell
from hubtail.formats.refusals import Advice, Fail
from hubtail.formats.source import limits

MERGED_TIMES = f"All times are merged. To cut them into layers, pass {spell(window=...)}."


def set_layers(records: Records, names: Any) -> None:
    """Put each edge in the layer whose name it has."""
    numbering = LayerNumbering()
    numbering.add(names)
    records.layers, records.layer_names = numbering.in_order()


def settle_times(records: Records, hints: Hints, fail: Fail) -> None:
    if records.spells and hints.time is None:
        if hints.window is None:
            records.times = records.spells.starts(records.sources.size)
        else:
            edges, times = records.spells.records(records.sources.size, hints.window, fail)
            records.select(edges)
            records.times = times
            records.notes.append("An edge is in each window that its lifetime touches.")
    if hints.window is not None:
        _cut_into_windows(records, hints.window, fail)
    elif records.times is not None:
        records.notes.append(MERGED_TIMES)


def _cut_into_windows(records: Records, window: Any, fail: Fail) -> None:
    """Make a layer of each window of time, or of each window of each layer."""
    if records.times is None or not records.sources.size:
        raise fail(
            "there are no times to cut into windows.",
            advice=Advice("Name them with {}.", {"time": ...}),
        )
    windows, names, note = cut(records.times, window)
    records.notes.append(note)
    if records.layers is not None and len(records.layer_names) > 1:
        pairs = records.layers.astype(np.int64) * len(names) + windows
        used = np.unique(pairs)
        _check_layer_count(used.size, fail)
        windows = np.searchsorted(used, pairs).astype(np.int32)
        both = (divmod(pair, len(names)) for pair in used.tolist())
        names = [f"{records.layer_names[layer]} {names[window]}" for layer, window in both]
    records.layers, records.layer_names = windows, tuple(names)


def settle_layers(records: Records, fail: Fail) -> None:
    _check_layer_count(len(records.layer_names), fail)
    if len(records.layer_names) > 1:
        records.notes.append(f"There are {len(records.layer_names):,} layers.")
    else:
        records.layers, records.layer_names = None, ()


def _check_layer_count(count: int, fail: Fail) -> None:
    if count > limits.MAX_LAYERS:
        raise fail(
            f"there would be {count:,} layers, more than the limit of {limits.MAX_LAYERS:,}.",
            advice=Advice("Pass a longer {}, or {}.", {"window": ...}, {"layer": "none"}),
        )
