"""The tail estimators as one of an analysis's methods."""

from hubtail.methods.method import Column, Method, Stance
from hubtail.methods.tail_index.procedure import tail_index
from hubtail.methods.tail_index.result import ESTIMATORS, TailIndex
from hubtail.options import Options
from hubtail.sample import Sample

_COLUMNS = {
    "tail_class": Column(str, ("classification",), headline=True),
    "tail_divergent": Column(bool, ("divergent_second_moment",)),
    **{
        f"{estimator}_{name}": Column(kind, (estimator, name))
        for estimator in ESTIMATORS
        for name, kind in (("xi", float), ("k", int))
    },
}


class TailEstimators(Method[TailIndex]):
    name = "tail-index"
    columns = _COLUMNS
    needs_whole_numbers = False

    def run(self, sample: Sample, options: Options, seed: int, workers: int) -> TailIndex:
        return tail_index(sample, seeds=options.seeds, rng=seed, workers=workers)

    def stance(self, finding: TailIndex) -> Stance:
        if finding.classification == "unavailable":
            return None
        return "supports" if finding.classification == "power-law" else "rejects"


METHOD = TailEstimators()
