import csv
import json
import os
import pickle
import random
import zipfile
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

import polars as pl
import pytest
from click.testing import CliRunner
from polars.testing import assert_frame_equal

import hubtail as ht
from hubtail.cli import main
from hubtail.corpus import load_corpus
from hubtail.methods.broido_clauset.taxonomy import FLAGS
from tests.corpus.helpers import Inline, redone, run, tables, write_degrees, write_edges


def row_of(corpus, network):
    return corpus.networks.row(by_predicate=pl.col("network") == network, named=True)


def test_each_network_gets_what_analyze_gives_it(source, out):
    write_edges(source / "arcs.csv", 2, n=1500, header="source,target")
    corpus = run(source, out, methods=None, hints={"directed": None}, workers=2)
    assert corpus.networks.height == 6
    for name in "arcs.csv", "graphs/grown.csv", "net002.csv":
        alone = ht.analyze(source / name, replicates=20, rng=1, price_cutoff=10, workers=1)
        network = row_of(corpus, name)
        assert (network["category"], network["conclusion"]) == (alone.category, alone.conclusion)
        assert [network[flag] for flag in FLAGS] == [getattr(alone.taxonomy, f) for f in FLAGS]
        assert (network["about"], network["about_sequence"]) == (name, alone.about)
        assert (network["power_law"], network["answer"]) == (alone.power_law, alone.answer)
        if exponent := alone.exponent:
            stated = [network[n] for n in ("exponent", "low", "high", "exponent_xmin")]
            assert stated == [exponent.value, exponent.low, exponent.high, exponent.xmin]
        rows = corpus.sequences.filter(network=name).to_dicts()
        assert [row["sequence"] for row in rows if row["main"]] == [alone.about]
        for row, sequence in zip(rows, alone.sequences, strict=True):
            assert (row["alpha"], row["xmin"]) == (sequence.fit.alpha, sequence.fit.xmin)
            assert row["pvalue"] == sequence.goodness_of_fit.pvalue
            assert row["weibull_ratio"] == sequence.comparisons["weibull"].ratio
            assert row["price_pvalue"] == sequence.price.pvalue
            assert row["price_power_0.05"] == sequence.price.power.get(0.05)
            assert row["hill_xi"] == sequence.tail_index.hill.xi
    assert row_of(corpus, "arcs.csv")["exponent"]
    assert corpus.sequences["price_pvalue"].count() and corpus.sequences["hill_xi"].count()


def test_results_depend_on_neither_order_nor_workers_nor_company(source, tmp_path):
    names = [f"net00{at}.csv" for at in range(4)] + ["graphs/grown.csv"]
    whole = run(source, tmp_path / "whole")
    random.Random(1).shuffle(names)
    (tmp_path / "source" / "manifest.csv").write_text("\n".join(["path", *names]))
    shuffled = run(source / "manifest.csv", tmp_path / "shuffled", workers=3)
    assert tables(shuffled.folder) == tables(whole.folder)
    (source / "manifest.csv").write_text("path\nnet002.csv\n")
    alone = run(source / "manifest.csv", tmp_path / "alone", workers=4)
    assert_frame_equal(alone.sequences, whole.sequences.filter(network="net002.csv"))
    other = run(source, tmp_path / "other", rng=2)
    assert not other.sequences["pvalue"].equals(whole.sequences["pvalue"])


def test_files_vote_together_and_the_one_with_most_edges_concludes(tmp_path, out):
    write_degrees(tmp_path / "hubs.csv", 1, n=3000)
    for name, degree in ("ring", 2), ("lattice", 4):
        (tmp_path / f"{name}.csv").write_text(f"degree,count\n{degree},2900\n")
    groups = {"half": ("ring", "hubs"), "third": ("hubs", "lattice", "ring"), "one": ("hubs",)}
    rows = [f"{file}.csv,{name}" for name, files in groups.items() for file in files]
    (tmp_path / "list.csv").write_text("\n".join(["path,network", *rows]))
    executor = Inline()
    corpus = run(tmp_path / "list.csv", out, executor=executor)
    assert sorted(executor.names) == ["hubs.csv", "lattice.csv", "ring.csv"]
    one, half, third = (row_of(corpus, name) for name in ("one", "half", "third"))
    assert [row["category"] for row in (one, half, third)] == [
        "strongest",
        "strong",
        "not-scale-free",
    ]
    assert (half["about"], half["conclusion"]) == ("hubs.csv", one["conclusion"])
    assert (third["about"], third["conclusion"]) == ("lattice.csv", "thin-tailed")
    assert (third["n_files"], third["n_votes"], third["n_nodes"]) == (3, 3, 3000)


