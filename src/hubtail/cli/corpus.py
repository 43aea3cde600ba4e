"""The command that takes many files."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from hubtail.cli import options
from hubtail.cli.output import show, show_json
from hubtail.cli.running import run
from hubtail.errors import HubtailError, OptionError
from hubtail.options import CORPUS_DEFAULTS
from hubtail.present.escaping import printable

if TYPE_CHECKING:
    from hubtail.corpus import Corpus

_MOST_FAILURES = 10


@click.command(short_help="Analyse many networks, from a folder or a manifest.")
@click.argument("files", metavar="SOURCE")
@click.option(
    "--out", required=True, metavar="DIR", help="A new folder, or that of an earlier run."
)
@options.as_json
@options.analysis(CORPUS_DEFAULTS)
@click.option("--group-by", metavar="COLUMN", help="Compare the groups in this manifest column.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
@options.reading()
def corpus(files: str, out: str, as_json: bool, scheduler: str | None, **settings: Any) -> None:
    """Analyse the networks in SOURCE, and write tables and a report to DIR.

    SOURCE is a folder, or a CSV manifest with the column path, and optionally network (rows that
    share it vote together), domain, subdomain and the reading options from --format on. Its
    other columns go into the tables. Given a checkout of Broido and Clauset's repository, it also
    prints the papers' tables beside ours.

    Run the command again to resume: it keeps the seed, and does only what is new or changed. If
    some file cannot be analysed the others still are, and the exit status is 1.
    """
    hints = options.take_hints(settings)

    def job() -> "Corpus":
        from hubtail.corpus import run_corpus

        with _cluster(scheduler) as executor:
            return run_corpus(files, out, executor=executor, hints=hints, **settings)

    result = run(job)
    if as_json:
        show_json(result.to_dict())
        for note in result.notes:
            click.echo(printable(note), err=True)
    else:
        from hubtail.present.corpus.terminal import render

        show(render(result))
    if failures := result.summary["failures"]:
        for failure in failures[:_MOST_FAILURES]:
            click.echo(printable(failure["error"]), err=True)
        raise HubtailError(
            f"{len(failures):,} of {result.summary['n_files']:,} files failed; summary.json lists "
            "them. A rerun tries only those again. A manifest can give each its reading options."
        )


@contextmanager
def _cluster(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    if not address.strip():  # Dask would start a cluster of its own.
        raise OptionError("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    try:
        from distributed import Client
    except ImportError:
        raise HubtailError("--scheduler needs Dask: pip install 'dask[distributed]'.") from None
    try:
        client = Client(address, set_as_default=False)
    except ValueError as error:
        raise OptionError(f"{address!r} is not the address of a Dask scheduler: {error}.") from None
    except OSError as error:
        raise HubtailError(f"No Dask scheduler answers at {address}: {error}.") from None
    with client:
        yield client.get_executor(pure=False)
