"""The rule that decides whether a network is directed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubtail.formats.build.records import Records
from hubtail.formats.hints import spell

_PIECE = 2**16  # Temporary arrays of this length stay in the processor's cache.


def settle_direction(records: Records, asked: bool | None) -> bool:
    """Decide direction, and leave ``records`` with one record for each undirected edge.

    The first of these that applies decides: what the user ``asked`` for; every edge is stored both
    ways (undirected); what the input says; some pair is stored in both orders (directed);
    otherwise undirected.
    """
    stated = records.directed
    if isinstance(stated, np.ndarray):
        stated = _resolve_mixture(records, stated, asked)
    records.directed = stated
    if asked is not True and _is_mirrored(records):
        records.keep(records.sources <= records.targets, "reverse copies of edges")
        records.notes.append(
            "Undirected: every edge is stored both ways, and is counted once."
            + ("" if asked is False else f" To keep the arcs, pass {spell(directed=True)}.")
        )
        return False
    if asked is not None:
        directed, reason = asked, ", as you asked"
    elif stated is not None:
        directed, reason = stated, f", as {records.direction_basis}"
    else:
        directed = _has_reciprocal_pair(records)
        reason = (
            f", by assumption: the input does not say, and {'some' if directed else 'no'} pair is "
            f"stored in both orders. If that is wrong, pass {spell(directed=not directed)}"
        )
    records.notes.append(f"{'Directed' if directed else 'Undirected'}{reason}.")
    return directed


def _resolve_mixture(records: Records, is_arc: NDArray[np.bool_], asked: bool | None) -> bool:
    if is_arc.all() or not is_arc.any() or asked is False:
        return bool(is_arc.any())
    records.add_reverses(~is_arc & (records.sources != records.targets))
    records.notes.append(f"Each of the {(~is_arc).sum():,} undirected edges counts as two arcs.")
    return True


def _is_mirrored(records: Records) -> bool:
    """Whether reversing every record, with its weight and layer, gives the same records."""
    forward = np.count_nonzero(records.sources < records.targets)
    if forward == 0 or forward != np.count_nonzero(records.sources > records.targets):
        return False
    layers = [] if records.layers is None else [records.layers]
    there: list[NDArray[Any]] = [records.sources, records.targets, *layers]
    back: list[NDArray[Any]] = [records.targets, records.sources, *layers]
    if _fingerprint(there) != _fingerprint(back):
        return False
    if (weights := records.weights) is None:
        return True
    if _fingerprint([*there, weights]) == _fingerprint([*back, weights]):
        return True
    return _differ_by_rounding(*(weights[np.lexsort([weights, *keys])] for keys in (there, back)))


def _differ_by_rounding(first: NDArray[np.float64], second: NDArray[np.float64]) -> bool:
    """The halves of a computed matrix differ in their last bits, most of all in single precision.

    Once it is rounded to a few decimals, a rare pair differs in the last of those instead.
    """
    first, second = first / 2, second / 2  # So that nothing overflows.
    gaps, typical = np.abs(first - second), np.median(np.abs(first))
    differs = gaps > 1e-5 * np.maximum(np.abs(first), typical)
    return bool(differs.mean() <= 0.01 and (gaps[differs] <= 0.02 * typical).all())


def _fingerprint(columns: list[NDArray[Any]]) -> int:
    """The sum of the rows' 64-bit hashes, which does not depend on their order."""
    total = 0
    for start in range(0, columns[0].size, _PIECE):
        state = np.ones(min(_PIECE, columns[0].size - start), np.uint64)
        for column in columns:
            state += column[start : start + _PIECE].astype(np.float64).view(np.uint64)
            for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # Those of SplitMix64.
                state ^= state >> np.uint64(32)
                state *= np.uint64(multiplier)
            state ^= state >> np.uint64(32)
        total += int(state.sum())
    return total % 2**64


def _has_reciprocal_pair(records: Records) -> bool:
    """Whether some layer holds both u -> v and v -> u."""
    sources, targets, layers = records.sources, records.targets, records.layers
    # A directed network nearly always shows it in this sixteenth of its pairs of nodes.
    few = np.flatnonzero((sources.astype(np.uint8) ^ targets.astype(np.uint8)) & 15 == 1)
    some = sources[few], targets[few], None if layers is None else layers[few]
    return any(
        _any_reversed(*edges, records.n_nodes) for edges in (some, (sources, targets, layers))
    )


def _any_reversed(
    sources: NDArray[np.int32], targets: NDArray[np.int32], layers: Any, n_nodes: int
) -> bool:
    backward = sources > targets
    if not backward.any() or not (sources < targets).any():
        return False
    # A key is (layer, lower end, higher end, is backward), so a reciprocal pair sorts side by side.
    keys = np.empty(backward.size, np.int64)
    for start in range(0, keys.size, _PIECE):
        at = slice(start, start + _PIECE)
        key = np.minimum(sources[at], targets[at]).astype(np.int64)
        if layers is not None:
            key += layers[at].astype(np.int64) * n_nodes
        key = key * n_nodes + np.maximum(sources[at], targets[at])
        keys[at] = 2 * key + backward[at]
    keys.sort()
    pieces = (keys[start : start + _PIECE + 1] for start in range(0, keys.size, _PIECE))
    return any(((piece[1:] ^ piece[:-1]) == 1).any() for piece in pieces)
