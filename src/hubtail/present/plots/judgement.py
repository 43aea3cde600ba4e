"""The measurements behind hubtail's own conclusion, each beside its threshold."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, NullLocator

from hubtail.arrays import Bools
from hubtail.conclusion import Judgement
from hubtail.conclusion.bins import Bins
from hubtail.conclusion.contests import Contest
from hubtail.conclusion.hubs import Dispersion
from hubtail.conclusion.thresholds import LEAD_TO_REJECT, LEAD_TO_SUPPORT
from hubtail.present import prose, style
from hubtail.present.conclusion import RIVAL_LABELS
from hubtail.present.plots import axes, curves


def local_exponent(ax: Axes, judgement: Judgement, tail: Contest, bins: Bins) -> None:
    """The exponent octave by octave: a power law levels off, and a tail that bends keeps rising."""
    axes.log_scale(ax, "x")
    x, found, error = bins.local_exponents(bins.counts)
    low, high = (1 + (found - 1) * np.exp(sign * 1.96 * error) for sign in (-1, 1))
    ax.vlines(x, low, high, color=axes.tint(ax, 0.45), linewidth=0.8, gid="errors")
    axes.points(ax, x, found, zorder=3, label="data", gid="data")
    for name, label in ("power_law", "power law"), (tail.rival, RIVAL_LABELS[tail.rival]):
        look = curves.look_of("shifted" if name == "power_law" else name)
        expected = bins.local_exponents(tail.expected[name])[1]
        if np.isfinite(expected).sum() == 1:  # A line through one point would not show.
            look |= {"marker": "_", "markersize": 10, "markeredgewidth": look["linewidth"]}
        axes.overlay(ax, x, expected, label=label, **look)
    ceiling = float(np.nanmax(found, initial=1))
    if exponent := judgement.exponent:
        ends, ceiling = [exponent.xmin, exponent.xmax], max(ceiling, exponent.high)
        label = f"γ = {prose.gamma_text(exponent.value)}, with its interval"
        band: dict[str, Any] = axes.SHADE | {"color": style.BLUE, "alpha": 0.18}
        ax.fill_between(ends, exponent.low, exponent.high, label=label, gid="range", **band)
    ax.set(xlabel=axes.size_label(judgement.sample), ylabel="Local exponent")
    ax.set_ylim(1, 1 + 1.6 * (ceiling - 1))
    axes.legend(ax, "upper left")


def dispersions(ax: Axes, measured: Sequence[Dispersion]) -> None:
    """Each tail's spread, and the most that an exponential tail would show."""
    distinct = list({spread.xmin: spread for spread in measured}.values())
    ratios, limits = [d.ratio for d in distinct], [d.limit for d in distinct]
    names = [f"from {axes.plain_number(d.xmin)} up, n = {d.n_tail:,}" for d in distinct]
    rows = _rows(ax, names, 0, 3 * max(*ratios, *limits), linear=1)
    ax.barh(rows, limits, 0.34, label="no wider than an exponential", color=style.WASH, gid="limit")
    axes.points(ax, limits, rows, marker="|", markersize=13, color=style.GREY, gid="limits")
    _values(ax, ratios, [f"{ratio:,.2f}" for ratio in ratios], np.greater(ratios, limits))
    ax.set_xlabel("Variance, relative to an exponential tail's")
    axes.legend(ax, "upper right", handlelength=1.6)


def contests(ax: Axes, tail: Contest) -> None:
    """Each rival's lead over the shifted power law, on the tail that decided."""
    leads = list(tail.leads.values())
    reach = 4 * max(*map(abs, leads), LEAD_TO_REJECT)
    _rows(ax, [RIVAL_LABELS[name] for name in tail.leads], -reach, reach, linear=LEAD_TO_REJECT)
    ax.axvspan(-LEAD_TO_SUPPORT, LEAD_TO_REJECT, gid="band", **axes.SHADE)
    texts = [axes.signed(f"{lead:+,.1f}") for lead in leads]
    _values(ax, leads, texts, np.greater(leads, LEAD_TO_REJECT))
    for across, words, align in (0, "power law better", "left"), (1, "rival better", "right"):
        shift = (3 - 6 * across, -1)
        axes.remark(ax, words, (across, 1), shift, xycoords="axes fraction", ha=align, va="top")
    ax.set_xlabel(f"Lead in log-likelihood, from {axes.plain_number(tail.xmin)} up")


def _rows(ax: Axes, names: Sequence[str], low: float, high: float, linear: float) -> range:
    """A named row for each value, on a scale that turns logarithmic past ``linear``."""
    ax.set_xscale("symlog", linthresh=linear, linscale=0.5)
    decades = [10.0**power for power in range(1, int(np.log10(high)) + 1)]
    decades = decades[:: -(1 + len(decades) // (3 if low else 6))]
    steps = [linear, *decades, *([2.0, 5.0] if low == 0 and high < 100 else [])]
    ticks = sorted({tick for step in steps for tick in (-step, 0, step) if low <= tick <= high})
    spare = (3 - len(names)) / 2
    ax.set_xticks(ticks)
    ax.xaxis.set_major_formatter(FuncFormatter(lambda tick, _: axes.plain_number(tick)))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set(xlim=(low, high), ylim=(len(names) - 0.5 + spare, -1 - spare), yticks=[])
    for row, name in enumerate(names):
        ax.axhline(row, color=style.PALE, linestyle="solid", linewidth=0.4, zorder=0.5)
        place = {"xycoords": ax.get_yaxis_transform(), "color": axes.ink(), "va": "bottom"}
        axes.remark(ax, name, (0, row), (3, 8), **place)
    return range(len(names))


def _values(ax: Axes, values: Sequence[float], texts: Sequence[str], beyond: Bools) -> None:
    x, rows = np.array(values), np.arange(len(values))
    axes.points(ax, x[~beyond], rows[~beyond], markersize=4.5, clip_on=False, gid="within")
    past = {"marker": "D", "color": style.VERMILION, "markersize": 4.5}
    axes.points(ax, x[beyond], rows[beyond], gid="beyond", **past)
    for row, (value, text) in enumerate(zip(values, texts, strict=True)):
        align = "center" if value else "left"
        axes.remark(ax, text, (value, row), (0, -7), ha=align, va="top", color=axes.ink())
