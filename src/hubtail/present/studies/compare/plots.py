"""Several degree distributions on one pair of axes, and their exponents side by side."""

from matplotlib.axes import Axes

from hubtail.present import style
from hubtail.present.plots import axes, curves, distribution, histogram
from hubtail.present.plots.kinds import Picture, Pictures, pictures
from hubtail.present.studies.rows import with_interval
from hubtail.studies.compare import NetworkComparison

_POINTS = 70
"""For each network. More would merge into a band that hides the others."""
_STEEPEST = 10
"""Where an interval with no upper end stops."""


@pictures.register
def _(result: NetworkComparison) -> Pictures:
    return {"ccdf": Picture(overlaid, result), "exponents": Picture(exponents, result)}


def overlaid(ax: Axes, result: NetworkComparison) -> None:
    shown = [one for one in result.networks if one.judgement.n_positive]
    if not shown:
        axes.explain_absence(ax, "Every degree is zero, and logarithmic axes cannot show that.")
        return
    named = len(shown) <= len(style.COLOURS)
    axes.log_scale(ax, "xy")
    for position, one in enumerate(shown):
        x, y = histogram.ccdf(one.judgement.sample, _POINTS)
        if not named:
            ax.plot(x, y, color=style.BLUE, linestyle="solid", linewidth=0.6, alpha=0.5)
            continue
        colour, label = style.COLOURS[position], distribution.legible(one.name)
        if exponent := one.exponent:
            shape = with_interval(exponent.value, exponent.low, exponent.high)
            label += rf", $\gamma$ = {shape}"
            if curve := curves.of_conclusion(one.judgement):
                line = curve.trace(exponent.xmax, density=False)
                axes.overlay(ax, *line, color=colour, linewidth=0.9, zorder=3)
        look = {
            "marker": style.MARKERS[position],
            "markerfacecolor": "none",
            "markeredgewidth": 0.5,
        }
        axes.points(ax, x, y, color=colour, label=label, **look)
    kinds = {axes.size_label(one.judgement.sample) for one in shown}
    ax.set(xlabel=kinds.pop() if len(kinds) == 1 else "Degree $x$", ylabel=r"$P(X \geq x)$")
    if named:
        distribution.place_legend(ax)
    else:
        axes.remark(ax, f"{len(shown)} networks", (0, 0), (6, 6), xycoords="axes fraction")


def exponents(ax: Axes, result: NetworkComparison) -> None:
    if not any(one.exponent for one in result.networks):
        axes.explain_absence(ax, "None of the networks has an exponent.")
        return
    named = len(result.networks) <= len(style.COLOURS)
    for row, one in enumerate(result.networks):
        if exponent := one.exponent:
            colour = style.COLOURS[row] if named else style.BLUE
            ax.hlines(row, exponent.low, min(exponent.high, _STEEPEST), color=colour)
            marker = style.MARKERS[row] if named else "o"
            axes.points(ax, [exponent.value], [row], color=colour, marker=marker, markersize=4)
        else:
            place = {"xycoords": ax.get_yaxis_transform(), "va": "center"}
            axes.remark(ax, "no exponent", (0, row), (6, 0), **place)
    labels = [style.literal(one.name, longest=24) for one in result.networks]
    ax.set_yticks(range(len(labels)), labels, fontsize=min(7, 130 / len(labels)))
    ax.set(ylim=(len(labels) - 0.5, -0.5), xlabel=r"Tail exponent $\gamma$")
