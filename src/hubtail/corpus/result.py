"""The result of a corpus run."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from hubtail.analysis.columns import as_frame
from hubtail.corpus.columns import PROFILES
from hubtail.corpus.migration import from_format_1
from hubtail.corpus.outputs import EARLIER, SUMMARY
from hubtail.corpus.store import MARKER, earlier_runs
from hubtail.errors import InputError, checks_option_names
from hubtail.files import refuse_to_replace, write_atomically
from hubtail.forks import require_threads
from hubtail.results import Result, plain, presenter


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, repr=False)
class Corpus(Result):
    """What ``run_corpus`` found. ``print`` it for the command line's summary."""

    _pictured_in = "corpus.figures"

    networks: pl.DataFrame
    sequences: pl.DataFrame
    profiles: pl.DataFrame
    """For the report: how each network was read, and points of its distribution, as JSON."""
    summary: dict[str, Any]
    """The content of summary.json."""
    folder: Path
    inputs: tuple[Path, ...] = ()
    """The files that the run read. A corpus that was loaded does not know them."""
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
        refuse_to_replace(path, inputs=self.inputs)
        write_atomically(path, presenter("corpus.report").page(self))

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
        The ``out`` of ``run_corpus``, or a run that was set aside in its folder ``earlier``.

    Returns
    -------
    Corpus
        If hubtail 0.1 wrote it, ``conclusion`` is by that release's looser rule, as ``answer``
        says, and ``power_law`` and ``exponent`` are empty.

    Examples
    --------
    >>> import tempfile, hubtail
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "ring.txt").write_text("degree,count\\n2,100\\n")
    ...     _ = hubtail.run_corpus(folder, Path(folder, "results"), rng=1, report=False)
    ...     load_corpus(Path(folder, "results"))
    Corpus(networks=1, sequences=1, failed=0, seed=1)
    """
    require_threads()
    folder = Path(folder).expanduser()
    try:
        real = folder.resolve()
        is_set_aside = real.parent.name == EARLIER and not (real / MARKER).exists()
        if folder.joinpath(SUMMARY).exists() and earlier_runs(
            real.parents[1] if is_set_aside else folder
        ):
            return _load(folder)
    except (OSError, json.JSONDecodeError, pl.exceptions.PolarsError) as error:
        raise InputError(
            f"{folder}: a table cannot be read ({error}). Run the corpus again to rebuild it."
        ) from None
    raise InputError(f"{folder}: there is no finished corpus run here. Run or resume it first.")


def _load(folder: Path) -> Corpus:
    def table(name: str) -> pl.DataFrame:
        return pl.read_parquet((folder / f"{name}.parquet").read_bytes())

    networks, sequences = table("networks"), table("sequences")
    summary = json.loads((folder / SUMMARY).read_bytes())
    if summary.get("format_version") == 1:
        networks, sequences, summary = from_format_1(networks, sequences, summary)
        profiles = as_frame([], PROFILES)
    else:
        profiles = table("profiles")
    return Corpus(
        networks=networks, sequences=sequences, profiles=profiles, summary=summary, folder=folder
    )
