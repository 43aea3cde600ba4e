"""Adjacency lists: on each line a node, and then its neighbours."""

import re

import numpy as np
import polars as pl

from hubtail.formats import vocabulary
from hubtail.formats.build.nodes import named_ends
from hubtail.formats.build.records import Records
from hubtail.formats.graphs.words import Words
from hubtail.formats.hints import ROLES, Hints
from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source

# NetworkX starts with the command that was run, and then the time.
_NETWORKX = re.compile(r"(?:#.*\n)+# GMT \w{3} \w{3} ")
_COMMENT = re.compile(r"(?m)^[#%].*")


def recognises(head: str, suffix: str) -> bool:
    return suffix == ".adjlist" or bool(_NETWORKX.match(head))


def parse(source: Source, hints: Hints) -> Records:
    for role in ROLES:
        if (given := hints.named(role)) is not None:
            raise source.error(
                "an adjacency list has no columns.", advice=Advice("Leave out {}.", {role: given})
            )
    words = _without_header(_words(source, hints), hints)
    starts = words.places == 0
    owners, targets = words.text.filter(starts), words.text.filter(~starts)
    if _NETWORKX.match(source.head):
        is_strange = ~words.text.is_in(owners.implode()).to_numpy()
        is_strange[starts] = owners.is_duplicated().to_numpy()
        if is_strange.any():
            raise words.error(
                is_strange,
                "NetworkX starts one line with each node, but not so with {}. If names hold "
                "spaces, write the file again with a tab as its delimiter. If it is cut short, "
                "get it again.",
            )
    sources = owners.gather(np.cumsum(starts)[~starts] - 1)
    _refuse_other_lists(words, owners)
    lone = owners.filter(words.widths() == 1)
    ends = named_ends(sources, targets, lone, two_mode=bool(hints.bipartite))
    return Records(format="adjlist", **ends)


def _without_header(words: Words, hints: Hints) -> Words:
    is_first = words.lines == words.lines[:1]
    first, rest = words.text.filter(is_first), words.text.filter(~is_first)
    if hints.header is not None:
        return words[~is_first] if hints.header else words
    names = first.head(9).to_list()
    is_plain = len(first) > 1 and len(rest) > 2 and not rest.is_in(names).any()
    heads_numbers = not first.str.contains("^[0-9]").any() and rest.str.contains("^[0-9]").all()
    is_header = is_plain and (heads_numbers or vocabulary.are_column_names(names))
    return words[~is_first] if is_header else words


def _refuse_other_lists(words: Words, owners: pl.Series) -> None:
    """Any text could pass for an adjacency list, so stop where it was surely meant otherwise."""
    is_long = words.widths() > 2
    again = is_long & ~owners.is_first_distinct().to_numpy()
    if 4 * again.sum() > max(int(is_long.sum()), 8):
        raise words.error(
            words.across_line(again),
            "an adjacency list has one line for each node, but {} and other words start many. If "
            "they mark kinds of line, remove them. If each line is one edge and its details, give "
            "all lines the same columns, and put quotes round names that hold spaces.",
        )
    is_fraction = words.text.str.contains(r"^[-+]?\d*\.\d*[1-9]\d*$|^\d+:[\d.]+$").to_numpy()
    if is_fraction.any() and not is_fraction[words.places == 0].any():
        raise words.error(
            is_fraction,
            "{} looks like a weight, which an adjacency list would take for a neighbour. Write one "
            "edge on each line, with its weight in the third column.",
        )


def _words(source: Source, hints: Hints) -> Words:
    """Any punctuation separates numbers. Names may hold spaces if something else separates them."""
    start = _COMMENT.sub("", source.head)
    if hints.delimiter is None and re.fullmatch(r"[0-9\s,;:]*", start):
        return Words.of(source, source.text, separators=" \t,;:", comments="#%")
    marks = "\t ;," if _NETWORKX.match(source.head) else "\t;,"
    gap = hints.delimiter or next((mark for mark in marks if mark in start), " ")
    text = re.sub(r"(?m)^([^:\n#%]+):(?:[ \t]|$)", r"\1\t", source.text).replace(gap, "\t")
    words = Words.of(source, text, separators="\t", comments="#%", enclosures=('""',))
    words = Words(source, words.text.str.strip_chars('" '), words.lines, words.places)
    blank = (words.text == "").to_numpy()
    words.refuse_lines(blank[words.places == 0] & (words.widths() > 1), "a node first")
    return words[~blank]
