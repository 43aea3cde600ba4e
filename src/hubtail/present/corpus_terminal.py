"""The text that ``hubtail corpus`` prints."""

import io
from itertools import chain

from rich.console import Console, Group, RenderableType

from hubtail.corpus import Corpus
from hubtail.present import corpus_tables
from hubtail.present.corpus_papers import paper_tables
from hubtail.present.terminal import WIDTH, _table, _text


def as_text(corpus: Corpus) -> str:
    page = io.StringIO()
    Console(file=page, width=WIDTH, color_system=None, force_jupyter=False).print(render(corpus))
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def render(corpus: Corpus) -> RenderableType:
    summary = corpus.summary
    tables = []
    if summary["n_failed"] < summary["n_networks"]:
        methods = chain.from_iterable(corpus_tables.method_tables(summary).values())
        tables = [corpus_tables.conclusions_table(summary), *methods, *paper_tables(summary)]
    reused = f" {corpus.n_reused:,} of {summary['n_files']:,} files were already done."
    return Group(
        _text(corpus_tables.headline(summary), "bold"),
        *map(_text, summary["notes"]),
        "",
        *map(_table, tables),
        *map(_text, corpus.notes),
        _text(f"The results are in {corpus.folder}.{reused * bool(corpus.n_reused)}"),
        _text(f"Seed {corpus.seed}: a run into the same folder takes it up again.", "dim"),
    )
