"""GMT: on each line a set, its description and its genes. Sets and genes are the two sides."""

import re

import numpy as np
import polars as pl

from hubtail.formats.build.ids import number
from hubtail.formats.build.records import Attributes, Records
from hubtail.formats.hints import Hints
from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source

# The descriptions that MSigDB, WikiPathways and Enrichr write.
_USUAL_LINE = re.compile(r"[^\t]+\t(?:https?://[^\t]*|na|)\t[^\t]")
_HEADER = r"(?i)^[^\t]*\t\w*description\t(?:genes|members)\s*$"
_WEIGHT = r",(-?\d+\.\d+(?:[eE][-+]?\d+)?)$"


def recognises(head: str, suffix: str) -> bool:
    lines = [line.rstrip() for line in head.split("\n", 50)[:-1] if line.strip()]
    widths = {line.count("\t") for line in lines}
    # A table with a blank second column has few widths, and blanks further on.
    is_ragged = len(widths) > 2 and not any("\t\t" in line.split("\t", 2)[-1] for line in lines)
    return suffix == ".gmt" or (is_ragged and all(map(_USUAL_LINE.match, lines)))


def parse(source: Source, hints: Hints) -> Records:
    lines = pl.Series([source.text]).str.split("\n").explode()
    rows = (
        pl.DataFrame({"text": lines})
        .with_row_index("line", 1)
        .filter(pl.col("text").str.contains(r"\S") & ~pl.col("text").str.starts_with("#"))
    )
    cells = rows["text"].str.split(hints.delimiter or "\t")
    if (bare := (cells.list.len() < 2).arg_true()).len() and cells.list.len().max() == 1:
        raise source.error(
            "expected a set, its description and its genes, with tabs between them.",
            rows["line"][bare[0]],
            advice=Advice("If something else separates them, pass {}.", {"delimiter": ...}),
        )
    if (spaced := (cells.list.len() < 2) & rows["text"].str.contains(r"\S +\S+ +\S")).any():
        raise source.error(
            "this line has spaces where the others have tabs. Use tabs throughout.",
            rows["line"].filter(spaced)[0],
        )
    is_title = cells.list.slice(1).list.join("").str.strip_chars() == ""
    is_set = ~is_title & ~rows["text"].str.contains(_HEADER)
    cells = cells.filter(is_set)
    sets = cells.list.first().str.strip_chars('" \xa0')
    members = (
        pl.DataFrame({"gene": cells.list.slice(2)})
        .with_row_index("set")
        .explode("gene")
        .with_columns(pl.col("gene").str.strip_chars('" \xa0,'))
        .filter(pl.col("gene") != "")
    )
    genes, attributes = _without_weights(members["gene"])
    (targets,), names = number(genes)
    return Records(
        format="gmt",
        sources=members["set"].to_numpy().astype(np.int32),
        targets=targets + len(sets),
        n_nodes=len(sets) + len(names),
        node_names=pl.concat([sets, names]),
        sides=np.repeat([False, True], [len(sets), len(names)]),
        side_names=("sets", "genes"),
        directed=False,
        edge_attributes=attributes,
        dropped={"titles and headers": rows.height - len(sets)},
    )


def _without_weights(genes: pl.Series) -> tuple[pl.Series, Attributes]:
    """Enrichr may write a gene as ``TP53,1.0``."""
    if not genes.head(1).str.contains(_WEIGHT).any():
        return genes, {}
    weights = genes.str.extract(_WEIGHT)
    return genes.str.replace(_WEIGHT, ""), {"weight": lambda: weights}
