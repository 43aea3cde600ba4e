"""Broido and Clauset's repository as a corpus, and their own results beside ours."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from hubtail.analysis.columns import as_frame
from hubtail.corpus.columns import NETWORKS
from hubtail.corpus.entries import Entry, Listing
from hubtail.corpus.summary import Summary, summarise_taxonomy, voting_rows
from hubtail.corpus.tables import voting_columns
from hubtail.errors import InputError
from hubtail.powerlaw.goodness import PLAUSIBLE_FROM

TABLE, SEQUENCE_FOLDER = "analysis/analysis.csv", "degreesequences"

_COMPARISONS = {"exponential": "dexp", "lognormal": "dln", "weibull": "dstrexp", "cutoff": "dplwc"}
_PROPERTIES = ("Weighted", "Directed", "Bipartite", "Multigraph", "Multiplex")
_ALPHA_STEP = 0.01
"""Of the grid on which the authors searched."""


def is_checkout(folder: Path) -> bool:
    return (folder / TABLE).is_file() and (folder / SEQUENCE_FOLDER).is_dir()


def network_name(column: pl.Expr) -> pl.Expr:
    """The authors name a network by the path of its GML file on their own disk."""
    return column.str.split("/").list.last().str.strip_suffix(".gml")


def read_their_table(folder: Path) -> pl.DataFrame:
    """Their results under our column names. A comparison that failed favours neither law."""
    plain = pl.all_horizontal(pl.col(_PROPERTIES) == "0")
    network = network_name(pl.col("fp_gml"))
    try:
        table = pl.read_csv((folder / TABLE).read_bytes(), infer_schema=False).select(
            network=network,
            path=f"{SEQUENCE_FOLDER}/" + pl.first(),
            domain="Domain",
            subdomain="Subdomain",
            simple=plain.all().over(network),
            votes=pl.lit(True),
            n=pl.col("n").cast(float).cast(int),
            # Their grid has rounding errors, such as 2.0000000000000009, which their verdicts keep.
            alpha=pl.col("alpha").cast(float),
            xmin=pl.col("xmin").cast(float).cast(int),
            n_tail=pl.col("ntail").cast(float).cast(int),
            pvalue=pl.col("ppl").cast(float),
            **{
                f"{law}_favours": pl.col(column)
                .cast(float)
                .replace_strict({1.0: "power-law", -1.0: law}, default=None)
                for law, column in _COMPARISONS.items()
            },
        )
        if table.height and table.equals(
            table.drop_nulls(["network", "path", "n", "pvalue", "n_tail"])
        ):
            return table
        problem = "it has no rows, or empty cells"
    except pl.exceptions.PolarsError as error:
        problem = str(error).partition("\n")[0]
    raise InputError(
        f"{folder / TABLE}: this is not Broido and Clauset's table ({problem}). Restore their "
        f"file, or pass the folder {SEQUENCE_FOLDER} alone."
    )


def list_checkout(folder: Path, theirs: pl.DataFrame, hints: dict[str, Any]) -> Listing:
    """Sequences that their table omits are analysed, as Artico et al. did, but have no vote."""
    hints = {"format": "histogram"} | hints
    labels = theirs.select("network", "domain", "subdomain", "simple", label="path").to_dicts()
    entries = [Entry(path=folder / row["label"], hints=hints, **row) for row in labels]
    listed, networks = set(theirs["path"]), {entry.network: entry for entry in entries}
    for path in sorted((folder / SEQUENCE_FOLDER).glob("[!.]*distribution.txt")):
        if (label := f"{SEQUENCE_FOLDER}/{path.name}") not in listed:
            name = path.name.partition(".gml")[0]
            like = networks.get(name, Entry(network=name, label=label, path=path, hints=hints))
            entries.append(replace(like, label=label, path=path, no_vote_reason=f"not in {TABLE}"))
    note = f"This is Broido and Clauset's repository, so the files are grouped by {TABLE}."
    if extra := len(entries) - theirs.height:
        note += f" The {extra:,} that it omits are analysed, but have no vote in the categories."
    return Listing(entries, [note])


def their_networks(theirs: pl.DataFrame) -> pl.DataFrame:
    """The table of networks that our taxonomy makes of their results."""
    labels = theirs.group_by("network").agg(
        pl.col("domain", "subdomain", "simple").first(), n_nodes=pl.col("n").max()
    )
    known = labels.rows_by_key("network", named=True, unique=True)
    rows = [
        {"network": name, **known[name], **voting_columns(rows)}
        for name, rows in voting_rows(theirs)
    ]
    return as_frame(rows, NETWORKS)


def compare(theirs: pl.DataFrame, networks: pl.DataFrame, sequences: pl.DataFrame) -> Summary:
    """Our summaries of their results, and how often their results agree with ours."""
    verdicts = their_networks(theirs)
    paired = sequences.drop_nulls("alpha").join(theirs, on="path", suffix="_theirs")
    same_xmin = pl.col("xmin") == pl.col("xmin_theirs")
    plausible = pl.col("pvalue") >= PLAUSIBLE_FROM, pl.col("pvalue_theirs") >= PLAUSIBLE_FROM
    same_alpha = (pl.col("alpha") - pl.col("alpha_theirs")).abs() <= _ALPHA_STEP
    agreement = paired.select(
        xmin=same_xmin.mean(),
        alpha_given_xmin=same_alpha.filter(same_xmin).mean(),
        plausible_given_xmin=(plausible[0] == plausible[1]).filter(same_xmin).mean(),
    )
    categories = networks.drop_nulls("category").join(verdicts, on="network", suffix="_theirs")
    same_category = categories["category"] == categories["category_theirs"]
    return {
        "broido_clauset": summarise_taxonomy(verdicts, theirs),
        "agreement": agreement.row(0, named=True) | {"category": same_category.mean()},
    }
