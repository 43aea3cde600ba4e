"""Why the test of a pure power law, or the category that counts such tests, is not the answer."""

from collections.abc import Mapping

from hubtail.analysis import Analysis
from hubtail.conclusion import Judgement
from hubtail.methods.broido_clauset.taxonomy import LEAST_TAIL
from hubtail.powerlaw import Fit, GoodnessOfFit
from hubtail.powerlaw.comparison import Comparison
from hubtail.present import prose
from hubtail.present.differences import allowance, objection, other_exponent, tail_of


def of_test(fit: Fit, test: GoodnessOfFit, judgement: Judgement) -> str:
    tail = tail_of(fit.n_tail, fit.xmin, judgement)
    if not test.plausible:
        return f"It demands an exact power law on {tail}, but {allowance(judgement, fit.xmin)}."
    judged = judgement.deciding.n_tail if judgement.deciding else judgement.n_positive
    if fit.n_tail < min(LEAST_TAIL, judged):
        return f"It tests only {tail}, where almost any shape passes, but {objection(judgement)}."
    return f"It asks only whether a power law fits {tail}, but {objection(judgement)}."


def of_category(analysis: Analysis) -> str:
    """The category counts several sequences, and the answer's own may be outvoted, or absent."""
    main, taxonomy = analysis.main, analysis.taxonomy
    assert taxonomy is not None
    test = main.goodness_of_fit
    if main.votes and main.fit and test and test.plausible == taxonomy.weakest:
        return of_test(main.fit, test, main.judgement)
    voters = [sequence for sequence in analysis.sequences if sequence.votes]
    if not main.votes:
        kind = main.sample.no_vote.kind if main.sample.no_vote else ""
        left_out = f", which it finds {kind}" if kind.startswith("too ") else f": {kind}"
        counted = f"{len(voters):,} other views of the network"
        if len(voters) == 1:
            counted = f"another view of the network ({voters[0].name})"
        return f"It judges {counted}, and not the one that the answer is about{left_out}."
    if test is None:
        return "It can fit no power law, for lack of two different degrees."
    agreeing = sum(vote.plausible == taxonomy.weakest for vote in taxonomy.votes)
    own = "rejects" if taxonomy.weakest else "does not reject"
    return (
        f"It goes by {agreeing:,} of {len(voters):,} views of the network; for the one that the "
        f"answer is about, it {own} a power law ({prose.p_is(test.pvalue)})."
    )


def of_comparisons(comparisons: Mapping[str, Comparison], judgement: Judgement) -> str | None:
    """If other laws do as well though the answer is yes, or none does better though it is no."""
    beaten = any(test.favours == name for name, test in comparisons.items())
    level = any(test.favours is None for test in comparisons.values())
    if judgement.power_law == "supported" and beaten:
        return (
            "A rival can beat a pure power law by bending very slightly; the answer's power law "
            "may curve at its start, and beats every rival that bends noticeably."
        )
    if judgement.power_law == "supported" and level:
        return (
            "The rivals in this comparison can be all but straight, whereas the answer counts "
            "only those that bend noticeably."
        )
    if judgement.power_law == "rejected" and comparisons and not beaten:
        return f"No rival clearly wins on this one tail, but {objection(judgement)}."
    return None


def asides(fit: Fit, comparisons: Mapping[str, Comparison], judgement: Judgement) -> list[str]:
    """On whatever else in the fit and its comparisons seems to contradict the answer."""
    source = f"a pure power law on {tail_of(fit.n_tail, fit.xmin, judgement)}"
    sentences = of_comparisons(comparisons, judgement), other_exponent(fit.alpha, source, judgement)
    return [sentence for sentence in sentences if sentence]
