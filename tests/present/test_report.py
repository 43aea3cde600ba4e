import numpy as np
import pytest
from click.testing import CliRunner

import hubtail as ht
from hubtail.cli import main
from hubtail.conclusion import conclude
from hubtail.present import conclusion
from hubtail.present.html import report
from tests.present import results
from tests.present.conftest import DESKTOP, PHONE

ALL_IMAGES_LOADED = "[...document.images].every(image => image.naturalWidth > 0)"


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """A function from a result to its report, which is written once."""
    folder, paths = tmp_path_factory.mktemp("reports"), {}

    def written(result):
        if result not in paths:
            paths[result] = folder / f"{len(paths)}.html"
            result.write_report(paths[result])
        return paths[result]

    return written


def column(page, position):
    script = "(rows, at) => rows.filter(r => !r.hidden).map(r => r.cells[at].textContent.trim())"
    return page.eval_on_selector_all("#sequence-table tbody tr", script, position)


def test_a_networks_page_holds_the_whole_result(written, open_page):
    analysis = results.network()
    page, main = open_page(written(analysis)), analysis.main
    assert analysis.answer in page.inner_text("#conclusion")
    assert f"{main.fit.alpha:.3f}" in page.inner_text("#taxonomy")
    assert main.price.reason in page.inner_text("#price")
    assert f"{main.tail_index.hill.xi:.3f}" in page.inner_text("#tail-index")
    assert f"{-main.judgement.deciding.leads['weibull']:.1f}" in page.inner_text("#rule")
    assert "6,000" in page.inner_text("#input")
    assert analysis.provenance.input_sha256 in page.inner_text("#provenance")
    assert page.inner_text(".paragraph") == analysis.methods_paragraph().split("\n")[0]
    marks = page.locator("#taxonomy-checks tbody td:first-child").all_inner_texts()
    assert ["yes" in mark for mark in marks] == [each.met for each in analysis.taxonomy.criteria]
    assert page.locator("figure img").count() == 12
    assert written(analysis).stat().st_size < 2e6


@pytest.mark.parametrize(
    "make",
    [results.network, results.continuous, results.truncated, lambda: results.layered(3)],
    ids=["network", "continuous", "xmax", "layers"],
)
def test_the_layout_holds_and_every_link_leads_somewhere(make, written, open_page, overflow):
    page = open_page(written(make()))
    assert page.evaluate(ALL_IMAGES_LOADED)
    assert page.evaluate("[...document.links].every(a => document.querySelector(a.hash))")
    for width, side_by_side in (DESKTOP, True), (PHONE, False):
        page.set_viewport_size({"width": width, "height": 800})
        first, second = (page.locator("figure img").nth(at).bounding_box() for at in (0, 1))
        assert (first["y"] == second["y"]) == side_by_side
        assert first["width"] > 300
        assert overflow(page) == 0


@pytest.mark.parametrize("name", results.DEGENERATE)
def test_degenerate_networks_get_reasons_and_no_empty_figures(name, written, open_page):
    analysis = ht.analyze(results.DEGENERATE[name], **results.QUICK)
    page = open_page(written(analysis))
    text = page.inner_text("main")
    assert analysis.main.price.reason in text and analysis.main.tail_index.reason in text
    assert "None" not in text and "nan" not in text.split()
    assert page.locator("#price figure, #tail-index figure").count() == 0


@pytest.mark.parametrize("method", ["price", "tail-index"])
def test_a_method_that_was_not_run_has_no_section(method, written, open_page):
    graph = ht.Network.from_edges([(0, i) for i in range(1, 30)] + [(1, 2)], directed=True)
    page = open_page(written(ht.analyze(graph, methods=method, **results.QUICK)))
    assert page.locator("#taxonomy, #price, #tail-index").count() == 1
    assert page.locator(f"#{method}").count() == 1
    assert {"in-degree", "out-degree"} <= set(column(page, 0))


def test_a_thousand_layers_can_be_sorted_and_filtered(written, open_page, overflow):
    analysis = results.layered(1000)
    assert written(analysis).stat().st_size < 2e6
    page = open_page(written(analysis))
    sizes = [sequence.n for sequence in analysis.sequences]
    for order in sorted(sizes), sorted(sizes, reverse=True):
        page.click("#sequence-table th:nth-child(5) button")
        assert list(map(int, column(page, 4))) == order
    page.fill("#filter", "DAY 99")
    assert len(column(page, 0)) == int(page.inner_text("#shown")) == 11
    page.fill("#filter", "onerror")
    (name,) = column(page, 0)
    assert results.MARKUP in name
    assert page.locator("#sequence-table img").count() == 0
    assert page.locator("#sequences .scroll").bounding_box()["height"] < 900
    page.set_viewport_size({"width": PHONE, "height": 800})
    assert overflow(page) == 0


def test_past_its_limits_the_page_says_what_it_leaves_out(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "MOST_ROWS", 2)
    monkeypatch.setattr(report, "MOST_REFITS", 10)
    results.layered(3).write_report(tmp_path / "short.html")
    text = (tmp_path / "short.html").read_text(encoding="utf-8")
    assert "the first 2 of 4" in text
    assert "figure-null" not in text and 'kind="null"' in text


@pytest.mark.parametrize("command", ["analyze", "fit"])
def test_commands_write_pages_that_name_the_file_but_not_its_folder(command, tmp_path, open_page):
    source = tmp_path / "private-folder" / "<b>é&amp;.txt"
    source.parent.mkdir()
    source.write_text("1\n" * 30 + "7\n")
    outputs = ["--report", tmp_path / "out.html", "--plot", tmp_path / "out.svg"]
    arguments = [command, source, "--replicates", 20, "--workers", 1, *outputs]
    outcome = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output
    page = open_page(tmp_path / "out.html")
    assert page.inner_text("h1") == source.name
    assert "private-folder" not in page.content()
    assert "<svg" in (tmp_path / "out.svg").read_text(encoding="utf-8")


def test_equal_results_give_equal_pages(written, tmp_path):
    results.layered.__wrapped__(3).write_report(tmp_path / "again.html")
    assert (tmp_path / "again.html").read_bytes() == written(results.layered(3)).read_bytes()


def test_the_checklist_is_all_met_just_when_the_rule_finds_a_power_law():
    rng, seen = np.random.default_rng(6), set()
    for n in 30, 200, 700, 5000:
        for shape in 0.3, 0.7, 1.5, 2.5, 3.5, 6:
            for values in (
                rng.pareto(shape, n),
                rng.weibull(shape, n),
                rng.lognormal(0, 1 / shape, n),
            ):
                for sample in ht.Sample(values), ht.Sample(np.ceil(3 * values)):
                    judgement = conclude(sample)
                    checks = list(conclusion.rule_checks(judgement))
                    assert all(c.met for c in checks) == (judgement.conclusion == "power-law")
                    seen.add(judgement.conclusion)
    assert len(seen) == 4
