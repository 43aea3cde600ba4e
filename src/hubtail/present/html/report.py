"""One page for one analysis. The templates hold its layout and its captions."""

import os
from pathlib import PurePath
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.markers import TICKDOWN, TICKLEFT

from hubtail.analysis import Analysis, SampleAnalysis
from hubtail.powerlaw import GoodnessOfFit
from hubtail.present import prose, style, tables
from hubtail.present.html import evidence
from hubtail.present.html.pages import write_page
from hubtail.present.plots.axes import overlay
from hubtail.present.plots.kinds import pictures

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
    paragraph, _, references = result.methods_paragraph().rpartition("\n\n")
    if not paragraph:  # It cites nothing.
        paragraph, references = references.strip(), ""
    with style.journal_style():
        write_page(
            path,
            template,
            result=result,
            file_name=PurePath(result.input.path or "").name,
            paragraph=paragraph,
            references=references.splitlines(),
            image=image,
            affordable=_affordable,
            prose=prose,
            tables=tables,
            evidence=evidence,
            **context,
        )


def _network(analysis: Analysis) -> tuple[str, dict[str, Any]]:
    main = analysis.main
    return "network.html.j2", {
        "main": main,
        "sample": main.sample,
        "discrete": main.sample.is_integer,
        "listed": analysis.sequences[:MOST_ROWS],
    }


def _sample(result: SampleAnalysis) -> tuple[str, dict[str, Any]]:
    fit = result.fit
    return "sample.html.j2", {"main": result, "sample": fit.sample, "discrete": fit.discrete}


def _freeze(ax: Axes) -> None:
    """These axes will never be zoomed. Fixed labels and minor ticks draw in half the time."""
    ax.xaxis.set_label_coords(0.5, -0.11)
    ax.yaxis.set_label_coords(-0.145, 0.5)
    across, up = ax.xaxis.get_minorticklocs(), ax.yaxis.get_minorticklocs()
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


def _affordable(test: GoodnessOfFit) -> bool:
    return test.replicates * test.fit.sample.values.size <= MOST_REFITS
