"""The cautions on a power-law fit, as sentences."""

from typing import assert_never

from hubtail.powerlaw import cautions


def sentence(caution: cautions.Caution) -> str:
    match caution:
        case cautions.NotObservations(resembles, n, smallest, largest):
            found = {
                "ccdf": f"run from {largest:g} down to {smallest:g}, like a CCDF",
                "probabilities": "add up to 1, like probabilities",
                "percentages": "add up to 100, like percentages",
            }[resembles]
            return (
                f"The {n:,} values {found}. If they are not observations, this fit is meaningless: "
                "pass the observations, or each value with its count through Sample.from_counts."
            )
        case cautions.BinLabels(first):
            return (
                f"The values {', '.join(f'{value:g}' for value in first)}, ... grow by a constant "
                "factor, like the labels of bins. If they are, this exponent and its tests are "
                "wrong: pass the bins' edges and counts through Sample.from_bins."
            )
        case cautions.AtBound(bound):
            return f"The exponent reached its bound: the tail is steeper than alpha = {bound:g}."
        case cautions.FewValues(n_tail):
            return (
                f"The tail holds only {n_tail} values. With fewer than {cautions.SHORT_TAIL}, "
                "alpha is uncertain and the tests can rule out very little."
            )
        case cautions.ShortRange(xmin, largest):
            return (
                f"The tail runs only from {xmin:g} to {largest:g}, less than a factor of ten. "
                "Over so short a range, many distributions look like a power law."
            )
        case cautions.FewBins(n_bins):
            return (
                f"The tail's values lie in only {n_bins} bins. Many laws can match so few counts, "
                "so the tests can rule out very little."
            )
        case cautions.CommonFactor(step):
            return (
                f"Every value in the tail is a multiple of {step}, but the law covers all whole "
                f"numbers, which distorts alpha and the tests. Divide the values by {step}."
            )
        case cautions.CountsAsContinuous(xmin):
            return (
                f"Whole numbers from {xmin:g} were fitted as continuous, which biases alpha "
                "upwards. If they are counts, fit them as discrete."
            )
        case cautions.ManyTies(tied, value):
            return (
                f"{tied:,} values in the tail equal {value:g}. Ties bias a continuous fit and "
                "count against it in the tests. If the values are rounded or rescaled counts, "
                "turn them into whole numbers of their step, and fit those."
            )
        case cautions.SteeperPowerLaw(label, limit_alpha, alpha):
            return (
                f"The best {label} is itself a pure power law, with exponent {limit_alpha:.3g}. "
                f"The test rejects the power law as it was fitted, with alpha = {alpha:.3g}, and "
                "is no evidence that the tail bends."
            )
    assert_never(caution)
