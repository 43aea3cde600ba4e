import csv
import io
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from matplotlib.patches import StepPatch
from pypdf import PdfReader

import hubtail as ht
from hubtail.methods.broido_clauset.taxonomy import CATEGORIES
from hubtail.present import style
from tests.corpus.helpers import run, write_degrees, write_edges
from tests.present.conftest import DESKTOP, PHONE

MARKUP = '</script><img src=x onerror="alert(1)">$_$ & "net"'
ODD_DOMAIN = "_<b>$\\frac$</b>"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    rows = [("path", "network", "domain", "<i>kind")]
    for seed in range(11):
        write_degrees(folder / f"{seed}.csv", seed, n=60 * (seed + 1), alpha=2 + seed / 5)
        rows.append((f"{seed}.csv", f"net {seed}", ("Web", "Social")[seed % 2], f"a&b={seed % 3}"))
    degrees = ht.generate.price_degrees(30_000, 1, 3, rng=1)
    np.savetxt(folder / "price.csv", degrees.to_array(), "%d")
    write_edges(folder / "edges.csv", 1)
    rows += [
        ("price.csv", "x" * 150, "Web", ""),
        ("edges.csv", MARKUP, ODD_DOMAIN, MARKUP),
        ("<i>", "lost", "Web", ""),
    ]
    with (folder / "m.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    options = {"methods": "broido-clauset,price", "group_by": "<i>kind", "report": True}
    return run(folder / "m.csv", folder / "out", **options)


def column(page, title):
    at = page.locator("#listing > thead th").all_text_contents().index(title) + 1
    return page.locator(f"#listing .row > td:nth-child({at})").all_text_contents()


def sort_by(page, title):
    page.get_by_role("button", name=title, exact=True).click()


def opened(page, network):
    page.get_by_role("button", name=network, exact=True).press("Enter")
    page.locator(".detail .lead").wait_for()
    return page.locator(".detail")


def beyond_the_window(page, selector):
    script = "all => all.filter(e => e.getBoundingClientRect().right > innerWidth).length"
    return page.locator(selector).evaluate_all(script)


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_the_page_holds_every_figure_and_fits_the_window(corpus, open_page, overflow, width):
    page = open_page(corpus.folder / "report.html", width)
    detail = opened(page, MARKUP)
    assert overflow(page) == beyond_the_window(page, "img, svg, #listing .answer") == 0
    assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 17
    assert MARKUP in column(page, "Network") and ODD_DOMAIN in column(page, "Domain")
    assert ODD_DOMAIN in page.locator("#overview").inner_text() and MARKUP in detail.inner_text()
    assert "<i>: there is no such file" in page.locator("#failures").inner_text()


def test_the_table_sorts_and_filters(corpus, open_page):
    page = open_page(corpus.folder / "report.html")
    sort_by(page, "Network")
    assert [name for name in column(page, "Network") if name[:3] == "net"] == [
        f"net {at}" for at in range(11)
    ]
    sizes = [f"{n:,}" for n in corpus.networks["n_nodes"].drop_nulls().sort()]
    for expected in sizes, sizes[::-1]:
        sort_by(page, "Nodes")
        assert column(page, "Nodes") == [*expected, "–"]
    sort_by(page, "Broido and Clauset")
    titles = column(page, "Broido and Clauset")[:-1]
    ranks = [CATEGORIES.index(title.lower().replace(" ", "-")) for title in titles]
    assert ranks == sorted(ranks) and ranks[0] < ranks[-1]

    page.get_by_label("Domain", exact=True).select_option(label="Social")
    assert sorted(column(page, "Network")) == [f"net {at}" for at in (1, 3, 5, 7, 9)]
    page.get_by_label("Search").fill("7 NET")
    assert column(page, "Network") == ["net 7"]
    assert page.locator("#count").inner_text() == "1 of 14. Domain: Social."
    page.get_by_role("button", name="Show all").click()
    assert len(column(page, "Network")) == 14


def test_every_count_leads_to_just_so_many_networks(corpus, open_page):
    page = open_page(corpus.folder / "report.html")
    follow = """async () => {
        const pairs = [];
        for (const link of document.querySelectorAll("a.count")) {
            location.hash = "#networks&search=nothing";
            const arrived = new Promise(done => addEventListener("hashchange", ({newURL}) => {
                if (newURL === link.href) done();
            }));
            location.hash = link.hash;
            await arrived;
            pairs.push([parseInt(link.text), document.querySelectorAll("#listing .row").length]);
        }
        return pairs;
    }"""
    stated, listed = zip(*page.evaluate(follow), strict=True)
    assert stated == listed and len(stated) > 30

    page.locator("#broido_clauset a[href$='#networks&category=weak']").click()
    page.wait_for_function("document.getElementById('count').textContent.includes('Weak.')")
    weak = corpus.networks.filter("weak")
    assert sorted(column(page, "Network")) == sorted(weak["network"])
    assert weak["category"].n_unique() > 1
    page.wait_for_function("Math.abs(networks.getBoundingClientRect().top) < 50")


def test_after_back_the_menus_and_the_rows_agree(corpus, open_page, page_faults):
    page = open_page(corpus.folder / "report.html")
    menu = page.get_by_label("Domain", exact=True)
    menu.select_option(label="Social")
    page.goto("data:text/html,elsewhere")
    page.go_back()
    assert (menu.input_value(), set(column(page, "Domain"))) == ("Social", {"Social"})
    page.get_by_role("link", name="Overview").click()
    page.go_back()
    assert (menu.input_value(), set(column(page, "Domain"))) == ("Social", {"Social"})
    page.go_back()
    page.wait_for_function("document.querySelectorAll('#listing .row').length === 14")
    assert menu.input_value() == ""
    page_faults[:] = [fault for fault in page_faults if "report.html#" not in fault]


def test_a_row_opens_to_its_reading_its_numbers_and_its_distribution(corpus, open_page):
    name = "x" * 150
    row = corpus.networks.row(by_predicate=pl.col("network") == name, named=True)
    detail = opened(open_page(corpus.folder / "report.html"), name)
    for words in row["answer"], row["reason"], "price.csv", "30,000 values", row["category_reason"]:
        assert words in detail.inner_text()
    assert f"{row['exponent']:.2f} ({row['low']:.2f}–{row['high']:.2f})" in detail.inner_text()

    place = "all => all.map(point => [point.cx.baseVal.value, point.cy.baseVal.value])"
    x, y = np.transpose(detail.locator("circle").evaluate_all(place))
    degrees = np.loadtxt(corpus.folder.parent / "price.csv")
    least, most = np.log([degrees[degrees > 0].min(), degrees.max()])
    values = np.exp(np.interp(x, x[[0, -1]], [least, most])).round()
    at_least = np.log([(degrees >= value).sum() for value in values])
    assert y == pytest.approx(np.interp(at_least, at_least[[-1, 0]], y[[-1, 0]]), abs=0.01)
    line = np.array(detail.locator("polyline").get_attribute("points").split(), float)
    assert np.median(np.abs(line[1::2] - np.interp(line[::2], x, y))) < 3


def enlarged(corpus, n, path):
    networks = corpus.networks.filter(network="net 7").sample(n, with_replacement=True, seed=1)
    names = {"network": "n" + pl.int_range(n).cast(str)}
    sequences, profiles = (
        table.filter(network="net 7").sample(n, with_replacement=True).with_columns(**names)
        for table in (corpus.sequences, corpus.profiles)
    )
    replace(
        corpus,
        networks=networks.with_columns(**names, n_nodes=pl.int_range(1, n + 1)),
        sequences=sequences,
        profiles=profiles,
        summary=corpus.summary | {"broido_clauset": None, "price": None},
    ).write_report(path)
    return path


def test_a_huge_table_is_drawn_a_page_at_a_time_but_searched_whole(corpus, open_page, tmp_path):
    page = open_page(enlarged(corpus, 13_000, tmp_path / "huge.html"))
    assert len(column(page, "Network")) == 25
    page.get_by_role("button", name="Show more").click()
    assert column(page, "Network") == [f"n{at}" for at in range(225)]
    sort_by(page, "Nodes")
    sort_by(page, "Nodes")
    assert column(page, "Nodes")[0] == "13,000"
    page.get_by_label("Search").fill("n12345")
    assert column(page, "Network") == ["n12345"]
    assert opened(page, "n12345").locator("circle").count()


def test_on_paper_every_row_is_under_headings_and_failures_have_reasons(
    corpus, open_page, tmp_path
):
    document = open_page(enlarged(corpus, 150, tmp_path / "long.html")).pdf()
    sheets = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(document)).pages]
    listed = [sheet for sheet in sheets if re.search(r"\bn\d+\b", sheet)]
    assert len(listed) > 2 and all("Nodes" in sheet for sheet in listed)
    assert "n149" in listed[-1] and "there is no such" in "".join(sheets)


