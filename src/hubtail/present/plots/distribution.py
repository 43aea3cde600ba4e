"""A sample's distribution on logarithmic axes, with fitted laws lying on it."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties

from hubtail.arrays import Floats
from hubtail.conclusion import Judgement
from hubtail.networks import DegreeSequence
from hubtail.powerlaw import Fit
from hubtail.powerlaw.laws import Law
from hubtail.present import prose, style
from hubtail.present.plots import axes, curves, histogram
from hubtail.present.plots.curves import LawCurve
from hubtail.sample import Sample

_ALL_ZERO = "Every value is zero, and logarithmic axes cannot show that."
_LAW_REACH = 1e-4
"""A law without data is drawn until this share of it is left."""


def fitted(
    ax: Axes,
    sample: Sample,
    fit: Fit | None,
    judgement: Judgement | None,
    density: bool,
    *,
    alternatives: bool | str | Iterable[str] = True,
    shifted: bool = True,
    label: str | None = None,
    color: Any = None,
) -> None:
    """The data, the power law and its alternatives, and the shifted law of the conclusion."""
    discrete = fit.discrete if fit else sample.is_integer
    laws = curves.of_fit(fit, alternatives) if fit else []
    if judgement and judgement.exponent and shifted and (curve := curves.of_conclusion(judgement)):
        label_of_ours = f"the answer, γ = {prose.gamma_text(judgement.exponent.value)}"
        laws.insert(1, curve._replace(label=label_of_ours))
    start = axes.XMIN + " =" if fit else "tail from"
    draw(ax, sample, laws, start, discrete=discrete, density=density, label=label, color=color)


def conclusion(
    ax: Axes,
    judgement: Judgement,
    *,
    density: bool = False,
    label: str | None = None,
    color: Any = None,
) -> None:
    """The data, with the answer's power law over its range, and the best rival."""
    sample, laws = judgement.sample, []
    if (power_law := curves.of_conclusion(judgement)) and judgement.deciding and judgement.bins:
        rival = curves.of_rival(judgement.deciding, judgement.bins, sample.n)
        if judgement.outliers:
            power_law = power_law._replace(
                stop=sample.values[sample.values < min(judgement.outliers)][-1]
            )
        laws = [power_law, rival] if color is None and not density else [power_law]
    look: dict[str, Any] = {"label": label, "color": color}
    draw(ax, sample, laws, "tail from", discrete=sample.is_integer, density=density, **look)
    if color is not None:
        return
    if laws and judgement.outliers and not density:
        x, y = histogram.ccdf(sample)
        first = x.searchsorted(min(judgement.outliers))
        name = "outliers" if judgement.outliers[1:] else "outlier"
        axes.remark(ax, name, (x[-1], y[first]), (2, 4), ha="right", va="bottom")
    if exponent := judgement.exponent:
        ax.axvspan(exponent.xmin, exponent.xmax, gid="range", **axes.SHADE)


def laws_alone(ax: Axes, laws: Sequence[Law], density: bool) -> None:
    reach = max(min(float(law.ppf(1 - _LAW_REACH)), law.xmin * 1e12) for law in laws)
    largest = max(reach, laws[0].xmin + laws[0].discrete)
    axes.log_scale(ax, "xy")
    for law in laws:
        shown = ", ".join(f"{name} = {value:.3g}" for name, value in law.parameters.items())
        label = law.label if law.at_limit or len(laws) > 1 else f"{law.label}: {axes.signed(shown)}"
        curve = curves.of_law(law, label)
        x, y = curve.trace(largest, density=density)
        look = curve.look | ({"linestyle": "solid", "linewidth": 1.15} if len(laws) == 1 else {})
        axes.overlay(ax, x, y, label=label, **look)
        ax.update_datalim(np.column_stack([x, y])[y >= y.max() * _LAW_REACH ** (1 + density)])
    ax.autoscale_view()
    ax.set(xlabel="Value $x$", ylabel=_height_label(density, laws[0].discrete))
    axes.legend(ax, "lower left")


