"""A sequence's analysis as a row of a table."""

from typing import Any

from hubtail.analysis.sequence import SequenceAnalysis
from hubtail.methods.method import Column
from hubtail.methods.registry import METHODS
from hubtail.results import plain

COLUMNS = {
    "sequence": Column(str, ("name",)),
    "role": Column(str, ("role",)),
    "whole": Column(bool, ("whole",)),
    "votes": Column(bool, ("votes",)),
    "n": Column(int, ("n",)),
    "n_zeros": Column(int, ("n_zeros",)),
    "mean_degree": Column(float, ("mean",)),
    "largest_degree": Column(float, ("largest",)),
    "conclusion": Column(str, ("conclusion",)),
    **{
        name: column._replace(path=("findings", method.name, *column.path))
        for method in METHODS.values()
        for name, column in method.columns.items()
    },
    "reason": Column(str, ("reason",)),
    "no_vote_reason": Column(str, ("no_vote_reason",)),
    "no_fit_reason": Column(str, ("no_fit_reason",)),
    "cautions": Column(str, ("cautions",)),
}


def sequence_row(sequence: SequenceAnalysis) -> dict[str, Any]:
    """The evidence as strict JSON data, without the columns that it leaves empty."""
    row = {name: column.value_in(sequence) for name, column in COLUMNS.items()}
    row["cautions"] = " ".join(row["cautions"]) or None
    return {name: plain(value) for name, value in row.items() if value is not None}
