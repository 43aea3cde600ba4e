"""The fit, the residuals and the power of the de Solla Price test."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, PercentFormatter

from hubtail.methods.price import PriceTest
from hubtail.methods.price.result import ENOUGH_POWER, LEVEL
from hubtail.present import prose, style
from hubtail.present.plots import axes, distribution
from hubtail.present.plots.curves import LawCurve
from hubtail.present.plots.kinds import Picture, Pictures, pictures
from hubtail.price import PriceLaw


@pictures.register
def _(result: PriceTest) -> Pictures:
    return {
        "price": Picture(fitted, result),
        "residuals": Picture(residuals, result),
        "power": Picture(power, result),
    }


def fitted(ax: Axes, test: PriceTest) -> None:
    laws = [_curve(test.law, test.n_tail / test.sample.n)] if test.law else []
    distribution.draw(
        ax, test.sample, laws, "cutoff" if test.cutoff else None, discrete=True, density=False
    )


def residuals(ax: Axes, test: PriceTest) -> None:
    if test.critical_value is None:
        axes.explain_absence(ax, test.reason)
        return
    degrees, gaps, limit = test.residual_degrees, test.residuals, test.critical_value
    outside = np.abs(gaps) > limit
    reach = 1.2 * max(np.abs(gaps).max(), 1.25 * limit)
    axes.log_scale(ax, "x")
    ax.axhline(0, **axes.RULE)
    for side in 1, -1:
        ax.axhspan(side * limit, side * reach, **axes.SHADE)
        ax.axhline(side * limit, gid="band", **axes.DASHED_RULE)
    dots = {"markersize": 2.6 if degrees.size < 300 else 1.6, "markeredgewidth": 0}
    axes.points(ax, degrees[~outside], gaps[~outside], gid="inside", **dots)
    beyond = dots | {"color": style.VERMILION, "marker": "D"}
    axes.points(ax, degrees[outside], gaps[outside], gid="outside", **beyond)
    ax.set(
        xlabel=axes.size_label(test.sample), ylabel="Standardised residual", ylim=(-reach, reach)
    )
    # A legend's grey patch would not show against the band that it stands for.
    corner = (1, 1) if gaps.max() < -gaps.min() else (1, 0)
    words = f"rejected at the {LEVEL:.0%} level beyond ±{limit:.2f}"
    place = {"xycoords": "axes fraction", "ha": "right", "va": "top" if corner[1] else "bottom"}
    axes.remark(ax, words, corner, (-3, -3 if corner[1] else 3), **place)


def power(ax: Axes, test: PriceTest) -> None:
    if not test.power:
        axes.explain_absence(ax, test.reason)
        return
    shares = list(test.power)
    ax.set_xscale("log")
    ax.axhline(ENOUGH_POWER, **axes.DASHED_RULE, label="enough power")
    line = {"color": style.BLUE, "linestyle": "solid", "markersize": 3.5}
    axes.points(ax, shares, list(test.power.values()), gid="power", clip_on=False, **line)
    if finest := test.finest_sensitivity:
        label = f"first reached at {100 * finest:g}%"
        ring = {"markersize": 8, "markerfacecolor": "none", "markeredgewidth": 1.2}
        axes.points(ax, finest, test.power[finest], color=style.VERMILION, label=label, **ring)
    # A sensitivity of the caller's own keeps its point, but not a label that would collide.
    ticks = [h for h in shares if not any(1 < h / other < 1.3 for other in shares)]
    ax.set_xticks(ticks, [f"{100 * share:g}%" for share in ticks])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set(xlabel="Sensitivity: top share of the tail that is lost", ylabel="Power", ylim=(0, 1.05))
    midway = np.interp(np.sqrt(shares[0] * shares[-1]), shares, list(test.power.values()))
    axes.legend(ax, "lower right" if midway > 0.3 else "center left")


def _curve(law: PriceLaw, share: float) -> LawCurve:
    label = f"de Solla Price law, γ = {prose.gamma_text(law.gamma)}"
    start = max(law.cutoff, 1)  # Zero has no place on a logarithmic axis.
    return LawCurve(
        "price", label, law.at_least, lambda x: np.exp(law.logpmf(x)), True, start, share=share
    )
