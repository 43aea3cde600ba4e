"""The look of every figure, and its way into a file or a page.

Colours are Okabe and Ito's, which colour-blind readers can tell apart. No series relies on colour
alone: each also has its own dashes or marker, and so survives greyscale.
"""

import base64
import io
import math
import re
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any, NamedTuple

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.rcsetup import cycler
from matplotlib.textpath import TextToPath

from hubtail.present.escaping import printable

COLUMN, DOUBLE_COLUMN, HEIGHT = 3.4, 7.0, 2.6
"""In inches. A journal's column is about 86 mm wide."""

INK, GREY, PALE, WASH = "#1a1a1a", "#6e6e6e", "#bdbdbd", "#ededed"
BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY = COLOURS = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#e69f00",
    "#cc79a7",
    "#56b4e9",
)
SOLID, DASHED, DOTTED, DASH_DOT, LONG_DASH, DASH_DOT_DOT = DASHES = (
    "solid",
    (0, (4, 1.8)),
    (0, (1, 1.4)),
    (0, (5, 1.5, 1, 1.5)),
    (0, (8, 2.2)),
    (0, (4, 1.3, 1, 1.3, 1, 1.3)),
)
MARKERS = ("o", "s", "^", "D", "v", "P")

# For names in scripts that Matplotlib's own font lacks, on Linux, macOS and Windows.
_WIDER_FONTS = {"Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic"}

STYLE: dict[Any, Any] = {
    "figure.figsize": (COLUMN, HEIGHT),
    "figure.dpi": 150,
    "font.family": [
        "DejaVu Sans",
        *sorted(_WIDER_FONTS.intersection(fontManager.get_font_names())),
    ],
    "font.size": 7.5,
    "text.color": INK,
    "axes.edgecolor": INK,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.labelpad": 3,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 7.5,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "axes.prop_cycle": cycler(color=COLOURS, linestyle=DASHES),
    "lines.linewidth": 1.1,
    "lines.markersize": 3,
    "patch.linewidth": 0.6,
    "hatch.linewidth": 0.5,
    "legend.frameon": False,
    "legend.fontsize": 6.5,
    "legend.handlelength": 2.4,
    "legend.borderpad": 0.45,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.25,
    "legend.borderaxespad": 0.6,
    **{
        f"{axis}tick.{setting}": value
        for axis in "xy"
        for setting, value in {
            "color": INK,
            "labelsize": 7,
            "major.size": 3,
            "major.width": 0.6,
            "major.pad": 2.5,
            "minor.size": 1.6,
            "minor.width": 0.4,
        }.items()
    },
    "savefig.dpi": 600,
    "pdf.fonttype": 42,  # TrueType: many journals refuse Matplotlib's default, Type 3.
    "svg.hashsalt": "hubtail",
}
_UNDATED: dict[str, dict[str, None]] = {
    "pdf": {"CreationDate": None},
    "png": {},
    "svg": dict.fromkeys(("Date", "Creator", "Format", "Type")),
}
FORMATS = tuple(_UNDATED)
_SPARE = re.compile(rb"(scale\([^)]*\)|<!--.*?-->)|(\.\d\d)\d+|\s\s+")
"""In an SVG, runs of spaces, and digits finer than a hundredth of a point."""


class Image(NamedTuple):
    """A figure for an ``<img>``. The size, in CSS pixels, lets a page lay out before it loads."""

    uri: str
    width: int
    height: int


def journal_style() -> AbstractContextManager[None]:
    """Inside this block, figures look the same whatever the caller's settings. It restores them."""
    defaults = dict(matplotlib.rcParamsDefault.items())
    for session_setting in "backend", "backend_fallback", "interactive":
        del defaults[session_setting]
    return matplotlib.rc_context(defaults | STYLE)


def new_figure(width: float = COLUMN, height: float = HEIGHT) -> Figure:
    """A figure that pyplot does not know of. Make it and draw on it inside ``journal_style``."""
    return Figure(figsize=(width, height), layout="constrained")


def keep_ticks(ax: Axes) -> None:
    """Matplotlib makes ticks as it draws, which may be after the style has ended. Fix them now."""
    for which in "major", "minor":
        size, width = STYLE[f"xtick.{which}.size"], STYLE[f"xtick.{which}.width"]
        ax.tick_params(which=which, direction="out", length=size, width=width, colors=INK)
    ax.tick_params(labelsize=STYLE["xtick.labelsize"], pad=STYLE["xtick.major.pad"])


def literal(name: str, longest: int = 48) -> str:
    r"""A user's name for any label, legend or title, where it cannot be read as mathematics.

    A letter that no font in use has is spelled out, so that names never turn into equal boxes.

    >>> print(literal("net$_$a"))
    net\$_\$a
    """
    text = printable(name)
    if not text.isascii():
        text = "".join(c if _has_glyph(c) else c.encode("unicode_escape").decode() for c in text)
    if len(text) > longest:
        text = f"{text[: longest // 2]}…{text[1 - longest // 2 :]}"
    return text.replace("$", r"\$")


def _has_glyph(letter: str) -> bool:
    families = matplotlib.rcParams["font.family"]
    fonts = (get_font(findfont(FontProperties(family=[family]))) for family in families)
    return any(font.get_char_index(ord(letter)) for font in fonts)


def figure_bytes(figure: Figure, file_format: str, **options: Any) -> bytes:
    """The figure in one of ``FORMATS``. Equal figures give equal bytes."""
    file = io.BytesIO()
    with journal_style():
        figure.savefig(file, format=file_format, metadata=_UNDATED[file_format], **options)
    return file.getvalue()


class _Typesetter(TextToPath):
    """Remembers what it has measured and parsed, since a page's figures share much text."""

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return _measured(s, prop.copy(), ismath)


_TYPESETTER = _Typesetter()


@lru_cache(maxsize=1024)
def _measured(text: str, font: FontProperties, is_math: Any) -> Any:
    return TextToPath.get_text_width_height_descent(_TYPESETTER, text, font, is_math)


class _SharedText(Artist):
    """Drawn first, it lends the typesetter. Should Matplotlib ignore it, only time is lost."""

    zorder = -math.inf

    def draw(self, renderer: Any) -> None:
        getattr(renderer, "_renderer", renderer)._text2path = _TYPESETTER


def embed(figure: Figure) -> Image:
    """The figure as an SVG data URI, which keeps its ids apart from other figures' in a page."""
    if layout := figure.get_layout_engine():  # Saving would draw the figure twice to do this.
        with journal_style():
            FigureCanvasSVG(figure)
            figure.set_dpi(72)  # An SVG's unit is the point.
            layout.execute(figure)
            figure.set_layout_engine(None)
    figure.add_artist(_SharedText())
    svg = figure_bytes(figure, "svg", dpi=150)  # Only a crowd of faint lines is made of dots.
    svg = _SPARE.sub(lambda found: found[1] or found[2] or b" ", svg)
    content = base64.b64encode(svg).decode()
    width, height = (round(128 * inches) for inches in figure.get_size_inches())
    return Image(f"data:image/svg+xml;base64,{content}", width, height)
