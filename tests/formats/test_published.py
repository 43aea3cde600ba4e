"""Published files, against counts that were made independently."""

import csv
import tracemalloc
from contextlib import suppress

import pytest

import hubtail as ht
from hubtail.formats import read_sample

# What each file cannot say for itself.
NEEDS = {
    "rt_barackobama.edges": {"directed": True, "time": 3},
    "openflights_world.edges.gz": {"directed": False},
    "ca-netscience.mtx": {"directed": False, "format": "mtx"},
    "Dataset1-Media-Example-EDGES.csv": {"directed": True, "layer": "type"},
    "friends_tv_edgelist.csv": {"directed": False},
    "ingredient-compound.tsv": {"bipartite": True},
    "galFiltered.sif": {"directed": True, "layer": 2},
    "starwars-full-interactions-allCharacters.json": {"directed": False},
    "celegans_genetic_multiplex.edges": {
        "layer": 1,
        "source": 2,
        "target": 3,
        "weight": 4,
        "directed": True,
    },
    "listcontacts_2009_04_28.txt": {"time": 1, "source": 2, "target": 3, "directed": False},
    "CAIDA_KONECT.dat": {"format": "histogram"},
}
REFUSED = {
    "ingredient-compound.tsv": "--bipartite",
    "celegans_genetic_multiplex.edges": "--source",
    "listcontacts_2009_04_28.txt": "--source",
}


@pytest.fixture(scope="module")
def manifest(data_dir):
    with (data_dir / "networks" / "MANIFEST.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 36
    assert {row["file"] for row in rows if row["needs"]} == NEEDS.keys()
    return rows


def check(found, row):
    if row["kind"] != "graph":
        assert (found.n, found.values[-1]) == (int(row["nodes"]), int(row["max_simple_degree"]))
        return
    simple = found.simple_degrees()
    assert found.n_nodes == int(row["nodes"])
    folded = found.reading.dropped.get("reverse copies of edges", 0)
    assert found.n_edges + folded == int(row["edge_records"])
    assert simple.values @ simple.counts == 2 * int(row["simple_edges"])
    assert simple.values[-1] == int(row["max_simple_degree"])
    for trait in ("directed", "weighted"):
        assert row[trait] in ("unknown", str(getattr(found, trait)).lower())


@pytest.mark.parametrize("at", range(36))
def test_counts_with_and_without_options(at, manifest, data_dir):
    row = manifest[at]
    name, path = row["file"], data_dir / "networks" / row["file"]
    found = ht.read(path, **NEEDS.get(name, {}))
    check(found, row)
    if row["bipartite"] != "unknown":
        assert found.bipartite == (row["bipartite"] == "true")
    if row["layered"] != "unknown":
        cut = ht.read(path, window="1h") if "time" in found.reading.columns else found
        assert cut.layered == (row["layered"] == "true")
    if name in REFUSED:
        with pytest.raises(ht.InputError, match=REFUSED[name]):
            ht.read(path)
    else:
        check(ht.read(path), row)


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("celegans_genetic_multiplex.edges", "multiplex"),
        ("listcontacts_2009_04_28.txt", "contacts"),
    ],
)
def test_a_format_stands_for_its_columns(name, format, manifest, data_dir):
    row = next(row for row in manifest if row["file"] == name)
    check(ht.read(data_dir / "networks" / name, format=format), row)


def settled(path, options, outcome):
    """The network, after following the advice of a refusal if the row allows one."""
    try:
        network = ht.read(path, **options)
    except ht.InputError as error:
        assert "ask" in outcome
        return ht.read(path, **options, **error.options[0])
    assert "read" in outcome
    return network


def test_files_that_were_once_misread(data_dir):
    with (data_dir / "faults" / "expected.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 38
    causes = {"excel_rounded_ids.csv": "rounded", "gephi_node_table.csv": "table of nodes"}
    for row in rows:
        name, outcome = row["file"], row["outcome"]
        path = data_dir / "faults" / name
        if outcome == "refuse":
            with pytest.raises(ht.InputError, match=causes[name]):
                ht.read(path)
        elif outcome == "read or refuse":  # What matters is that it is cheap.
            tracemalloc.start()
            with suppress(ht.InputError):
                ht.read(path)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            assert peak < 10**8, name
        elif not row["nodes"]:
            assert settled(path, {}, outcome).n == 14
        else:
            options = dict(option.split("=") for option in row["options"].split())
            network = settled(path, options, outcome)
            simple = network.simple_degrees()
            found = [network.n_nodes, simple.values @ simple.counts // 2, simple.values[-1]]
            wanted = [int(row[key]) for key in ("nodes", "simple_edges", "max_simple_degree")]
            assert found == wanted, name
            assert row["directed"] in ("", str(network.directed).lower()), name


def test_lists_of_values(data_dir):
    with (data_dir / "csn" / "published.csv").open() as file:
        names = [row["file"] for row in csv.DictReader(file)]
    for name in names:
        path = data_dir / "csn" / name
        rows = [line.split() for line in path.read_text().splitlines() if line[:1].isdigit()]
        n = sum(int(row[1]) if len(row) == 2 else 1 for row in rows)
        assert ht.read(path).n == read_sample(path).n == n
        assert ht.read(path).values[-1] == max(float(row[0]) for row in rows)


def test_histograms(data_dir):
    corpus = sorted((data_dir / "broido-clauset" / "degreesequences").iterdir())
    paths = sorted((data_dir / "voitalov").glob("*.dat")) + corpus[::10]
    assert len(paths) > 400
    for path in paths:
        lines = path.read_text().replace(",", " ").splitlines()
        rows = [line.split() for line in lines if line[0].isdigit()]
        expected = {float(value): int(count) for value, count in rows if int(count)}
        sample = ht.read(path)
        assert dict(zip(sample.values.tolist(), sample.counts.tolist(), strict=True)) == expected