def sequences(ax: Axes, main: DegreeSequence, others: Sequence[DegreeSequence]) -> None:
    """Every degree sequence: each with its name if there are few, and as a crowd if not."""
    others = [other for other in others if other.n_zeros < other.n]
    if main.n_zeros == main.n:
        axes.explain_absence(ax, _ALL_ZERO)
        return
    axes.log_scale(ax, "xy")
    x, y = histogram.ccdf(main)
    axes.points(ax, x, y, markersize=2.6, markeredgewidth=0, zorder=3, label=legible(main.name))
    if len(others) < len(style.COLOURS):
        for other, colour, dashes in zip(others, style.COLOURS, style.DASHES, strict=False):
            x, y = histogram.ccdf(other)
            look: dict[str, Any] = {"color": colour, "linestyle": dashes, "linewidth": 1}
            ax.plot(x, y, marker="x" if x.size < 5 else "", label=legible(other.name), **look)
    else:
        lines = [np.column_stack(histogram.ccdf(other, 100)) for other in others]
        crowd = LineCollection(
            lines,
            colors=style.SKY,
            linewidths=0.5,
            alpha=max(0.15, min(0.8, 4 / math.sqrt(len(others)))),
            rasterized=len(others) > 100,
        )
        ax.add_collection(crowd, autolim=False)  # Matplotlib 3.10 misjudges these on log axes.
        ax.update_datalim(np.concatenate(lines))
        name = prose.counted(len(others), "other sequence")
        ax.plot([], [], color=style.SKY, linestyle="solid", linewidth=0.8, label=name)
    _make_room(ax)
    ax.set(xlabel="Degree $x$", ylabel=_height_label(False, True))
    place_legend(ax)


def draw(
    ax: Axes,
    sample: Sample,
    laws: Sequence[LawCurve],
    start_name: str | None,
    *,
    discrete: bool,
    density: bool,
    label: str | None = None,
    color: Any = None,
) -> None:
    """The first of ``laws`` says which points are the tail, and its ends are marked."""
    if sample.n_zeros == sample.n:
        axes.explain_absence(ax, _ALL_ZERO)
        return
    start, stop = (laws[0].start, laws[0].stop) if laws else (None, math.inf)
    x, y = (
        histogram.log_binned(sample, discrete, start, stop) if density else histogram.ccdf(sample)
    )
    axes.log_scale(ax, "xy")
    in_tail = (x >= (start or 0)) & (x <= stop)
    dots: dict[str, Any] = {"markersize": 4 if x.size < 40 else 3.4, "markeredgewidth": 0}
    dots["color"] = axes.tint(ax, 0.78) if color is None else color
    paler: dict[str, Any] = {"color": axes.tint(ax, 0.3)} if color is None else {"alpha": 0.35}
    name = f"data, n = {sample.n:,}" if label is None else legible(str(label))
    axes.points(ax, x[~in_tail], y[~in_tail], gid="body", **dots | paler)
    axes.points(ax, x[in_tail], y[in_tail], gid="tail", label=name, **dots)
    for curve in laws:
        look = curve.look | ({"color": color} if color is not None else {})
        across, up = curve.trace(max(float(sample.values[-1]), x[-1]), density=density)
        axes.overlay(ax, across, up, label=curve.label, zorder=2.2 + (curve is laws[0]) / 9, **look)
        if curve is laws[0] and up[0] > 0:
            ax.update_datalim([(across[0], up[0])])
    _make_room(ax)
    # Marks would collide where several samples share the axes. There the paler points tell.
    if start is not None and start_name and color is None:
        _mark(ax, f"{start_name} {axes.plain_number(start)}", start, x, y, "xmin")
        if stop <= sample.values[-1] and laws[0].name != "shifted":
            _mark(ax, f"{axes.XMAX} = {axes.plain_number(stop)}", stop, x, y, "xmax")
    ax.set(xlabel=axes.size_label(sample), ylabel=_height_label(density, discrete))
    if len(ax.get_legend_handles_labels()[1]) > 1 or label is not None:
        place_legend(ax)
    else:
        axes.remark(ax, f"n = {sample.n:,}", (0, 0), (6, 6), xycoords="axes fraction")


