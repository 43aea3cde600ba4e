"""Recognising an input, and handing it to the module for its format."""

import re
from dataclasses import fields, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

from hubtail.errors import InputError, OptionError
from hubtail.forks import require_threads
from hubtail.formats.graphs.metis_header import is_metis
from hubtail.formats.hints import ROLES, Column, Hints
from hubtail.formats.inference.bins import has_bins
from hubtail.formats.inference.expression import refuse_expression
from hubtail.formats.inference.foreign import refuse_foreign
from hubtail.formats.inference.matrices import looks_like_matrix
from hubtail.formats.inference.sample_or_edges import (
    declares_edges,
    expect_sample,
    find_sample,
    not_a_sample,
)
from hubtail.formats.refusals import Advice, failure
from hubtail.formats.registry import CONTAINERS, EDGE_LISTS, GRAPH_FORMATS, MATRICES
from hubtail.formats.source import Source
from hubtail.formats.table import Table
from hubtail.formats.tables.bins import read_bins
from hubtail.formats.tables.origins import container, graph_library, is_file, is_frame, open_table
from hubtail.formats.tables.samples import read_histogram, read_values
from hubtail.networks import Network
from hubtail.networks.weights import keep_heavy, settle_signs
from hubtail.sample import Sample

if TYPE_CHECKING:
    from hubtail.formats.build.records import Records

# Numbers alone, below comments and one row of names: the other parsers need not be loaded.
_PLAIN_NUMBERS = re.compile(
    r"(?:#(?! GMT ).*\n)*+(?!p )[\w, \t]*+(?:[-+.,;0-9 \t\n]++|(?<=[0-9.])[eE])*+"
)


def read(
    path: Any,
    *,
    format: str | None = None,
    directed: bool | None = None,
    bipartite: bool | None = None,
    source: Column | None = None,
    target: Column | None = None,
    weight: Column | bool | None = None,
    min_weight: float | None = None,
    negative: str | None = None,
    layer: Column | bool | None = None,
    time: Column | bool | None = None,
    window: float | str | None = None,
    nodes: Any = None,
    column: Column | None = None,
    delimiter: str | None = None,
    header: bool | None = None,
    comments: bool | None = None,
    decimal: str | None = None,
    sheet: Column | None = None,
    member: str | None = None,
    encoding: str | None = None,
    drop_invalid: bool = False,
    **unknown: Any,
) -> Network | Sample:
    """Read a network, a list of values or a histogram. Its ``reading`` says how it was understood.

    The format is recognised from the content. Where the input cannot say, and a wrong guess would
    change the degrees, an ``hubtail.InputError`` names the option to pass.

    Parameters
    ----------
    path
        A path, ``"-"`` for standard input, or an open file, compressed or not; a pandas or Polars
        data frame; a NetworkX or igraph graph; a SciPy sparse matrix; or a NumPy array.
    format
        One of ``hubtail.formats.FORMATS``.
        ``"values"`` and ``"histogram"`` give a ``hubtail.Sample``.
    directed, bipartite
        Override what the input says or suggests.
    source, target, weight, layer, time
        A column's name, or its position from 1. ``"none"`` ignores a weight, layer or time.
    min_weight
        Keep every node, but only the edges that are at least this heavy. Correlations count by
        their absolute values.
    negative : {"absolute", "drop"}
        Take the absolute values of negative weights, or leave those edges out.
    window
        Cut time into layers of this length: a number, or a span such as ``"7d"`` or ``"1mo"``.
    nodes
        A table of nodes (a path or data frame) or a list of ids, so that isolates are counted.
    column
        Read this column as values, giving a ``hubtail.Sample``.
    delimiter, header, comments, decimal, sheet, encoding
        Settle how a table is written, when a message asks for it.
    member
        The file to read in a zip or tar archive, or the array in a ``.mat`` or ``.npz`` file.
    drop_invalid
        Leave out and count rows with a missing or invalid entry, instead of stopping.

    Returns
    -------
    Network or Sample

    Examples
    --------
    >>> from io import StringIO
    >>> network = read(StringIO("from,to,weight\\nant,bee,2\\nbee,fly,5\\n"))
    >>> network
    Network(3 nodes, 2 edges, undirected, weighted)
    >>> network.reading.columns
    {'source': 'from', 'target': 'to', 'weight': 'weight'}
    """
    given = locals()
    options = {name: given[name] for name in _OPTIONS if given[name] is not None}
    hints = Hints.of(**options, **unknown)
    data = _read(path, replace(hints, min_weight=None, negative=None))
    if hints.min_weight is None and hints.negative is None:
        return data
    if isinstance(data, Sample):
        raise InputError("These are values, not a network. Leave out min_weight and negative.")
    data = settle_signs(data, hints.negative)
    return data if hints.min_weight is None else keep_heavy(data, hints.min_weight)


