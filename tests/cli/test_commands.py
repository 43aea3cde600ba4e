import json
import signal
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

import hubtail as ht
from hubtail.cli import main


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")


def hubtail(*arguments, status=0, **options):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def words(result):
    return " ".join(result.stdout.split())


@pytest.fixture
def network_file():
    hubtail("generate", "barabasi-albert", "-n", 2000, "--seed", 1, "--out", "net.tsv")
    return "net.tsv"


@pytest.fixture
def sizes(tmp_path):
    values = 1 + np.random.default_rng(1).pareto(1.5, 1000)
    rows = "".join(f"town {i},{value}\n" for i, value in enumerate(values))
    (tmp_path / "towns.csv").write_text(f"name,size\n{rows}")
    return values


def test_analyze_leads_with_the_conclusion(network_file):
    text = words(hubtail("analyze", network_file, "--seed", 1, "--cite"))
    assert text.startswith("Yes: it is scale-free")
    for part in "Broido and Clauset", "Price", "Tail estimators", "2,000 nodes", "Seed 1", "SIAM":
        assert part in text


def test_json_is_the_librarys_dictionary_and_nothing_else(network_file):
    printed = hubtail("analyze", network_file, "--seed", 5, "--json", "--report", "r.html").stdout
    assert json.loads(printed) == ht.analyze(network_file, rng=5).to_dict()


@pytest.mark.parametrize("name", ["polblogs.gml", "wiki-Vote.txt"])
def test_published_networks(data_dir, name):
    record = json.loads(
        hubtail("analyze", data_dir / "networks" / name, "--seed", 1, "--json").stdout
    )
    assert record["input"]["directed"]
    assert len(record["sequences"]) == 6
    assert record["conclusion"] == "heavy-tailed"


@pytest.mark.parametrize(
    ("model", "function"),
    [
        ("barabasi-albert", ht.generate.barabasi_albert),
        ("preferential-attachment", ht.generate.preferential_attachment),
        ("vertex-copying", ht.generate.vertex_copying),
        ("erdos-renyi", ht.generate.erdos_renyi),
        ("price", lambda n, rng: ht.generate.price_network(n, 1, 3, rng=rng)),
    ],
)
def test_a_generated_file_reads_back_as_the_same_network(model, function):
    text = hubtail("generate", model, "--nodes", 1500, "--seed", 2).stdout
    record = json.loads(hubtail("degrees", "-", "--json", input=text).stdout)
    expected = ht.degree_sequences(function(1500, rng=2))
    assert [(s["name"], s["values"], s["counts"]) for s in record["sequences"]] == [
        (s.name, s.values.tolist(), s.counts.tolist()) for s in expected
    ]


def test_the_configuration_model_takes_degrees_from_a_file(tmp_path):
    (tmp_path / "degrees.txt").write_text("3\n" * 10)
    assert (
        "Nodes: 10 Edges: 15"
        in hubtail("generate", "configuration", "--degrees", "degrees.txt").stdout
    )


def test_fit_reads_a_named_column(sizes):
    record = json.loads(
        hubtail("fit", "towns.csv", "--column", "size", "--seed", 1, "--json").stdout
    )
    assert record["alpha"] == pytest.approx(ht.fit(sizes).alpha)
    assert record["intervals"]["alpha"][0] < record["alpha"] < record["intervals"]["alpha"][1]


def test_fit_says_what_each_p_value_means(sizes):
    options = "--xmin", "1:3", "--seed", 1, "--seeds", 2, "--cite", "--all"
    text = words(hubtail("fit", "towns.csv", "--column", "size", *options))
    for part in "so the power law is", "picks a winner", "xi over 2 seeds", "between 1 and 3":
        assert part in text


def test_fit_with_an_upper_bound_draws_no_conclusion_on_the_tail(sizes):
    options = "--xmin", 1, "--xmax", 10, "--replicates", 0, "--json"
    record = json.loads(hubtail("fit", "towns.csv", "--column", "size", *options).stdout)
    assert record["alpha"] == pytest.approx(ht.fit(sizes, xmin=1, xmax=10).alpha)
    assert record["conclusion"] is record["tail_index"] is record["intervals"] is None


def test_demo_tells_its_three_networks_apart_and_writes_a_report(tmp_path):
    text = words(hubtail("demo"))
    for row in "Albert power-law", "Weibull degrees heavy-tailed", "Rényi thin-tailed":
        assert row in text
    assert "power-law" in (tmp_path / "hubtail-demo.html").read_text("utf-8")


@pytest.mark.parametrize("command", ["analyze", "degrees", "fit"])
@pytest.mark.parametrize("content", [None, b"", b"\x00\x01\xfe\xff" * 50, b"1\n2\n-3\n"])
def test_bad_input_is_one_message_with_the_file(tmp_path, command, content):
    if content is not None:
        (tmp_path / "bad.txt").write_bytes(content)
    result = hubtail(command, "bad.txt", status=1)
    assert result.stdout == ""
    assert "bad.txt" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        "analyze net.tsv --methods hill",
        "analyze net.tsv --sensitivity 3",
        "analyze net.tsv --price-cutoff x",
        "analyze net.tsv --report net.tsv",
        "analyze net.tsv --plot missing/figure.pdf",
        "fit net.tsv --xmin a:b",
        "generate erdos-renyi -q 0.5",
        "generate price -n 0",
    ],
)
def test_wrong_usage_exits_with_2(network_file, arguments):
    assert "Error" in hubtail(*arguments.split(), status=2).stderr


def test_names_from_a_file_stay_text(tmp_path):
    layers = "[bold red]x[/]", "\x1b[2Jy"
    rows = "".join(f"n{i},n{i + 1},{layer}\n" for i in range(5) for layer in layers)
    (tmp_path / "net.csv").write_text(f"source,target,layer\n{rows}")
    for command in "analyze", "degrees":
        result = hubtail(command, "net.csv", "--all", color=True)
        assert "[bold red]x[/]" in words(result)
        assert "\x1b[2J" not in result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_long_work_shows_progress_and_ctrl_c_stops_it(network_file):
    command = [
        sys.executable,
        "-m",
        "hubtail",
        "analyze",
        network_file,
        "--replicates",
        "100000000",
    ]
    with subprocess.Popen(
        [*command, "--workers", "1"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert any(line.endswith(" s\n") for line in process.stderr)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=30) == 130
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()


def test_many_layers_are_summarised_unless_all_are_asked_for(tmp_path):
    rows = "".join(f"a,b{layer},{layer}\n" for layer in range(100))
    (tmp_path / "net.csv").write_text(f"source,target,layer\n{rows}")
    assert "layer '" not in words(hubtail("analyze", "net.csv"))
    text = words(hubtail("analyze", "net.csv", "--all"))
    assert "No vote: too sparse." in text
    assert text.count("layer '") == 3 * 100  # The fits, the outcomes and the answers.


def test_fit_has_the_option_that_its_refusal_names(tmp_path):
    (tmp_path / "tags.csv").write_text("tag,size\n#a,3\nb,5\n#c,9\nd,2\ne,1\n")
    assert "--no-comments" in hubtail("fit", "tags.csv", "--column", "size", status=1).stderr
    assert "5 values" in words(hubtail("fit", "tags.csv", "--column", "size", "--no-comments"))
