"""From the stored records to the table of sequences and the table of networks."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import median
from typing import Any, NamedTuple

import polars as pl

from hubtail.analysis.columns import Row, as_frame, joined
from hubtail.corpus.columns import HEADLINES, NETWORKS, PROFILES, SEQUENCES
from hubtail.corpus.entries import Entry
from hubtail.corpus.task import Record
from hubtail.methods.broido_clauset.taxonomy import FLAGS, Taxonomy, Vote, classify
from hubtail.powerlaw.laws import ALTERNATIVES

Files = Sequence[tuple[Entry, Record | str]]
"""The files of one network, each with its record or its error."""

_BATCH = 2000


class Tables(NamedTuple):
    networks: pl.DataFrame
    sequences: pl.DataFrame
    profiles: pl.DataFrame


def build_tables(networks: Iterable[Files], carried: Mapping[str, type], *, voting: bool) -> Tables:
    """Few rows are held as Python objects at any one time."""
    schemas = _with_carried(NETWORKS, carried), _with_carried(SEQUENCES, carried), PROFILES
    frames: list[list[pl.DataFrame]] = []
    batches: tuple[list[Row], ...] = [], [], []

    def flush() -> None:
        frames.append([as_frame(*batch) for batch in zip(batches, schemas, strict=True)])
        for batch in batches:
            batch.clear()

    for files in networks:
        for batch, rows in zip(batches, _rows(files, voting), strict=True):
            batch.extend(rows)
        if sum(map(len, batches)) >= _BATCH:
            flush()
    flush()
    return Tables(*(pl.concat(parts, rechunk=True) for parts in zip(*frames, strict=True)))


def _with_carried(kinds: Mapping[str, type], carried: Mapping[str, type]) -> dict[str, type]:
    """The manifest's columns follow the labels."""
    labels = list(kinds.items())[: list(kinds).index("subdomain") + 1]
    return {**dict(labels), **carried, **kinds}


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


def _rows(files: Files, voting: bool) -> tuple[list[Row], list[Row], list[Row]]:
    """What one network adds to each table."""
    records = [(entry, found) for entry, found in files if not isinstance(found, str)]
    errors = [found for _, found in files if isinstance(found, str)]
    # Whatever the other files show, the one that failed could have changed it.
    main = None if errors else max(records, key=lambda file: _size(file[1]))
    rows: list[Row] = [row for file in records for row in _sequence_rows(*file, file is main)]
    network = _labels([entry for entry, _ in files]) | {"n_sequences": len(rows)}
    if main is None:
        more = f" {len(errors) - 1:,} more of its files failed." if len(errors) > 1 else ""
        return [network | {"error": errors[0] + more}], rows, []
    entry, record = main
    about = next(row for row in rows if row["main"])
    voters = [row for row in rows if row["votes"]]
    if network["simple"] is None and len(files) == 1:
        network["simple"] = record["input"]["simple"]
    network |= {
        **(voting_columns(rows) if voting else {}),
        **{name: about.get(name) for name in HEADLINES},
        **{name: record["input"][name] for name in ("n_edges", "directed", "bipartite")},
        "reason": record["reason"],
        "about": entry.label,
        "about_sequence": about["sequence"],
        "n_votes": len(voters),
        "n_nodes": max(found["input"]["n_nodes"] for _, found in records),
        "median_mean_degree": median(row["mean_degree"] for row in voters or rows),
    }
    profile = json.dumps(record["profile"], separators=(",", ":"))
    return [network], rows, [{"network": entry.network, "profile": profile}]


def _size(record: Record) -> list[Any]:
    return [record["input"][name] for name in ("n_edges", "n_nodes", "sha256")]


def _labels(entries: Sequence[Entry]) -> dict[str, Any]:
    """A network has the value of a manifest's column on which all its rows that give one agree."""
    cells: dict[str, set[Any]] = {}
    for entry in entries:
        for name, cell in entry.carried.items():
            cells.setdefault(name, set()).add(cell)
    return {
        **{name: found.pop() for name, found in cells.items() if len(found) == 1},
        **{n: getattr(entries[0], n) for n in ("network", "domain", "subdomain", "simple")},
        "n_files": len(entries),
    }


def _sequence_rows(entry: Entry, record: Record, is_main_file: bool) -> Iterator[Row]:
    shared = {
        **entry.carried,
        "network": entry.network,
        "path": entry.label,
        "domain": entry.domain,
        "subdomain": entry.subdomain,
        **{name: record["input"][name] for name in ("format", "hints", "notes", "sha256")},
    }
    if entry.no_vote_reason:
        shared |= {"votes": False, "no_vote_reason": entry.no_vote_reason}
    found = (part["sequences"] for part in record["methods"].values())
    for at, parts in enumerate(zip(record["sequences"], *found, strict=True)):
        yield joined(*parts, shared, {"main": is_main_file and at == record["about"]})


def as_parquet(table: pl.DataFrame, format_version: int) -> bytes:
    file = io.BytesIO()
    table.write_parquet(file, metadata={"hubtail_format_version": str(format_version)})
    return file.getvalue()
