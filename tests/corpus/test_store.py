import json
import random
import resource

import pytest

import hubtail as ht
from hubtail.corpus import load_corpus, task
from tests.corpus.helpers import (
    Inline,
    everything,
    redone,
    run,
    tables,
    write_corpus,
    write_degrees,
)
from verification.check_corpus import killed_runs


def test_a_rerun_does_only_what_changed(source, out):
    assert len(redone(source, out)) == 5
    assert redone(source, out) == []
    write_degrees(source / "net001.csv", 50)
    write_degrees(source / "new.csv", 51)
    (source / "net002.csv").rename(source / "renamed.csv")
    (source / "net003.csv").unlink()
    assert redone(source, out) == ["net001.csv", "new.csv"]
    assert tables(out) == tables(run(source, out.with_name("fresh")).folder)
    assert redone(source, out, price_cutoff=20) == []  # The Price test is not among the methods.
    for change in {"replicates": 30}, {"rng": 2}, {"methods": "price"}:
        assert len(redone(source, out, **change)) == 5
    assert len(redone(source, out, methods="price", price_cutoff=20)) == 5


def test_a_changed_option_redoes_only_the_method_that_it_affects(source, out):
    def methods_run(**options):
        seen = set()
        run(source, out, executor=Inline(lambda task: seen.add(task.options.methods)), **options)
        return seen

    assert methods_run(methods="price") == {("price",)}
    assert methods_run(methods=None) == {("broido-clauset", "tail-index")}
    assert methods_run(methods=None, replicates=30) == {("broido-clauset",)}
    assert methods_run(methods="tail-index") == set()
    last = {"methods": None, "replicates": 30, "price_cutoff": 3}
    assert methods_run(**last) == {("price",)}
    assert tables(out) == tables(run(source, out.with_name("fresh"), **last).folder)
    notes = run(source, out, **last | {"replicates": 40}).notes
    assert "For 5 of the files, only broido-clauset had to be run." in notes


def test_a_hint_or_its_node_table_redoes_that_file_alone(source, out):
    def manifest(cells):
        (source / "m.csv").write_text(
            f"path,directed,nodes\nnet000.csv,,\ngraphs/grown.csv,{cells}\n"
        )
        return source / "m.csv"

    run(manifest(","), out)
    assert redone(manifest("yes,"), out) == ["grown.csv"]
    for size in 130, 140:
        (source / "nodes.csv").write_text("\n".join(["id", *map(str, range(size))]))
        assert redone(manifest(",nodes.csv"), out) == ["grown.csv"]
        assert load_corpus(out).networks["n_nodes"][0] == size


def test_a_drawn_seed_is_stored_before_any_work_and_taken_up(source, out):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(source, out, rng=None, executor=Inline(interrupt))
    seed = json.loads((out / "hubtail-corpus.json").read_text())["runs"][0]["seed"]
    assert run(source, out, rng=None).seed == seed
    assert run(source, out, rng=None).n_reused == 5
    assert run(source, out, rng=7).seed == run(source, out, rng=None).seed == 7


def test_changed_options_lose_neither_results_nor_tables(source, out):
    first = tables(run(source, out).folder)
    second = run(source, out, rng=2)
    (kept,) = (out / "earlier").iterdir()
    assert tables(kept) == first != tables(out)
    assert "seed was 1" in second.notes[0] and str(kept) in second.notes[1]
    assert load_corpus(out).seed == 2
    assert redone(source, out) == [] and tables(out) == first


def test_other_versions_of_the_software_redo_the_work(source, out, monkeypatch):
    run(source, out)
    newer = task.versions() | {"hubtail": "99"}
    monkeypatch.setattr(task, "versions", lambda: newer)
    corpus = run(source, out)
    assert corpus.n_reused == 0 and "hubtail was" in corpus.notes[0]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("thesis.tex", "", "holds other files, such as 'thesis.tex'"),
        ("summary.json", "{}", "holds other files"),
        (".git", "", "holds other files"),
        ("hubtail-corpus.json", '{"format_version": 3}', "in format 3.*Upgrade hubtail"),
        ("hubtail-corpus.json", '{"format_ver', "damaged"),
        ("hubtail-corpus.json", '{"format_version": 1, "runs": [3]}', "damaged"),
    ],
)
def test_a_folder_that_is_not_ours_is_left_untouched(source, out, name, content, words):
    out.mkdir()
    (out / name).write_text(content)
    before = everything(out)
    with pytest.raises(ht.InputError, match=words):
        run(source, out)
    assert everything(out) == before


def test_the_source_is_never_the_output(source):
    before = everything(source)
    for out in source, source / "graphs", source / "net000.csv":
        with pytest.raises(ht.InputError):
            run(source, out)
    assert everything(source) == before


def test_a_second_run_is_refused_while_the_first_holds_the_folder(source, out):
    refusals = []

    def intrude(_):
        before = everything(out)
        with pytest.raises(ht.InputError, match="another run is writing") as refusal:
            run(source, out, rng=2)
        refusals.append(refusal if everything(out) == before else None)

    run(source, out, executor=Inline(intrude))
    assert len(refusals) == 5 and all(refusals)
    assert tables(out) == tables(run(source, out.with_name("alone")).folder)


def test_a_journal_cut_or_damaged_anywhere_resumes(source, out):
    expected = tables(run(source, out).folder)
    journal = (out / "results.jsonl").read_bytes()
    cuts = [0, len(journal) - 1, *random.Random(1).sample(range(len(journal)), 5)]
    for damaged in [*(journal[:cut] for cut in cuts), journal[:50] + b"\0" * 99 + journal[149:]]:
        (out / "results.jsonl").write_bytes(damaged)
        intact = sum(line in journal.splitlines() for line in damaged.splitlines())
        assert run(source, out).n_reused == intact
        assert tables(out) == expected
        assert (out / "results.jsonl").read_bytes().startswith(damaged)
        assert redone(source, out) == []


@pytest.mark.parametrize("room", [10, 200, 3000, 8000])
def test_a_run_stopped_by_a_full_disk_resumes(source, out, room):
    """A limit on file size gives the short writes of a full disk: in a marker, journal or table."""
    expected = tables(run(source, out.with_name("undisturbed")).folder)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(ht.HubtailError, match="run the same command again"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
        try:
            run(source, out)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (run(source, out).n_reused > 0) == (room >= 3000)
    assert tables(out) == expected


def test_runs_killed_at_random_moments_resume(tmp_path, out):
    source = write_corpus(tmp_path / "source", 120)
    expected = tables(run(source, out.with_name("undisturbed")).folder)
    options = "--methods", "broido-clauset", "--replicates", "20", "--seed", "1"
    assert killed_runs(source, out, options, kills=3, most_bytes=15_000, seed=1) == 3
    assert 0 < run(source, out, rng=None).n_reused < 120
    assert tables(out) == expected
