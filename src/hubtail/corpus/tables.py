"""From the stored records to the table of sequences and the table of networks."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from statistics import median
from typing import Any

import polars as pl

from hubtail.corpus.columns import HEADLINES, NETWORKS, SEQUENCES
from hubtail.corpus.entries import Entry, valid_text
from hubtail.corpus.task import Record
from hubtail.methods.broido_clauset.taxonomy import FLAGS, Taxonomy, Vote, classify
from hubtail.powerlaw.laws import ALTERNATIVES

Row = Mapping[str, Any]
Files = Sequence[tuple[Entry, Record | str]]
"""The files of one network, each with its record or its error."""

_BATCH = 2000


def build_tables(networks: Iterable[Files], *, voting: bool) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The networks and the sequences. Few rows are held as Python objects at any one time."""
    frames: list[tuple[pl.DataFrame, pl.DataFrame]] = []
    network_rows: list[Row] = []
    sequence_rows: list[Row] = []

    def flush() -> None:
        frames.append((as_frame(network_rows, NETWORKS), as_frame(sequence_rows, SEQUENCES)))
        network_rows.clear()
        sequence_rows.clear()

    for files in networks:
        rows = [row for entry, found in files for row in _sequence_rows(entry, found)]
        network_rows.append(_network_row(files, rows, voting))
        sequence_rows.extend(rows)
        if len(network_rows) + len(sequence_rows) >= _BATCH:
            flush()
    flush()
    first, second = (pl.concat(parts, rechunk=True) for parts in zip(*frames, strict=True))
    return first, second


def as_frame(rows: Sequence[Row], schema: pl.Schema) -> pl.DataFrame:
    return pl.DataFrame({name: [row.get(name) for row in rows] for name in schema}, schema)


def taxonomy(
    rows: Iterable[Row], rivals: Sequence[str] = ALTERNATIVES, *, any_alpha: bool = False
) -> Taxonomy:
    """The taxonomy of one network's sequences. The options give the paper's looser variants."""
    votes = []
    for row in rows:
        if row["votes"] and row.get("alpha") is None:
            votes.append(Vote())
        elif row["votes"]:
            beaten = any(row.get(f"{law}_favours") == law for law in rivals)
            vote = Vote.of(
                pvalue=row["pvalue"], n_tail=row["n_tail"], alpha=row["alpha"], beaten=beaten
            )
            votes.append(replace(vote, alpha_in_range=True) if any_alpha else vote)
    return _classify(tuple(votes))


_classify = lru_cache(maxsize=1024)(classify)


def voting_columns(rows: Sequence[Row]) -> dict[str, Any]:
    """The columns of a network that Broido and Clauset's method fills."""
    found = taxonomy(rows)
    alphas = [row["alpha"] for row in rows if row["votes"] and row.get("alpha") is not None]
    return {
        "category": found.category,
        "category_reason": found.reason,
        "median_alpha": median(alphas) if alphas else None,
        **{flag: getattr(found, flag) for flag in FLAGS},
    }


def _sequence_rows(entry: Entry, record: Record | str) -> Iterator[Row]:
    if isinstance(record, str):
        return
    hints = {n: valid_text(Path(h).name) if n == "nodes" else h for n, h in entry.hints.items()}
    shared = {
        "network": entry.network,
        "path": entry.label,
        "domain": entry.domain,
        "subdomain": entry.subdomain,
        "format": record["input"]["format"],
        "hints": json.dumps(hints) if hints else None,
        "notes": " ".join(record["input"]["notes"]) or None,
        "sha256": record["input"]["sha256"],
    }
    if entry.no_vote_reason:
        shared |= {"votes": False, "no_vote_reason": entry.no_vote_reason}
    for row in record["sequences"]:
        yield row | shared


def _network_row(files: Files, rows: Sequence[Row], voting: bool) -> Row:
    first = files[0][0]
    labels = {name: getattr(first, name) for name in ("network", "domain", "subdomain", "simple")}
    labels |= {"n_files": len(files), "n_sequences": len(rows)}
    records = [(entry, found) for entry, found in files if not isinstance(found, str)]
    if len(records) < len(files):  # The votes that are left could give a wrong category.
        errors = [found for _, found in files if isinstance(found, str)]
        more = f" {len(errors) - 1:,} more of its files failed." if len(errors) > 1 else ""
        return labels | {"error": errors[0] + more}
    entry, record = max(
        records, key=lambda file: [file[1]["input"][n] for n in ("n_edges", "n_nodes", "sha256")]
    )
    about = record["sequences"][record["about"]]
    voters = [row for row in rows if row["votes"]]
    if first.simple is None and len(files) == 1:
        labels["simple"] = record["input"]["simple"]
    return {
        **labels,
        **(voting_columns(rows) if voting else {}),
        **{n: about.get(n) for n in ("conclusion", "reason", *HEADLINES)},
        "about": entry.label,
        "about_sequence": about["sequence"],
        "n_votes": len(voters),
        "n_nodes": max(found["input"]["n_nodes"] for _, found in records),
        "median_mean_degree": median(row["mean_degree"] for row in voters or rows),
    }


def as_parquet(table: pl.DataFrame, format_version: int) -> bytes:
    file = io.BytesIO()
    table.write_parquet(file, metadata={"hubtail_format_version": str(format_version)})
    return file.getvalue()
