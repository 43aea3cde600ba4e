"""The columns of the two tables."""

import polars as pl

from hubtail.analysis.columns import COLUMNS
from hubtail.methods.broido_clauset.taxonomy import FLAGS

HEADLINES = {name: column.kind for name, column in COLUMNS.items() if column.headline}
"""The columns that a network takes from its main sequence."""

SEQUENCES = pl.Schema(
    {
        **dict.fromkeys(("network", "path", "domain", "subdomain"), str),
        **{name: column.kind for name, column in COLUMNS.items()},
        **dict.fromkeys(("format", "hints", "notes", "sha256"), str),
    }
)

NETWORKS = pl.Schema(
    {
        **dict.fromkeys(("network", "domain", "subdomain", "category", "conclusion", "error"), str),
        **dict.fromkeys((*FLAGS, "simple"), bool),
        **dict.fromkeys(("n_files", "n_sequences", "n_votes", "n_nodes"), int),
        **dict.fromkeys(("median_mean_degree", "median_alpha"), float),
        **dict.fromkeys(("about", "about_sequence"), str),
        **HEADLINES,
        **dict.fromkeys(("reason", "category_reason"), str),
    }
)
