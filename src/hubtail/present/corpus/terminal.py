"""The text that ``hubtail corpus`` prints."""

from itertools import chain

from rich.console import Group, RenderableType

from hubtail.corpus import Corpus
from hubtail.present.corpus import answers
from hubtail.present.corpus import tables as corpus_tables
from hubtail.present.corpus.papers import paper_tables
from hubtail.present.text.terminal import drawn_table, literal, uncoloured


def as_text(corpus: Corpus) -> str:
    return uncoloured(render(corpus))


def render(corpus: Corpus) -> RenderableType:
    summary = corpus.summary
    tables = []
    if summary["n_failed"] < summary["n_networks"]:
        methods = chain.from_iterable(corpus_tables.method_tables(summary).values())
        own = [*answers.answer_tables(summary), *answers.best_law_tables(summary)]
        tables = [*own, *answers.group_tables(summary), *methods, *paper_tables(summary)]
    place = f"The results are in {corpus.folder}."
    if corpus.n_reused:
        place += f" {corpus.n_reused:,} of {summary['n_files']:,} files were already done."
    return Group(
        literal(corpus_tables.headline(summary)),
        *(literal(sentence, "bold") for sentence in answers.opening(summary)),
        *map(literal, summary["notes"]),
        "",
        *map(drawn_table, tables),
        *map(literal, corpus.notes),
        literal(place),
        literal(f"Seed {corpus.seed}: a run into the same folder takes it up again.", "dim"),
    )
