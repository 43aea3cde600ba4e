"""The Price test as one of an analysis's methods."""

from hubtail.methods.method import Column, Method, Stance
from hubtail.methods.price.procedure import price_test
from hubtail.methods.price.result import SENSITIVITIES, PriceTest
from hubtail.options import Options
from hubtail.sample import Sample

POWER_COLUMNS = {h: f"price_power_{h}" for h in SENSITIVITIES}
_COLUMNS = {
    "price_outcome": Column(str, ("outcome",), headline=True),
    "price_cutoff": Column(int, ("cutoff",)),
    "price_n_tail": Column(int, ("n_tail",)),
    "price_w": Column(float, ("w",)),
    "price_m": Column(int, ("m",)),
    "price_gamma": Column(float, ("gamma",)),
    "price_at_bound": Column(bool, ("at_bound",)),
    "price_pvalue": Column(float, ("pvalue",)),
    "price_finest_sensitivity": Column(float, ("finest_sensitivity",)),
    **{name: Column(float, ("power", h)) for h, name in POWER_COLUMNS.items()},
}


class Price(Method[PriceTest]):
    name = "price"
    columns = _COLUMNS

    def run(self, sample: Sample, options: Options, seed: int, workers: int) -> PriceTest:
        if not sample.is_integer:  # Strengths, of which the model says nothing.
            return PriceTest(
                outcome="inconclusive",
                cutoff=0,
                n_tail=0,
                sensitivity=options.sensitivity,
                replicates=0,
                seed=seed,
                sample=sample,
            )
        return price_test(
            sample,
            cutoff=options.price_cutoff,
            sensitivity=options.sensitivity,
            replicates=options.price_replicates,
            rng=seed,
            workers=workers,
        )

    def stance(self, finding: PriceTest) -> Stance:
        if finding.outcome == "rejected":
            return "rejects"
        return "supports" if finding.outcome == "supported" and not finding.steep else None


METHOD = Price()
