"""From sources or results to named networks, and the sequence of each that is compared."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from string import ascii_uppercase
from typing import Any, NamedTuple

import polars as pl

from hubtail.analysis import Analysis, SampleAnalysis, SequenceAnalysis
from hubtail.analysis.inputs import Input
from hubtail.analysis.network import run_analysis, sides
from hubtail.conclusion import Judgement
from hubtail.errors import InputError, OptionError, refuse_unknown
from hubtail.options import Options

_ENDINGS = re.compile(r"(\.[a-z][a-z0-9]*){1,2}$")
"""Such as .txt.gz, but not the .5 of cutoff-0.5."""


class Entrant(NamedTuple):
    input: Input | None
    sides: dict[str, Judgement]
    """The sequences that its conclusion may rest on, by name."""
    node_names: pl.Series | None = None

    @property
    def heaviest(self) -> str:
        return max(self.sides, key=lambda name: self.sides[name].heaviness)


def enter(source: Any, sequence: str | None, options: Options, hints: dict[str, Any]) -> Entrant:
    """With ``sequence``, that is its only side."""
    if isinstance(source, SequenceAnalysis):
        return Entrant(None, {source.name: source.judgement})
    if isinstance(source, SampleAnalysis):
        if source.judgement is None:
            raise InputError(
                "A fit that ends at an xmax has no exponent of the far tail to compare."
            )
        return Entrant(source.input, {source.fit.sample.name: source.judgement})
    analysis = source if isinstance(source, Analysis) else run_analysis(source, hints, options, 1)
    chosen = sides(analysis.sequences)
    if sequence is not None:
        refuse_unknown([sequence], [one.name for one in analysis.sequences], kind="sequence")
        chosen = [one for one in analysis.sequences if one.name == sequence]
    names = analysis.nodes.names if analysis.nodes else None
    return Entrant(analysis.input, {one.name: one.judgement for one in chosen}, names)


def like_sides(entrants: Sequence[Entrant]) -> list[str]:
    """The same side of every network if they have one in common, and else each one's heaviest."""
    heaviest = [entrant.heaviest for entrant in entrants]
    common = [name for name in entrants[0].sides if all(name in e.sides for e in entrants)]
    if not common:
        return heaviest

    def merit(name: str) -> tuple[int, int]:
        return sum(e.sides[name].exponent is not None for e in entrants), heaviest.count(name)

    return [max(common, key=merit)] * len(entrants)


def shared_names(entrants: Sequence[Entrant]) -> list[float | None]:
    """For each network, the share of its node names that some other network also has."""
    named = {
        i: e.node_names.drop_nulls() for i, e in enumerate(entrants) if e.node_names is not None
    }
    if len({names.dtype for names in named.values()}) > 1:
        named = {i: names.cast(pl.String) for i, names in named.items()}
    if len(named) < 2:
        return [None] * len(entrants)
    # The two sides of one network may use the same names.
    tables = [pl.DataFrame({"name": n.unique()}).with_columns(owner=i) for i, n in named.items()]
    shares = (
        pl.concat(tables).select("owner", pl.col("name").is_duplicated()).group_by("owner").mean()
    )
    found = dict(shares.rows())
    return [found.get(i) for i in range(len(entrants))]


def names_of(entrants: Sequence[Entrant], given: Any) -> list[str]:
    """The names given, or those of the files, or letters."""
    if given is not None:
        names = [
            str(name).strip() for name in (given.split(",") if isinstance(given, str) else given)
        ]
        if len(set(names)) != len(names) or len(names) != len(entrants):
            raise OptionError(f"names must be {len(entrants)} different names, not {given!r}.")
        return names
    paths = [PurePath(e.input.path) if e.input and e.input.path else None for e in entrants]
    names = [
        _short_name(path, {other for other in paths if other and other != path})
        if path
        else (ascii_uppercase[position : position + 1] or str(position + 1))
        for position, path in enumerate(paths)
    ]
    counts = Counter(names)
    return [f"{name} ({i})" if counts[name] > 1 else name for i, name in enumerate(names, start=1)]


def _short_name(path: PurePath, others: set[PurePath]) -> str:
    """The least of a path that tells it from the others: a report should hold no more."""

    def spellings(file: PurePath) -> list[str]:
        ends = ["/".join(file.parts[-depth:]) for depth in range(1, len(file.parts) + 1)]
        return [_ENDINGS.sub("", file.name), *ends]

    taken = {name for other in others for name in spellings(other)}
    return next((name for name in spellings(path) if name and name not in taken), str(path))
