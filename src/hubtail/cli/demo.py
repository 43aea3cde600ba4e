"""The main job on generated networks."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from hubtail.cli import options
from hubtail.cli.output import show
from hubtail.cli.running import run
from hubtail.options import METHOD_NAMES

if TYPE_CHECKING:
    from hubtail.analysis import Analysis

_NODES = 5000


@click.command(short_help="See the main job on generated networks, with no file needed.")
@click.option(
    "--report",
    type=options.Destination(".html", ".htm"),
    default="hubtail-demo.html",
    metavar="OUT.html",
    show_default=True,
    help="Where to write the first network's report.",
)
@click.option("--seed", type=click.IntRange(0), default=1, metavar="N", show_default=True)
@options.workers
def demo(report: Path, seed: int, workers: int | None) -> None:
    """Analyse three generated networks whose true tails are known, and write a report."""
    analyses = run(lambda: _analyses(seed, workers), methods=METHOD_NAMES, workers=workers)
    from hubtail.present.text.terminal import render, render_overview

    first = next(iter(analyses.values()))
    click.echo(f"A Barabási–Albert network of {_NODES:,} nodes, whose true exponent is 3.\n")
    show(render(first, names=False))
    click.echo()
    show(render_overview(analyses))
    run(lambda: first.write_report(report))
    click.echo(f"The first network's report is in {report}. For your own: hubtail analyze FILE")


def _analyses(seed: int, workers: int | None) -> "dict[str, Analysis]":
    import numpy as np

    from hubtail import analyze, generate
    from hubtail.results import presenter

    stretched = np.ceil(4 * np.random.default_rng(seed).weibull(0.5, _NODES))
    networks = {
        "Barabási–Albert": generate.barabasi_albert(_NODES, rng=seed),
        "Weibull degrees": generate.configuration_model(stretched, rng=seed),
        "Erdős–Rényi": generate.erdos_renyi(_NODES, rng=seed),
    }
    presenter("html.report")  # On a first run, fonts are then listed while the methods compile.
    return {name: analyze(net, rng=seed, workers=workers) for name, net in networks.items()}
