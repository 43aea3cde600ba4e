import csv
import io
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from matplotlib.patches import StepPatch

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
    rows = [("path", "network", "domain")]
    for seed in range(11):
        write_degrees(folder / f"{seed}.csv", seed, n=60 * (seed + 1), alpha=2 + seed / 5)
        rows.append((f"{seed}.csv", f"net {seed}", ("Web", "Social")[seed % 2]))
    degrees = ht.generate.price_degrees(30_000, 1, 3, rng=1)
    np.savetxt(folder / "price.csv", degrees.to_array(), "%d")
    write_edges(folder / "edges.csv", 1)
    rows += [
        ("price.csv", "x" * 150, "Web"),
        ("edges.csv", MARKUP, ODD_DOMAIN),
        ("<i>", "lost", ""),
    ]
    with (folder / "m.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return run(folder / "m.csv", folder / "out", methods="broido-clauset,price", report=True)


def column(page, title):
    at = page.locator("#listing th").all_inner_texts().index(title) + 1
    inner = " summary" * (at == 1)
    return page.locator(f"#listing td:nth-child({at}){inner}").all_text_contents()


def sort_by(page, title):
    page.get_by_role("button", name=title, exact=True).click()


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_the_page_holds_every_figure_and_fits_the_window(corpus, open_page, overflow, width):
    page = open_page(corpus.folder / "report.html", width)
    assert overflow(page) == 0
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 9
    assert MARKUP in column(page, "Network") and ODD_DOMAIN in column(page, "Domain")
    assert ODD_DOMAIN in page.locator("#conclusions").inner_text()
    assert "<i>: there is no such file" in page.locator("#failures").text_content()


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
    sort_by(page, "Category")
    ranks = [CATEGORIES.index(c.lower().replace(" ", "-")) for c in column(page, "Category")[:-1]]
    assert ranks == sorted(ranks) and ranks[0] < ranks[-1]

    page.get_by_label("Domain", exact=True).select_option(label="Social")
    assert sorted(column(page, "Network")) == [f"net {at}" for at in (1, 3, 5, 7, 9)]
    page.get_by_label("Search").fill("7 NET")
    assert column(page, "Network") == ["net 7"]
    assert page.locator("#count").inner_text() == "1 of 14."
    page.locator("#listing summary").click()
    reason = corpus.networks.filter(network="net 7")["reason"].item()
    assert reason in page.locator("#listing tbody").inner_text()


def test_a_huge_table_is_drawn_a_page_at_a_time_but_searched_whole(corpus, open_page, tmp_path):
    networks = corpus.networks.sample(45_000, with_replacement=True, seed=1).with_columns(
        network="n" + pl.int_range(45_000).cast(str), n_nodes=pl.int_range(1, 45_001)
    )
    summary = corpus.summary | {"broido_clauset": None, "price": None}
    replace(corpus, networks=networks, summary=summary).write_report(tmp_path / "huge.html")
    page = open_page(tmp_path / "huge.html")
    assert len(column(page, "Network")) == 200
    page.get_by_role("button", name="Show more").click()
    assert column(page, "Network") == [f"n{at}" for at in range(400)]
    sort_by(page, "Nodes")
    sort_by(page, "Nodes")
    assert column(page, "Nodes")[0] == "45,000"
    page.get_by_label("Search").fill("n12345")
    assert column(page, "Network") == ["n12345"]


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
    for kind, y in ("sizes", "median_mean_degree"), ("exponents-by-size", "median_alpha"):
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
