import json
from statistics import mean, median

import polars as pl
import pytest

import hubtail as ht
from hubtail.analysis.columns import as_frame
from hubtail.corpus import authors
from hubtail.corpus.columns import NETWORKS, SEQUENCES
from hubtail.corpus.summary import summarise
from hubtail.corpus.tables import voting_columns
from hubtail.present.corpus.papers import ALTERNATIVE_PERCENTS
from tests.corpus.helpers import run, write_degrees
from verification.check_corpus import differing_verdicts


def fitted(alpha, pvalue=0.5, **more):
    return {"votes": True, "alpha": alpha, "pvalue": pvalue, "n_tail": 60, **more}


def priced(outcome, power, gamma=2.5):
    powers = {"price_power_0.015": power, "price_power_0.1": 1.0}
    return {"votes": False, "price_outcome": outcome, "price_gamma": gamma, **powers}


def summary_of(networks, method):
    """``networks`` maps a name, whose first letter is its domain, to its sequences."""
    rows, sequences = [], []
    for at, (name, found) in enumerate(networks.items()):
        labels = {"network": name, "domain": name[0], "simple": len(found) == 1}
        rows.append({**labels, **voting_columns(found), "n_nodes": 40 * 3**at, "n_files": 1})
        sequences += [labels | row for row in found]
    summary = summarise(as_frame(rows, NETWORKS), as_frame(sequences, SEQUENCES), [method])
    return json.loads(json.dumps(summary, allow_nan=False))[method.replace("-", "_")]


def test_the_taxonomy_summaries_of_a_corpus_worked_out_on_paper():
    found = summary_of(
        {
            "a-strongest": [fitted(2.5, exponential_favours="power-law")],
            "a-cutoff": [fitted(2.2, cutoff_favours="cutoff")],
            "b-steep": [fitted(4.0), fitted(5.0, exponential_favours="exponential")],
            "b-not": [fitted(6.5, 0.01, exponential_favours="exponential")],
            "b-no-fit": [{"votes": True}],
            "c-no-vote": [fitted(2.5, votes=False)],
        },
        "broido-clauset",
    )
    groups = found["categories"] | found["categories"]["by_domain"]
    counts = {
        name: list(group["counts"].values()) for name, group in groups.items() if "n" in group
    }
    assert counts == {
        "all": [2, 2, 3, 3, 1, 1],
        "a": [0, 1, 2, 2, 1, 1],
        "b": [2, 1, 1, 1, 0, 0],
        "simple": [2, 1, 2, 2, 1, 1],
        "without_cutoff": [2, 3, 3, 3, 2, 2],
        "without_alpha_range": [2, 2, 3, 3, 2, 1],
        "without_either": [2, 3, 3, 3, 3, 2],
    }
    assert (found["n_without_votes"], groups["all"]["shares"]["weak"]) == (1, 3 / 5)
    assert list(found["alternatives"]["exponential"].values()) == [1 / 4, 1.5 / 4, 1.5 / 4]
    alpha = found["median_alpha"]
    assert alpha["counts"] == {"below_2": 0, "from_2_to_3": 2, "from_3": 2, "at_bound": 1}
    assert (alpha["by_category"]["all"], alpha["by_category"]["weak"]) == (3.5, 2.5)
    assert [list(row.values()) for row in alpha["by_size"]] == [
        [10, 1, 2.5],
        [100, 2, median([2.2, 4.5])],
        [1000, 1, 6.5],
    ]
    spread = sum((value - mean([2.5, 2.2, 4.5])) ** 2 for value in (2.5, 2.2, 4.5))
    assert alpha["r_squared_with_log_n"] == pytest.approx((4.5 - 2.5) ** 2 / 2 / spread)


