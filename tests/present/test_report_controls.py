"""What a reader can do in a network's report."""

import shlex
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import hubtail as ht
from tests.present import results
from tests.present.conftest import PHONE


@pytest.fixture(scope="module")
def analysis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    return ht.analyze(results.write_citations(folder / "My net.tsv"), **results.QUICK)


@pytest.fixture(scope="module")
def path(analysis, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    analysis.write_report(path)
    return path


def saved(page, label):
    with page.expect_download() as started:
        page.locator(f".figure-distribution button:visible:text('{label}')").click()
    return started.value


def test_the_switcher_changes_the_figures_and_the_tests(analysis, path, open_page, overflow):
    page, pictures = open_page(path, PHONE), set()
    for name in "out-degree", "total degree", "in-degree":
        (sequence,) = (each for each in analysis.sequences if each.name == name)
        page.click(f"#switcher button:text-is('{name}')")
        assert page.inner_text("#switcher [aria-pressed=true]") == name
        assert f"{sequence.fit.ks:.4f}" in page.inner_text("#taxonomy")
        assert sequence.price.reason in page.inner_text("#price")
        assert analysis.answer in page.inner_text("#conclusion")
        pictures.add(page.locator(".figure-distribution img:visible").get_attribute("src"))
        assert overflow(page) == 0
    assert len(pictures) == 3
    page.click("#sequence-table a:text-is('out-degree')")
    assert page.inner_text("#switcher [aria-pressed=true]") == "out-degree"
    assert path.stat().st_size < 2e6


def test_a_figure_is_saved_under_a_sensible_name_and_fit_for_print(path, open_page):
    page = open_page(path)
    svg = saved(page, "Save SVG")
    assert svg.suggested_filename == "my-net-in-degree-the-distribution.svg"
    assert ElementTree.parse(svg.path()).getroot().get("width") == "244.8pt"
    page.click("#switcher button:text-is('out-degree')")
    png = saved(page, "Save PNG")
    assert png.suggested_filename == "my-net-out-degree-the-distribution.png"
    with Image.open(png.path()) as image:
        assert image.width == pytest.approx(3.4 * 600, abs=2)
        assert image.info["dpi"] == pytest.approx((600, 600), abs=0.1)
        assert 0.01 < (np.asarray(image.convert("L")) < 128).mean() < 0.2


def test_the_paragraph_bibtex_and_command_are_copied(analysis, path, open_page):
    page = open_page(path)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])

    def copied(what):
        button = page.locator(f"button:text-is('Copy {what}')").element_handle()
        button.click()
        page.wait_for_function("button => button.textContent == 'Copied'", arg=button)
        return page.evaluate("navigator.clipboard.readText()")

    assert copied("the paragraph") == analysis.methods_paragraph().split("\n")[0]
    bibtex = copied("BibTeX")
    assert bibtex.count("\n@article{") == 3 and "@misc{hubtail," in bibtex
    assert "doi = {10.1038/s41467-019-08746-5}" in bibtex and bibtex.isascii()
    command = shlex.split(copied("the command"))
    assert command == ["hubtail", "analyze", "My net.tsv", "--seed", "1", "--replicates", "60"]


def test_names_stay_text_and_can_be_left_out(analysis, path, open_page, tmp_path):
    page = open_page(path)
    assert page.inner_text("#hubs tbody td") == results.MARKUP
    assert "--no-names" in page.inner_text("#hubs") and not page.locator("#hubs img").count()
    analysis.write_report(tmp_path / "bare.html", names=False)
    text = (tmp_path / "bare.html").read_text(encoding="utf-8")
    assert "onerror" not in text and ">p1<" not in text


def test_a_dark_screen_gets_a_dark_page_but_print_stays_light(path, open_page):
    page = open_page(path)
    paper = "getComputedStyle(document.body).backgroundColor"
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(paper) == "rgb(22, 24, 27)"
    page.emulate_media(media="print")
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    assert page.locator(".controls:visible, #switcher:visible").count() == 0
