"""A corpus's report.html, and its view in a notebook."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from hubtail.corpus import Corpus
from hubtail.corpus.summary import Summary
from hubtail.present import prose, style
from hubtail.present.corpus import answers, plates
from hubtail.present.corpus.details import details
from hubtail.present.corpus.listing import listing
from hubtail.present.corpus.papers import paper_tables
from hubtail.present.corpus.tables import Count, headline, method_tables, percent
from hubtail.present.html import pages
from hubtail.present.methods.broido_clauset.words import CATEGORY_MEANINGS, category_title
from hubtail.present.methods.registry import VIEWS
from hubtail.present.tables import Table

_MOST_FILES = 1000
_TITLES = {view.method.key: view.title for view in VIEWS.values()}
_PLATES = {"broido_clauset": plates.taxonomy, "price": plates.price}
_INTRODUCTIONS = {
    "broido_clauset": (
        "A published method. It turns a network into several lists of degrees, or sequences, such "
        "as in- and out-degrees. Each that is neither too sparse nor too dense has a vote. A power "
        "law, of exponent alpha, is fitted to its largest degrees, tested, and set against four "
        "rival laws. The votes give the categories. The table of networks has the highest that "
        "each meets, which means:"
    ),
    "price": (
        "A published test of whether the degrees are those of growth in which the rich get richer. "
        "It counts only a sequence that is large enough to notice a loss from its tail: the "
        "sensitivity is the size of that loss, as a share. Its exponent is called gamma."
    ),
    "tail_index": (
        "Three published estimates of how slowly the very largest degrees thin out. They allow any "
        "shape below the tail, so they accept more networks than a strict test does."
    ),
}


class Section(NamedTuple):
    anchor: str
    title: str
    tables: list[Table]
    plates: list[plates.Plate]
    introduction: str = ""
    terms: tuple[tuple[str, str], ...] = ()


class Tile(NamedTuple):
    """One plain answer at the top of the page."""

    answer: str
    title: str
    total: Markup
    share: str
    parts: list[tuple[Markup, str]]


def page(corpus: Corpus) -> bytes:
    summary = corpus.summary
    with style.journal_style():
        sections = list(_sections(corpus)) if summary["n_failed"] < summary["n_networks"] else []
    return pages.render(
        "corpus.html.j2",
        size=prose.counted(summary["n_networks"], "network"),
        summary=summary,
        tiles=list(_tiles(summary)) if sections and summary["answers"] else [],
        exponents=answers.exponents_sentence(summary),
        failed=_link(prose.counted(summary["n_failed"], "network"), {"answer": "failed"}),
        most_files=_MOST_FILES,
        sections=[s._replace(tables=list(map(_linked, s.tables))) for s in sections],
        listing=listing(corpus),
        details=details(corpus),
    ).encode("utf-8", "backslashreplace")


def as_html(corpus: Corpus) -> str:
    summary = corpus.summary
    firsts = [tables[0] for tables in method_tables(summary).values()]
    return pages.render(
        "corpus_notebook.html.j2",
        headline=" ".join([headline(summary), *answers.opening(summary)]),
        notes=summary["notes"],
        tables=[*answers.answer_tables(summary), *answers.group_tables(summary), *firsts],
    )


def _tiles(summary: Summary) -> Iterator[Tile]:
    found = summary["answers"]["all"]
    counts = list(zip(answers.OUTCOMES, answers.outcome_counts(summary), strict=True))
    for answer, title in answers.ANSWER_TITLES.items():
        parts = [
            (_count(count, {"answer": outcome.key}), outcome.meaning)
            for outcome, count in counts
            if outcome.answer == answer and count
        ]
        count, share = found["counts"][answer], percent(found["shares"][answer])
        yield Tile(answer, title, _count(count, {"answer": answer}), share, parts)


def _count(count: int, filters: dict[str, str]) -> Markup:
    return _link(f"{count:,}", filters) if count else Markup("0")


def _sections(corpus: Corpus) -> Iterator[Section]:
    summary = corpus.summary
    if groups := summary["groups"]:
        yield Section("groups", f"By {groups['by']}", answers.group_tables(summary), [])
    # The tiles have shown the first.
    tables = answers.answer_tables(summary)[1 if summary["answers"] else 0 :]
    tables += answers.best_law_tables(summary)
    yield Section("overview", "Overview", tables, list(plates.overview(corpus)))
    categories = tuple((category_title(name), text) for name, text in CATEGORY_MEANINGS.items())
    for method, tables in method_tables(summary).items():
        drawn = list(_PLATES[method](corpus)) if method in _PLATES else []
        terms = categories[::-1] if method == "broido_clauset" else ()
        yield Section(method, _TITLES[method], tables, drawn, _INTRODUCTIONS.get(method, ""), terms)
    if tables := paper_tables(summary):
        yield Section("papers", "Beside the papers", tables, [])


def _linked(table: Table) -> Table:
    """Each share of networks gains their number, which leads to them."""

    def cell(text: str) -> str:
        if not isinstance(text, Count):
            return text
        return Markup("{} <small>{}</small>").format(_count(text.number, text.filters), text)

    return table._replace(rows=[tuple(map(cell, row)) for row in table.rows])


def _link(text: str, filters: dict[str, str]) -> Markup:
    return Markup('<a class="count" href="#networks&amp;{}">{}</a>').format(
        urlencode(filters), text
    )