def _read(path: Any, hints: Hints) -> Network | Sample:
    if isinstance(path, Network | Sample):
        if hints != Hints():
            raise OptionError(f"A {type(path).__name__} is already read, so it takes no options.")
        return path
    require_threads()
    if (library := graph_library(path)) == "numpy":
        return read_array(path, None, hints)
    if library == "pandas":
        return _read_table(open_table(path.to_frame(path.name or "value"), hints))
    if library:
        from hubtail.formats.graphs.objects import parse

        return _build(parse(path, library, hints), None, hints)
    origin = _open(path, hints)
    if isinstance(origin, Source) and origin.array_format:
        saved = _open_array(origin, hints)
        return _read_table(saved) if isinstance(saved, Table) else _build(saved, origin, hints)
    if isinstance(origin, Source) and (name := _graph_format(origin, hints)):
        return _read_graph(origin, name, hints)
    return _read_table(open_table(origin, hints))


def read_sample(path: Any, **options: Any) -> Sample:
    """Read a list of values, a histogram or one column of a table, and never a network.

    Knowing that the input is a sample, it accepts a histogram without a header, and a table whose
    values are its only column of numbers.

    Parameters
    ----------
    path
        A path, an open file or a data frame.
    **options
        Those of ``read``.

    Returns
    -------
    Sample

    Examples
    --------
    >>> from io import StringIO
    >>> read_sample(StringIO("1 70\\n2 21\\n5 9\\n")).n
    100
    """
    hints = Hints.of(**options)
    require_threads()
    origin = _open(path, hints)
    if isinstance(origin, Source) and origin.array_format:
        if not isinstance(table := _open_array(origin, hints), Table):
            raise not_a_sample(origin.error, "a network's matrix")
    elif isinstance(origin, Source) and (name := _graph_format(origin, hints)):
        raise not_a_sample(origin.error, f"a network in the format {name!r}")
    else:
        table = open_table(origin, hints)
    if hints.format in EDGE_LISTS + MATRICES:
        raise not_a_sample(table.error, f"a network in the format {hints.format!r}")
    kind = _asked_sample(hints)
    if kind is None and has_bins(table, may_be_edges=False):
        kind = "bins"
    return _read_sample(table, kind or expect_sample(table))


def read_array(array: Any, source: Source | None, hints: Hints) -> Network | Sample:
    """Read a NumPy array, which may have come from a file."""
    from hubtail.formats.tables.arrays import array_records, array_table

    if table := array_table(array, source, hints):
        return _read_table(table)
    format = "NumPy array"
    fail = source.error if source else failure(format)
    return _build(array_records(array, format, hints, fail), source, hints)


_OPTIONS = tuple(option.name for option in fields(Hints))


def _open(path: Any, hints: Hints) -> Any:
    """A ``Source`` or a data frame."""
    if is_file(path):
        return Source(path, encoding=hints.encoding, member=hints.member)
    if is_frame(path):
        return path
    raise InputError(
        f"Cannot read a {type(path).__name__}. Pass a path, a data frame, a NetworkX or igraph "
        "graph, or a matrix of NumPy or SciPy. For pairs of nodes use hubtail.Network.from_edges, "
        "and for numbers hubtail.Sample."
    )


