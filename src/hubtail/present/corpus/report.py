"""A corpus's report.html, and its view in a notebook."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

import polars as pl
from matplotlib.axes import Axes

from hubtail.conclusion import CONCLUSIONS
from hubtail.corpus import Corpus
from hubtail.methods.broido_clauset.taxonomy import CATEGORIES, FLAGS, MAX_ALPHA
from hubtail.options import DEFAULTS
from hubtail.present import prose, style
from hubtail.present.corpus import answers, figures
from hubtail.present.corpus import tables as corpus_tables
from hubtail.present.corpus.papers import paper_tables
from hubtail.present.escaping import printable
from hubtail.present.html import pages
from hubtail.present.methods.broido_clauset.words import category_title
from hubtail.present.methods.registry import VIEWS
from hubtail.present.tables import Table

_MOST_PANELS = 9
_MOST_FAILURES = 20
_TITLES = {view.method.key: view.title for view in VIEWS.values()}


class Plate(NamedTuple):
    title: str
    caption: str
    image: style.Image | None
    """``None`` if there is nothing to draw, and the caption says why."""
    wide: bool = False


class Section(NamedTuple):
    anchor: str
    title: str
    tables: list[Table]
    pictures: list[Plate]


def page(corpus: Corpus) -> bytes:
    summary = corpus.summary
    with style.journal_style():
        sections = list(_sections(corpus)) if summary["n_failed"] < summary["n_networks"] else []
    return pages.render(
        "corpus.html.j2",
        size=prose.counted(summary["n_networks"], "network"),
        headline=corpus_tables.headline(summary),
        summary=summary,
        failures=summary["failures"][:_MOST_FAILURES],
        sections=sections,
        listing=_listing(corpus.networks),
    ).encode("utf-8", "backslashreplace")


def as_html(corpus: Corpus) -> str:
    summary = corpus.summary
    firsts = [tables[0] for tables in corpus_tables.method_tables(summary).values()]
    tables = [*answers.answer_tables(summary), *answers.group_tables(summary), *firsts]
    headline = corpus_tables.headline(summary)
    return pages.render("corpus_notebook.html.j2", headline=headline, tables=tables)


def _sections(corpus: Corpus) -> Iterator[Section]:
    summary = corpus.summary
    sizes = _picture(
        "Size and density",
        "A point for each network, at the median of its voting sequences' mean degrees (or of all, "
        "if none votes). After Broido and Clauset's figure 1.",
        partial(figures.sizes, corpus=corpus),
        wide=True,
        unless=None if corpus.networks["median_mean_degree"].max() else "No network has an edge.",
    )
    yield Section(
        "conclusions",
        "Conclusions",
        answers.answer_tables(summary) + answers.group_tables(summary),
        [],
    )
    yield Section("sizes", "Sizes", [], [sizes])
    drawings = {"broido_clauset": _taxonomy_pictures, "price": _price_pictures}
    for method, tables in corpus_tables.method_tables(summary).items():
        pictures = list(drawings[method](corpus)) if method in drawings else []
        yield Section(method, _TITLES[method], tables, pictures)
    if tables := paper_tables(summary):
        yield Section("papers", "Beside the papers", tables, [])


def _taxonomy_pictures(corpus: Corpus) -> Iterator[Plate]:
    taxonomy = corpus.summary["broido_clauset"]
    groups = taxonomy["categories"]
    if not groups["all"]["n"]:
        return
    yield _picture(
        "Categories",
        "Weakest to Strongest are nested, and Super-Weak overlaps them. After their figure 6.",
        partial(figures.categories, corpus=corpus),
    )
    unknown = "No network is known to be simple. For lists of degrees, a manifest can say so."
    yield _picture(
        "Simple networks",
        "Those with no direction, weights, layers, sides, loops or repeated edges. After their "
        "figure 8.",
        partial(figures.categories, corpus=corpus, simple=True),
        unless=None if groups["simple"]["n"] else unknown,
    )
    domains = [name for name, _ in corpus_tables.largest_domains(groups, _MOST_PANELS)]
    which = (
        f"The {_MOST_PANELS} largest domains. " if len(groups["by_domain"]) > _MOST_PANELS else ""
    )
    yield _picture(
        "Categories by domain",
        f"{which}The number of networks is in brackets. After their figure 7.",
        *(partial(figures.categories, corpus=corpus, domain=name) for name in domains),
        unless=None if domains else "No network has a domain. A manifest can give them.",
    )
    if not taxonomy["median_alpha"]["n"]:
        return
    yield _picture(
        "Exponents by category",
        f"The median α of each network's voting sequences, with 2 to 3 shaded. A fit that reached "
        f"the bound of {MAX_ALPHA} is no estimate, and is grey. After their figure 4.",
        *(partial(figures.exponents, corpus=corpus, category=name) for name in ("all", *FLAGS)),
    )
    yield _picture(
        "Exponents by size",
        "The same medians, against each network's number of nodes. After their figure 5.",
        partial(figures.exponents_by_size, corpus=corpus),
        wide=True,
    )


def _price_pictures(corpus: Corpus) -> Iterator[Plate]:
    rows = corpus.summary["price"]["all"]["by_sensitivity"]
    if not any(row["sequences"]["admissible"] for row in rows):
        yield Plate("Price tests", "No sequence has a tail large enough for 80% power.", None)
        return
    yield _picture(
        "Admissible tests",
        "A larger h asks the test to notice only a larger loss from the tail, so more sequences "
        "have the power. After Artico et al.'s figure 4.",
        partial(figures.price_counts, corpus=corpus),
    )
    yield _picture(
        "Tests that do not reject",
        "One network with many snapshots can dominate the share by sequence. After their figure 5.",
        partial(figures.price_shares, corpus=corpus),
    )
    # The paper's sensitivity, or else the finest coarser one that has something to show.
    shown = [row["sensitivity"] for row in rows[1:] if row["sequences"]["not_rejected"]]
    sensitivity = shown[0] if shown else DEFAULTS["sensitivity"]
    yield _picture(
        "Fitted parameters",
        f"The sequences that are admissible at {sensitivity:g}, and not rejected. The exponent "
        "is γ = 2 + w/m. After their figure 6.",
        partial(figures.price_fits, corpus=corpus, sensitivity=sensitivity),
        unless=None if shown else "Every admissible sequence was rejected.",
    )


def _picture(
    title: str,
    caption: str,
    *panels: Callable[[Axes], None],
    wide: bool = False,
    unless: str | None = None,
) -> Plate:
    if unless:
        return Plate(title, unless, None)
    if len(panels) == 1:
        figure = style.new_figure(style.DOUBLE_COLUMN if wide else style.COLUMN)
        panels[0](figure.subplots())
        return Plate(title, caption, style.embed(figure), wide)
    columns = 2 if len(panels) in (2, 4) else 3
    rows = math.ceil(len(panels) / columns)
    figure = style.new_figure(style.DOUBLE_COLUMN, 0.25 + 1.6 * rows)
    for at, draw in enumerate(panels):
        draw(ax := figure.add_subplot(rows, columns, at + 1))
        if at % columns:
            ax.set_ylabel("")
        if at + columns < len(panels):
            ax.set_xlabel("")
    return Plate(title, caption, style.embed(figure), wide=True)


def _listing(networks: pl.DataFrame) -> dict[str, Any]:
    """The table of networks for the page's script. A choice is held as its rank."""
    failed = pl.col("error").is_not_null()
    networks = networks.with_columns(
        conclusion=pl.when(failed).then(pl.lit("failed")).otherwise("conclusion"),
        why=pl.coalesce("error", "reason"),
    )

    def text(name: str) -> list[str | None]:
        return [cell and printable(cell) for cell in networks[name]]

    def choice(name: str, title: str, labels: Mapping[str, str] | None = None) -> dict[str, Any]:
        present = networks[name].drop_nulls().unique().sort().to_list()
        labels = labels or {value: printable(value) for value in present}
        ranks = {value: rank for rank, value in enumerate(v for v in labels if v in set(present))}
        cells = [ranks.get(value) for value in networks[name]]
        return {"title": title, "choices": [labels[value] for value in ranks], "cells": cells}

    def number(name: str, title: str, **more: Any) -> dict[str, Any]:
        return {"title": title, "number": True, "cells": networks[name].round(4).to_list(), **more}

    columns = [
        {"title": "Network", "cells": text("network")},
        choice("domain", "Domain"),
        number("n_nodes", "Nodes"),
        number("n_sequences", "Sequences"),
        choice("conclusion", "Conclusion", {name: name for name in (*CONCLUSIONS, "failed")}),
        choice("category", "Category", {name: category_title(name) for name in CATEGORIES}),
        number("median_alpha", "Median α", digits=2, bound=MAX_ALPHA),
        *(
            choice(name, *shown)
            for view in VIEWS.values()
            for name, shown in view.headlines.items()
        ),
    ]
    about = networks["about"] != networks["network"]
    networks = networks.with_columns(about=pl.when(about).then("about"))
    return {
        "columns": [c for c in columns if any(cell is not None for cell in c["cells"])],
        "details": {name: text(name) for name in ("why", "subdomain", "about")},
    }
