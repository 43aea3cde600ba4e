"""Why the test of a pure power law, or the category that counts such tests, is not the answer."""

from collections.abc import Mapping

from hubtail.analysis import Analysis
from hubtail.conclusion import Judgement
from hubtail.methods.broido_clauset.taxonomy import LEAST_TAIL
from hubtail.powerlaw import Fit, GoodnessOfFit
from hubtail.powerlaw.comparison import Comparison
from hubtail.present import prose
from hubtail.present.conclusion import NOUNS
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
        left_out = f", which it finds {kind}" if kind.startswith("too ") else ""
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


def asides(fit: Fit, comparisons: Mapping[str, Comparison], judgement: Judgement) -> list[str]:
    """On whatever else in the fit and its comparisons seems to contradict the answer."""
    tail = tail_of(fit.n_tail, fit.xmin, judgement)
    sentences = [other_exponent(fit.alpha, f"a pure power law on {tail}", judgement)]
    better = [t.alternative.label for name, t in comparisons.items() if t.favours == name]
    if better and judgement.power_law == "supported":
        sentences.append(
            f"The {prose.listed(better)} {'fit' if better[1:] else 'fits'} {tail} better than a "
            "pure power law does. The answer's power law may curve at its start, and it beats "
            "every rival that bends noticeably."
        )
    if not better and comparisons and judgement.deciding and judgement.power_law == "rejected":
        sentences.append(
            f"No other law clearly beats the power law on {tail}. The answer also weighs other "
            f"{NOUNS[judgement.quantity].size}s at which the tail may start, and finds that "
            f"{objection(judgement)}."
        )
    return [sentence for sentence in sentences if sentence]