def _open_array(source: Source, hints: Hints) -> "Table | Records":
    from hubtail.formats.graphs.saved_arrays import open_array

    return open_array(source, hints)


def _parser(format: str) -> Any:
    return import_module(f"hubtail.formats.graphs.{GRAPH_FORMATS[format]}")


def _graph_format(source: Source, hints: Hints) -> str | None:
    """The name of the format, unless the input is a table."""
    if hints.format is not None:
        return hints.format if hints.format in GRAPH_FORMATS else None
    if container(source) or not source.head.strip():
        return None
    refuse_foreign(source)
    if source.head.startswith("# source, target") and source.beside("nodes.csv"):
        return "netzschleuder"
    if source.suffix[1:] not in GRAPH_FORMATS and _PLAIN_NUMBERS.fullmatch(source.head):
        return "metis" if is_metis(source.head, source.suffix) else None
    for suffix in ("", source.suffix):  # The content counts for more than the name.
        for name in GRAPH_FORMATS:
            if _parser(name).recognises(source.head, suffix):
                return name
    if re.match(r"\s*<[?!]|\s*<html", source.head, re.IGNORECASE):
        raise source.error(
            "this is a web page or other XML, not GraphML, GEXF or XGMML. If you downloaded it, "
            "the link may have led to a page about the file."
        )
    return None


def _read_graph(source: Source, format: str, hints: Hints) -> Network | Sample:
    from hubtail.formats.inference.doubts import Ends
    from hubtail.formats.inference.sides import check_numbering

    records = _parser(format).parse(source, hints)
    if graph_library(records) == "numpy":
        return read_array(records, source, hints)
    if records.numbering is not None and hints.bipartite is None and not records.two_mode:
        ends = Ends(records.numbering, records.sources, records.targets)
        check_numbering(ends, records.notes, source.error)
    return _build(records, source, hints)


def _read_table(table: Table) -> Network | Sample:
    if table.hints.format in CONTAINERS:  # These say that it is a table, but not of what.
        table.hints = replace(table.hints, format=None)
    hints = table.hints
    if kind := _asked_sample(hints):
        return _read_sample(table, kind)
    names_roles = any(hints.named(role) is not None for role in ROLES)
    is_matrix = hints.format in MATRICES
    if hints.format is None and not names_roles and not declares_edges(table):
        if (
            hints.directed is None
            and hints.bipartite is None
            and has_bins(table, may_be_edges=True)
        ):
            return _read_sample(table, "bins")
        is_matrix = looks_like_matrix(table)
        if not is_matrix and (kind := find_sample(table)):
            return _read_sample(table, kind)
        if hints.bipartite is None:
            refuse_expression(table, is_matrix=is_matrix)

    # These load Polars, which a list of values can do without.
    from hubtail.formats.tables.edge_list import read_edges
    from hubtail.formats.tables.matrix import read_matrix

    return _build(read_matrix(table) if is_matrix else read_edges(table), table.source, hints)


def _build(records: "Records", source: Source | None, hints: Hints) -> Network:
    from hubtail.formats.build.assemble import assemble
    from hubtail.formats.tables.node_table import read_node_table

    return assemble(records, source, hints, None if hints.nodes is None else read_node_table(hints))


def _asked_sample(hints: Hints) -> str | None:
    if hints.format in ("histogram", "bins"):
        return hints.format
    return "values" if hints.format == "values" or hints.column is not None else None


def _read_sample(table: Table, kind: str) -> Sample:
    hints = table.hints
    sample = {"values": read_values, "histogram": read_histogram, "bins": read_bins}[kind](table)
    for name in (*ROLES, "window", "nodes"):  # These would silently do nothing.
        if getattr(hints, name) is not None and not (name in ROLES and hints.ignores(name)):
            raise table.error(
                "these are values, not a network.", advice=Advice("Leave out {}.", {name: ...})
            )
    return sample
