"""Bring the tables of an older format to the present one, in memory. The folder is not changed."""

import polars as pl

from hubtail.corpus.columns import NETWORKS, SEQUENCES
from hubtail.corpus.store import FORMAT_VERSION
from hubtail.corpus.summary import Summary

EARLIER_ANSWER = "Not answered: this result is by the earlier rule of hubtail 0.1, a looser one."
_NOTE = (
    "These conclusions are by the earlier rule of hubtail 0.1. Its “power-law” also took in many "
    "tails that are merely heavy, so it is no yes. Run the corpus again into the same folder for "
    "today's answers and exponents."
)


def from_format_1(
    networks: pl.DataFrame, sequences: pl.DataFrame, summary: Summary
) -> tuple[pl.DataFrame, pl.DataFrame, Summary]:
    """Every stored value stays. What the present rule would say is unknown, and is left empty."""
    answer = pl.when(pl.col("conclusion").is_not_null()).then(pl.lit(EARLIER_ANSWER))
    about = networks.select("network", path="about", sequence="about_sequence", main=True)
    sequences = sequences.join(
        about, on=["network", "path", "sequence"], how="left", maintain_order="left"
    ).with_columns(pl.col("main").fill_null(False), answer=answer)
    summary = summary | {
        "format_version": FORMAT_VERSION,
        "migrated_from": 1,
        **dict.fromkeys(("answers", "power_law", "exponents", "best_law", "groups")),
        "skipped": [],
        "notes": [_NOTE, *summary["notes"]],
    }
    networks = networks.with_columns(answer=answer)
    return _completed(networks, NETWORKS), _completed(sequences, SEQUENCES), summary


def _completed(table: pl.DataFrame, kinds: dict[str, type]) -> pl.DataFrame:
    added = {name: pl.lit(None).cast(kind) for name, kind in kinds.items() if name not in table}
    return table.with_columns(**added).select(list(dict.fromkeys([*kinds, *table.columns])))
