"""The public function, and the checks of its options."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

from hubtail.analysis.inputs import HINT_NAMES, given_hints, read_source
from hubtail.errors import InputError, OptionError, finite_number
from hubtail.formats import read_expression
from hubtail.networks import Network
from hubtail.options import checked_choice, takes_options
from hubtail.replicates import Seed, resolve_workers
from hubtail.studies.sweep.powers import WGCNA_POWERS, PowerSweep, sweep_powers
from hubtail.studies.sweep.thresholds import ThresholdSweep, sweep_thresholds

MOST_STEPS = 200


@takes_options({}, hints=HINT_NAMES)
def sweep(
    source: Any,
    /,
    *,
    thresholds: Iterable[float] | str | None = None,
    powers: Iterable[float] | str | None = None,
    signed: bool = False,
    strength: bool | None = None,
    samples: Iterable[str | int] | str | None = None,
    genes: str | None = None,
    rng: Seed = None,
    workers: int | None = None,
    **hints: Any,
) -> Any:
    """Ask whether the answer depends on a threshold, or on WGCNA's soft-thresholding power.

    Parameters
    ----------
    source : path, Network, graph, matrix or data frame
        For thresholds, a weighted network. For powers, an expression table whose rows are genes,
        or a matrix of correlations.
    thresholds : list of float, optional
        Each keeps the edges of at least that weight. With neither these nor ``powers``, about ten
        are chosen. Text such as "400,700,900" or "400:900:50" is also understood.
    powers : list of float or "wgcna", optional
        Each similarity is raised to each power. "wgcna" gives 1 to 10, and 12, 14, ... 20.
    signed : bool
        For powers, whether the similarity is (1 + r) / 2, and not abs(r).
    strength : bool, optional
        For thresholds, as in ``hubtail.analyze``.
    samples : list or str, optional
        The columns of an expression table that are samples, or "FIRST:LAST". By default, the
        columns of numbers that are not annotations.
    genes : {"rows", "columns"}, optional
        Where the genes are in an expression table.
    rng
        Accepted as everywhere, and without effect: nothing here is random.
    workers : int, optional
        Threads. By default, one for each core.
    **hints
        The options of ``hubtail.read``.

    Returns
    -------
    ThresholdSweep or PowerSweep

    Examples
    --------
    >>> import numpy as np
    >>> noise = np.random.default_rng(1).normal(size=(300, 40))
    >>> sweep(noise, powers=[1, 2]).table["conclusion"].to_list()
    ['thin-tailed', 'thin-tailed']
    >>> sweep(np.corrcoef(noise), thresholds=[0.4, 0.9]).table["n_edges"].to_list()
    [473, 0]
    """
    workers, strength = resolve_workers(workers), checked_choice("strength", strength)
    signed = bool(checked_choice("signed", signed))
    if powers is None:
        if signed or samples is not None or genes is not None:
            raise OptionError("signed, samples and genes go with powers. Give those too.")
        return _by_thresholds(source, thresholds, strength, hints)
    if thresholds is not None or strength is not None:
        raise OptionError("Give either powers, or thresholds and strength, and not both.")
    return _by_powers(source, powers, signed, workers, {"samples": samples, "genes": genes}, hints)


def _by_thresholds(
    source: Any, thresholds: Any, strength: bool | None, hints: dict[str, Any]
) -> ThresholdSweep:
    thresholds = None if thresholds is None else _steps("thresholds", thresholds)
    understood, network = read_source(source, **hints)
    if not isinstance(network, Network):
        raise InputError("A sweep needs weighted edges, and this is a list of values.")
    return sweep_thresholds(understood, network, thresholds, strength)


def _by_powers(
    source: Any, powers: Any, signed: bool, workers: int, layout: Any, hints: dict[str, Any]
) -> PowerSweep:
    powers = _steps("powers", WGCNA_POWERS if str(powers).lower() == "wgcna" else powers)
    if not 0 < powers[0] <= powers[-1] <= 100:
        raise OptionError("powers must lie above 0, and at most at 100.")
    hints = given_hints(hints) | {name: each for name, each in layout.items() if each is not None}
    expression = read_expression(source, **hints)
    return sweep_powers(expression, powers, signed=signed, hints=hints, workers=workers)


def _steps(name: str, given: Any) -> list[float]:
    """Distinct and ascending.

    >>> _steps("thresholds", "0.1:0.3:0.1, 5:6, 2")
    [0.1, 0.2, 0.3, 2.0, 5.0, 6.0]
    """
    if isinstance(given, str):
        given = (step for part in given.split(",") for step in _span(name, part))
    elif isinstance(given, Real) or not isinstance(given, Iterable):
        given = [given]
    steps = set()
    for count, step in enumerate(given):
        if count == MOST_STEPS:
            raise OptionError(f"There may be at most {MOST_STEPS} {name}. Take longer steps.")
        steps.add(finite_number(f"Each of the {name}", step))
    if not steps:
        raise OptionError(f"Give at least one of the {name}.")
    return sorted(steps)


def _span(name: str, text: str) -> Iterable[float]:
    """One number, FIRST:LAST or FIRST:LAST:STEP."""
    numbers = [finite_number(f"Each of the {name}", part) for part in text.split(":")]
    if len(numbers) == 1:
        return numbers
    first, last, step = [*numbers, 1][:3]
    if len(numbers) > 3 or not 0 < step <= last - first + 1e-9:
        raise OptionError(f"{text!r} is not FIRST:LAST or FIRST:LAST:STEP, as in 0.3:0.9:0.1.")
    count = int(min((last - first) / step + 1e-9, MOST_STEPS)) + 1
    return [float(f"{first + at * step:.12g}") for at in range(count)]
