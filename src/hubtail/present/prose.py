"""Numbers and lists as they read in a sentence."""

import math


def gamma_text(gamma: float | None) -> str:
    if gamma is None:
        return "–"
    return "∞" if math.isinf(gamma) else f"{gamma:.2f}" if gamma < 100 else f"{gamma:,.0f}"


def pvalue_text(pvalue: float | None) -> str:
    if pvalue is None:
        return "–"
    # Enough digits that a p just under a threshold is not shown as on it.
    return "<0.0001" if pvalue < 1e-4 else f"{pvalue:.4f}" if pvalue < 0.101 else f"{pvalue:.3f}"


def pvalue_relation(pvalue: float) -> str:
    """What follows the letter p, as in "= 0.123" or "< 0.0001"."""
    text = pvalue_text(pvalue)
    return f"< {text[1:]}" if text.startswith("<") else f"= {text}"


def number(value: float) -> str:
    return f"{value:,.0f}" if value % 1 == 0 and value < 1e15 else f"{value:,.6g}"


def size(value: float) -> str:
    """A degree or other size, to four figures or to the unit."""
    return f"{value:,.0f}" if 1000 <= value < 1e12 else f"{value:.4g}"


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}" if n == 1 else f"{n:,} {noun}s"


def listed(items: list[str], separator: str = ", ") -> str:
    if len(items) < 3:
        return (" and " if separator == ", " else separator).join(items)
    return f"{separator.join(items[:-1])}{separator}and {items[-1]}"


def p_is(pvalue: float) -> str:
    return f"p {pvalue_relation(pvalue)}"