def test_a_folder_of_format_1_has_a_report_that_gives_no_yes(open_page, tmp_path):
    old = ht.load_corpus(Path(__file__).parents[1] / "corpus" / "format-1" / "out")
    old.write_report(tmp_path / "old.html")
    page = open_page(tmp_path / "old.html")
    assert "Power law possible (earlier rule)" in column(page, "Scale-free?")
    assert "earlier rule" in page.locator("header").inner_text()
    row = old.networks.row(by_predicate=pl.col("conclusion") == "power-law", named=True)
    assert row["reason"] in opened(page, row["network"]).inner_text()
    assert "Yes" not in page.locator("body").inner_text() and page.locator("img").count()


@pytest.mark.parametrize(
    ("content", "methods", "n_figures", "words"),
    [
        ("", None, 0, "only.csv: the file is empty"),
        ("degree,count\n0,9\n", None, 1, "No network has an edge"),
        ("a,b\n1,2\n2,3\n", "broido-clauset", 1, "with no voting sequence: 1 network"),
        ("degree,count\n1,50\n2,9\n5,1\n", "price", 1, "No sequence has a tail large enough"),
    ],
)
def test_a_degenerate_corpus_says_what_is_missing(
    tmp_path, open_page, content, methods, n_figures, words
):
    (tmp_path / "only.csv").write_text(content)
    corpus = run(tmp_path, tmp_path / "out", methods=methods, report=True)
    page = open_page(tmp_path / "out" / "report.html")
    assert words in page.locator("main").inner_text()
    assert (page.locator("img").count(), column(page, "Network")) == (n_figures, ["only.csv"])
    assert "1 network" in str(corpus) and "1 network" in corpus._repr_html_()


