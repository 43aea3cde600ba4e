"""Cytoscape's simple interaction format: a node, a kind of interaction, and its targets."""

import re

import numpy as np
import polars as pl

from hubtail.formats.build.layers import set_layers
from hubtail.formats.build.nodes import named_ends
from hubtail.formats.build.records import Records
from hubtail.formats.graphs.words import Words
from hubtail.formats.hints import Hints, spell
from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source

_USUAL_LINE = re.compile(r"[^\t ]+[\t ]+(?:pp|pd|pr|rc|cr|gl|pm|mp)[\t ]+\S")
_INNER_TAB = r"\S *\t[\t ]*\S"
_HEADER = re.compile(
    r"(?i)(?:source|from|participant|node|gene|protein)[ _]?(?:node|[1a])?\t"
    r"(?:(?:interaction|relation(?:ship)?|edge)(?:[ _]?type)?|type)\t"
    r"(?:target|to|participant|node|gene|protein)[ _]?(?:node|[2b])?(?:\t|$)"
)
_COLUMNS = {
    "source": ("1", "source"),
    "target": ("3", "target"),
    "layer": ("2", "interaction", "type"),
    "weight": (),
    "time": (),
}
_AS_TABLE = Advice(
    "To read it as a table with one edge to a row, pass {}.",
    {"format": "edgelist", "source": 1, "target": 3},
)


def recognises(head: str, suffix: str) -> bool:
    lines = [line for line in head.splitlines()[:20] if line.strip()]
    return suffix == ".sif" or (len(lines) > 1 and all(map(_USUAL_LINE.match, lines)))


def parse(source: Source, hints: Hints) -> Records:
    for role, names in _COLUMNS.items():
        if (given := hints.named(role)) is not None and str(given).lower() not in names:
            raise source.error(
                "SIF holds a source, an interaction and targets, so it cannot be read with "
                f"{spell(**{role: given})}.",
                advice=_AS_TABLE,
            )
    words = _words(source, hints)
    widths = words.widths()
    words.refuse_lines(widths == 2, "a node alone, or a node, an interaction and its targets")
    if not (widths > 2).any():
        raise source.error(
            "no line holds a node, an interaction and a target, separated by tabs or spaces.",
            advice=_AS_TABLE,
        )
    _refuse_other_tables(words)

    is_target = words.places > 1
    line_starts = np.flatnonzero(is_target) - words.places[is_target]
    sources, targets = words.text[line_starts], words.text.filter(is_target)
    kinds = words.text[line_starts + 1]
    layered = hints.named("layer") is not None
    notes = []
    if hints.layer is None and (n_kinds := kinds.n_unique()) > 1:
        notes.append(
            f"The {n_kinds:,} kinds of interaction are merged. To make each a layer, pass "
            f"{spell(layer='interaction')}."
        )
    lone = words.text.filter(words.across_line(widths == 1))
    ends = named_ends(sources, targets, lone, two_mode=bool(hints.bipartite))
    records = Records(format="sif", **ends, notes=notes)
    if layered:
        set_layers(records, kinds)
        records.columns["layer"] = "interaction"
    return records


def _words(source: Source, hints: Hints) -> Words:
    """Names may hold spaces if the file separates them with tabs."""
    text = source.text
    tabbed = pl.Series([text]).str.contains(_INNER_TAB).item()
    separator = hints.delimiter or ("\t" if tabbed else " ")
    if separator == " ":
        words = Words.of(source, text, comments="#", enclosures=('""',))
    else:
        gap = re.escape(separator)
        text = pl.Series([text]).str.replace_all(f" +({gap}|\n|$)|({gap}|\n|^) +", "$1$2").item()
        if empty := re.search(f"{gap}{gap}(?<=[^\n{gap}]..)(?![{gap}]*+(?:\n|$))", text):
            line = text.count("\n", 0, empty.start()) + 1
            raise source.error("a field is empty. Fill it in, or remove its separator.", line)
        words = Words.of(source, text, separators=separator, comments="#")
    names = words.text.str.strip_chars('" ')
    words = Words(source, names, words.lines, words.places)
    first = words.lines == words.lines[:1]
    if _HEADER.match("\t".join(words[first].text[:4])):
        if first.sum() > 3:
            raise source.error("its header names more columns than SIF has.", advice=_AS_TABLE)
        words = words[~first]
    return words


def _refuse_other_tables(words: Words) -> None:
    """Stop where a line is valid SIF, but was surely meant otherwise."""
    lone = words[words.across_line(words.widths() == 1)]
    kinds = words[words.places == 1].text.unique().implode()
    middles = lone.text.str.extract(r"^\S+ +(\S+) +\S")
    if (spaced := middles.is_in(kinds).fill_null(False).to_numpy()).any():
        raise lone.error(spaced, "{} has spaces where other lines have tabs. Use tabs throughout.")

    def are_numbers(place: int) -> pl.Series:
        return words[words.places == place].text.cast(pl.Float64, strict=False).is_not_null()

    if (further := words[words.places == 3]).text.str.contains(r"^-?\d*[.,]\d+$").any() or (
        len(further) and are_numbers(3).all() and not are_numbers(2).any()
    ):
        raise further.error(
            np.ones(1, np.bool_),
            "SIF would take {} for another target, but this column looks like weights.",
            _AS_TABLE,
        )