def test_the_price_summaries_count_sequences_and_networks_apart():
    found = summary_of(
        {
            "a-snapshots": [priced("supported", 0.9)] * 4 + [priced("rejected", 0.8)],
            "a-split": [priced("supported", 0.9, gamma=3.5), priced("rejected", 0.9)],
            "b-rejected": [priced("rejected", 0.95), priced("supported", 0.79)],
            "b-untested": [{"votes": False, "price_outcome": "inconclusive"}],
        },
        "price",
    )
    rows = {row["sensitivity"]: row for row in found["all"]["by_sensitivity"]}
    assert rows[0.015] == {
        "sensitivity": 0.015,
        "sequences": {"admissible": 8, "not_rejected": 5, "share": 5 / 8},
        "networks": {"admissible": 3, "not_rejected": 2, "share": 2 / 3},
        "share_gamma_below_3": 4 / 5,
    }
    assert rows[0.1]["networks"]["not_rejected"] == 3
    assert rows[0.01]["sequences"] == {"admissible": 0, "not_rejected": 0, "share": None}
    assert found["by_domain"]["b"]["by_sensitivity"][1]["sequences"]["share"] == 0


def test_the_authors_table_gives_their_verdicts_but_for_a_p_of_exactly_a_tenth(data_dir):
    theirs = authors.read_their_table(data_dir / "broido-clauset")
    assert theirs["network"].n_unique() == 927
    (differing,) = differing_verdicts(data_dir / "broido-clauset")
    assert theirs.filter(network=differing)["pvalue"].max() == 0.1


def test_the_authors_table_gives_the_papers_summaries(data_dir):
    theirs = authors.read_their_table(data_dir / "broido-clauset")
    found = authors.summarise_taxonomy(authors.their_networks(theirs), theirs)
    shares = found["categories"]["all"]["shares"].values()
    assert [round(100 * share) for share in shares] == [43, 52, 33, 24, 11, 4]
    assert found["categories"]["simple"]["n"] == 187
    for law, percents in ALTERNATIVE_PERCENTS.items():
        ours = [100 * share for share in found["alternatives"][law].values()]
        assert ours == pytest.approx([percent or 0 for percent in percents], abs=1)


@pytest.fixture
def checkout(tmp_path):
    """The authors' layout, with made-up sequences and results."""
    rows = [
        ",Domain,Subdomain,Weighted,Directed,Bipartite,Multigraph,Multiplex,fp_gml,n,alpha,xmin,"
        "ntail,ppl,dexp,dln,dstrexp,dplwc"
    ]
    files = {"a.gml_in": "in", "a2.gml_out": "out", "b.gml": "0", "b.gml_more": "", "c.gml": ""}
    for seed, (name, directed) in enumerate(files.items()):
        write_degrees(tmp_path / "repo" / "degreesequences" / f"{name}distribution.txt", seed)
        if directed:
            rows.append(
                f"{name}distribution.txt,Social,Offline,0,{directed},0,0,0,/disk/n2/{name[0]}.gml,"
                "300,2.4,1.0,300.0,0.5,1.0,2.0,,0.0"
            )
    (tmp_path / "repo" / "analysis").mkdir()
    (tmp_path / "repo" / authors.TABLE).write_text("\n".join(rows))
    return tmp_path / "repo"


def test_a_checkout_is_grouped_by_the_authors_table(checkout, out):
    corpus = run(checkout, out, methods="broido-clauset,price")
    assert corpus.networks.select("network", "domain", "simple", "n_files", "n_votes").rows() == [
        ("a", "Social", False, 2, 2),
        ("b", "Social", True, 2, 1),
        ("c", None, None, 1, 0),
    ]
    assert corpus.summary["price"]["all"]["n_sequences"] == 5
    compared = corpus.summary["authors"]
    assert compared["broido_clauset"]["categories"]["all"]["counts"]["strongest"] == 2
    assert compared["agreement"]["xmin"] == mean(
        corpus.sequences.filter(pl.col("votes"))["xmin"] == 1
    )
    text = str(corpus)
    assert "43 / 0 /" in text and "Beside Artico et al." in text


def test_a_checkout_with_another_table_is_refused(checkout, out):
    (checkout / authors.TABLE).write_text("name,alpha\nx,2\n")
    with pytest.raises(ht.InputError, match="not Broido and Clauset's table"):
        run(checkout, out)
