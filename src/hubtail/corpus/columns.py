"""The columns of the tables."""

from hubtail.analysis.columns import COLUMNS, KINDS
from hubtail.methods.broido_clauset.taxonomy import FLAGS

HEADLINES = {name: column.kind for name, column in COLUMNS.items() if column.headline}
"""The columns that a network takes from its main sequence."""
_WORDS = ("answer", "reason", "category_reason")

SEQUENCES = KINDS

NETWORKS: dict[str, type] = {
    **dict.fromkeys(("network", "domain", "subdomain", "category", "conclusion", "error"), str),
    **{name: kind for name, kind in HEADLINES.items() if name not in _WORDS},
    **dict.fromkeys((*FLAGS, "simple", "directed", "bipartite"), bool),
    **dict.fromkeys(("n_files", "n_sequences", "n_votes", "n_nodes", "n_edges"), int),
    **dict.fromkeys(("median_mean_degree", "median_alpha"), float),
    **dict.fromkeys(("about", "about_sequence", *_WORDS), str),
}

PROFILES: dict[str, type] = {"network": str, "profile": str}


def carried_name(column: str) -> str:
    """The name under which the tables carry a manifest's column. Ours keep their own.

    >>> carried_name("habitat"), carried_name("category")
    ('habitat', 'manifest_category')
    """
    return f"manifest_{column}" if column in NETWORKS or column in SEQUENCES else column
