"""Figures for a paper. ``result.plot()`` comes here."""

import os
from collections.abc import Callable
from contextlib import nullcontext
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from weakref import WeakSet

from matplotlib.axes import Axes

from hubtail.analysis import Analysis, SequenceAnalysis
from hubtail.errors import OptionError
from hubtail.files import write_atomically
from hubtail.present import prose, style
from hubtail.present.plots.kinds import pictures_of
from hubtail.results import Result

__all__ = ["kinds_of", "plot", "save_figure"]

_STYLED: WeakSet[Axes] = WeakSet()
"""The axes that were made here. A second picture on one keeps the style of the first."""


def kinds_of(result: Result) -> tuple[str, ...]:
    """The values that ``kind`` may take. The default is the first that has the options given.

    Parameters
    ----------
    result : Result
        An analysis, or any part of one.

    Returns
    -------
    tuple of str

    Examples
    --------
    >>> from hubtail import fit
    >>> kinds_of(fit([1, 1, 1, 2, 2, 5]))
    ('ccdf', 'density', 'ks', 'alpha')
    """
    return tuple(pictures_of(result))


def plot(result: Result, ax: Axes | None = None, **options: Any) -> Axes:
    """Draw one picture of ``result``, and return the axes. docs/figures.md lists the options.

    Axes that you pass keep their size and fonts. Without them, a pyplot figure is made, one
    journal column wide. Nothing is shown or saved.

    >>> from hubtail import fit
    >>> ax = style.new_figure().add_subplot()
    >>> plot(fit([1, 1, 1, 2, 2, 5]), ax, kind="ks").get_xscale()
    'log'
    """
    draw = _drawing(result, **options)
    if ax is not None:
        if not isinstance(ax, Axes):
            hint = f" To choose a picture, pass kind={ax!r}." if isinstance(ax, str) else ""
            raise OptionError(f"ax must be one Matplotlib Axes, not {type(ax).__name__}.{hint}")
        with style.journal_style() if ax in _STYLED else nullcontext():
            draw(ax)
        return ax
    from matplotlib import pyplot

    # A notebook sets itself up at its first figure, and leaving the style would undo that.
    figure = pyplot.figure(
        figsize=(style.COLUMN, style.HEIGHT), dpi=150, facecolor="white", layout="constrained"
    )
    try:
        with style.journal_style():
            ax = figure.add_subplot()
            style.keep_ticks(ax)
            draw(ax)
    except BaseException:
        pyplot.close(figure)
        raise
    _STYLED.add(ax)
    return ax


def save_figure(result: Result, path: str | os.PathLike[str], **options: Any) -> None:
    """Save a picture one journal column wide: as .pdf with TrueType fonts, .svg, or 600 dpi .png.

    Equal results give equal files.

    Parameters
    ----------
    result : Result
        An analysis, or any part of one.
    path : path
        Its ending chooses the format.
    **options
        Those of the result's ``plot``, such as ``kind``.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> from hubtail import fit
    >>> with TemporaryDirectory() as folder:
    ...     save_figure(fit([1, 1, 1, 2, 2, 5]), f"{folder}/fit.pdf", kind="density")
    """
    file_format = Path(path).suffix.lower().removeprefix(".")
    if file_format not in style.FORMATS:
        endings = ", ".join(f".{name}" for name in style.FORMATS)
        raise OptionError(f"A figure's name must end in one of {endings}, unlike {str(path)!r}.")
    draw = _drawing(result, **options)
    with style.journal_style():
        figure = style.new_figure()
        draw(figure.add_subplot())
    write_atomically(path, style.figure_bytes(figure, file_format))


def _drawing(
    result: Result, *, kind: str | None = None, legend: bool = True, **options: Any
) -> Callable[[Axes], None]:
    """Check the options before any figure exists."""
    title, general = "", ["kind", "legend"]
    if isinstance(result, Analysis):
        general.append("sequence")
        if kind != "sequences":
            several = len(result.sequences) > 1
            sequence = _sequence(result, options.pop("sequence", None))
            title = sequence.name if several and sequence.name != sequence.role else ""
            result = result if sequence is result.main else sequence
    found, subject = pictures_of(result), type(result).__name__
    if not found:
        raise OptionError(
            f"{subject} has no picture. Plot the analysis that it belongs to, or use .to_dict()."
        )
    if kind is None:
        taking = (name for name, picture in found.items() if options.keys() <= {*picture.options})
        kind = next(taking, next(iter(found)))
    if not isinstance(kind, str) or kind not in found:
        raise OptionError(
            f"This {subject} has no picture {kind!r}. It has {prose.listed(list(map(repr, found)))}"
            "; a method that was not run has none."
        )
    picture = found[kind]
    if unknown := sorted(options.keys() - picture.options):
        known = [*general, *picture.options]
        near = "".join(f"Did you mean {n!r}? " for n in get_close_matches(unknown[0], known, n=1))
        raise OptionError(
            f"The picture {kind!r} has no option {unknown[0]!r}. {near}It takes "
            f"{prose.listed(known)}. Change the rest on the axes."
        )

    def draw(ax: Axes) -> None:
        picture.draw(ax, **options)
        if title:
            ax.set_title(style.literal(title))
        if not legend and (key := ax.get_legend()):
            key.remove()

    return draw


def _sequence(analysis: Analysis, wanted: str | int | None) -> SequenceAnalysis:
    if wanted is None:
        return analysis.main
    for position, sequence in enumerate(analysis.sequences):
        if wanted in (sequence.name, position):
            return sequence
    names = [sequence.name for sequence in analysis.sequences]
    nearest = get_close_matches(str(wanted), names, n=1, cutoff=0)[0]
    raise OptionError(
        f"There is no sequence {wanted!r}. Pass a name, such as {nearest!r}, or a position in "
        f".sequences, from 0 to {len(names) - 1}."
    )
