"""GML: nested lists of keys and values, as NetworkX, igraph, Gephi and yEd write them."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import compress, islice

import numpy as np
import polars as pl
from numpy.typing import NDArray

from hubtail.errors import InputError
from hubtail.formats.build.nodes import listed_nodes, occurs
from hubtail.formats.build.records import Attributes, Records
from hubtail.formats.graphs.words import BLOCK
from hubtail.formats.hints import Hints
from hubtail.formats.source import Source, limits
from hubtail.formats.vocabulary import FLAGS

_TOKEN = r'[^ \t\n\xa0\[\]"#][^ \t\n\xa0\[\]"]*|[\[\]]|"[^"]*"?|#[^\n]*'
_TOKEN_WITH_ESCAPES = _TOKEN.replace('"[^"]*"?', r'"(?:[^"\\]|\\[\s\S]?)*"?')
_START = re.compile(
    r'(?i)(?:\s++|#[^\n]*+|(?!graph\b)[a-z]\w*+\s*+(?:"[^"]*+"|[^\s\["]++))*+graph\s*+\['
)
# A key that ends in a backslash is the rest of a string whose quote was escaped.
_KEY = re.compile(r"[^\W\d].*(?<!\\)")


def recognises(head: str, suffix: str) -> bool:
    return bool(_START.match(head)) or (suffix == ".gml" and not head.lstrip().startswith("<"))


def parse(source: Source, hints: Hints) -> Records:
    pairs = _read_pairs(source)
    graphs = np.flatnonzero(pairs.opens & (pairs.depths == 0) & pairs.named("graph"))
    if graphs.size != 1:
        raise source.error(
            f"expected one 'graph [ ... ]', found {graphs.size}. Save each network as a GML file "
            "of its own."
        )
    outermost = np.cumsum(pairs.depths == 0, dtype=np.int32)
    members = (outermost == outermost[graphs[0]]) & (pairs.depths == 1)
    nodes, edges = (_Items(pairs, members, kind) for kind in ("node", "edge"))
    ids = [nodes.required("id"), edges.required("source"), edges.required("target")]
    if not any(column.str.starts_with('"').any() for column in ids):
        integers = [column.cast(pl.Int64, strict=False) for column in ids]
        ids = ids if any(column.has_nulls() for column in integers) else integers
    flags = pairs.values.filter(members & pairs.named("directed")).str.strip_chars('"')
    stated = {FLAGS.get(flag.lower()) for flag in flags} or {False}
    if stated not in ({True}, {False}):
        raise source.error(f"'directed' must be 0 or 1, not {' and '.join(flags[:3])!r}.")
    declared, sources, targets = (_unquoted(column.cast(pl.String)) for column in ids)
    attributes = edges.attributes("source", "target")
    return Records(
        format="gml",
        **listed_nodes(declared, sources, targets, source.error),
        directed=_directions(attributes, default=stated == {True}),
        edge_attributes=attributes,
        node_attributes=nodes.attributes("id"),
    )


def _directions(attributes: Attributes, default: bool) -> bool | NDArray[np.bool_]:
    """Gephi says on each edge whether it is directed."""
    if "directed" not in attributes:
        return default
    given = attributes["directed"]().str.to_lowercase()
    flags = given.replace_strict(FLAGS, default=None, return_dtype=pl.Boolean)
    if flags.null_count() > given.null_count():  # Then it is an attribute like any other.
        return default
    del attributes["directed"]
    return flags.fill_null(default).to_numpy()


def _read_pairs(source: Source) -> "_Pairs":
    """GML has no backslash escapes, so a path may end in one. Yet some programs write them."""
    patterns = [_TOKEN]
    for block in _blocks(source):
        if "\\" in block and '\\"' in block:
            patterns = [_TOKEN, _TOKEN_WITH_ESCAPES]
            if re.search(r'\\"[^\s\]]', block):
                patterns.reverse()
                break
    for pattern in patterns[:-1]:
        with suppress(InputError):
            return _Pairs(source, pattern)
    return _Pairs(source, patterns[-1])


def _tokens(source: Source, pattern: str) -> Iterator[pl.Series]:
    """A block at a time, without comments. A string may run on over several blocks."""
    unfinished: list[str] = []
    for piece in _blocks(source):
        if unfinished and '"' not in piece:
            unfinished.append(piece)
            continue
        text, unfinished = "".join([*unfinished, piece]), []
        tokens = pl.Series([text]).str.extract_all(pattern)[0]
        if len(tokens) and tokens[-1].endswith("\n"):
            tokens, unfinished = tokens[:-1], [tokens[-1]]
        yield tokens.filter(~tokens.str.starts_with("#")) if "#" in text else tokens
    yield pl.Series(["".join(unfinished)] if unfinished else [], dtype=pl.String)


def _blocks(source: Source) -> Iterator[str]:
    """Whole lines, however long: some programs write a network on one."""
    rest: list[str] = []
    for piece in source.pieces(BLOCK):
        if end := piece.rfind("\n") + 1:
            yield "".join([*rest, piece[:end]])
            rest.clear()
        rest.append(piece[end:])
    yield "".join(rest)


class _Pairs:
    """Every key with its value and depth. Closing brackets aside, keys and values alternate."""

    def __init__(self, source: Source, pattern: str) -> None:
        self._source, self._pattern = source, pattern
        numbers: dict[str, int] = {}
        steps, codes, values, n_others, last = [], [], [], 0, ""
        for tokens in _tokens(source, pattern):
            is_close = (tokens == "]").to_numpy()
            steps.append((tokens == "[").to_numpy().view(np.int8) - is_close)
            others = np.flatnonzero(~is_close)
            keys = tokens[others[n_others % 2 :: 2]]
            values.append(tokens[others[1 - n_others % 2 :: 2]])
            names = keys.unique()
            own = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int32)
            codes.append(own[keys.cast(pl.Enum(names)).to_physical().to_numpy()])
            n_others, last = n_others + others.size, tokens[-1] if len(tokens) else last
        self.names, self.codes = list(numbers), np.concatenate(codes)
        """The distinct keys, and the position among them of each pair's."""
        self.values = pl.concat(values)
        step = np.concatenate(steps)
        closes, depths = step < 0, np.cumsum(step, dtype=np.int32)
        self._starts = np.arange(step.size, dtype=np.uint32)[~closes][::2].copy()

        # Faults of each kind, by token. The earliest is the cause, and the rest follow from it.
        faults: dict[int, str] = {}
        if wrong := [code for name, code in numbers.items() if not _KEY.fullmatch(name)]:
            at = int(np.isin(self.codes, wrong).argmax())
            faults[self._starts[at]] = (
                f"expected a key, found {self.names[self.codes[at]][:40]!r}. Look just before "
                "it for a key without a value, or for text that lacks its quotes."
            )
        if (lone := closes.take(self._starts + 1, mode="clip")).any():
            at = int(lone.argmax())
            faults.setdefault(
                self._starts[at], f"{self.names[self.codes[at]][:40]!r} has no value. Give it one."
            )
        if (depths < 0).any():
            faults[int(np.argmax(depths < 0))] = "this ']' closes nothing. Remove it."
        if (depths > limits.MAX_DEPTH).any():
            faults[int(np.argmax(depths > limits.MAX_DEPTH))] = (
                f"lists are nested deeper than the limit of {limits.MAX_DEPTH}."
            )
        if faults:
            raise self._error(min(faults), faults[min(faults)])
        unclosed = depths.size and (depths[-1] or re.fullmatch(r'"[^"]*', last))
        if n_others % 2 or unclosed:
            raise self._error(
                depths.size - 1,
                "the file ends inside a list, so it is cut short or lacks a ']' or a quote. "
                "Get the file again, or correct it.",
            )
        self.depths = depths[self._starts]
        self.opens = (self.values == "[").to_numpy()

    def named(self, name: str) -> NDArray[np.bool_]:
        """Mark the pairs that have this key, in any letter case."""
        return np.array([key.lower() == name.lower() for key in self.names], np.bool_)[self.codes]

    def error(self, pair: int, message: str) -> InputError:
        return self._error(self._starts[pair], message)

    def _error(self, token: int, message: str) -> InputError:
        text = self._source.text
        matches = (m for m in re.finditer(self._pattern, text) if m[0][0] != "#")
        start = next(islice(matches, token, None)).start()
        return self._source.error(message, text.count("\n", 0, start) + 1)


