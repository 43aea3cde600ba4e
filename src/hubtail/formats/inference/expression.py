"""Which columns of an expression table are samples, and whether a table is one at all."""

import re
from collections.abc import Sequence

import numpy as np

from hubtail.arrays import Floats
from hubtail.formats import numerals, vocabulary
from hubtail.formats.inference.matrices import ZEROS, find_block
from hubtail.formats.refusals import Advice
from hubtail.formats.table import Table

FEWEST_SAMPLES = 4
"""As in WGCNA."""

_GENES = re.compile(r"gene(?!r|t)|probe|transcript|ensembl|entrez|locus|symbol|^idref$|^tracking")
_GENE_IDS = re.compile(r"ENS[A-Z]*[GT]\d{6}|\w+_at$|ILMN_\d|AT[1-5]G\d{5}|FBgn\d|[NX]M_\d")
_ANNOTATIONS = re.compile(
    r"|id|index|unnamed0|chr|chrom\w*|strand|\w*length|gc\w*|(?:start|end|stop)?(?:pos|position)?"
    r"|(?:gene|probe|entrez|locus|transcript|protein|proteome|feature|tax)\D*"
    r"|(?:base|row)?(?:mean|median|average|total|sum|var|variance|sd)|aveexpr|log(?:2|10)?(?:fc|cpm)"
    r"|log2foldchange|lfcse|stat|fdr|padj|(?:adj)?[pq](?:val|value)|module|cluster"
)
_FEWEST_GENES = 50
"""A smaller table without zeros is more often a web of species."""
_FEWEST_LEVELS = 10
"""Ratings and presences take few values, and measurements many."""


def sample_columns(table: Table, columns: Sequence[int], numbers: Floats) -> list[int]:
    """Of the numeric ``columns``, whose values are ``numbers``, the positions of the samples."""
    names = table.names or []
    named = [bool(names and _ANNOTATIONS.fullmatch(vocabulary.key(names[c]))) for c in columns]
    whole = ((numbers % 1 == 0) | np.isnan(numbers)).all(axis=0)
    # Ids and positions are whole numbers among measurements that are not.
    wholly_apart = whole & (2 * whole.sum() < whole.size)
    kept = [at for at in range(len(columns)) if not named[at] and not wholly_apart[at]]
    if kept and columns[kept[0]] == 0 and whole[0] and (np.diff(numbers[:, 0]) > 0).all():
        del kept[0]  # Rows that are numbered.
    if len(kept) >= FEWEST_SAMPLES:
        for end in _odd_ends(numbers[:2000, kept]):
            raise table.error(
                f"the column {table.label(columns[kept[end]])!r} is unlike the others, and may not "
                "be a sample. Name the first and last sample, by name or position, with "
                'samples="FIRST:LAST" (command line: --samples FIRST:LAST).'
            )
    return kept


def _odd_ends(numbers: Floats) -> list[int]:
    """The first or last column, if it has another scale than the rest, or ranks genes otherwise."""
    numbers = np.nan_to_num(numbers, nan=0.0)
    if len(numbers) < _FEWEST_GENES:
        return []
    low, middle, high = np.quantile(numbers, [0.1, 0.5, 0.9], axis=0)
    spread = np.median(high - low)
    odd = (high - low > 30 * spread) | (30 * (high - low) < spread)
    odd |= np.abs(middle - np.median(middle)) > 5 * spread
    ranks = numbers.argsort(axis=0, kind="stable").argsort(axis=0) - (len(numbers) - 1) / 2
    usual = np.median(ranks, axis=1)
    agreement = usual @ ranks / np.sqrt((usual @ usual or 1) * (ranks**2).sum(axis=0))
    odd |= (agreement < 0.4) & (np.median(agreement) > 0.8)
    return [end for end in (0, -1) if odd[end] and spread]


def refuse_expression(table: Table, *, is_matrix: bool) -> None:
    """Ask about a table of measurements, which would pass for a two-mode network."""
    if min(len(table.filled), len(table.preview)) < FEWEST_SAMPLES:
        return
    if max(len(table.preview), len(table.filled)) < _FEWEST_GENES:
        return
    if evidence := _names_genes(table) or _is_too_full(table, is_matrix):
        raise table.error(
            f"is this a table of measurements, such as gene expression? {evidence} For its "
            "co-expression network, use hubtail.sweep(table, powers=range(1, 21)) (command line: "
            "hubtail sweep FILE --powers 1:20).",
            advice=Advice(
                "If rows and columns are two kinds of node, pass {}. If each row is an edge, "
                "pass {}.",
                {"format": "incidence"},
                {"source": ..., "target": ...},
            ),
        )


def _names_genes(table: Table) -> str | None:
    first, ids = table.filled[:3], table.cells(table.filled[0])
    if not table.names or len(ids) < _FEWEST_GENES or 10 * len(set(ids)) < 9 * len(ids):
        return None
    is_named = any(_GENES.search(vocabulary.key(table.names[column])) for column in first)
    if not (is_named or all(map(_GENE_IDS.match, ids[:10]))) or _labels_its_columns(table, first):
        return None
    cells = [cell for column in table.filled[-FEWEST_SAMPLES:] for cell in table.cells(column)]
    if numerals.are_numbers(cells) and len(set(cells)) > _FEWEST_LEVELS:
        return "Its rows are genes, and its columns hold numbers."
    return None


def _is_too_full(table: Table, is_matrix: bool) -> str | None:
    labels, columns = find_block(table)
    n_rows = len(table.preview)
    if labels and table.header:
        may_be_square = _labels_its_columns(table, labels)
    else:
        may_be_square = n_rows <= len(columns)
        may_be_square |= bool(labels) and len(set(table.cells(labels[0]))) < n_rows
    if may_be_square or len(columns) < FEWEST_SAMPLES:
        return None
    cells = [row[column] for row in table.preview for column in columns[:200]]
    if not is_matrix:  # It may be edges with many attributes, unless nothing could be their ends.
        ids = table.cells(labels[0]) if labels else []
        are_named = len(labels) == 1 and len(set(ids)) == n_rows and len(columns) >= 6
        second = set(table.cells(table.filled[1])) - numerals.MISSING
        are_fractions = len(labels) < 2 and not all(map(numerals.is_whole, second))
        if not (are_named or are_fractions) or not numerals.are_numbers(cells):
            return None
    filled = sum(cell not in ZEROS for cell in cells) / len(cells)
    is_tall = n_rows >= max(250, 10 * len(columns))  # Tables of counts have many zeros.
    if filled > (0.5 if is_tall else 0.8) and len(set(cells)) > _FEWEST_LEVELS:
        return f"It has a value in {filled:.0%} of its first cells, which a network seldom has."
    return None


def _labels_its_columns(table: Table, labels: list[int]) -> bool:
    """Whether most rows have the name of some column, allowing for R's X before a digit."""

    def keys(names: list[str]) -> set[str]:
        return {vocabulary.key(name).removeprefix("x") for name in names}

    heads = keys(table.names or [])
    return any(2 * len(heads & (found := keys(table.cells(at)))) > len(found) for at in labels)
