"""The command that repeats the question at many thresholds or powers."""

from pathlib import Path
from typing import Any

import click

import hubtail
from hubtail.cli import options
from hubtail.cli.output import deliver
from hubtail.cli.running import run
from hubtail.options import DEFAULTS


@click.command(short_help="Ask whether the answer depends on a threshold, or on WGCNA's power.")
@click.argument("file")
@click.option("--thresholds", metavar="A,B,C", help="Or FIRST:LAST:STEP. Default: about ten.")
@click.option(
    "--powers",
    is_flag=False,
    flag_value="wgcna",
    metavar="[1:20]",
    help="Soft-thresholding powers. With no value, WGCNA's own.",
)
@click.option("--signed", is_flag=True, help="With --powers, use (1 + r)/2 and not |r|.")
@click.option("--samples", metavar="FIRST:LAST", help="The columns that are samples.")
@click.option("--genes", type=click.Choice(["rows", "columns"]), help="Default: rows.")
@options.outputs
@options.analysis({"strength": DEFAULTS["strength"]})
@options.reading()
def sweep(
    file: str, as_json: bool, report: Path | None, plot: Path | None, cite: bool, **given: Any
) -> None:
    """Ask whether the network in FILE is scale-free at each of several thresholds or powers.

    For --thresholds, FILE is a weighted network, and each keeps the edges of at least that weight.
    For --powers, it is an expression table whose rows are genes, or a matrix of correlations, and
    you get WGCNA's table and chosen power too. Nothing is random, so no seed is needed.
    """
    result = run(lambda: hubtail.sweep(file, **given))
    deliver(result, as_json=as_json, report=report, plot=plot, cite=cite)
