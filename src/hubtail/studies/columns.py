"""A conclusion as a row of a study's table."""

from typing import Any

import polars as pl

from hubtail.conclusion import Judgement

CONCLUSION_COLUMNS: dict[str, Any] = {
    "largest_degree": pl.Float64,
    "conclusion": pl.String,
    "power_law": pl.String,
    "exponent": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
    "xmin": pl.Float64,
    "n_tail": pl.Int64,
}


def conclusion_row(judgement: Judgement) -> dict[str, Any]:
    exponent = judgement.exponent
    return {
        "largest_degree": judgement.largest,
        "conclusion": judgement.conclusion,
        "power_law": judgement.power_law,
        "exponent": exponent and exponent.value,
        **{
            name: exponent and getattr(exponent, name) for name in ("low", "high", "xmin", "n_tail")
        },
    }
