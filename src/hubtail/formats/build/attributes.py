"""The roles of the named attributes that graph files and graph objects give nodes and edges."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.formats import numerals, vocabulary
from hubtail.formats.build.layers import set_layers
from hubtail.formats.build.records import Attributes, Records
from hubtail.formats.build.times import as_times
from hubtail.formats.hints import Hints, spell
from hubtail.formats.refusals import Advice, Fail
from hubtail.networks.simple_graph import two_colouring

LABELS = ("name", "label")
"""The node attributes that may hold names."""

_ROLES = ("weight", "layer", "time")
_COSMETIC = {"id", "key", "label", "name", "graphics", "color", "colour", "networkx_key"}
_TRUTHS = {"0", "1", "0.0", "1.0", "false", "true"}


def assign_roles(records: Records, attributes: Attributes, hints: Hints, fail: Fail) -> None:
    """Take weights, layers and times from the attributes that were asked for, or are so named."""
    for role in ("source", "target", "column"):
        given = getattr(hints, role)
        if (
            given is not None
            and records.aliases.get(str(given).lower(), str(given).lower()) != role
        ):
            raise fail(
                "this input has no such column.", advice=Advice("Leave out {}.", {role: given})
            )
    if not records.sources.size:
        records.directed = False
    for role in _ROLES:
        if (name := _choose(role, records, attributes, hints, fail)) is None:
            continue
        values = attributes[name]()
        if role == "weight":
            weights = _as_weights(values, hints, fail)
            # A `value` or a `score` that is not always a number is something else.
            is_sure = hints.weight is not None or vocabulary.key(name) in ("weight", "weights")
            if not is_sure and np.isnan(weights).any():
                continue
            records.weights = weights
        elif role == "layer":
            set_layers(records, _complete(values, role, name, fail))
        elif hints.window is not None:
            records.times = as_times(_complete(values, role, name, fail), fail)
        else:
            records.times = as_times(attribute_text(values))
        records.columns[role] = name
    taken = records.columns.values()
    unused = [name for name in attributes if name not in taken and name.lower() not in _COSMETIC]
    if unused and hints.weight is None and hints.layer is None:
        records.notes.append(
            f"Edge attributes that were not used: {_listed(unused)}. To use one, pass "
            f"{spell(weight=...)} or {spell(layer=...)}."
        )


def _choose(
    role: str, records: Records, attributes: Attributes, hints: Hints, fail: Fail
) -> str | None:
    """The edge attribute that plays a role: the one asked for, or one with a usual name."""
    if hints.ignores(role) or (role == "time" and records.spells and hints.time is None):
        return None
    if (asked := hints.named(role)) is None:
        taken = {str(hints.named(other)).lower() for other in _ROLES}
        free = sorted(name for name in attributes if name.lower() not in taken)
        free.sort(key=lambda name: name != role)  # `weight` before `Weight`.
        return None if (found := vocabulary.find(role, free)) is None else free[found]
    if name := _find(records.aliases.get(str(asked).lower(), str(asked)), attributes):
        return name
    raise fail(
        f"the edges have no attribute {asked!r} (they have {_listed(attributes)}).",
        advice=Advice("Correct or leave out {}.", {role: asked}),
    )


def _complete(values: Any, role: str, name: str, fail: Fail) -> pl.Series:
    if (text := attribute_text(values)).has_nulls():
        raise fail(
            f"{text.null_count():,} of {len(text):,} edges have no {name!r}.",
            advice=Advice("Give every edge one, or pass {}.", {role: "none"}),
        )
    return text


def prefer_labels(records: Records) -> None:
    """Name the nodes by their `name` or `label`, unless it is a class that many of them share."""
    for usual in LABELS:
        if name := _find(usual, records.node_attributes):
            labels = attribute_text(records.node_attributes[name]()).replace("", None)
            labels = labels.extend_constant(None, records.n_nodes - len(labels))  # Undeclared.
            if 2 * labels.drop_nulls().n_unique() > records.n_nodes:
                ids = records.node_names
                records.node_names = labels if ids is None else labels.fill_null(ids.cast(str))
                return


def find_sides(records: Records, hints: Hints, fail: Fail) -> None:
    """Take the sides from a node attribute whose two values every edge crosses."""
    if records.sides is not None or hints.bipartite is False:
        return
    attributes = records.node_attributes
    usual = [_find(name, attributes) for name in ("bipartite", "type")]
    for name in filter(None, [*usual, *(sorted(attributes) if hints.bipartite else [])]):
        values = attribute_text(attributes[name]())
        lacking = records.n_nodes - values.count()
        if lacking and name.lower() == "bipartite" and values.drop_nulls().n_unique() == 2:
            raise fail(
                f"{lacking:,} nodes lack the attribute {name!r} that gives the others their side.",
                advice=Advice("Give it to them, or pass {}.", {"bipartite": False}),
            )
        if lacking or values.n_unique() != 2:
            continue
        first, second = values.unique().sort()
        sides = (values == second).to_numpy()
        crossed = records.sources.size and (sides[records.sources] != sides[records.targets]).all()
        if crossed or name.lower() == "bipartite":
            records.sides = sides
            if not {first.lower(), second.lower()} <= _TRUTHS:
                records.side_names = repr(first), repr(second)
            records.notes.append(f"The sides come from the node attribute {name!r}.")
            return
    if hints.bipartite:
        records.sides = _sides_from_edges(records, fail)


def _sides_from_edges(records: Records, fail: Fail) -> NDArray[np.bool_]:
    is_source, is_target = np.zeros((2, records.n_nodes), np.bool_)
    is_source[records.sources] = is_target[records.targets] = True
    if (is_source != is_target).all():
        return is_target
    if (sides := two_colouring(records.sources, records.targets, records.n_nodes)) is None:
        raise fail(
            "the edges do not divide the nodes into two sides in just one way.",
            advice=Advice(
                "Give each node the attribute 'bipartite' (0 or 1), or leave out {}.",
                {"bipartite": True},
            ),
        )
    return sides


def attributes_of(records: Sequence[Mapping[Any, Any]]) -> Attributes:
    """The attributes of nodes or edges that are each a mapping."""

    def fetch(name: Any) -> list[Any]:
        return [record.get(name) for record in records]

    return {str(name): partial(fetch, name) for name in set(chain.from_iterable(records))}


def attribute_text(values: Any) -> pl.Series:
    """Attribute values as text, with null for None and NaN."""
    if isinstance(values, pl.Series | np.ndarray):
        return pl.Series(values).cast(pl.String)
    texts = [None if v is None or (isinstance(v, float) and v != v) else str(v) for v in values]
    try:
        return pl.Series(texts, dtype=pl.String)
    except UnicodeError:  # JSON can spell half of a surrogate pair.
        return attribute_text(
            [text and text.encode(errors="backslashreplace").decode() for text in texts]
        )


def _as_weights(values: Any, hints: Hints, fail: Fail) -> NDArray[np.float64]:
    if isinstance(values, np.ndarray):
        return values.astype(np.float64, copy=False)
    if isinstance(values, list) and set(map(type, values)) <= {float, bool, np.float64}:
        return np.array(values, np.float64)
    return numerals.as_numbers(attribute_text(values), hints.decimal, fail)


def _find(name: str, attributes: Attributes) -> str | None:
    alike = (other for other in sorted(attributes) if other.lower() == name.lower())
    return name if name in attributes else next(alike, None)


def _listed(names: Any) -> str:
    shown = [repr(name[:40]) for name in sorted(names)]
    return ", ".join([*shown[:8], "..."] if len(shown) > 8 else shown) or "none"