def test_rows_may_name_members_of_one_archive(source, out):
    with zipfile.ZipFile(source / "both.zip", "w") as archive:
        for name in "net000.csv", "graphs/grown.csv":
            archive.write(source / name, name)
    rows = "both.zip,a,net000.csv\nboth.zip,b,graphs/grown.csv\n"
    (source / "m.csv").write_text(f"path,network,member\n{rows}")
    assert run(source / "m.csv", out).networks["n_nodes"].to_list() == [300, 120]


def test_a_row_may_ask_for_strengths_or_heavy_edges(tmp_path, out):
    lines = write_edges(tmp_path / "w.csv", 1, n=600).read_text().splitlines()[1:]
    weights = random.Random(1)
    rows = "".join(f"{line},{weights.uniform(0, 2):.3f}\n" for line in lines)
    (tmp_path / "w.csv").write_text(f"a,b,weight\n{rows}")
    rows = "w.csv,plain,,\nw.csv,strong,yes,\nw.csv,heavy,,1.5\n"
    (tmp_path / "m.csv").write_text(f"path,network,strength,min_weight\n{rows}")
    corpus = run(tmp_path / "m.csv", out, methods=None)
    for name, options in {
        "plain": {},
        "strong": {"strength": True},
        "heavy": {"min_weight": 1.5},
    }.items():
        alone = ht.analyze(tmp_path / "w.csv", replicates=20, rng=1, price_cutoff=10, **options)
        row = row_of(corpus, name)
        assert (row["about_sequence"], row["reason"]) == (alone.about, alone.reason)
        assert row["n_edges"] == alone.input.n_edges_used
        assert_frame_equal(
            corpus.sequences.filter(network=name).drop("network", "path"),
            alone.to_frame().drop("network", "path"),
        )
    assert corpus.sequences.filter("main", network="strong")["xmin"].item() % 1


def test_only_a_graph_can_show_that_it_is_simple(source, out):
    write_edges(source / "arcs.csv", 1, header="from,to").write_text("a,b\n1,2\n2,3\n3,3\n3,1\n")
    corpus = run(source, out)
    simple = dict(corpus.networks.select("network", "simple").rows())
    assert [simple[n] for n in ("graphs/grown.csv", "arcs.csv", "net000.csv")] == [
        True,
        False,
        None,
    ]


def test_a_bad_file_becomes_a_row_and_is_tried_again(source, out):
    for name in "bad.csv", "same.csv":
        (source / name).write_text("degree,count\n1,5\n2,-3\n")
    (source / "dangling.csv").symlink_to(source / "nowhere")
    os.mkfifo(source / "pipe")
    corpus = run(source, out)
    assert corpus.n_failed == 4 and corpus.sequences["network"].n_unique() == 5
    for name in "bad.csv", "same.csv":
        row = row_of(corpus, name)
        assert row["error"].startswith(f"{name}, line 3: the count is -3")
        assert (row["category"], row["conclusion"], row["weak"]) == (None, None, None)
    assert row_of(corpus, "dangling.csv")["error"].startswith("dangling.csv: there is no such file")
    assert corpus.summary["conclusions"]["all"]["n"] == 5
    assert redone(source, out) == ["bad.csv"]


def test_a_network_with_one_bad_file_has_no_category(source, out):
    (source / "m.csv").write_text("path,network\nnet000.csv,a\nmissing.csv,a\nnet001.csv,b\n")
    corpus = run(source / "m.csv", out, methods="broido-clauset,price")
    assert row_of(corpus, "a")["category"] is None
    assert [failure["path"] for failure in corpus.summary["failures"]] == ["missing.csv"]
    assert corpus.sequences.height == 2
    assert corpus.summary["price"]["all"]["n_sequences"] == 1


def test_an_unexpected_failure_spoils_one_row_but_a_broken_executor_stops_the_run(source, out):
    def failing(error):
        def before(task):
            if task.path.name == "net001.csv":
                raise error

        return Inline(before)

    with pytest.raises(ht.HubtailError, match="The workers stopped"):
        run(source, out, executor=failing(BrokenExecutor()))
    for error, words in (ZeroDivisionError("oops"), "oops"), (MemoryError(), "not enough memory"):
        corpus = run(source, out, executor=failing(error))
        assert corpus.n_failed == 1 and words in row_of(corpus, "net001.csv")["error"]


def test_a_file_that_changes_under_the_run_is_not_stored_as_its_old_self(source, out):
    def before(task):
        if task.path.name == "net001.csv":
            write_degrees(task.path, 99)

    corpus = run(source, out, executor=Inline(before))
    assert "changed during the run" in row_of(corpus, "net001.csv")["error"]
    write_degrees(source / "net001.csv", 1)
    assert redone(source, out) == ["net001.csv"]


def test_a_callers_executor_is_left_running(source, out):
    with ThreadPoolExecutor(2) as executor:
        assert run(source, out, executor=executor).n_failed == 0
        assert executor.submit(abs, -1).result() == 1


