import numpy as np
import polars as pl

import hubtail as ht
from tests.corpus.helpers import write_edges

QUICK = {"replicates": 20, "rng": 1}


def test_a_loop_over_networks_and_samples_ends_in_one_table(tmp_path):
    sizes = np.random.default_rng(1).pareto(1.5, 3000) + 1
    edges = 2.0 ** np.arange(12)
    results = [
        ht.analyze(write_edges(tmp_path / "arcs.csv", 1, n=1500), directed=True, **QUICK),
        ht.analyze([2] * 100, methods="price", **QUICK),
        ht.analyze_sample(sizes, **QUICK),
        ht.analyze_sample(sizes, xmax=20, replicates=0),
        ht.analyze_sample(ht.Sample.from_bins(edges, np.histogram(sizes, edges)[0]), **QUICK),
    ]
    table = pl.concat(result.to_frame() for result in results)
    assert table.height == len(results[0].sequences) + 4
    main = table.filter("main")
    assert main["network"].to_list() == ["arcs.csv", None, None, None, None]
    assert main["answer"].to_list() == [result.answer for result in results]
    assert main["low"].to_list() == [r.exponent and r.exponent.low for r in results]
    assert main["xmin"][2:].to_list() == [result.fit.xmin for result in results[2:]]
    assert main["best_law"][2] == ht.powerlaw.best_whole_range_law(sizes).best
    assert main["mean_degree"][4] is None
