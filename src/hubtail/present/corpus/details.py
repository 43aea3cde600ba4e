"""What a row of the report opens to: how the network was read, its numbers and its distribution."""

import base64
import gzip
import json
from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from hubtail.analysis.columns import Row
from hubtail.corpus import Corpus
from hubtail.corpus.columns import NETWORKS
from hubtail.present import prose
from hubtail.present.corpus import answers
from hubtail.present.corpus.tables import alpha_text
from hubtail.present.escaping import printable
from hubtail.present.methods.broido_clauset.words import CATEGORY_MEANINGS, category_title
from hubtail.present.methods.registry import VIEWS

BATCH = 200
_MOST_SEQUENCES = 12
_HEADER = (
    "Sequence",
    "Scale-free?",
    "Best law for all degrees",
    "Exponent",
    "Nodes",
    "Mean",
    "Largest",
)
_ON_METHODS = (
    "They ask other questions than the answer does, and a test that does not reject a power law "
    "may only lack the data to. Where one differs, hubtail analyze on this file says why."
)
_LISTED = (
    *("network", "path", "sequence", "conclusion", "power_law", "best_law"),
    *("exponent", "low", "high", "n", "mean_degree", "largest_degree"),
)


def details(corpus: Corpus) -> dict[str, Any]:
    """In compressed batches, so that the page is small, and unpacks only what is looked at."""
    sequences = corpus.sequences
    first = sequences.sort(~pl.col("main"), ~pl.col("whole"), maintain_order=True)
    listed = first.select(_LISTED).filter(pl.int_range(pl.len()).over("network") < _MOST_SEQUENCES)
    batches = []
    for networks in corpus.networks.iter_slices(BATCH):
        among = pl.col("network").is_in(networks["network"].implode())
        rows = listed.filter(among).rows_by_key("network", named=True)
        mains = sequences.filter(among, "main").rows_by_key("network", named=True, unique=True)
        profiles = dict(corpus.profiles.filter(among).iter_rows())
        batch = [
            _detail(network, mains.get(name), rows.get(name, []), profiles.get(name))
            for network in networks.iter_rows(named=True)
            for name in [network["network"]]
        ]
        packed = gzip.compress(json.dumps(batch, separators=(",", ":")).encode(), 6, mtime=0)
        batches.append(base64.b64encode(packed).decode())
    return {"size": BATCH, "header": _HEADER, "onMethods": _ON_METHODS, "batches": batches}


def _detail(
    network: Row, main: Row | None, rows: Sequence[Row], stored: str | None
) -> dict[str, Any]:
    if main is None:
        facts, reason = _printable(_labels(network)), printable(network["error"])
        return {
            "answer": "It could not be analysed.",
            "reason": reason,
            "read": facts,
        }
    profile: Any = json.loads(stored) if stored else _earlier_profile(main)
    read = [("File", network["about"]), *profile["reading"], *_labels(network)]
    if main["hints"]:
        read.append(("Reading options", main["hints"]))
    reason = network["reason"]
    if network["n_sequences"] > 1:
        reason += f" This is for the sequence “{network['about_sequence']}”"
        reason += (
            f" of the largest of {network['n_files']:,} files." if network["n_files"] > 1 else "."
        )
    more = network["n_sequences"] - len(rows)
    return {
        "answer": printable(network["answer"]),
        "reason": printable(reason),
        "read": _printable(read),
        "methods": _printable(_methods(network, main)),
        "curves": [c | {"sequence": printable(c["sequence"])} for c in profile["curves"]],
        "range": network["exponent"] and [network["exponent_xmin"], network["exponent_xmax"]],
        "sequences": [_cells(row, network["n_files"] > 1) for row in rows],
        "more": f"sequences.csv has {more:,} more." if more else None,
    }


def _printable(facts: Any) -> list[list[str]]:
    return [[printable(label), printable(str(text))] for label, text in facts]


def _labels(network: Row) -> Iterator[tuple[str, Any]]:
    for name, value in network.items():
        if value is not None and (name in ("domain", "subdomain") or name not in NETWORKS):
            yield name.capitalize() if name in NETWORKS else name, value


def _earlier_profile(main: Row) -> dict[str, Any]:
    """A folder of format 1 has no more than this."""
    reading = [(name.capitalize(), main[name]) for name in ("format", "notes") if main[name]]
    return {"reading": reading, "curves": []}


def _methods(network: Row, main: Row) -> Iterator[tuple[str, str]]:
    if network["category_reason"]:
        category = network["category"]
        meaning = f"{CATEGORY_MEANINGS[category]} " if category else ""
        text = f"{category_title(category)}. {meaning}{network['category_reason']}"
        yield VIEWS["broido-clauset"].title, text
    if main["alpha"] is not None:
        fitted = f"Exponent {alpha_text(main['alpha'])} from {prose.number(main['xmin'])} up"
        tail = prose.counted(main["n_tail"], "node")
        yield "Their fit", f"{fitted}, on {tail}; {prose.p_is(main['pvalue'])}."
    for view in VIEWS.values():
        for name, (_, labels) in view.headlines.items():
            if main[name]:
                yield view.title, f"{labels[main[name]].capitalize()}{_numbers(name, main)}."
    if main["cautions"]:
        yield "Cautions", main["cautions"]


def _numbers(headline: str, main: Row) -> str:
    if headline == "price_outcome" and main["price_pvalue"] is not None:
        gamma = prose.gamma_text(main["price_gamma"])
        return f": exponent {gamma}, {prose.p_is(main['price_pvalue'])}"
    if headline == "tail_class" and (xi := main["hill_xi"]) and xi > 0:
        return f": Hill's exponent is {prose.gamma_text(1 + 1 / xi)}"
    return ""


def _cells(row: Row, of_several_files: bool) -> list[str]:
    outcome = answers.OUTCOME_OF.get((row["conclusion"], row["power_law"]))
    exponent = row["exponent"]
    return [
        printable(f"{row['path']}: {row['sequence']}" if of_several_files else row["sequence"]),
        outcome.title if outcome else answers.EARLIER_TITLES[row["conclusion"]],
        answers.BEST_LAW_TITLES.get(row["best_law"], "–"),
        answers.exponent_cell(exponent, row["low"], row["high"]) if exponent else "–",
        f"{row['n']:,}",
        f"{row['mean_degree']:,.2f}",
        prose.number(row["largest_degree"]),
    ]