def test_a_folder_is_searched_without_its_clutter_or_any_results(source):
    for name in "README.md", "manifest.csv", ".hidden", "Thumbs.db", ".git/config":
        write_degrees(source / name, 1)
    write_degrees(source / "citation_network.csv", 1)
    write_degrees(source / os.fsdecode(b"caf\xe9.csv"), 1)
    (source / "loop").symlink_to(source)
    first = run(source, source / "results")
    assert first.networks["network"].to_list()[:3] == [
        "caf\\xe9.csv",
        "citation_network.csv",
        "graphs/grown.csv",
    ]
    assert (first.networks.height, first.n_failed) == (7, 0)
    assert {row["path"]: row["kind"] for row in first.summary["skipped"]} == {
        ".git/": "hidden",
        ".hidden": "hidden",
        "README.md": "a document",
        "manifest.csv": "a manifest",
        "loop/": "a link to a folder that is read anyway",
    }
    assert "README.md, manifest.csv" in first.summary["notes"][0]
    assert run(source, source / "results").n_reused == 7
    second = run(source, source / "graphs" / "more")
    assert_frame_equal(second.sequences, first.sequences)
    assert {"path": "results/", "kind": "the results of another run"} in second.summary["skipped"]


def test_what_travels_beside_a_network_is_listed_and_a_network_of_any_name_is_read(tmp_path, out):
    networks = [
        "citation.csv",
        "citation.txt",
        "license.tsv",
        "meta.csv",
        "toy/out.toy",
        "toy/meta.csv",
    ]
    others = [
        "CITATION",
        "CITATION.cff",
        "LICENSE-MIT",
        "toy/README.toy",
        "toy/meta.toy",
        "toy/ent.toy.person.age",
        "toy/rel.toy.kind",
        "ego/0.circles",
        "tu/DD_node_labels.txt",
    ]
    for name in networks:
        write_edges(tmp_path / "in" / name, 1)
    for name in others:
        write_degrees(tmp_path / "in" / name, 1)
    corpus = run(tmp_path / "in", out)
    assert corpus.networks["network"].to_list() == sorted(networks) and not corpus.n_failed
    assert sorted(row["path"] for row in corpus.summary["skipped"]) == sorted(others)


def test_the_files_hold_the_tables_and_the_csv_is_safe(source, out):
    names = ["=1+1", "+a", "-b", "@c", "＝d", "x;=e", 'Erdős, "the" net']
    with (source / "m.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("path", "network"), *(("net000.csv", n) for n in names)])
    corpus = run(source / "m.csv", out)
    loaded = pickle.loads(pickle.dumps(load_corpus(out)))
    assert_frame_equal(loaded.networks, corpus.networks)
    assert_frame_equal(loaded.sequences, corpus.sequences)
    assert loaded.summary == corpus.to_dict()
    assert set(loaded.networks["network"]) == set(names)
    assert pl.read_parquet_metadata(out / "networks.parquet")["hubtail_format_version"] == "2"
    with (out / "sequences.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    safe = {"'=1+1", "'+a", "'-b", "'@c", "'＝d", "x;'=e", names[-1]}
    assert {row["network"] for row in rows} == safe
    assert float(rows[0]["loglik"]) == corpus.sequences["loglik"][0] < 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"methods": "hill"}, "methods must be among"),
        ({"hints": {"directd": True}}, "Did you mean 'directed'"),
        ({"hints": {"nodes": [1, 2]}}, "nodes must be a path"),
        ({"workers": 0}, "workers must be"),
    ],
)
def test_a_wrong_option_stops_the_run_before_it_writes(source, out, options, words):
    with pytest.raises(ht.OptionError, match=words):
        run(source, out, **options)
    assert not out.exists()


def test_a_source_without_networks_is_refused(tmp_path, out):
    (tmp_path / "empty").mkdir()
    for name, words in ("empty", "no data files"), ("missing", "no such folder or manifest"):
        with pytest.raises(ht.InputError, match=words):
            run(tmp_path / name, out)
    with pytest.raises(ht.InputError, match="no finished corpus run"):
        load_corpus(out)


def test_the_command_prints_the_summary_and_says_how_many_failed(source, out):
    command = ["corpus", str(source), "--out", str(out), "--methods", "price", "--workers", "1"]
    result = CliRunner().invoke(main, command)
    assert result.exit_code == 0, result.output
    assert "5 networks" in result.stdout and "Admissible" in result.stdout
    assert (out / "report.html").is_file()
    (source / "bad\x1b.csv").write_text("")
    result = CliRunner().invoke(main, [*command, "--json", "--price-cutoff", "auto"])
    assert result.exit_code == 1
    assert (
        "1 of 6 files failed" in result.stderr
        and "bad\\x1b.csv: the file is empty" in result.stderr
    )
    assert "price_cutoff was 10" in result.stderr
    assert json.loads(result.stdout) == json.loads((out / "summary.json").read_text())
    assert CliRunner().invoke(main, [*command, "--scheduler", " "]).exit_code == 2
