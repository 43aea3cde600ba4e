"""The tail-index estimates against the number of values on which they rest."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from hubtail.methods.tail_index import Estimate, TailIndex
from hubtail.methods.tail_index.classes import HARDLY_XI
from hubtail.present import prose, style
from hubtail.present.plots import axes
from hubtail.present.plots.kinds import Picture, Pictures, pictures

_LOOKS: dict[str, dict[str, Any]] = {
    "hill": {"color": style.BLUE, "linestyle": style.SOLID, "marker": "o"},
    "moments": {"color": style.VERMILION, "linestyle": style.DASHED, "marker": "s"},
    "kernel": {"color": style.GREEN, "linestyle": style.DOTTED, "marker": "^"},
}


@pictures.register
def _(result: TailIndex | Estimate) -> Pictures:
    estimates = [result] if isinstance(result, Estimate) else result.estimates
    return {"tail-index": Picture(curves, estimates)}


def curves(ax: Axes, estimates: Sequence[Estimate]) -> None:
    drawn = [estimate for estimate in estimates if estimate.curve_k.size]
    if not drawn:
        axes.explain_absence(ax, str(estimates[0].reason))
        return
    axes.log_scale(ax, "x")
    for estimate in drawn:
        look, label = dict(_LOOKS[estimate.name]), f"{estimate.name.capitalize()}: no estimate"
        if estimate.xi is None:
            del look["marker"]
        else:
            look["markevery"] = np.flatnonzero(estimate.curve_k == estimate.k).tolist()
            gamma = prose.gamma_text(estimate.gamma)
            label = f"{estimate.name.capitalize()}: γ = {gamma}, k = {estimate.k:,}"
        look |= {"markersize": 6, "markeredgecolor": "white", "markeredgewidth": 0.6}
        ax.plot(
            estimate.curve_k, estimate.curve_xi, linewidth=1, label=label, gid=estimate.name, **look
        )
    low, high = _window(drawn)
    ax.set_ylim(low, high + (0.08 + 0.09 * len(drawn)) * (high - low))
    ax.axhspan(0, HARDLY_XI, **axes.SHADE)
    ax.axhline(0, **axes.RULE)
    if high - low < 4:
        place: dict[str, Any] = {"xycoords": ax.get_yaxis_transform(), "ha": "right"}
        place["bbox"] = {"facecolor": ax.get_facecolor(), "alpha": 0.75, "linewidth": 0, "pad": 0.8}
        axes.remark(ax, "hardly power law", (1, 0), (-2, 2.5), va="bottom", **place)
        axes.remark(ax, "not power law", (1, 0), (-2, -2.5), va="top", **place)
    ax.set(xlabel="Number of largest values, $k$", ylabel=r"Tail index $\xi = 1/(\gamma - 1)$")
    axes.legend(ax, "upper left")


def _window(estimates: Sequence[Estimate]) -> tuple[float, float]:
    """The estimates, the classes' bounds and most of the curves, whose ends swing wildly."""
    chosen = [0.0, HARDLY_XI, *(e.xi for e in estimates if e.xi is not None)]
    low, high = min(chosen), max(chosen)
    bulk = np.quantile(np.concatenate([e.curve_xi for e in estimates]), [0.1, 0.9])
    room = high - low
    low, high = np.clip(bulk[0], low - room / 2, low), np.clip(bulk[1], high, high + room / 2)
    return float(low - 0.15 * (high - low)), float(high + 0.05 * (high - low))
