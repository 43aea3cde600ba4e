"""One answer and one exponent, wherever a result is shown."""

import html
import json
import re
import shlex
from functools import cache

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure
from rich.console import Console

import hubtail as ht
from hubtail.cli import main
from hubtail.present import summary
from hubtail.present.html import report
from hubtail.present.tables import Table
from hubtail.present.text import terminal
from tests.present import results

HINTS = {
    "celegans_genetic_multiplex.edges": {"layer": 1, "source": 2, "target": 3},
    "listcontacts_2009_04_28.txt": {"time": 1, "source": 2, "target": 3},
    "ingredient-compound.tsv": {"bipartite": True},
}
QUOTED = re.compile(r"exponent is (\S+) \(95% interval (\S+) to (\S+?)\)")


def hubtail(*arguments):
    outcome = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output
    return outcome.stdout


def printed(renderable, width=80):
    console = Console(width=width, color_system=None)
    with console.capture() as page:
        console.print(renderable)
    return [line.rstrip() for line in page.get().splitlines()]


def words(text):
    return " ".join(text.split())


@cache
def analysed(path):
    source = ht.read(path, **HINTS[path.name]) if path.name in HINTS else path
    return ht.analyze(source, **results.QUICK)


@pytest.fixture
def networks(data_dir):
    paths = sorted(path for path in (data_dir / "networks").iterdir() if path.stem != "MANIFEST")
    assert len(paths) >= 36
    return {path.name: analysed(path) for path in paths}


@pytest.fixture
def citations(tmp_path, monkeypatch):
    """A directed network whose hubs have markup for names."""
    monkeypatch.chdir(tmp_path)
    return results.write_citations(tmp_path / "my net.tsv").name


def test_every_shared_network_tells_one_story(networks, tmp_path, monkeypatch):
    monkeypatch.setattr(report, "_image", lambda *_, **__: None)  # The figure is checked below.
    for name, analysis in networks.items():
        record = json.loads(json.dumps(analysis.to_dict()))
        exponent = record["exponent"]
        expected = exponent and tuple(f"{exponent[key]:.2f}" for key in ("value", "low", "high"))
        analysis.write_report(tmp_path / "page.html")
        page = html.unescape((tmp_path / "page.html").read_text(encoding="utf-8"))
        openings = {
            "terminal": "\n".join(printed(terminal.render(analysis), 200)[:3]),
            "notebook": html.unescape(analysis._repr_html_()).partition("<table")[0],
            "page": re.search(r'id="conclusion">(.*?)<dl', page, re.DOTALL)[1],
        }
        for place, text in openings.items():
            assert record["answer"] in text, (name, place)
            assert QUOTED.findall(text) == ([expected] if expected else []), (name, place)
        paragraph = analysis.methods_paragraph()
        assert f"Its outcome was “{record['conclusion']}”" in paragraph, name
        assert QUOTED.findall(paragraph) == ([expected] if expected else []), name
        legend = " ".join(analysis.plot(Figure().add_subplot()).get_legend_handles_labels()[1])
        drawn = re.findall(r"[αγ] = (\S+)(?: \((\S+) to (\S+)\))?", legend)
        assert drawn == ([expected] if expected else []), name


def test_a_method_says_why_just_when_it_differs(networks):
    seen = set()
    for name, analysis in networks.items():
        stances = dict(analysis.main.stances)
        stances["broido-clauset"] = analysis.category and (
            "supports" if analysis.taxonomy.weakest else "rejects"
        )
        agreeing = {"supported": "supports", "rejected": "rejects"}.get(analysis.power_law)
        for standing, stance in zip(summary.standings(analysis), stances.values(), strict=True):
            assert bool(standing.difference) == (stance not in (None, agreeing)), (name, standing)
            seen.add(standing.relation)
    assert seen == {"agrees", "differs", "undecided"}


def test_the_default_output_fits_one_screen(networks):
    for name, analysis in networks.items():
        assert len(printed(terminal.render(analysis), 100)) <= 27, name
        assert len(printed(terminal.render(analysis), 80)) <= 32, name


def test_the_edges_that_were_used_are_counted(data_dir):
    analysis = analysed(data_dir / "networks" / "as20graph.txt")
    assert str(analysis).splitlines()[2] == "Read 6,474 nodes and 12,572 edges, undirected."
    assert "13,895" not in terminal.as_text(analysis, details=True)


def test_a_directed_network_says_which_side_and_gives_the_other(citations):
    lines = hubtail("analyze", citations, "--seed", 1, "--replicates", 20).splitlines()
    assert lines[0].startswith("Yes") and lines[0].endswith("for in-degree.")
    assert lines[2].endswith("directed; judged by in-degree.")
    assert "By out-degree (edges that leave): No" in words(" ".join(lines))


