"""The command that follows a network through time."""

from pathlib import Path
from typing import Any

import click

import hubtail
from hubtail.cli import options
from hubtail.cli.output import deliver
from hubtail.cli.running import run


@click.command(short_help="Ask whether a network grew by preferential attachment.")
@click.argument("file")
@options.outputs
@click.option("--offset", default=1.0, show_default=True, metavar="A", help="Added to each degree.")
@click.option("--seed", "rng", type=int, hidden=True)
@click.option("--workers", type=int, hidden=True)
@options.reading()
def growth(
    file: str, as_json: bool, report: Path | None, plot: Path | None, cite: bool, **given: Any
) -> None:
    """Ask whether the network in FILE grew by preferential attachment.

    Each edge needs a time: name its column with --time if it is not recognised. Here --window sets
    the time between snapshots of the growing network. Nothing is random, so no seed is needed.
    """
    result = run(lambda: hubtail.growth(file, **given))
    deliver(result, as_json=as_json, report=report, plot=plot, cite=cite)
