"""The kernel, the comparison of ages, and the snapshots."""

from collections.abc import Callable

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from hubtail.errors import refuse_unknown
from hubtail.present import style
from hubtail.present.plots import axes
from hubtail.present.plots.kinds import Picture, Pictures, pictures
from hubtail.present.studies.growth import words
from hubtail.present.studies.rows import with_interval
from hubtail.studies.growth import Attachment, Growth


@pictures.register
def _(result: Attachment) -> Pictures:
    other = result.other_side if isinstance(result, Growth) else None
    sides = {side.name: side for side in filter(None, (result, other))}

    def on_side(
        ax: Axes, draw: Callable[[Axes, Attachment], None], *, side: str = result.name
    ) -> None:
        refuse_unknown([side], sides, kind="side")
        draw(ax, sides[side])
        if other:
            ax.set_title(style.literal(side))

    kinds = {"kernel": kernel, "age": ages, "exponent": exponents, "largest": largest}
    return {kind: Picture(on_side, draw) for kind, draw in kinds.items()}


def kernel(ax: Axes, side: Attachment) -> None:
    table = side.kernel
    x = table["degree"] + side.offset
    axes.log_scale(ax, "xy")
    axes.points(ax, x, table["rate"], gid="kernel", label="measured, with 95% band", zorder=3)
    fitted = axes.signed(with_interval(side.beta, side.low, side.high))
    ax.plot(x, table["fitted"], color=style.BLUE, linestyle="solid", label=rf"$\beta$ = {fitted}")
    ax.set_ylim(ax.get_ylim())  # A bin with one event has a band that would flatten the rest.
    ax.fill_between(x, table["low"], table["high"], color=style.GREY, alpha=0.25, linewidth=0)
    ax.set(
        xlabel=f"{words.degree_name(side).capitalize()} + {side.offset:g}",
        ylabel="Relative rate of new links",
    )
    axes.legend(ax, "upper left" if side.beta > 0 else "lower left")


def ages(ax: Axes, side: Attachment) -> None:
    groups = side.contrasts.age_groups
    if len(groups) < 2:
        axes.explain_absence(ax, "The nodes do not differ enough in age to be compared.")
        return
    x = [(group.first + group.last) / 2 for group in groups]
    rates, lows, highs = np.array([(g.rate.value, g.rate.low, g.rate.high) for g in groups]).T
    by_degree = [group.rate_from_degree for group in groups]
    ax.vlines(x, lows.clip(0), highs, color=axes.ink(), linewidth=0.7, zorder=3)
    axes.points(ax, x, rates, gid="ages", label="measured", zorder=3)
    ax.plot(x, by_degree, color=style.BLUE, linestyle="solid", label="if only degree mattered")
    ax.axhline(1, color=style.VERMILION, linestyle=style.DASHED, label="if only attractiveness did")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.set(
        xlim=(0, 1),
        ylim=(0, 1.35 * max(*highs, *by_degree)),
        xlabel="Order of arrival, from the oldest nodes to the youngest",
        ylabel="Relative rate of new links",
    )
    axes.legend(ax, "upper center")


def exponents(ax: Axes, side: Attachment) -> None:
    table = side.snapshots
    if table["exponent"].is_null().all():
        axes.explain_absence(ax, "No snapshot has an exponent.")
        return
    axes.log_scale(ax, "x")
    for verdict, face in ("supported", style.BLUE), ("possible", ax.get_facecolor()):
        rows = table.filter(pl.col("power_law") == verdict)
        if rows.height:
            x, highs = rows["n_edges"], np.minimum(rows["high"], 2 * rows["exponent"].to_numpy())
            ax.vlines(x, rows["low"], highs, color=style.BLUE, linewidth=0.7)
            look = {"color": style.BLUE, "markerfacecolor": face, "markeredgewidth": 0.7}
            axes.points(ax, x, rows["exponent"], label=f"power law {verdict}", **look)
    if without := table.filter(pl.col("exponent").is_null())["n_edges"].to_list():
        foot = {"marker": "x", "color": style.GREY, "transform": ax.get_xaxis_transform()}
        axes.points(ax, without, [0.03] * len(without), label="no exponent", **foot)
    bottom, top = ax.get_ylim()
    ax.set_ylim(bottom - 0.08 * (top - bottom), top + 0.3 * (top - bottom))  # For marks and legend.
    ax.set(xlabel="Links so far", ylabel="Tail exponent")
    axes.legend(ax, "upper right")


def largest(ax: Axes, side: Attachment) -> None:
    table = side.snapshots
    axes.log_scale(ax, "xy")
    axes.points(ax, table["n_edges"], table["largest_degree"], linestyle="solid", linewidth=0.6)
    ax.set(xlabel="Links so far", ylabel=f"Largest {words.degree_name(side)}")
