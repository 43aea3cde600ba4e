"""Scales, marks and legends that every picture shares."""

import math
import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.lines import Line2D
from matplotlib.ticker import Formatter, LogLocator, MaxNLocator, NullFormatter
from numpy.typing import ArrayLike

from hubtail.networks import DegreeSequence
from hubtail.present import style
from hubtail.sample import Sample

XMIN, XMAX = r"$x_\mathrm{min}$", r"$x_\mathrm{max}$"
SHADE: dict[str, Any] = {"color": style.GREY, "alpha": 0.12, "linewidth": 0, "zorder": 0}
RULE: dict[str, Any] = {"color": style.GREY, "linewidth": 0.6, "linestyle": "solid", "zorder": 1}
DASHED_RULE: dict[str, Any] = RULE | {"linestyle": style.DASHED}


def ink() -> Any:
    """The colour of text, so that data show on a caller's dark axes too."""
    return matplotlib.rcParams["text.color"]


def tint(ax: Axes, strength: float) -> tuple[float, ...]:
    """An opaque colour, from the background at 0 to the ink at 1."""
    *paper, opacity = to_rgba(ax.get_facecolor())
    paper = paper if opacity else [1, 1, 1]
    return tuple(p + strength * (i - p) for p, i in zip(paper, to_rgb(ink()), strict=True))


def log_scale(ax: Axes, which: str) -> None:
    """Make "x", "y" or "xy" logarithmic, with ticks that stay readable over any range."""
    for name in which:
        ax.set(**{f"{name}scale": "log"})
        axis: Axis = getattr(ax, f"{name}axis")
        axis.set_major_locator(_LogTicks())
        axis.set_minor_locator(LogLocator(subs="auto", numticks=10))
        axis.set_major_formatter(_LogLabels())
        axis.set_minor_formatter(NullFormatter())


def overlay(ax: Axes, x: ArrayLike, y: ArrayLike, **look: Any) -> None:
    """Draw a line that has no say in the limits, so that a plunging curve cannot flatten data."""
    ax.add_artist(Line2D(np.asarray(x), np.asarray(y), **look))


def points(ax: Axes, x: ArrayLike, y: ArrayLike, **look: Any) -> None:
    ax.plot(x, y, **{"linestyle": "none", "marker": "o", "color": ink(), "markersize": 3} | look)


def remark(
    ax: Axes, text: str, at: tuple[float, float], by: tuple[float, float], **how: Any
) -> None:
    """Small text that is moved ``by`` some points from where it belongs."""
    look: dict[str, Any] = {"fontsize": "small", "color": style.GREY, "annotation_clip": False}
    ax.annotate(text, at, by, textcoords="offset points", **look | how)


def legend(ax: Axes, place: str = "best", **options: Any) -> None:
    """With a hairline frame, without which a legend's marker passes for a data point."""
    look = {"frameon": True, "fancybox": False, "edgecolor": style.PALE, "framealpha": 0.92}
    key = ax.legend(loc=place, **look | options)  # type: ignore[call-overload]
    key.get_frame().set_linewidth(0.4)


def size_label(sample: Sample) -> str:
    if isinstance(sample, DegreeSequence):
        return f"{(sample.role if 'degree' in sample.role else sample.quantity).capitalize()} $x$"
    return "Value $x$" if sample.name == "values" else f"{style.literal(sample.name)}, $x$"


def explain_absence(ax: Axes, reason: str) -> None:
    """Stand in for a picture that these data cannot give."""
    ax.set_axis_off()
    text = textwrap.fill(style.literal(reason, longest=400), 50)
    ax.text(0.5, 0.5, text, transform=ax.transAxes, ha="center", va="center", color=style.GREY)


def plain_number(value: float) -> str:
    """Short enough for a label, and exact for any whole number below a thousand million."""
    if 1 <= abs(value) < 1e9 and (value % 1 == 0 or abs(value) >= 1000):
        return signed(f"{value:,.0f}")
    return signed(f"{value:.4g}")


def signed(number: str) -> str:
    return number.replace("-", "−")


class _LogTicks(LogLocator):
    """Decades; 1, 2 and 5 over a short range; and evenly spaced numbers over a very short one."""

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        vmin, vmax = sorted((vmin, vmax))
        decades = math.log10(vmax) - math.log10(vmin)
        if decades < 0.75:
            ticks = MaxNLocator(5, steps=[1, 2, 5, 10], integer=True).tick_values(vmin, vmax)
        else:
            ticks = LogLocator(subs=(1, 2, 5) if decades < 2.1 else (1,), numticks=8).tick_values(
                vmin, vmax
            )
        return [tick for tick in ticks if vmin <= tick <= vmax]


class _LogLabels(Formatter):
    """Plain numbers if all of them are short, and otherwise powers of ten throughout."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return f"{x:.6g}"

    def format_ticks(self, values: list[float]) -> list[str]:
        decades = all(math.log10(value) % 1 == 0 for value in values)
        if all((0.01 if decades else 0.001) <= value <= 10_000 for value in values):
            return [f"{value:,.10g}" for value in values]
        parts = (f"{value:.9e}".split("e") for value in values)
        return [_scientific(float(mantissa), int(power)) for mantissa, power in parts]


def _scientific(mantissa: float, power: int) -> str:
    factor = "" if mantissa == 1 else rf"{mantissa:.9g}{{\times}}"
    return rf"$\mathdefault{{{factor}10^{{{power}}}}}$"