def test_the_answer_is_printed_before_the_methods_run(citations, monkeypatch):
    def refuse(*_):
        raise ht.InputError("Stopped in a method.")

    monkeypatch.setattr("hubtail.methods.price.method.Price.run", refuse)
    outcome = CliRunner().invoke(main, ["analyze", citations, "--methods", "price"])
    assert outcome.exit_code == 1 and outcome.stdout.startswith("Yes")


def test_the_command_prints_what_the_library_does(citations, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(terminal.WIDTH))
    text = hubtail("analyze", citations, "--seed", 1, "--replicates", 20)
    assert text.rstrip() == str(ht.analyze(citations, rng=1, replicates=20))


def test_hubs_are_named_unless_that_is_turned_off(citations):
    options = "--methods", "tail-index", "--all"
    assert results.MARKUP in hubtail("analyze", citations, *options)
    assert "onerror" not in hubtail("analyze", citations, *options, "--no-names")


def test_growth_is_mentioned_just_when_edges_have_times(tmp_path):
    path = tmp_path / "dated.csv"
    path.write_text("source,target,time\n" + "".join(f"a,b{t},{2000 + t}\n" for t in range(9)))
    assert "hubtail growth" in words(str(ht.analyze(path, **results.QUICK)))
    assert "hubtail growth" not in words(str(ht.analyze(path, time="none", **results.QUICK)))


def test_an_answer_from_strengths_says_so():
    rng = np.random.default_rng(1)
    sizes, (first, second) = 1 + rng.pareto(1.5, 120), np.triu_indices(120, 1)
    dense = ht.Network.from_edges(np.c_[first, second], weights=sizes[first] * sizes[second])
    analysis = ht.analyze(dense, **results.QUICK)
    assert str(analysis).splitlines()[2].endswith("strength.")
    assert "degrees are saturated" in words(str(analysis))
    assert "node strengths" in analysis.methods_paragraph()
    assert "trength" in analysis.plot(Figure().add_subplot()).get_xlabel()


@pytest.mark.parametrize(
    "options",
    [
        "analyze --replicates 20 --undirected --delimiter tab --weight none --no-strength",
        "analyze --methods price,tail-index --price-cutoff 8 --seeds 2 --source 2 --target 1",
        "fit --column year --replicates 20 --xmin 3: --continuous --seeds 0 --drop-invalid",
        "fit --column year --replicates 0 --xmin 2 --xmax 30 --max-alpha 4",
    ],
)
def test_the_recorded_command_repeats_the_run(citations, options):
    name, *options = options.split()
    first = json.loads(hubtail(name, citations, *options, "--json"))
    program, *arguments = shlex.split(first["provenance"]["command"])
    assert program == "hubtail"
    assert json.loads(hubtail(*arguments, "--json")) == first


def test_a_call_from_python_has_a_command_only_if_one_would_repeat_it(citations):
    first = ht.analyze(citations, methods="tail-index", directed=False, weight=False)
    again = json.loads(hubtail(*shlex.split(first.provenance.command)[1:], "--json"))
    assert again["sequences"] == first.to_dict()["sequences"]
    network = ht.read(citations, directed=False)
    assert ht.analyze(network, methods="tail-index").provenance.command is None


@pytest.mark.parametrize("width", [44, 60, 80, 200])
def test_no_cell_of_a_table_is_broken(width):
    header = "Sequence", "Nodes", "alpha", "xmin", "Tail", "p", "Better laws"
    rows = [
        (
            "projection on plants, largest, degree",
            "1,234,567",
            "steeper than 6.5",
            "12",
            "3",
            "<0.0001",
            "log-normal, Weibull, cutoff",
        ),
        ("网络", "7", "2.50", "1", "1,000,000", "0.500", "none"),
    ]
    lines = printed(terminal.drawn_table(Table("Title", header, rows, (1, 2, 3, 4, 5))), width)
    for cell in (*header, *rows[0], *rows[1]):
        assert any(cell in line for line in lines), cell
    assert width < 200 or len(lines) == 6


def test_the_sequences_do_not_fill_a_notebook():
    sequences = results.layered(30).sequences
    assert "And 19 more" in repr(sequences)
    assert len(repr(sequences)) < 2500 and len(sequences._repr_html_()) < 4000
    assert len(repr(list(sequences[:6]))) < 1000


def test_the_paragraph_cites_hubtail_and_gives_the_dois_of_the_citation_file(request):
    references = results.network().methods_paragraph().split("\n\n")[1].splitlines()
    listed = (request.config.rootpath / "CITATION.cff").read_text(encoding="utf-8")
    assert f"hubtail, version {ht.__version__}" in references[-1]
    for reference in references[:-1]:
        assert f"doi: {reference.split('https://doi.org/')[1]}\n" in listed
