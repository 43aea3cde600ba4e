import json

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner

import hubtail as ht
from hubtail.cli import main
from hubtail.present import style
from hubtail.present.plots import kinds_of
from tests.studies.growth.naive import messy_rows
from verification.naive_growth import grow, network_of, reveal


def rng():
    return np.random.default_rng(1)


@pytest.fixture(scope="module")
def rows():
    return grow(rng(), 2500, beta=0.7)


@pytest.fixture(scope="module")
def result(rows):
    return ht.growth(network_of(rows))


def test_beta_matches_the_independent_estimates(data_dir):
    folder = data_dir / "temporal"
    for row in pl.read_csv(folder / "attachment.csv").to_dicts():
        found = ht.growth(folder / row["file"], directed=True, time=3)
        assert found.beta == pytest.approx(row["beta"], abs=1e-4)
        assert found.stderr == pytest.approx(row["stderr"], abs=1e-4)
        assert found.snapshots["n_edges"][-1] == row["distinct_arcs"]
        assert found.high - found.low > 3 * 3.92 * found.stderr  # Real links are not independent.
        assert (found.mechanism, found.finding) == ("undetermined", "ageing")


@pytest.mark.parametrize(
    ("model", "finding"),
    [
        ({"beta": 0}, "neither"),
        ({"beta": 0.5, "directed": False}, "preferential"),
        ({"beta": 1, "offset": 5.0}, "preferential"),
        ({"beta": 1, "bursts": 0.5}, "preferential"),
        ({"beta": 0, "fitness": "log-normal 1"}, "fitness"),
        ({"beta": 0.5, "fitness": "log-normal 1", "m": 8}, "both"),
        ({"beta": 1, "ageing": "exponential"}, "attachment-and-more"),
        ({"beta": 1, "ageing": "power"}, "ageing"),
        ({"beta": 0, "fitness": "order alone"}, "seniority"),
    ],
)
def test_mechanisms(model, finding):
    found = ht.growth(network_of(grow(rng(), 4000, **model), model.get("directed", True)))
    assert found.finding == finding
    assert found.reason in " ".join(str(found).split())
    assert ("not that it causes them" in " ".join(str(found).split())) == (
        finding != "preferential"
    )


def test_a_fixed_population_is_not_taken_for_attachment():
    sparse = ht.growth(network_of(reveal(rng(), 4000, fitness="log-normal 1"), False))
    assert sparse.low > 0.9
    assert (sparse.mechanism, sparse.finding) == ("undetermined", "arrivals-slow")
    dense = ht.growth(network_of(reveal(rng(), 500, fitness="log-normal 1", m=20), False))
    assert (dense.mechanism, dense.finding) == ("undetermined", "no-arrivals")


def test_shuffled_times_show_no_mechanism(rows):
    shuffled = np.column_stack([rows[:, :2], rng().permutation(rows[:, 2])])
    assert ht.growth(network_of(shuffled)).mechanism == "undetermined"


def test_the_interval_allows_for_hubs_that_run_out_of_partners():
    found = ht.growth(network_of(grow(rng(), 2500, beta=1.2)))
    assert found.beta + 5 * found.stderr < 1.2 < found.high


def test_a_newcomers_own_links_do_not_hide_attachment():
    rows = grow(rng(), 3000, beta=1, directed=False)
    rows[:, 2] = np.arange(len(rows))
    found = ht.growth(network_of(rows, False))
    assert found.beta < 0 < 1 < found.high
    assert found.settled_beta.value == pytest.approx(1, abs=0.06)
    assert (found.mechanism, found.implied_tail.regime) == ("preferential", "unclear")
    assert "distort it" in " ".join(str(found).split())


def test_the_interval_widens_with_clumps():
    found = ht.growth(network_of(grow(rng(), 5000, beta=0.5, clump=10)))
    assert found.high - found.low > 2 * 3.92 * found.stderr


@pytest.mark.parametrize(
    ("beta", "regime"), [(0, "uniform"), (0.5, "sublinear"), (1, "linear"), (1.4, "superlinear")]
)
def test_the_implied_tail(beta, regime):
    assert ht.growth(network_of(grow(rng(), 2500, beta=beta))).implied_tail.regime == regime


def test_barabasi_albert_is_linear_whatever_the_offset():
    network = ht.generate.barabasi_albert(20_000, rng=1)
    found = ht.growth(network)
    assert found.low > 1.05
    assert found.implied_tail.regime == "linear"
    exact = ht.growth(network, offset=0.001)
    assert exact.beta == pytest.approx(1, abs=4 * exact.stderr)


@pytest.mark.parametrize("directed", [True, False])
def test_order_names_and_later_repeats_change_nothing(directed):
    rows = messy_rows(1, nodes=400, edges=3000, times=200)
    other = rng().permutation(np.vstack([rows, rows[:500] + np.array([0, 0, 7])]))
    other[:, :2] = 1000 - other[:, :2]
    first, second = (ht.growth(network_of(r, directed)) for r in (rows, other))
    ignored = {"input": None, "provenance": None}
    assert first.to_dict() | ignored == second.to_dict() | ignored


