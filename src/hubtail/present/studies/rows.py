"""Estimates and conclusions as cells of a study's table."""

from collections.abc import Mapping
from typing import Any

from hubtail.present import prose

CONCLUSION_HEADER = "Largest", "Conclusion", "Power law", "Exponent (95%)"


def conclusion_cells(row: Mapping[str, Any]) -> tuple[str, ...]:
    """From a row with the columns of ``hubtail.studies.columns``."""
    exponent = "–"
    if row["exponent"] is not None:
        exponent = with_interval(row["exponent"], row["low"], row["high"])
    return prose.number(row["largest_degree"]), row["conclusion"], row["power_law"] or "–", exponent


def with_interval(value: float, low: Any, high: Any, level: str = "") -> str:
    """
    >>> with_interval(2.5, 2.25, float("inf"), "95%")
    '2.50 (95% interval 2.25 to ∞)'
    """
    label = f"{level} interval " if level else ""
    return f"{value:z.2f} ({label}{low:z.2f} to {high:z.2f})".replace("inf", "∞")