def drawn(corpus, kind, **options):
    return corpus.plot(style.new_figure().add_subplot(), kind=kind, **options)


def points(ax):
    lines = [line for line in ax.lines if line.get_linestyle() == "None"]
    return sorted(tuple(point) for line in lines for point in line.get_xydata())


def test_the_figures_show_the_tables_numbers(corpus):
    networks = corpus.networks.filter(pl.col("error").is_null())
    shown = {
        "sizes": "median_mean_degree",
        "exponents-by-size": "median_alpha",
        "exponent-intervals": "exponent",
    }
    for kind, y in shown.items():
        assert points(drawn(corpus, kind)) == sorted(
            networks.select("n_nodes", y).drop_nulls().rows()
        )

    web = networks.filter(domain="Web")
    flags = [web[flag].mean() for flag in ("super_weak", "weakest", "weak", "strong", "strongest")]
    widths = [bar.get_width() for bar in drawn(corpus, "categories", domain="Web").patches]
    assert widths == pytest.approx([(web["category"] == "not-scale-free").mean(), *flags])

    alphas = networks.filter("weak")["median_alpha"]
    steps = drawn(corpus, "exponents", category="weak").findobj(StepPatch)
    counts, edges, _ = steps[0].get_data()
    assert counts.tolist() == [
        alphas.is_between(low, low + 0.25, "left").sum() for low in edges[:-1]
    ]
    assert counts.sum() + steps[1].get_data().values.sum() == len(alphas) > 0

    tested = corpus.sequences.filter(pl.col("price_power_0.1") >= 0.8)
    accepted = tested.filter(pl.col("price_pvalue") > 0.05)
    last = [line.get_ydata()[-1] for line in drawn(corpus, "price-counts").lines]
    assert last == [corpus.sequences.height, tested.height, accepted.height] and accepted.height
    assert drawn(corpus, "price-shares").lines[0].get_ydata()[-1] == accepted.height / tested.height
    fits = points(drawn(corpus, "price-fits", sensitivity=0.1))
    assert fits == sorted(accepted.select("price_m", "price_w").rows())


def test_names_stay_text_in_figures_and_notebooks(corpus):
    ax = drawn(corpus, "sizes")
    ax.figure.savefig(io.BytesIO(), format="svg")
    assert style.literal(ODD_DOMAIN) in [text.get_text() for text in ax.get_legend().texts]
    assert "&lt;b&gt;$" in corpus._repr_html_() and "<script" not in corpus._repr_html_()


def test_a_wrong_choice_of_figure_is_explained(corpus):
    for options in {"kind": "pie"}, {"kind": "categories", "domain": "Economic"}:
        with pytest.raises(ht.OptionError, match=r"pie|Economic"):
            drawn(corpus, **options)
