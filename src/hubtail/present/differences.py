"""Why a published method differs from the answer."""

from hubtail.analysis import Analysis, SampleAnalysis, SequenceAnalysis
from hubtail.analysis.network import sides
from hubtail.present import prose
from hubtail.present.methods.registry import verdicts


def disagreement(analysis: Analysis) -> str | None:
    """A sentence on why the methods differ from each other, or from the conclusion, if they do."""
    decided = [(v.stance, v.view.asks[v.stance]) for v in verdicts(analysis) if v.stance]
    concluded = {"supported": "supports", "rejected": "rejects"}.get(analysis.power_law or "")
    clauses = prose.listed([clause for _, clause in decided], separator="; ")
    stances = {stance for stance, _ in decided}
    if len(stances) > 1:
        return f"The methods disagree because they ask different things: {clauses}."
    if stances and concluded not in stances:
        return (
            "The conclusion differs because it asks whether tails that bend are ruled out, "
            f"whereas {clauses}."
        )
    return None


def sample_disagreement(result: SampleAnalysis) -> str | None:
    """A sentence on why the conclusion differs from the goodness-of-fit test, if it does."""
    if (test := result.goodness_of_fit) is None:
        return None
    if test.plausible and result.power_law in ("possible", "rejected"):
        return (
            f"The test below does not reject a power law on the top {result.fit.n_tail:,} values. "
            "The conclusion also asks whether other laws do as well or better."
        )
    if not test.plausible and result.power_law == "supported":
        return (
            "The test below rejects an exact power law. The conclusion allows small ripples, and "
            "lets the start of the tail bend."
        )
    return None


def other_sides(analysis: Analysis) -> list[SequenceAnalysis]:
    """The whole graph's other side, for a directed or bipartite network."""
    return [side for side in sides(analysis.sequences) if side is not analysis.main]
