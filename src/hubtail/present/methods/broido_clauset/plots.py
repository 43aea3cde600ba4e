"""The pictures of Broido and Clauset's fit and test."""

from hubtail.methods.broido_clauset.method import FitAndTests
from hubtail.present.plots.kinds import Pictures, absent, joined, pictures


@pictures.register
def _(result: FitAndTests) -> Pictures:
    if result.no_fit_reason:
        return dict.fromkeys(("ks", "alpha", "null"), absent(result.no_fit_reason))
    return joined({}, result.fit, result.goodness_of_fit)
