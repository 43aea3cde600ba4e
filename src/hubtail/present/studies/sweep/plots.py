"""The answer, WGCNA's index and the tails, across a sweep."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from hubtail.present import style
from hubtail.present.plots import axes
from hubtail.present.plots.kinds import Picture, Pictures, pictures
from hubtail.present.studies.sweep import words
from hubtail.studies.sweep import PowerSweep, ThresholdSweep
from hubtail.studies.sweep.fit_index import R2_CUT

Sweep = ThresholdSweep | PowerSweep

_MARKS = dict(
    zip(
        [*words.OUTCOMES.values(), "no edges"],
        [
            ("o", style.BLUE, True),
            ("o", style.BLUE, False),
            ("^", style.VERMILION, True),
            ("s", style.GREY, True),
            ("D", style.GREY, False),
            ("x", style.GREY, True),
        ],
        strict=True,
    )
)
_MOST_TAILS = 5


@pictures.register
def _(result: ThresholdSweep) -> Pictures:
    return {"exponent": Picture(exponents, result), "ccdf": Picture(tails, result)}


@pictures.register
def _(result: PowerSweep) -> Pictures:
    kinds = {"r2": index, "connectivity": connectivity, "exponent": exponents, "ccdf": tails}
    return {kind: Picture(draw, result) for kind, draw in kinds.items()}


def exponents(ax: Axes, result: Sweep) -> None:
    step = _step_axis(ax, result)
    if result.table["exponent"].is_null().all():
        _outcomes(ax, result, step)
        return
    for rows, look in _by_outcome(ax, result):
        if rows["exponent"].has_nulls():
            foot = ax.get_xaxis_transform()
            axes.points(ax, rows[step], [0.05] * len(rows), transform=foot, **look)
        else:
            highs = np.minimum(rows["high"], 2 * rows["exponent"].to_numpy())
            ax.vlines(rows[step], rows["low"], highs, color=style.BLUE, linewidth=0.7)
            axes.points(ax, rows[step], rows["exponent"], **look)
    bottom, top = ax.get_ylim()
    ax.set(ylim=(bottom - 0.12 * (top - bottom), top), ylabel="Tail exponent")
    _legend_above(ax)


def _outcomes(ax: Axes, result: Sweep, step: str) -> None:
    """With no exponent to draw, each outcome has a line of its own."""
    labels = [*words.OUTCOMES.values()]
    for rows, look in _by_outcome(ax, result):
        if look["label"] not in labels:
            labels.append(look["label"])
        axes.points(ax, rows[step], [labels.index(look["label"])] * len(rows), **look)
    ax.set_yticks(range(len(labels)), [label.replace(", ", ",\n") for label in labels])
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.grid(axis="y", color=style.GREY, alpha=0.2, linewidth=0.5)


def index(ax: Axes, result: PowerSweep) -> None:
    _step_axis(ax, result)
    fit = -pl.col("slope").sign() * pl.col("r2")
    ax.axhline(R2_CUT, **axes.DASHED_RULE)
    ax.plot(result.table["power"], result.table.select(fit).to_series(), **axes.RULE)
    for rows, look in _by_outcome(ax, result):
        axes.points(ax, rows["power"], rows.select(fit).to_series(), **look)
    _mark_choice(ax, result)
    ax.set(ylabel="Scale-free topology fit, signed $R^2$", ylim=(min(ax.get_ylim()[0], 0), 1.03))
    _legend_above(ax)


def connectivity(ax: Axes, result: PowerSweep) -> None:
    _step_axis(ax, result)
    table = result.table.filter(pl.col("mean_strength") > 0)
    axes.points(ax, table["power"], table["mean_strength"], linestyle="solid", linewidth=0.6)
    if len(table):
        axes.log_scale(ax, "y")
    _mark_choice(ax, result)
    ax.set_ylabel("Mean connectivity")


def tails(ax: Axes, result: Sweep) -> None:
    steps = result.table.to_series(0)
    drawn = [at for at, judgement in enumerate(result.judgements) if judgement.n_positive]
    if not drawn:
        axes.explain_absence(ax, "There are no edges to draw.")
        return
    picked = np.unique(np.linspace(0, len(drawn) - 1, _MOST_TAILS).round().astype(int))
    axes.log_scale(ax, "xy")
    medians = []
    for place, colour, dashes in zip(picked, style.COLOURS, style.DASHES, strict=False):
        judgement = result.judgements[drawn[place]]
        values, counts = judgement.sample.positive()
        shares = np.cumsum(counts[::-1])[::-1] / judgement.n_positive
        # The largest values one by one, and the rest thinned, so that the file stays small.
        kept = values.size - np.unique(np.geomspace(1, values.size, 500).astype(int))
        label = f"{steps[drawn[place]]:.12g}"
        if steps.name == "threshold" and judgement.quantity != "degree":
            label += f", {judgement.quantity}"
        ax.plot(values[kept], shares[kept], color=colour, linestyle=dashes, label=label)
        medians.append(judgement.median or 0)
    ax.set_xlim(left=max(ax.get_xlim()[0], min(medians) / 10))
    degrees = all(judgement.quantity == "degree" for judgement in result.judgements)
    size = "Degree" if degrees else "Connectivity" if steps.name == "power" else "Size"
    ax.set(xlabel=f"{size} $x$", ylabel=r"$P(X \geq x)$")
    axes.legend(ax, "lower left", title=steps.name.capitalize())


def _step_axis(ax: Axes, result: Sweep) -> str:
    steps = result.table.to_series(0).to_numpy()
    if isinstance(result, PowerSweep):
        ax.set_xlabel(f"Soft-thresholding power, {'signed' if result.signed else 'unsigned'}")
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        return "power"
    if steps[0] > 0 and steps[-1] > 5 * np.median(steps):
        axes.log_scale(ax, "x")
    ax.set_xlabel("Threshold: the least weight kept")
    return "threshold"


def _by_outcome(ax: Axes, result: Sweep) -> Iterator[tuple[pl.DataFrame, dict[str, Any]]]:
    outcomes = pl.Series([words.outcome(judgement) for judgement in result.judgements])
    for outcome, (marker, colour, filled) in _MARKS.items():
        if len(rows := result.table.filter(outcomes == outcome)):
            look = {"marker": marker, "color": colour, "markeredgewidth": 0.7, "markersize": 3.6}
            face = colour if filled else ax.get_facecolor()
            yield rows, look | {"markerfacecolor": face, "label": outcome, "zorder": 3}


def _mark_choice(ax: Axes, result: PowerSweep) -> None:
    if result.power is not None:
        ax.axvline(result.power, **axes.DASHED_RULE)
        foot = {"xycoords": ax.get_xaxis_transform()}
        axes.remark(ax, f"power {result.power:g}", (result.power, 0), (3, 4), **foot)


def _legend_above(ax: Axes) -> None:
    """Where it can hide no mark."""
    place: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1), "borderaxespad": 0}
    ax.legend(ncols=2, handlelength=1, columnspacing=1.2, frameon=False, **place)
