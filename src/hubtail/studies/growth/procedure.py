"""From a network with times to the whole result."""

import hashlib
from dataclasses import fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubtail.analysis.inputs import HINT_NAMES, Input, read_source
from hubtail.errors import InputError, NoEstimateError
from hubtail.formats import MERGED_TIMES, spell
from hubtail.generate.options import number_between
from hubtail.networks import Network
from hubtail.options import takes_options
from hubtail.replicates import Seed, report_progress
from hubtail.studies.growth.contrasts import measure_contrasts
from hubtail.studies.growth.exponent import fit_beta
from hubtail.studies.growth.free_kernel import estimate_kernel
from hubtail.studies.growth.history import History, Links, first_links, trace
from hubtail.studies.growth.implied_tail import implied_tail
from hubtail.studies.growth.mechanism import judge
from hubtail.studies.growth.result import Attachment, Growth
from hubtail.studies.growth.snapshots import snapshot_steps, take_snapshots
from hubtail.studies.study import StudyProvenance


@takes_options({}, hints=HINT_NAMES)
def growth(
    source: Any,
    /,
    *,
    offset: float = 1,
    window: Any = None,
    rng: Seed = None,
    workers: int | None = None,
    **hints: Any,
) -> Growth:
    """Ask whether a network grew by preferential attachment.

    Each pair's first edge counts, and a node is born with its first edge. ``beta`` is the exponent
    with which ``degree + offset`` predicts who gains the next link; in a directed network that is
    the in-degree. Nodes that simply differ in attractiveness also give a positive ``beta``, so
    read ``mechanism`` for the cause.

    Parameters
    ----------
    source : path, Network, graph or data frame
        With a time on each edge. Name its column with ``time=`` if it is not recognised.
    offset : float
        Added to each degree. ``beta`` depends on it, so state it.
    window : number or str, optional
        Take a snapshot at the end of each such span, as in "1mo". By default, at about 20 sizes.
    rng, workers
        Accepted as everywhere, and without effect: nothing here is random.
    **hints
        The options of ``hubtail.read``.

    Returns
    -------
    Growth

    Examples
    --------
    >>> from hubtail.generate import fixed_attractiveness, nonlinear_attachment
    >>> result = growth(nonlinear_attachment(5000, beta=0.6, rng=1))
    >>> result.mechanism, round(result.beta, 1)
    ('preferential', 0.6)
    >>> result = growth(fixed_attractiveness(5000, rng=1))
    >>> result.mechanism, round(result.beta, 1)
    ('fitness', 0.6)
    """
    offset = number_between("offset", offset, 0.001, 1000)
    drop_invalid = bool(hints.get("drop_invalid"))
    if isinstance(source, Network):
        hints.pop("drop_invalid", None)  # It takes no reading options, but may lack some times.
    understood, network = read_source(source, **hints)
    if not isinstance(network, Network) or network.times is None:
        raise _no_times(understood)
    links, dropped = _links(network, network.times, drop_invalid)
    steps = snapshot_steps(links, window)
    sides = [
        side
        for name, history, n_partners in _histories(network, links)
        if (side := _attachment(name, links, history, n_partners, offset, steps))
    ]
    if not sides:
        raise NoEstimateError(
            "Attachment cannot be measured: too few links go to nodes that were there before, or "
            "they all go to the largest or to the smallest degree on offer."
        )
    main, *others = sorted(sides, key=lambda side: -side.snapshots["largest_degree"][-1])
    return Growth(
        **{entry.name: getattr(main, entry.name) for entry in fields(Attachment)},
        other_side=next(iter(others), None),
        input=replace(
            understood,
            notes=tuple(note for note in understood.notes if note != MERGED_TIMES),
            dropped=understood.dropped | dropped,
        ),
        provenance=StudyProvenance(
            options={
                "offset": offset,
                "window": None if window is None else str(window),
                "reading": understood.hints,
            },
            input_sha256=understood.sha256
            or _digest(network.sources, network.targets, network.times),
        ),
    )


def _no_times(understood: Input) -> InputError:
    where = f"{understood.path}: the" if understood.path else "The"
    advice = f"If a column or attribute holds them, name it with {spell(time=...)}."
    weight = understood.columns.get("weight", "")
    if (number := weight.removeprefix("column ")).isdecimal():
        advice = f"If {weight} holds times and not weights, pass {spell(time=int(number))}."
    elif understood.n_edges is None:
        advice = "This is a list of values, not of edges."
    elif understood.format in ("network", "generated"):
        advice = "Give them as Network.from_edges(edges, times=...)."
    return InputError(f"{where} edges have no times, and growth needs one for each. {advice}")


def _links(
    network: Network, times: NDArray[Any], drop_invalid: bool
) -> tuple[Links, dict[str, int]]:
    """The links, and how many edges of each kind were left out."""
    sources, targets, known = network.sources, network.targets, np.isfinite(times)
    if unknown := int(known.size - known.sum()):
        if not drop_invalid or unknown == known.size:
            raise InputError(
                f"{unknown:,} of {known.size:,} edges have no time that can be read; the first is "
                f"edge {known.argmin() + 1:,}. A time is a number, or a date that starts with the "
                "year, such as 2024-01-31. Correct them"
                + (f", or leave them out with {spell(drop_invalid=True)}." if known.any() else ".")
            )
        sources, targets, times = sources[known], targets[known], times[known]
    directed = network.directed and not network.bipartite
    links = first_links(sources, targets, times, network.n_nodes, directed=directed)
    if links.times.size < 2:
        raise NoEstimateError(
            "Every pair of nodes is first linked at the same time, so there is no growth to follow."
        )
    loops = int(np.count_nonzero(sources == targets))
    dropped = {
        "edges without a time": unknown,
        "loops": loops,
        "repeats of a pair's first edge": times.size - loops - len(links.ends),
    }
    return links, {kind: count for kind, count in dropped.items() if count}


def _histories(network: Network, links: Links) -> list[tuple[str, History, NDArray[np.int32]]]:
    """Each degree's name and history, and how many nodes it could be linked to at each step."""
    if network.sides is None:
        history = trace(links, directed=network.directed)
        return [("in-degree" if network.directed else "degree", history, history.born_before)]
    first, second = (
        trace(links, directed=False, members=m) for m in (~network.sides, network.sides)
    )
    names = network.side_names
    return [(names[0], first, second.born_before), (names[1], second, first.born_before)]


def _attachment(
    name: str,
    links: Links,
    history: History,
    n_partners: NDArray[np.int32],
    offset: float,
    snapshots: NDArray[np.intp],
) -> Attachment | None:
    report_progress("growth", 0, 3)
    if not history.n_events or not (fit := fit_beta(history, offset, n_partners)):
        return None
    kernel = estimate_kernel(history, offset, fit.beta.value)
    report_progress("growth", 1, 3)
    contrasts = measure_contrasts(history, offset)
    finding = judge(contrasts, fit.beta.value)
    report_progress("growth", 2, 3)
    return Attachment(
        name=name,
        mechanism=finding.mechanism,
        finding=finding,
        beta=fit.beta.value,
        low=fit.beta.low,
        high=fit.beta.high,
        stderr=fit.stderr,
        settled_beta=fit.settled,
        offset=offset,
        n_events=history.n_events,
        implied_tail=implied_tail(kernel, fit),
        contrasts=contrasts,
        kernel=kernel,
        snapshots=take_snapshots(links, history, snapshots),
    )


def _digest(*arrays: NDArray[Any]) -> str:
    digest = hashlib.sha256()
    for array in arrays:
        digest.update(array.view(np.uint8).data)
    return digest.hexdigest()
