"""Broido and Clauset's taxonomy on their own synthetic networks."""

import numpy as np

import hubtail as ht
from hubtail.methods.broido_clauset.taxonomy import FLAGS
from verification.harness import Measurement, check


@check
def appendix_e(quick):
    """Broido and Clauset's three synthetic models, beside the shares in their appendix E."""
    runs = 5 if quick else 100
    published = {
        ht.generate.preferential_attachment: (87, 62, 62, 60, 0, 98),
        ht.generate.vertex_copying: (88, 74, 74, 70, 0, 99),
        ht.generate.erdos_renyi: (16, 51, 50, 0, 0, 31),
    }
    for model, paper in published.items():
        analyses = [
            ht.analyze(model(5000, rng=run), methods="broido-clauset", rng=run, workers=1)
            for run in range(runs)
        ]
        found = [[getattr(a.taxonomy, flag) for a in analyses] for flag in FLAGS]
        found.append([super_weak_without_cutoff(a) for a in analyses])
        for name, flags, percent in zip(
            (*FLAGS, "super_weak without the cutoff law"), found, paper, strict=True
        ):
            # Out-degrees are constant and random graphs are thin, so these cannot be reached.
            impossible = name == "strongest" or (name, model) == ("strong", ht.generate.erdos_renyi)
            yield Measurement(
                f"{model.__name__}: % {name}",
                100 * np.mean(flags),
                *((0, 0) if impossible else ()),
                note=f"paper {percent}",
            )
    tests = [
        ht.fit(ht.generate.erdos_renyi(5000, rng=run).simple_degrees()).goodness_of_fit(
            rng=run, workers=1
        )
        for run in range(runs)
    ]
    share = 100 * np.mean([test.plausible for test in tests])
    yield Measurement("erdos_renyi: % plausible with no bound on alpha", share, note="paper 51")


def super_weak_without_cutoff(analysis):
    voters = [sequence for sequence in analysis.sequences if sequence.votes]
    unbeaten = [s.fit is not None and set(s.beaten_by) <= {"cutoff"} for s in voters]
    return 2 * sum(unbeaten) >= len(voters)