def _make_room(ax: Axes) -> None:
    """Leave a strip above the data for the marks' labels, and give a lone point some axes."""
    left, low, right, high = map(float, ax.dataLim.extents)
    low = min(low, high / 10)
    high *= math.exp(0.04 * (math.log(high) - math.log(low)))
    ax.update_datalim([(left, low), (right, high)])
    ax.autoscale_view()


def _mark(ax: Axes, text: str, at: float, x: Floats, y: Floats, gid: str) -> None:
    """A line from the top down to the data. One to the foot would cross the legend."""
    across, height = _fractions(ax, at, y[min(int(x.searchsorted(at)), x.size - 1)])
    top = 1.0 if gid == "xmin" else max(0.92, height)
    ax.axvline(at, max(height - 0.08, 0), top, gid=gid, **axes.RULE)
    side = -1 if across > 0.72 else 1
    align = {"ha": "left" if side > 0 else "right", "va": "top"}
    axes.remark(ax, text, (at, top), (3 * side, -1.5), xycoords=ax.get_xaxis_transform(), **align)


def place_legend(ax: Axes) -> None:
    """A falling curve leaves two corners free. If the legend fits in neither, lower the floor."""
    if min(_hidden(ax).values()) >= 1:
        for _ in range(5):
            low, high = map(math.log, ax.get_ylim())
            ax.update_datalim([(ax.dataLim.x0, math.exp(max(low - 0.04 * (high - low), -700)))])
            ax.autoscale_view()
            if _hidden(ax)["lower left"] < 1:
                break
    hidden = _hidden(ax)
    axes.legend(ax, min(hidden, key=hidden.__getitem__))


def _hidden(ax: Axes) -> dict[str, float]:
    """How much a legend would cover in each corner. A data point counts 1, and a curve less."""
    labels = "\n".join(ax.get_legend_handles_labels()[1]).split("\n")
    em = FontProperties(size=matplotlib.rcParams["legend.fontsize"]).get_size() * ax.figure.dpi / 72
    width = (4.8 + 0.56 * max(map(_length, labels))) * em / ax.bbox.width
    height = (1.6 + 1.3 * len(labels)) * em / ax.bbox.height
    left = right = 0.0
    for line in ax.lines:
        x, y = np.asarray(line.get_data(), dtype=np.float64)
        if line.get_gid() in ("xmin", "xmax"):
            right += _fractions(ax, x[0], 1)[0] + 0.2 > 1 - width
            continue
        across, up = _fractions(ax, x[y > 0], y[y > 0])
        tally = np.sum if line.get_linestyle() == "None" else lambda under: 0.1 * np.any(under)
        left += tally((across < width) & (up > 0) & (up < height))
        right += tally((across > 1 - width) & (up > 1 - height))
    return {"lower left": left, "upper right": right + 0.15}  # Readers look to the left first.


def _length(label: str) -> int:
    """About how many letters wide it is, with each piece of mathematics as one."""
    return len(re.sub(r"\$.*?\$", "x", label))


def _fractions(ax: Axes, x: Any, y: Any) -> tuple[Any, Any]:
    """Where points lie, from 0 to 1 along each axis."""
    (left, right), (low, high) = np.log(ax.get_xlim()), np.log(ax.get_ylim())
    return (np.log(x) - left) / (right - left), (np.log(y) - low) / (high - low)


def legible(name: str) -> str:
    # A legend drops any label that starts with an underscore.
    return (" " if name.startswith("_") else "") + style.literal(name, longest=36)


def _height_label(density: bool, discrete: bool) -> str:
    if not density:
        return r"$P(X \geq x)$"
    return "$P(X = x)$" if discrete else "Density $p(x)$"