class _Items:
    """The graph's nodes, or its edges, and the pairs that lie directly inside them."""

    def __init__(self, pairs: _Pairs, members: NDArray[np.bool_], kind: str) -> None:
        self._pairs, self._kind = pairs, kind
        is_item = members & pairs.named(kind)
        if (bare := is_item & ~pairs.opens).any():
            raise pairs.error(int(bare.argmax()), f"expected '[' after {kind!r}.")
        self._items = np.flatnonzero(is_item)
        self._owners = np.cumsum(is_item, dtype=np.int32) - 1
        is_parent = pairs.depths <= 1
        within = is_item[is_parent][np.cumsum(is_parent, dtype=np.int32) - 1]
        if (nested := within & pairs.opens & (pairs.depths == 2)).any():
            nested &= pairs.named("node") | pairs.named("edge") | pairs.named("graph")
            if nested.any():
                raise pairs.error(
                    int(nested.argmax()),
                    f"this list lies inside a {kind}. Add the ']' that is missing before it, or "
                    "save the network without nesting.",
                )
        self._fields = within & (pairs.depths == 2) & ~pairs.opens

    def required(self, name: str) -> pl.Series:
        """The one value that each item has for a key."""
        chosen = self._fields & self._pairs.named(name)
        counts = np.bincount(self._owners[chosen], minlength=self._items.size)
        if (wrong := counts != 1).any():
            at = int(wrong.argmax())
            raise self._pairs.error(
                self._items[at], f"this {self._kind} needs one {name!r}, but has {counts[at]}."
            )
        return self._pairs.values.filter(chosen)

    def attributes(self, *structural: str) -> Attributes:
        is_used = occurs(self._pairs.codes[self._fields], len(self._pairs.names))
        names = compress(self._pairs.names, is_used)
        return {n: partial(self._optional, n) for n in names if n.lower() not in structural}

    def _optional(self, name: str) -> pl.Series:
        """Each item's value for a key, or null if it has none or a list of them."""
        chosen = self._fields & self._pairs.named(name)
        owners = self._owners[chosen]
        single = np.bincount(owners)[owners] == 1
        values = _unquoted(self._pairs.values.filter(chosen).filter(single))
        column = pl.repeat(None, self._items.size, dtype=pl.String, eager=True)
        return column.scatter(owners[single], values)


def _unquoted(values: pl.Series) -> pl.Series:
    values = values.str.strip_chars('"')
    escaped = values.filter(values.str.contains(r"&#?\w{1,8};")).unique().to_list()
    return values.replace(escaped, [_unescaped(text) for text in escaped]) if escaped else values


def _unescaped(text: str) -> str:
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
