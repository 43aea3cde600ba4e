"""Printing and saving results."""

import json
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hubtail.cli.running import run
from hubtail.present.escaping import printable_lines

if TYPE_CHECKING:
    from rich.console import RenderableType

    from hubtail.analysis import Analysis, SampleAnalysis
    from hubtail.studies.study import Study


def show(renderable: "RenderableType") -> None:
    from rich.console import Console

    from hubtail.present.text.terminal import WIDTH

    console = Console(width=min(WIDTH, shutil.get_terminal_size((WIDTH, 0)).columns))
    with console.capture() as page:
        console.print(renderable)
    click.echo("\n".join(line.rstrip() for line in page.get().splitlines()), color=True)


def show_json(data: dict[str, Any]) -> None:
    click.echo(json.dumps(data, allow_nan=False, indent=2))


def deliver(
    result: "Analysis | SampleAnalysis | Study",
    *,
    as_json: bool,
    report: Path | None,
    plot: Path | None,
    cite: bool,
    all_rows: bool = False,
    names: bool = True,
    answered: bool = False,
) -> None:
    """Print the result first, so that a file which cannot be written does not lose it.

    ``answered`` says that its opening lines have been printed already.
    """
    if as_json:
        paragraph = {"methods_paragraph": result.methods_paragraph()} if cite else {}
        show_json(result.to_dict() | paragraph)
    else:
        from hubtail.present.text.terminal import render, render_evidence
        from hubtail.studies.study import Study

        rest = render_evidence if answered else render
        show(result if isinstance(result, Study) else rest(result, details=all_rows, names=names))
        if cite:
            click.echo("\n" + printable_lines(result.methods_paragraph()))
    if plot:
        from hubtail.present.plots import save_figure

        run(lambda: save_figure(result, plot))
        click.echo(f"Saved the figure as {plot}.", err=True)
    if report:
        run(lambda: result.write_report(report, **({} if names else {"names": False})))
        click.echo(f"Wrote the report to {report}.", err=True)
