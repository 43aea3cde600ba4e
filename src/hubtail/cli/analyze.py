"""The commands that take one file: analyze and fit."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

import hubtail
from hubtail.cli import options
from hubtail.cli.output import deliver, show
from hubtail.cli.running import run
from hubtail.options import DEFAULTS, Options

_details = click.option("--all", "all_rows", is_flag=True, help="Print every test and table.")


@click.command(short_help="Ask whether the network in a file is scale-free.")
@click.argument("file")
@options.outputs
@_details
@click.option("--names/--no-names", default=True, help="Name the largest nodes, in the report too.")
@options.analysis(DEFAULTS)
@options.reading()
def analyze(
    file: str,
    as_json: bool,
    report: Path | None,
    plot: Path | None,
    cite: bool,
    all_rows: bool,
    names: bool,
    workers: int | None,
    **given: Any,
) -> None:
    """Ask whether the network in FILE is scale-free.

    FILE is an edge list, a table, a matrix, a graph file such as GML or GraphML, or a list or
    histogram of degrees. It may be compressed, and - is standard input. The options from --format
    on are for files that do not say how they should be read.
    """
    from hubtail.analysis.inputs import load
    from hubtail.analysis.network import analyze_loaded

    hints = options.take_hints(given)
    chosen = Options.of(**given)
    step = partial(run, methods=chosen.methods, workers=workers)
    loaded = step(lambda: load(file, hints, chosen.strength))
    # A list of fractions may yet be refused, and then must not have had an answer.
    early = not as_json and (loaded.nodes is not None or loaded.sequences[0].is_integer)
    if early:
        from hubtail.present.text.terminal import render_answer

        whole = loaded._replace(sequences=[each for each in loaded.sequences if each.whole])
        answered = step(lambda: analyze_loaded(file, whole, replace(chosen, methods=()), workers))
        show(render_answer(answered, names=names))
    brief = not (as_json or report or all_rows)
    result = step(lambda: analyze_loaded(file, loaded, chosen, workers, brief=brief))
    outputs: dict[str, Any] = {"as_json": as_json, "report": report, "plot": plot, "cite": cite}
    deliver(result, **outputs, all_rows=all_rows, names=names, answered=early)


def _xmin(text: str) -> float | tuple[float | None, float | None]:
    low, colon, high = text.partition(":")
    try:
        if not colon:
            return float(text)
        return float(low) if low else None, float(high) if high else None
    except ValueError:
        raise ValueError(f"{text!r} is neither a number nor a range such as 5:50.") from None


@click.command(short_help="Fit and test a power law on any sample.")
@click.argument("file")
@options.outputs
@_details
@click.option("--xmin", type=_xmin, metavar="X|LOW:HIGH", help="Fix xmin, or limit its search.")
@click.option("--xmax", type=float, metavar="X", help="Fit a law that ends here.")
@click.option("--max-alpha", type=float, metavar="A", help="Bound the exponent from above.")
@click.option("--discrete/--continuous", default=None, help="Default: discrete if all are whole.")
@options.analysis({name: DEFAULTS[name] for name in ("replicates", "seeds")})
@options.reading(networks=False)
def fit(
    file: str,
    as_json: bool,
    report: Path | None,
    plot: Path | None,
    cite: bool,
    all_rows: bool,
    **settings: Any,
) -> None:
    """Fit a power law to the sample in FILE, test it, and compare it with other laws.

    FILE is a list of values, a histogram of values and counts, or a table with --column. For the
    fit alone, pass --replicates 0 (no test, no intervals) and --seeds 0 (no tail estimators).
    """
    result = run(lambda: hubtail.analyze_sample(file, **settings))
    deliver(result, as_json=as_json, report=report, plot=plot, cite=cite, all_rows=all_rows)
