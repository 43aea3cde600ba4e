"""The result of a corpus run."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from hubtail.corpus.store import SUMMARY, earlier_runs
from hubtail.errors import InputError, checks_option_names
from hubtail.results import Result, plain, presenter


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Corpus(Result):
    """What :func:`run_corpus` found. ``print`` it for the command line's summary."""

    _pictured_in = "corpus.figures"

    networks: pl.DataFrame
    sequences: pl.DataFrame
    summary: dict[str, Any]
    """The content of summary.json."""
    folder: Path
    n_reused: int = 0
    """The files whose results were already in the folder."""
    notes: tuple[str, ...] = ()
    """Sentences on how this run differed from the last one in the folder."""

    @property
    def seed(self) -> int:
        return self.summary["provenance"]["seed"]

    @property
    def n_failed(self) -> int:
        """The networks that have an ``error``."""
        return self.summary["n_failed"]

    def to_dict(self) -> dict[str, Any]:
        return plain(self.summary)

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML page, which needs no other file and no network."""
        presenter("corpus.report").write_report(self, path)

    def _repr_html_(self) -> str:
        return presenter("corpus.report").as_html(self)

    def __str__(self) -> str:
        return presenter("corpus.terminal").as_text(self)

    def __repr__(self) -> str:
        return (
            f"Corpus(networks={self.networks.height}, sequences={self.sequences.height}, "
            f"failed={self.n_failed}, seed={self.seed})"
        )


@checks_option_names
def load_corpus(folder: str | os.PathLike[str]) -> Corpus:
    """Read the tables of a finished run, without the networks' files and without computing.

    Parameters
    ----------
    folder : path
        The ``out`` of :func:`run_corpus`.

    Returns
    -------
    Corpus
    """
    folder = Path(folder).expanduser()
    try:
        if folder.joinpath(SUMMARY).exists() and earlier_runs(folder):
            return Corpus(
                networks=pl.read_parquet((folder / "networks.parquet").read_bytes()),
                sequences=pl.read_parquet((folder / "sequences.parquet").read_bytes()),
                summary=json.loads((folder / SUMMARY).read_bytes()),
                folder=folder,
            )
    except (OSError, json.JSONDecodeError, pl.exceptions.PolarsError) as error:
        raise InputError(
            f"{folder}: a table cannot be read ({error}). Run the corpus again to rebuild it."
        ) from None
    raise InputError(f"{folder}: there is no finished corpus run here. Run or resume it first.")
