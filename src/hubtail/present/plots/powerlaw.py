"""The search for xmin, and the two bootstraps of a power-law fit."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from hubtail.arrays import Bools, Floats
from hubtail.errors import OptionError
from hubtail.powerlaw import GoodnessOfFit, Intervals, Scan
from hubtail.present import prose, style
from hubtail.present.plots import axes

_BINS = 30
_STEPS = 1, 2, 5, 10
_DISTANCE = "Kolmogorov–Smirnov distance $D$"
_PARAMETERS = {
    "alpha": r"Exponent $\alpha$",
    "xmin": f"Start of the tail, {axes.XMIN}",
    "n_tail": "Values in the tail",
}
_STEADY_TAIL = 10
"""The exponent of a shorter tail can be anything, and so does not set the limits."""


def distances(ax: Axes, scan: Scan) -> None:
    if scan.ks.min() > 0:
        axes.log_scale(ax, "y")
    _against_xmin(ax, scan, scan.ks, "D = {:#.3g}")
    ax.set_ylabel(_DISTANCE)


def exponents(ax: Axes, scan: Scan) -> None:
    _against_xmin(ax, scan, scan.alpha, "α = {:.2f}")
    steady = scan.alpha[(scan.n_tail >= _STEADY_TAIL) | (scan.xmin <= scan.chosen_xmin)]
    low, high = steady.min(), steady.max()
    room = max(high - low, 1.0)
    ax.set_ylim(max(low - 0.4 * room, scan.alpha.min() - 0.1 * room), high + 0.4 * room)
    ax.set_ylabel(_PARAMETERS["alpha"])


def null_distribution(ax: Axes, test: GoodnessOfFit) -> None:
    null = test.null_distribution
    # A bin ends at the data's distance, so that the dark bars are those that the p-value counts.
    edges = _edges(null, test.statistic * (1 - 1e-9) - 1e-12)
    edges[0] = max(edges[0], 0)
    counts = np.histogram(null, edges)[0]
    worse = edges[1:] > test.statistic
    _bars(ax, counts, edges, worse, "replicates that fit better", "replicates that fit no better")
    pvalue = prose.pvalue_relation(test.pvalue)
    label = f"data: D = {test.statistic:#.3g}, p {pvalue}"
    ax.axvline(test.statistic, 0, 0.73, color=style.VERMILION, linestyle="solid", label=label)
    ax.set_xlabel(_DISTANCE)
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=_STEPS))
    axes.legend(ax, "upper right")


def intervals(ax: Axes, found: Intervals, *, parameter: str = "alpha") -> None:
    if parameter not in _PARAMETERS:
        raise OptionError(f"parameter must be one of {', '.join(_PARAMETERS)}, not {parameter!r}.")
    draws, (low, high) = getattr(found, f"{parameter}_draws"), getattr(found, parameter)
    whole = parameter != "alpha" and bool(np.all(draws % 1 == 0) and draws.max() < 1e15)
    if parameter != "alpha" and draws.max() > 20 * draws.min():
        axes.log_scale(ax, "x")
        edges = np.geomspace(draws.min(), draws.max(), _BINS + 1)
    else:
        ax.xaxis.set_major_locator(MaxNLocator(6, steps=_STEPS, integer=whole))
        edges = _edges(draws, draws.min())
        if whole:
            width = math.ceil(edges[1] - edges[0])
            edges = np.arange(draws.min(), draws.max() + width + 1, width) - 0.5
    counts = np.histogram(draws, edges)[0]
    _bars(ax, counts, edges, np.zeros(counts.size, bool), "resamples of the data", "")
    ends = [f"{end:.3f}" if parameter == "alpha" else axes.plain_number(end) for end in (low, high)]
    label = f"{100 * found.confidence:g}% interval: {axes.signed(' to '.join(ends))}"
    for end, name in (low, label), (high, None):
        ax.axvline(end, 0, 0.73, color=style.BLUE, linestyle=style.DASHED, label=name)
    ax.set_xlabel(_PARAMETERS[parameter])
    axes.legend(ax, "upper right")


def _against_xmin(ax: Axes, scan: Scan, heights: Floats, reading: str) -> None:
    axes.log_scale(ax, "x")
    marker = "o" if scan.xmin.size < 100 else ""
    line = {"linestyle": "solid", "linewidth": 0.7, "marker": marker, "markersize": 1.8}
    ax.plot(scan.xmin, heights, color=axes.ink(), gid="scan", **line)  # type: ignore[arg-type]
    chosen = heights[scan.xmin == scan.chosen_xmin][0]
    value = axes.signed(reading.format(chosen))
    label = f"{axes.XMIN} = {axes.plain_number(scan.chosen_xmin)}, {value}"
    ring = {"markersize": 7, "markerfacecolor": "none", "markeredgewidth": 1.2}
    axes.points(
        ax, scan.chosen_xmin, chosen, color=style.VERMILION, label=label, gid="chosen", **ring
    )
    ax.set_xlabel(_PARAMETERS["xmin"])
    axes.legend(ax, handlelength=1.2)


def _edges(draws: Floats, anchor: float) -> Floats:
    """Equal bins around ``draws``, on a grid that passes through ``anchor``."""
    low, high = float(draws.min()), float(draws.max())
    all_alike = math.isclose(low, high, rel_tol=1e-6)
    width = ((abs(high) or 0.3) if all_alike else high - low) / _BINS
    first, last = math.floor((low - anchor) / width), math.floor((high - anchor) / width) + 1
    edges = anchor + width * np.arange(first, last + 1.0)
    edges[0], edges[-1] = min(edges[0], low), max(edges[-1], high)
    return edges


def _bars(
    ax: Axes, counts: Floats, edges: Floats, dark: Bools, pale_name: str, dark_name: str
) -> None:
    for chosen, colour, name in (~dark, "#cfcfcf", pale_name), (dark, style.SKY, dark_name):
        if np.any(counts * chosen):
            label = f"{name}: {counts[chosen].sum():,}"
            ax.stairs(counts * chosen, edges, fill=True, color=colour, linewidth=0, label=label)
    ax.set_ylim(0, 1.42 * counts.max())  # The legend goes above the bars.
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=_STEPS, integer=True))
    ax.set_ylabel("Replicates")
