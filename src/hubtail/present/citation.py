"""A paragraph for a paper's methods section."""

from collections.abc import Iterator

from hubtail.analysis import Analysis, SampleAnalysis
from hubtail.methods.broido_clauset.taxonomy import MAX_ALPHA, category_title
from hubtail.methods.price import PriceTest
from hubtail.methods.tail_index import TailIndex
from hubtail.powerlaw import Fit, GoodnessOfFit
from hubtail.present import prose

REFERENCES = {
    "Artico et al. 2020": (
        "Artico, I., Smolyarenko, I., Vinciotti, V. and Wit, E. C. (2020). How rare are power-law "
        "networks really? Proceedings of the Royal Society A 476, 20190742."
    ),
    "Broido and Clauset 2019": (
        "Broido, A. D. and Clauset, A. (2019). Scale-free networks are rare. Nature "
        "Communications 10, 1017."
    ),
    "Clauset et al. 2009": (
        "Clauset, A., Shalizi, C. R. and Newman, M. E. J. (2009). Power-law distributions in "
        "empirical data. SIAM Review 51, 661–703."
    ),
    "Voitalov et al. 2019": (
        "Voitalov, I., van der Hoorn, P., van der Hofstad, R. and Krioukov, D. (2019). Scale-free "
        "networks well done. Physical Review Research 1, 033034."
    ),
}
_OWN_RULE = (
    "hubtail's own summary rule, which looks for a tail wider than an exponential and then "
    "compares a shifted power law with log-normal, Weibull and cut-off power-law tails,"
)


def methods_paragraph(result: Analysis | SampleAnalysis) -> str:
    """The paragraph, then a blank line, then one line for each work that it cites."""
    sentences = _network(result) if isinstance(result, Analysis) else _sample(result)
    version = result.provenance.versions["hubtail"]
    subject = "degree distribution" if isinstance(result, Analysis) else "data"
    opening = f"We analysed the {subject} with hubtail {version} (random seed {result.seed})."
    paragraph = " ".join((opening, *sentences))
    cited = [reference for key, reference in REFERENCES.items() if key in paragraph]
    return "\n".join((paragraph, "", *cited))


def _network(analysis: Analysis) -> Iterator[str]:
    main = analysis.main
    if taxonomy := analysis.taxonomy:
        if analysis.input.n_edges is not None:
            sequences = prose.counted(len(analysis.sequences), "degree sequence")
            yield (
                f"The network was reduced to {sequences}, of which {taxonomy.n_votes:,} counted "
                "towards its category."
            )
        if any(sequence.fit for sequence in analysis.sequences):
            yield (
                "We fitted discrete power laws by maximum likelihood, with the exponent bounded "
                f"at {MAX_ALPHA} and the start of the tail chosen by the Kolmogorov–Smirnov "
                "distance (Clauset et al. 2009), tested each fit against "
                f"{analysis.provenance.options['replicates']:,} bootstrap replicates, and "
                "compared it with exponential, log-normal, Weibull and cut-off power-law tails by "
                "likelihood ratio."
            )
        else:
            yield "No power law could be fitted, for lack of two different degrees."
        category = (
            f"is {category_title(taxonomy.category)}" if taxonomy.category else "has no category"
        )
        yield f"In the scale-free taxonomy (Broido and Clauset 2019), the network {category}."
    if len(analysis.sequences) > 1:
        yield f"The results that follow are for the sequence “{main.name}”."
    if main.fit:
        yield _fit(main.fit, main.goodness_of_fit)
    if main.price:
        yield _price(main.price, analysis.provenance.options["price_cutoff"] == "auto")
    if main.tail_index:
        yield _index(main.tail_index)
    yield f"The outcome of {_OWN_RULE} was “{analysis.conclusion}”."


def _sample(result: SampleAnalysis) -> Iterator[str]:
    fit = result.fit
    start = "fixed in advance" if fit.xmin_fixed else "chosen by the Kolmogorov–Smirnov distance"
    if fit.xmin_range:
        start += f" between {fit.xmin_range[0]:g} and {fit.xmin_range[1]:g}"
    limits = f", truncated at {prose.number(fit.xmax)}" if fit.xmax else ""
    limits += f", with the exponent bounded at {fit.max_alpha:g}" if fit.max_alpha else ""
    yield (
        f"We fitted a {'discrete' if fit.discrete else 'continuous'} power law to {fit.n:,} "
        f"observations by maximum likelihood{limits}; the start of the tail was {start} "
        "(Clauset et al. 2009)."
    )
    yield _fit(fit, result.goodness_of_fit)
    if intervals := result.intervals:
        yield (
            f"From {intervals.replicates:,} bootstrap replicates, the {intervals.confidence:.0%} "
            f"interval for the exponent is {intervals.alpha[0]:.2f} to {intervals.alpha[1]:.2f}."
        )
    tests = [
        f"{test.alternative.label} (R = {test.ratio:z,.2f}, {_p(test.pvalue)})"
        for test in result.comparisons.values()
    ]
    yield f"The log-likelihood ratios, positive for the power law, were: {prose.listed(tests)}."
    if result.tail_index:
        yield _index(result.tail_index)
    if result.conclusion:
        yield f"The outcome of {_OWN_RULE} was “{result.conclusion}”."


def _fit(fit: Fit, test: GoodnessOfFit | None) -> str:
    sentence = (
        f"The fitted exponent was {prose.alpha_text(fit)} (xmin = {prose.number(fit.xmin)}, "
        f"{fit.n_tail:,} values in the tail)"
    )
    if test:
        outcome = "not rejected" if test.plausible else "rejected"
        sentence += f", and the power law was {outcome} at the 0.1 level ({_p(test.pvalue)})"
    return sentence + "."


def _price(test: PriceTest, automatic: bool) -> str:
    name = f"The de Solla Price test (Artico et al. 2020), on degrees from {test.cutoff}"
    name += f" (chosen by power at sensitivity {test.sensitivity:g})" * automatic
    if test.pvalue is None:
        return f"{name}, could not be run on a tail of {prose.counted(test.n_tail, 'node')}."
    power = "power below 80% at every sensitivity up to 0.1"
    if finest := test.finest_sensitivity:
        power = f"power {test.power[finest]:.0%} at sensitivity {finest:g}"
    return (
        f"{name}, gave the outcome “{test.outcome}” ({_p(test.pvalue)} from {test.replicates:,} "
        f"grown networks; exponent {prose.gamma_text(test.gamma)}; {power})."
    )


def _index(index: TailIndex) -> str:
    name = "The Hill, moments and kernel estimators (Voitalov et al. 2019)"
    if not any(estimate.available for estimate in index.estimates):
        return f"{name} gave no estimate."
    gammas = [prose.gamma_text(e.gamma) if e.available else "none" for e in index.estimates]
    return (
        f"{name}, each tuned by a double bootstrap of {index.resamples:,} resamples, gave "
        f"exponents {prose.listed(gammas)}, and the class "
        f"“{prose.CLASS_TITLES[index.classification]}”."
    )


def _p(pvalue: float) -> str:
    return f"p {prose.pvalue_relation(pvalue)}"
