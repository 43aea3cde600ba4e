"""From several networks to the test of their exponents."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import polars as pl

from hubtail.analysis.inputs import HINT_NAMES
from hubtail.errors import OptionError
from hubtail.options import Options, takes_options
from hubtail.replicates import Seed, ordered_map
from hubtail.studies.compare import differences
from hubtail.studies.compare.entrants import enter, like_sides, names_of, shared_names
from hubtail.studies.compare.result import Compared, NetworkComparison
from hubtail.studies.compare.sizes import allowing_for_size
from hubtail.studies.study import StudyProvenance

MOST_NETWORKS = 100
_PAIR_COLUMNS = {
    **dict.fromkeys(("first", "second"), pl.String),
    **dict.fromkeys(("difference", "low", "high", "pvalue"), pl.Float64),
}


@takes_options({}, hints=HINT_NAMES)
def compare(
    *sources: Any,
    names: Iterable[str] | None = None,
    sequence: str | None = None,
    strength: bool | None = None,
    rng: Seed = None,
    workers: int | None = None,
    **hints: Any,
) -> NetworkComparison:
    """Ask whether the tail exponents of two or more networks differ.

    The exponents are those of hubtail's conclusion, and the test uses the uncertainty that their
    intervals carry, with an allowance for unequal sizes. It assumes that the networks are
    independent. One that has no exponent is shown, and left out of the test.

    Parameters
    ----------
    *sources
        Each is anything that ``hubtail.analyze`` takes or returns. One dictionary from names to
        sources, or one list of them, will do as well.
    names : list of str, optional
        For tables and figures. By default, the files' names.
    sequence : str, optional
        The degree sequence to compare, such as "out-degree". By default, the same side of each
        network: the one for which most have an exponent.
    strength : bool, optional
        As in ``hubtail.analyze``.
    rng
        Accepted as everywhere, and without effect: nothing here is random.
    workers : int, optional
        Threads. By default, one for each core.
    **hints
        The options of ``hubtail.read``, for every source. If files need different ones, read
        them first.

    Returns
    -------
    NetworkComparison

    Examples
    --------
    >>> from hubtail.generate import price_network
    >>> result = compare(price_network(30_000, 0.5, 3, rng=1), price_network(30_000, 3, 3, rng=2))
    >>> result.high < 0, result.pvalue < 0.05
    (True, True)
    """
    if len(sources) == 1 and isinstance(sources[0], Mapping):
        sources, names = tuple(sources[0].values()), list(sources[0]) if names is None else names
    elif len(sources) == 1 and isinstance(sources[0], list | tuple):
        sources = tuple(sources[0])
    if not 2 <= len(sources) <= MOST_NETWORKS:
        raise OptionError(
            f"Give from 2 to {MOST_NETWORKS} networks to compare, not {len(sources):,}. For many "
            "networks, run a corpus and group it."
        )
    options = replace(Options.of(strength=strength, rng=0), methods=())  # The conclusion alone.
    entrants = list(
        ordered_map(
            lambda one: enter(one, sequence, options, hints),
            sources,
            label="networks",
            workers=workers,
        )
    )
    networks = tuple(
        Compared(
            name=name,
            sequence=side,
            about=e.heaviest,
            shared_names=shared,
            input=e.input,
            judgement=e.sides[side],
        )
        for e, name, side, shared in zip(
            entrants,
            names_of(entrants, names),
            like_sides(entrants),
            shared_names(entrants),
            strict=True,
        )
    )
    exponents = allowing_for_size([one.judgement for one in networks])
    pair = differences.difference(*exponents) if len(networks) == len(exponents) == 2 else None
    reading = next((one.input.hints for one in networks if one.input), {})
    return NetworkComparison(
        difference=pair.value if pair else None,
        low=pair.low if pair else None,
        high=pair.high if pair else None,
        pvalue=differences.equality_pvalue(exponents) if len(exponents) > 1 else None,
        networks=networks,
        pairs=_pairs([one.name for one in networks if one.exponent], exponents),
        provenance=StudyProvenance(
            options={"sequence": sequence, "strength": strength, "reading": reading},
            input_sha256=_digest(networks),
        ),
    )


def _pairs(names: Sequence[str], exponents: Sequence[differences.Interval]) -> pl.DataFrame:
    rows = [
        (names[i], names[j], *differences.difference(exponents[i], exponents[j]))
        for i, j in combinations(range(len(names)), 2)
    ]
    pairs = pl.DataFrame(rows, schema=_PAIR_COLUMNS, orient="row")
    return pairs.with_columns(adjusted_pvalue=differences.holm(pairs["pvalue"].to_numpy()))


def _digest(networks: Sequence[Compared]) -> str:
    """Of the histograms that were compared. Each file's own hash is in its ``input``."""
    digests = "".join(one.judgement.sample.digest() for one in networks)
    return hashlib.sha256(digests.encode()).hexdigest()