def test_the_last_snapshot_is_the_whole_network(rows, result):
    whole = ht.analyze(network_of(rows), methods="tail-index", rng=1).sequences[0]
    last = result.snapshots.row(-1, named=True)
    assert whole.name == result.name == "in-degree"
    assert (last["n_nodes"], last["largest_degree"]) == (whole.n, whole.largest)
    assert (last["conclusion"], last["power_law"]) == (whole.conclusion, whole.power_law)
    assert result.snapshots.height == 20


def test_dates_and_windows(rows, result):
    days = np.datetime64("2020-01-01") + rows[:, 2]
    frame = pl.DataFrame({"source": rows[:, 0], "target": rows[:, 1], "date": days})
    dated = ht.growth(frame, directed=True, window="1y")
    assert dated.beta == result.beta
    assert json.loads(json.dumps(dated.to_dict()))["snapshots"][0]["time"].startswith("2020-12-31")
    assert dated.snapshots["n_edges"][0] == (days < np.datetime64("2021")).sum()
    with pytest.raises(ht.OptionError, match="2,499 snapshots"):
        ht.growth(frame, window="1d")


def test_each_side_of_a_two_mode_network_has_its_own_mechanism():
    # Newcomers of side A pick from side B by degree, and those of side B pick from A evenly.
    rows = np.vstack([grow(rng(), 2500, beta=1), grow(rng(), 2500, beta=0)[:, [1, 0, 2]]])
    found = ht.growth(ht.Network.from_edges(rows[:, :2], bipartite=True, times=rows[:, 2]))
    assert (found.name, found.mechanism) == ("side B", "preferential")
    assert (found.other_side.name, found.other_side.mechanism) == ("side A", "neither")
    assert found.to_frame().height == 2
    assert "For side A" in str(found)
    ax = found.plot(style.new_figure().add_subplot(), side="side A")
    assert ax.get_title() == "side A"


def test_a_side_that_never_gains_later_is_left_out(rows):
    found = ht.growth(ht.Network.from_edges(rows[:, :2], bipartite=True, times=rows[:, 2]))
    assert (found.name, found.other_side) == ("side B", None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2\n2 3\n3 1\n", "have no times"),
        ("1 2 5\n2 3 7\n3 1 9\n", "--time 3"),
        ("source,target,time\na,b,4\nb,c,4\nc,a,4\n", "at the same time"),
        ("source,target,time\na,b,1\nc,d,2\ne,f,3\n", "cannot be measured"),
        ("source,target,time\na,b,1\nb,c,\nc,a,3\n", "1 of 3 edges have no time"),
        ("source,target,date\na,b,01/02/2024\nb,c,03/02/2024\n", "starts with the year"),
    ],
)
def test_files_that_cannot_show_growth(tmp_path, text, message):
    (path := tmp_path / "edges.txt").write_text(text)
    with pytest.raises(ht.InputError, match=message):
        ht.growth(path)


def test_edges_without_a_time_can_be_left_out(rows, result):
    times = np.append(rows[:, 2], np.nan)
    network = ht.Network.from_edges([*rows[:, :2].tolist(), (5, 9)], directed=True, times=times)
    found = ht.growth(network, drop_invalid=True)
    assert found.beta == result.beta
    assert found.input.dropped == {"edges without a time": 1}


@pytest.mark.parametrize("seed", range(40))
def test_tiny_networks_give_an_error_or_no_verdict(seed):
    size = 3 + 3 * seed
    try:
        found = ht.growth(
            network_of(messy_rows(seed, size // 2, size, 2 + seed % 9), seed % 2 == 0)
        )
    except ht.NoEstimateError:
        return
    assert found.mechanism == "undetermined"
    assert found.low <= found.beta <= found.high
    json.dumps(found.to_dict(), allow_nan=False)
    assert "undetermined" in str(found)


def test_the_command(tmp_path, rows, result):
    path, report, plot = (tmp_path / name for name in ("<b>.csv", "out.html", "out.svg"))
    pl.DataFrame(rows, schema=["from", "to", "time"]).write_csv(path)
    options = ["--directed", "--json", "--cite", "--report", str(report), "--plot", str(plot)]
    found = json.loads(CliRunner().invoke(main, ["growth", str(path), *options]).stdout)
    assert (found["beta"], found["mechanism"]) == (result.beta, "preferential")
    assert len(found["kernel"]) == result.kernel.height
    assert f"{result.beta:.2f}" in found["methods_paragraph"]
    page = report.read_text()
    assert page.count("<img") == len(kinds_of(result)) == 4
    assert "&lt;b&gt;.csv" in page
    assert str(tmp_path) not in page
    assert plot.stat().st_size
    assert "mechanism: preferential" in result._repr_html_()
