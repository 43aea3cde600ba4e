"""The report's table of networks, as data for its script: the columns, and the filters."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import polars as pl

from hubtail.corpus import Corpus
from hubtail.corpus.summary import MEMBERS, analysed, best_laws
from hubtail.methods.broido_clauset.taxonomy import CATEGORIES
from hubtail.present.corpus import answers
from hubtail.present.corpus.tables import GROUP_TITLES
from hubtail.present.escaping import printable
from hubtail.present.methods.broido_clauset.words import category_title
from hubtail.present.methods.registry import VIEWS

Data = dict[str, Any]


def listing(corpus: Corpus) -> Data:
    """A cell that is one of few choices is held as its rank."""
    networks = corpus.networks
    shown, kinds, offered = _answers(corpus)
    labels = {"domain": ("Domain", "domain")}
    if (groups := corpus.summary["groups"]) and groups["by"] != "domain":
        labels["group"] = printable(groups["by"]), groups["by"]
    categories = {name: category_title(name) for name in CATEGORIES}
    headlines = {name: h for view in VIEWS.values() for name, h in view.headlines.items()}
    columns: list[Data] = [
        {"title": "Network", "cells": list(map(printable, networks["network"]))},
        _choice("Scale-free?", shown, offered) | {"answer": True},
        _number("Exponent", networks["exponent"]) | _intervals(networks),
        _number("Nodes", networks["n_nodes"]) | _MINOR,
        *(_choice(title, networks[name].cast(str)) | _LABEL for title, name in labels.values()),
        _choice("Broido and Clauset", networks["category"], categories) | _MINOR,
        *(_choice(title, networks[n], names) | _MINOR for n, (title, names) in headlines.items()),
    ]
    members = networks.select(**MEMBERS).iter_rows(named=True)
    filters = {
        "answer": _filter("Scale-free?", kinds, offered),
        **{key: _one_of(title, networks[name].cast(str)) for key, (title, name) in labels.items()},
        "category": _filter(
            "Broido and Clauset",
            ([name for name, met in row.items() if met] for row in members),
            GROUP_TITLES,
        ),
        **{
            name: _one_of(title, networks[name], names)
            for name, (title, names) in headlines.items()
        },
        "best_law": _best_laws(corpus),
        "simple": _one_of("Simple graph", networks["simple"].cast(str), _YES_OR_NO),
    }
    return {
        "columns": [c for c in columns if any(cell is not None for cell in c["cells"])],
        "filters": {
            name: found | {"minor": name not in ("answer", *labels)}
            for name, found in filters.items()
            if found["choices"]
        },
        "subdomains": [name and printable(name) for name in networks["subdomain"]],
    }


_MINOR = {"minor": True}
"""A phone has no room for such a column. The details of a row have it all."""
_LABEL = _MINOR | {"label": True}
_YES_OR_NO = {"true": "Yes", "false": "No"}


def _answers(corpus: Corpus) -> tuple[list[str], list[set[str]], dict[str, str]]:
    """Each network's answer, the filter's choices that it falls under, and their labels."""
    pairs = corpus.networks.select("conclusion", "power_law").rows()
    if not corpus.summary["answers"]:
        shown = [conclusion or "failed" for conclusion, _ in pairs]
        labels = {name: f"{title} (earlier rule)" for name, title in answers.EARLIER_TITLES.items()}
        return shown, [{name} for name in shown], labels | {"failed": "Failed"}
    outcomes = [answers.OUTCOME_OF.get(pair) for pair in pairs]
    labels = {}
    for outcome in answers.OUTCOMES:
        labels[outcome.answer] = answers.ANSWER_TITLES[outcome.answer]
        labels[outcome.key] = outcome.title
    kinds = [{found.answer, found.key} if found else {"failed"} for found in outcomes]
    return [o.key if o else "failed" for o in outcomes], kinds, labels | {"failed": "Failed"}


def _best_laws(corpus: Corpus) -> Data:
    held: dict[str, list[str]] = {name: [] for name in corpus.networks["network"]}
    labels = {}
    for side, part in best_laws(*analysed(corpus.networks, corpus.sequences)).items():
        for law, title in answers.BEST_LAW_TITLES.items():
            labels[answers.best_law_key(side, law)] = f"{printable(side)}: {title.lower()}"
        for network, law in part.select("network", "best_law").iter_rows():
            held[network].append(answers.best_law_key(side, law))
    return _filter("Best law", held.values(), labels)


def _labelled(cells: Iterable[str | None]) -> dict[str, str]:
    return {value: printable(value) for value in sorted(set(filter(None, cells)))}


def _choice(title: str, cells: Any, labels: Mapping[str, str] | None = None) -> Data:
    labels = labels or _labelled(cells)
    ranks = {value: rank for rank, value in enumerate(labels)}
    return {"title": title, "choices": list(labels.items()), "cells": list(map(ranks.get, cells))}


def _number(title: str, cells: pl.Series) -> Data:
    return {"title": title, "number": True, "cells": cells.round(3).to_list()}


def _intervals(networks: pl.DataFrame) -> Data:
    rows = networks.select("exponent", "low", "high").iter_rows()
    texts = [value and answers.exponent_cell(value, *ends) for value, *ends in rows]
    return {"exponent": True, "texts": texts}


def _one_of(title: str, cells: pl.Series, labels: Mapping[str, str] | None = None) -> Data:
    held = ([] if cell is None else [cell] for cell in cells)
    return _filter(title, held, labels or _labelled(cells))


def _filter(title: str, held: Iterable[Iterable[str]], labels: Mapping[str, str]) -> Data:
    """A network may fall under several choices. Each row has the rank of its set of them."""
    sets: dict[Sequence[str], int] = {}
    cells = [sets.setdefault(tuple(sorted(values)), len(sets)) for values in held]
    present = {value for values in sets for value in values}
    choices = [(value, label) for value, label in labels.items() if value in present]
    return {"title": title, "choices": choices, "sets": list(sets), "cells": cells}
