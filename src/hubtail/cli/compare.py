"""The command that sets networks side by side."""

from pathlib import Path
from typing import Any

import click

import hubtail
from hubtail.cli import options
from hubtail.cli.output import deliver
from hubtail.cli.running import run


@click.command(short_help="Ask whether the exponents of several networks differ.")
@click.argument("files", nargs=-1, required=True, metavar="A B [C ...]")
@options.outputs
@click.option("--names", metavar="A,B", help="For tables and figures. Default: the files' names.")
@click.option("--sequence", metavar="NAME", help="The sequence to compare, such as out-degree.")
@click.option("--seed", "rng", type=int, hidden=True)
@options.workers
@click.option("--strength/--no-strength", default=None, help="Compare strengths, or only degrees.")
@options.reading()
def compare(
    files: tuple[str, ...],
    as_json: bool,
    report: Path | None,
    plot: Path | None,
    cite: bool,
    **given: Any,
) -> None:
    """Ask whether the tail exponents of the networks in two or more files differ.

    The options from --format on apply to every file. Nothing is random, so no seed is needed.
    """
    result = run(lambda: hubtail.compare(*files, **given))
    deliver(result, as_json=as_json, report=report, plot=plot, cite=cite)
