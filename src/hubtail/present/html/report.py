"""One page for one analysis. The templates hold its layout and its captions."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.markers import TICKDOWN, TICKLEFT

from hubtail.analysis import Analysis, SampleAnalysis, SequenceAnalysis
from hubtail.analysis.network import sides
from hubtail.powerlaw import GoodnessOfFit
from hubtail.present import conclusion, facts, hubs, powerlaw, prose, style, summary, weighing
from hubtail.present.citation import methods_section
from hubtail.present.html.pages import write_page
from hubtail.present.methods.broido_clauset import difference
from hubtail.present.methods.registry import (
    VIEWS,
    answers_table,
    outcomes_table,
    verdicts,
    views_of,
)
from hubtail.present.plots.axes import overlay
from hubtail.present.plots.kinds import Pictures, pictures
from hubtail.present.tables import Table

MOST_ROWS = 2700
"""Sequences in the table, divided among the switcher's panels. More would pass 2 MB."""
MOST_REFITS = 2 * 10**7
"""Replicates times distinct values. Past this, the null distribution takes seconds to redraw."""

# Fixed margins line the figures up, and spare each a second drawing.
_MARGINS = {"left": 0.165, "right": 0.955, "bottom": 0.15, "top": 0.98}
_MOST_PANELS = 3
_DIAGNOSTIC = {"dispersions", "null", "ks", "alpha", "residuals", "power"}
"""Drawn for the answer's own sequence alone, which keeps the page quick and small."""
_WITHOUT_Y_AXIS = ("dispersions", "contests")


class _Panel(NamedTuple):
    """One of the sequences between which a reader can switch."""

    name: str
    sequence: SequenceAnalysis
    image: Callable[..., style.Image | None]


def write_report(
    result: Analysis | SampleAnalysis, path: str | os.PathLike[str], *, names: bool = True
) -> None:
    """Write the page that ``result.write_report(path)`` promises."""
    template, context = _network(result, names) if isinstance(result, Analysis) else _sample(result)
    with style.journal_style():
        write_page(
            path,
            template,
            result=result,
            file_name=PurePath(result.input.path or "").name,
            opening=summary.opening(result, names=names),
            cited=methods_section(result),
            image=partial(_image, pictures(result)),
            affordable=_affordable,
            prose=prose,
            conclusion=conclusion,
            facts=facts,
            powerlaw=powerlaw,
            summary=summary,
            views=VIEWS,
            **context,
        )


def _image(available: Pictures, kind: str, **options: Any) -> style.Image | None:
    if kind not in available:
        return None
    figure = Figure()
    margins: dict[str, Any] = _MARGINS | ({"left": 0.04} if kind in _WITHOUT_Y_AXIS else {})
    ax = figure.add_subplot(figure.add_gridspec(**margins)[0])
    available[kind].draw(ax, **options)
    _freeze(ax)
    return style.embed(figure)


def _network(analysis: Analysis, names: bool) -> tuple[str, dict[str, Any]]:
    whole = [sequence for sequence in analysis.sequences if sequence.whole]
    panels = []
    for sequence in [*dict.fromkeys([analysis.main, *sides(whole), *whole])][:_MOST_PANELS]:
        found = pictures(sequence)
        if sequence is not analysis.main:
            found = {kind: found[kind] for kind in found.keys() - _DIAGNOSTIC}
        name = summary.side_name(analysis, sequence)
        panels.append(_Panel(name, sequence, partial(_image, found)))
    named = names and analysis.nodes and analysis.main.largest
    return "network.html.j2", {
        "panels": panels,
        "hubs": hubs.hubs_table(analysis.hubs(), analysis.hubs_by) if named else None,
        "cuts": analysis.weighing and weighing.cuts_table(analysis.weighing),
        "listed": analysis.sequences[: MOST_ROWS // len(panels)],
        "sequences_table": _sequences_table,
        "verdicts": verdicts(analysis),
    }


def _sample(result: SampleAnalysis) -> tuple[str, dict[str, Any]]:
    judgement = result.judgement
    asides = difference.asides(result.fit, result.comparisons, judgement) if judgement else []
    return "sample.html.j2", {"asides": asides}


def _sequences_table(sequences: Sequence[SequenceAnalysis]) -> Table:
    """The terminal's tables of sequences, side by side."""
    tables = [t for view, _ in views_of(sequences[0]) if (t := view.sequences_table(sequences))]
    tables = tables or [facts.degrees_table([s.sample for s in sequences], votes=False)]
    tables = [answers_table(sequences), *tables, *filter(None, [outcomes_table(sequences)])]
    lines = [[row[0]] for row in (tables[0].header, *tables[0].rows)]
    numeric: list[int] = []
    for table in tables:
        numeric += [len(lines[0]) + column - 1 for column in table.numeric]
        for line, row in zip(lines, (table.header, *table.rows), strict=True):
            line += row[1:]
    header, *rows = map(tuple, lines)
    legend = " ".join(table.legend for table in tables if table.legend)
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
