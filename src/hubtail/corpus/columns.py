"""The columns of the two tables, and a sequence's analysis as a row."""

from typing import Any

import polars as pl

from hubtail.analysis import SequenceAnalysis
from hubtail.methods.broido_clauset.taxonomy import FLAGS
from hubtail.methods.price.result import SENSITIVITIES
from hubtail.powerlaw.laws import ALTERNATIVES
from hubtail.results import plain

ESTIMATORS = ("hill", "moments", "kernel")
POWER_COLUMNS = {h: f"price_power_{h}" for h in SENSITIVITIES}

# Each column's type, and the path to its value from a SequenceAnalysis.
_EVIDENCE: dict[str, tuple[type, tuple[Any, ...]]] = {
    "sequence": (str, ("name",)),
    "role": (str, ("role",)),
    "whole": (bool, ("whole",)),
    "votes": (bool, ("votes",)),
    "n": (int, ("n",)),
    "n_zeros": (int, ("n_zeros",)),
    "mean_degree": (float, ("mean",)),
    "largest_degree": (float, ("largest",)),
    "conclusion": (str, ("conclusion",)),
    "alpha": (float, ("fit", "alpha")),
    "alpha_at_bound": (bool, ("fit", "at_bound")),
    "xmin": (int, ("fit", "xmin")),
    "n_tail": (int, ("fit", "n_tail")),
    "ks": (float, ("fit", "ks")),
    "loglik": (float, ("fit", "loglik")),
    "pvalue": (float, ("goodness_of_fit", "pvalue")),
    **{
        f"{law}_{name}": (kind, ("comparisons", law, name))
        for law in ALTERNATIVES
        for name, kind in (("ratio", float), ("pvalue", float), ("favours", str))
    },
    "price_outcome": (str, ("price", "outcome")),
    "price_cutoff": (int, ("price", "cutoff")),
    "price_n_tail": (int, ("price", "n_tail")),
    "price_w": (float, ("price", "w")),
    "price_m": (int, ("price", "m")),
    "price_gamma": (float, ("price", "gamma")),
    "price_at_bound": (bool, ("price", "at_bound")),
    "price_pvalue": (float, ("price", "pvalue")),
    "price_finest_sensitivity": (float, ("price", "finest_sensitivity")),
    **{column: (float, ("price", "power", h)) for h, column in POWER_COLUMNS.items()},
    "tail_class": (str, ("tail_index", "classification")),
    "tail_divergent": (bool, ("tail_index", "divergent_second_moment")),
    **{
        f"{estimator}_{name}": (kind, ("tail_index", estimator, name))
        for estimator in ESTIMATORS
        for name, kind in (("xi", float), ("k", int))
    },
    "reason": (str, ("reason",)),
    "no_vote_reason": (str, ("no_vote_reason",)),
    "no_fit_reason": (str, ("no_fit_reason",)),
}

SEQUENCES = pl.Schema(
    {
        **dict.fromkeys(("network", "path", "domain", "subdomain"), str),
        **{name: kind for name, (kind, _) in _EVIDENCE.items()},
        **dict.fromkeys(("cautions", "format", "hints", "notes", "sha256"), str),
    }
)

NETWORKS = pl.Schema(
    {
        **dict.fromkeys(("network", "domain", "subdomain", "category", "conclusion", "error"), str),
        **dict.fromkeys((*FLAGS, "simple"), bool),
        **dict.fromkeys(("n_files", "n_sequences", "n_votes", "n_nodes"), int),
        **dict.fromkeys(("median_mean_degree", "median_alpha"), float),
        **dict.fromkeys(("about", "about_sequence", "price_outcome", "tail_class"), str),
        **dict.fromkeys(("reason", "category_reason"), str),
    }
)


def sequence_row(sequence: SequenceAnalysis) -> dict[str, Any]:
    """The evidence as strict JSON data, without the columns that it leaves empty."""
    row = {name: _follow(sequence, path) for name, (_, path) in _EVIDENCE.items()}
    methods = sequence.fit, sequence.price, sequence.tail_index
    row["cautions"] = (
        " ".join(text for found in methods if found for text in found.cautions) or None
    )
    return {name: plain(value) for name, value in row.items() if value is not None}


def _follow(value: Any, path: tuple[Any, ...]) -> Any:
    for step in path:
        if value is None:
            break
        value = value.get(step) if isinstance(value, dict) else getattr(value, step)
    return value
