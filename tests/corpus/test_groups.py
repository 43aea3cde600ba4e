import json
from itertools import permutations

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner
from scipy import stats

import hubtail as ht
from hubtail.cli import main
from hubtail.corpus import groups
from tests.corpus.helpers import redone, run, write_degrees


@pytest.fixture
def manifest(tmp_path):
    """Seven networks with hubs, seven without, and one in no group."""
    rows = ["path,Habitat type,=year"]
    for seed in range(7):
        write_degrees(tmp_path / f"hubs{seed}.csv", seed, n=3000, alpha=2.2)
        degrees = np.random.default_rng(seed).geometric(0.3, 3000)
        np.savetxt(tmp_path / f"even{seed}.csv", degrees, "%d", header="degree", comments="")
        rows += [f"hubs{seed}.csv,reef,{2000 + seed}", f"even{seed}.csv,lake,{2000 + seed}"]
    write_degrees(tmp_path / "odd.csv", 9)
    (tmp_path / "m.csv").write_text("\n".join([*rows, "odd.csv,,"]))
    return tmp_path / "m.csv"


def test_groups_are_summarised_from_the_tables_and_tested(manifest, out):
    run(manifest, out)
    assert redone(manifest, out, group_by="habitat_type") == []
    corpus = ht.load_corpus(out)
    found = corpus.summary["groups"]
    assert (found["by"], found["n_without_group"]) == ("Habitat type", 1)
    lake, reef = found["groups"].values()
    assert lake["answers"]["counts"] == {"yes": 0, "no": 7, "cannot-tell": 0}
    assert lake["answers"]["intervals"]["no"] == pytest.approx([7 / (7 + 1.96**2), 1], abs=1e-4)
    exponents = corpus.networks.filter(pl.col("Habitat type") == "reef")["exponent"]
    assert list(reef["exponent"].values()) == [
        7,
        *map(pytest.approx, np.percentile(exponents, [50, 0, 100])),
    ]
    laws = corpus.sequences.filter(pl.col("Habitat type") == "lake")["best_law"].to_list()
    assert lake["best_law"]["degree"]["counts"]["exponential"] == laws.count("exponential") > 3
    answers, exponent, law = found["tests"]
    assert answers["pvalue"] < answers["adjusted_pvalue"] < 0.02 and law["side"] == "degree"
    assert exponent["pvalue"] is exponent["adjusted_pvalue"] is None
    assert "'=year" in (out / "networks.csv").read_text().partition("\n")[0]
    assert "Answers by Habitat type" in str(corpus)


def test_the_command_groups_by_numbers_too(manifest, out):
    options = ["--methods", "price", "--group-by", "=year", "--json", "--workers", "1"]
    result = CliRunner().invoke(main, ["corpus", str(manifest), "--out", str(out), *options])
    found = json.loads(result.stdout)["groups"]
    assert list(found["groups"]) == [str(year) for year in range(2000, 2007)]
    assert found["tests"][0]["pvalue"] > 0.5


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("path,sites\nnet000.csv,a\n", "no column 'site'.*Did you mean 'sites'"),
        ("path,network,site\nnet000.csv,n,a\nnet001.csv,n,b\n", "only one group"),
        ("path,site\nnet000.csv,Reef\nnet001.csv,reef\n", "may be one group or two"),
        ("path,site\n" + "".join(f"{n}.csv,{n}\n" for n in range(101)), "limit is 100"),
    ],
)
def test_a_grouping_that_cannot_work_is_refused_before_any_work(source, out, content, words):
    (source / "m.csv").write_text(content)
    with pytest.raises(ht.OptionError, match=words):
        run(source / "m.csv", out, group_by="site")
    assert not out.exists()


def test_the_tests_agree_with_trying_every_shuffle():
    labels = np.array([0, 1, 0, 2, 1, 0, 2])
    values, classes = np.array([1, 5, 2, 7, 5, 3, 4.0]), np.array([0, 1, 0, 1, 1, 0, 2])
    shuffles = [np.array(order) for order in {*permutations(labels)}]

    def by_ranks(labels):
        return stats.kruskal(*(values[labels == group] for group in range(3))).statistic

    def by_shares(labels):
        return stats.chi2_contingency(stats.contingency.crosstab(labels, classes).count).statistic

    rng = np.random.default_rng(1)
    for statistic, found in (
        (by_ranks, groups.rank_test(labels, stats.rankdata(values), rng)),
        (by_shares, groups.share_test(labels, classes, rng)),
    ):
        observed = statistic(labels)
        exact = np.mean([statistic(shuffle) >= observed - 1e-9 for shuffle in shuffles])
        assert found == pytest.approx(exact, abs=4 * (exact / groups.PERMUTATIONS) ** 0.5)


def test_holms_adjustment():
    tests = groups._with_holm([{"pvalue": p} for p in (0.04, None, 0.01, 0.03)])
    assert [test["adjusted_pvalue"] for test in tests] == [0.06, None, 0.03, 0.06]
