"""When a conclusion rests on strengths and not on degrees. See docs/weighted.md."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hubtail.conclusion import Finding, Judgement, conclude, thresholds
from hubtail.conclusion.rule import Check
from hubtail.errors import InputError
from hubtail.networks import DegreeSequence, Network
from hubtail.networks.nodes import Nodes
from hubtail.networks.sequence import NoVote
from hubtail.networks.thresholds import cut_thresholds, levels
from hubtail.networks.weights import NEGATIVE_CHOICES
from hubtail.results import Result, presenter

_LEAST_RISE = 1.05
"""Strengths that all lie this close to their median are level, whatever their last digits show."""
_MANY_HUBS = 10


class Side(NamedTuple):
    """One list of nodes and their sizes on which a conclusion may rest."""

    name: str
    measure: str
    """Its column of the node table."""
    values: NDArray[Any]
    partners: int
    """The linked nodes to which one of these could be joined."""

    @property
    def median(self) -> float:
        linked = self.values[self.values > 0]
        return float(np.median(linked)) if linked.size >= thresholds.FEWEST_NODES else 0.0

    @property
    def saturated(self) -> bool:
        """Whether degrees have no room for a hub, or many hubs have used up their room."""
        if not (median := self.median):
            return False
        crowding = np.count_nonzero(2 * self.values > self.partners)
        many = max(_MANY_HUBS, np.count_nonzero(self.values) / 100)
        return bool(thresholds.HUB_FACTOR * median > self.partners or crowding >= many)

    @property
    def crowded(self) -> bool:
        """Whether the typical node has enough edges for faint ones to hide a hub."""
        return self.median >= thresholds.SMALLEST_HUB or self.saturated


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Cut(Result):
    """The conclusion from the degrees of the heaviest edges alone."""

    name: str
    threshold: float
    n_edges: int
    about: str
    judgement: Judgement


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Weighing(Result):
    """Why the conclusion rests on strengths, and what the heaviest edges say beside them."""

    why: Literal["asked", "unweighted", "saturated", "crowded"]
    """For "unweighted", strengths were asked for and equal the degrees."""
    median_degree: float
    partners: int
    """The most neighbours that a node could have."""
    crowded: bool
    """Whether nodes have so many edges that faint ones may lay a floor under the strengths."""
    floors: dict[str, float]
    """What was taken from every node, for each sequence of excess strengths."""
    cuts: tuple[Cut, ...] = ()
    sequences: tuple[DegreeSequence, ...] = field(repr=False)

    def dissenters(self, judgement: Judgement) -> list[Cut]:
        """The cuts whose answer cannot be squared with that of the strengths."""
        if judgement.finding is Finding.DEPENDS_ON_THRESHOLD:
            return [cut for cut in self.cuts if has_hubs(cut.judgement)]
        return [cut for cut in self.cuts if disagree(judgement, cut.judgement)]

    def overruled(self, judgement: Judgement) -> Judgement:
        """A yes must not rest on the floor, and a no must not deny what the cuts show."""
        if self.crowded:
            judgement = doubting_floor(judgement)
        if judgement.conclusion == "heavy-tailed" and judgement.power_law == "rejected":
            shown = any(cut.judgement.power_law == "supported" for cut in self.cuts)
        else:
            shown = not has_hubs(judgement) and any(has_hubs(c.judgement) for c in self.cuts)
        return replace(judgement, finding=Finding.DEPENDS_ON_THRESHOLD) if shown else judgement

    def explain(self, sequence: str, judgement: Judgement) -> str:
        """The sentences that go with the conclusion on the strengths named ``sequence``."""
        return " ".join(presenter("weighing").sentences(self, sequence, judgement))


def has_hubs(judgement: Judgement) -> bool:
    return judgement.conclusion in ("power-law", "heavy-tailed")


def disagree(first: Judgement, second: Judgement) -> bool:
    """Whether two answers exclude each other. One that cannot tell excludes nothing."""
    if "undetermined" in (first.conclusion, second.conclusion):
        return False
    if first.exponent and second.exponent:
        both = first.exponent, second.exponent
        return max(each.low for each in both) > min(each.high for each in both)
    verdicts = {first.power_law, second.power_law}
    return has_hubs(first) != has_hubs(second) or verdicts == {"supported", "rejected"}


def weigh(
    network: Network, nodes: Nodes, strength: bool | None, *, was_cut: bool
) -> Weighing | None:
    """``None`` if the degrees decide. ``was_cut`` says that the user chose a threshold."""
    if strength is not None:
        return weigh_nodes(nodes, strength)
    # A few repeats are a slip, but where most edges repeat they are counts.
    if not network.weighted and network.n_edges < nodes.measures["degree"].sum():
        return None
    sides = sides_of(nodes, "degree")
    crowded = [side for side in sides if side.crowded]
    if not crowded or _degrees_show_hubs(sides):
        return None
    if saturated := [side for side in sides if side.saturated]:
        return replace(_weighing("saturated", saturated[0], nodes), cuts=_cuts(network))
    if was_cut or "strength" not in nodes.measures:
        return None
    cuts = _cuts(network)
    if any(has_hubs(cut.judgement) for cut in cuts):
        return replace(_weighing("crowded", crowded[0], nodes), cuts=cuts)
    return None


def weigh_nodes(nodes: Nodes, strength: bool | None) -> Weighing | None:
    """As ``weigh``, for a graph whose threshold is already chosen, and with no cuts."""
    sides = sides_of(nodes, "degree")
    if strength:
        return _weighing("asked", sides[0], nodes)
    saturated = [side for side in sides if strength is None and side.saturated]
    if saturated and not _degrees_show_hubs(sides):
        return _weighing("saturated", saturated[0], nodes)
    return None


def heaviest(sequences: Iterable[DegreeSequence]) -> tuple[str, Judgement]:
    """The name and conclusion of the side with the heaviest tail."""
    judged = [(each.name, conclude(each, quantity=each.quantity)) for each in sequences]
    return max(judged, key=lambda pair: pair[1].heaviness)


def degrees_of(nodes: Nodes) -> list[DegreeSequence]:
    return [DegreeSequence(side.values, name=side.name) for side in sides_of(nodes, "degree")]


def sides_of(nodes: Nodes, measure: str) -> list[Side]:
    """The two kinds of node, or else the two directions, or else the one list."""
    linked = nodes.measures["degree"] > 0
    if nodes.sides is not None:
        values = nodes.measures[measure]
        return [
            Side(f"{name} only, {measure}", measure, values[side], int(linked[~side].sum()))
            for name, side in zip(nodes.side_names, (~nodes.sides, nodes.sides), strict=True)
        ]
    columns = [f"in_{measure}", f"out_{measure}"] if "in_degree" in nodes.measures else [measure]
    partners = int(np.count_nonzero(linked)) - 1
    return [Side(c.replace("_", "-"), c, nodes.measures[c], partners) for c in columns]


def strength_sequence(name: str, strengths: NDArray[Any], floor: float) -> DegreeSequence:
    if not np.isfinite(strengths).all():
        raise InputError("The weights are too large to add up. Divide them all by one number.")
    if floor:
        start, comma, end = name.rpartition(", ")
        name, strengths = f"{start}{comma}excess {end}", np.maximum(strengths - floor, 0)
    return DegreeSequence(
        strengths,
        name=name,
        role="excess strength" if floor else "strength",
        no_vote=NoVote("the category does not use strengths"),
    )


def common_floor(strengths: NDArray[Any]) -> float:
    """What faint edges add to every node, if it could hide a tail. Otherwise 0.

    The lower quartile of a power law lies about one interquartile range above zero. Where it lies
    over two, the floor is what brings it back to one.
    """
    linked = strengths[strengths > 0]
    if linked.size < thresholds.FEWEST_NODES or not np.isfinite(linked).all():
        return 0.0
    low, median, high = np.quantile(linked, [0.25, 0.5, 0.75])
    whole = bool((linked % 1 == 0).all())
    spread = max(high - low, int(whole))
    if low <= 2 * spread or linked.max() < _LEAST_RISE * median:
        return 0.0
    floor = float(np.floor(low - spread) if whole else low - spread)
    hides_nothing = conclude(np.maximum(linked - floor, 0)).conclusion == "thin-tailed"
    return 0.0 if hides_nothing else floor


def doubting_floor(judgement: Judgement) -> Judgement:
    """Support for a power law must survive the highest floor that could lie under the strengths.

    The true floor is not known, and any part that is left makes a log-normal tail look straight.
    """
    if judgement.power_law != "supported":
        return judgement
    strengths = judgement.sample.to_array()
    highest = np.quantile(strengths[strengths > 0], 0.25, method="lower")
    if conclude(np.maximum(strengths - highest, 0)).power_law == "supported":
        return judgement
    checks = (*judgement.checks, Check("floor", 0, 1, False))
    return replace(judgement, finding=Finding.FLOOR_UNSURE, margin=math.inf, checks=checks)


def _degrees_show_hubs(sides: list[Side]) -> bool:
    return any(has_hubs(conclude(side.values)) for side in sides if not side.saturated)


def _weighing(why: Any, shown: Side, nodes: Nodes) -> Weighing:
    if nodes.signed:
        needs = "Strengths" if why == "asked" else "The degrees are saturated, and strengths"
        raise InputError(f"{needs} need a rule for the negative weights. Pass {NEGATIVE_CHOICES}.")
    degrees = sides_of(nodes, "degree")
    if "strength" in nodes.measures:
        strengths = [(side.name, side.values) for side in sides_of(nodes, "strength")]
    else:
        why = "unweighted"
        strengths = [(f"{s.name.removesuffix('degree')}strength", s.values) for s in degrees]
    floors = [
        common_floor(values) if side.crowded and why != "unweighted" else 0.0
        for side, (_, values) in zip(degrees, strengths, strict=True)
    ]
    sequences = [strength_sequence(*each, f) for each, f in zip(strengths, floors, strict=True)]
    return Weighing(
        why=why,
        median_degree=shown.median,
        partners=shown.partners,
        crowded=why != "unweighted" and any(side.crowded for side in degrees),
        floors={each.name: floor for each, floor in zip(sequences, floors, strict=True) if floor},
        sequences=tuple(sequences),
    )


def _cuts(network: Network) -> tuple[Cut, ...]:
    """Broido and Clauset's three, but for those that ties leave equal or still saturated.

    Hubs can show in a narrow band of weights. If all three miss them, another cut is added.
    """
    if network.weights is None or not network.weighted:
        return ()
    weights, n = network.weights[network.sources != network.targets], network.n_nodes
    names = {at: name for name, at in reversed(cut_thresholds(weights, n).items())}
    between = [weights[-each * n] for each in (2, 3, 5, 8, 16, 32) if 2 * each * n < weights.size]
    del weights
    cuts = []
    for level in levels(network, [*names, *between]):
        if not all(side.saturated for side in sides_of(level.nodes, "degree")):
            about, judgement = heaviest(degrees_of(level.nodes))
            cuts.append(
                Cut(
                    name=names.get(level.threshold, "other"),
                    threshold=level.threshold,
                    n_edges=level.n_edges,
                    about=about,
                    judgement=judgement,
                )
            )
    with_hubs = [cut for cut in cuts if has_hubs(cut.judgement)]
    best = None
    if all(cut.name == "other" for cut in with_hubs):
        best = max(with_hubs, key=lambda cut: cut.judgement.heaviness, default=None)
    return tuple(cut for cut in cuts if cut.name != "other" or cut is best)
