"""One page for one analysis. The templates hold its layout and its captions."""

import os
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.markers import TICKDOWN, TICKLEFT

from hubtail.analysis import Analysis, SampleAnalysis, SequenceAnalysis
from hubtail.powerlaw import GoodnessOfFit
from hubtail.present import conclusion, differences, facts, powerlaw, prose, style
from hubtail.present.citation import methods_section
from hubtail.present.html.pages import write_page
from hubtail.present.methods.registry import VIEWS, outcomes_table, verdicts, views_of
from hubtail.present.plots.axes import overlay
from hubtail.present.plots.kinds import pictures
from hubtail.present.tables import Table

MOST_ROWS = 3500
"""Sequences in the table. More would make the page slow and large."""
MOST_REFITS = 2 * 10**7
"""Replicates times distinct values. Past this, the null distribution takes seconds to redraw."""

# Fixed margins line the figures up, and spare each a second drawing.
_MARGINS = {"left": 0.165, "right": 0.97, "bottom": 0.15, "top": 0.98}
_WITHOUT_Y_AXIS = ("dispersions", "contests")


def write_report(result: Analysis | SampleAnalysis, path: str | os.PathLike[str]) -> None:
    """Write the page that ``result.write_report(path)`` promises."""
    available = pictures(result)

    def image(kind: str, **options: Any) -> style.Image:
        figure = Figure()
        margins: dict[str, Any] = _MARGINS | ({"left": 0.04} if kind in _WITHOUT_Y_AXIS else {})
        ax = figure.add_subplot(figure.add_gridspec(**margins)[0])
        available[kind].draw(ax, **options)
        _freeze(ax)
        return style.embed(figure)

    template, context = _network(result) if isinstance(result, Analysis) else _sample(result)
    paragraph, references = methods_section(result)
    with style.journal_style():
        write_page(
            path,
            template,
            result=result,
            file_name=PurePath(result.input.path or "").name,
            paragraph=paragraph,
            references=references,
            image=image,
            affordable=_affordable,
            prose=prose,
            conclusion=conclusion,
            facts=facts,
            differences=differences,
            powerlaw=powerlaw,
            views=VIEWS,
            **context,
        )


def _network(analysis: Analysis) -> tuple[str, dict[str, Any]]:
    main = analysis.main
    return "network.html.j2", {
        "main": main,
        "sample": main.sample,
        "discrete": main.sample.is_integer,
        "listed": analysis.sequences[:MOST_ROWS],
        "sequences_table": _sequences_table,
        "verdicts": verdicts(analysis),
    }


def _sample(result: SampleAnalysis) -> tuple[str, dict[str, Any]]:
    fit = result.fit
    return "sample.html.j2", {"main": result, "sample": fit.sample, "discrete": fit.discrete}


def _sequences_table(sequences: Sequence[SequenceAnalysis]) -> Table:
    """The terminal's tables of sequences, side by side."""
    outcomes = outcomes_table(sequences)
    tables = [t for view, _ in views_of(sequences[0]) if (t := view.sequences_table(sequences))]
    tables = tables or [facts.degrees_table([s.sample for s in sequences], votes=False)]
    lines = [[name, verdict] for name, *_, verdict in (outcomes.header, *outcomes.rows)]
    numeric: list[int] = []
    for table in tables:
        numeric += [len(lines[0]) + column - 1 for column in table.numeric]
        for line, row in zip(lines, (table.header, *table.rows), strict=True):
            line += row[1:]
    for line, row in zip(lines, (outcomes.header, *outcomes.rows), strict=True):
        line += row[1:-1]
    header, *rows = map(tuple, lines)
    legend = " ".join(table.legend for table in tables)
    return Table("Degree sequences", header, rows, tuple(numeric), legend)


def _freeze(ax: Axes) -> None:
    """These axes will never be zoomed. Fixed labels and minor ticks draw in half the time."""
    ax.xaxis.set_label_coords(0.5, -0.11)
    ax.yaxis.set_label_coords(-0.145, 0.5)
    across, up = _visible_minor_ticks(ax.xaxis), _visible_minor_ticks(ax.yaxis)
    ax.minorticks_off()
    look = {
        "linestyle": "none",
        "color": style.INK,
        "markersize": style.STYLE["xtick.minor.size"],
        "markeredgewidth": style.STYLE["xtick.minor.width"],
        "clip_on": False,
    }
    zeros = np.zeros_like
    overlay(ax, across, zeros(across), marker=TICKDOWN, transform=ax.get_xaxis_transform(), **look)
    overlay(ax, zeros(up), up, marker=TICKLEFT, transform=ax.get_yaxis_transform(), **look)


def _visible_minor_ticks(axis: Axis) -> list[float]:
    low, high = sorted(axis.get_view_interval())
    return [tick for tick in axis.get_minorticklocs() if low <= tick <= high]


def _affordable(test: GoodnessOfFit) -> bool:
    return test.replicates * test.fit.sample.values.size <= MOST_REFITS
