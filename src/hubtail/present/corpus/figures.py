"""The figures of the two papers, drawn from a corpus's results."""

from collections.abc import Callable
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.ticker import (
    MaxNLocator,
    PercentFormatter,
)

from hubtail.corpus import Corpus
from hubtail.corpus.summary import ACCEPTED, MEMBERS, admissible, analysed
from hubtail.errors import OptionError
from hubtail.methods.broido_clauset.taxonomy import MAX_ALPHA
from hubtail.methods.price.result import SENSITIVITIES
from hubtail.options import DEFAULTS
from hubtail.present import style
from hubtail.present.corpus.tables import GROUP_TITLES, percent
from hubtail.present.plots.axes import log_scale
from hubtail.present.plots.kinds import Picture, Pictures, pictures

ALPHA_EDGES = np.arange(1, MAX_ALPHA + 0.3, 0.25)
"""The last bin holds the networks at the bound, and no others."""
_MOST_VECTOR_POINTS = 3000
_NAMED_DOMAINS = 5
_ABOVE: dict[str, Any] = {
    "loc": "lower left",
    "bbox_to_anchor": (0, 1),
    "borderaxespad": 0,
    "handlelength": 1,
    "columnspacing": 1,
}


def sizes(ax: Axes, corpus: Corpus) -> None:
    """Mean degree against the number of nodes: Broido and Clauset's figure 1."""
    networks = corpus.networks.filter(pl.col("median_mean_degree") > 0)
    counts = networks.drop_nulls("domain").group_by("domain").len()
    named = counts.sort("len", "domain", descending=[True, False])["domain"][:_NAMED_DOMAINS]
    groups = [(name, networks.filter(pl.col("domain") == name)) for name in named]
    rest = networks.filter(~pl.col("domain").is_in(named.implode()).fill_null(False))
    if rest.height:
        groups.append(("Other", rest))
    drawn = [
        _points(ax, part["n_nodes"], part["median_mean_degree"], at, networks.height)
        for at, (_, part) in enumerate(groups)
    ]
    _log_scale(ax, "x", networks["n_nodes"])
    _log_scale(ax, "y", networks["median_mean_degree"])
    ax.set(xlabel="Number of nodes, n", ylabel="Mean degree")
    if len(named):  # Handles are passed, or a name that starts with _ would be left out.
        labels = [style.literal(name, 22) for name, _ in groups]
        ax.legend(drawn, labels, ncols=2 if max(map(len, labels)) > 14 else 3, **_ABOVE)


def exponent_intervals(ax: Axes, corpus: Corpus) -> None:
    """Each network's exponent and its 95% interval, against the number of nodes."""
    networks = corpus.networks.drop_nulls("exponent")
    for at, stance, label in (1, "possible", "Cannot tell"), (0, "supported", "Scale-free"):
        part = networks.filter(power_law=stance)
        n, low, high = (part[name].to_numpy() for name in ("n_nodes", "low", "high"))
        lines = ax.vlines(n, low, high, style.COLOURS[at], "solid", linewidth=0.5, alpha=0.35)
        lines.set_rasterized(networks.height > _MOST_VECTOR_POINTS)
        _points(ax, part["n_nodes"], part["exponent"], at, networks.height).set_label(label)
    _log_scale(ax, "x", networks["n_nodes"])
    top = 1 + networks["exponent"].to_numpy().max(initial=3)
    ax.set(ylim=(1, top), xlabel="Number of nodes, n", ylabel="Exponent")
    ax.legend(ncols=2, reverse=True, **_ABOVE)


def exponents(ax: Axes, corpus: Corpus, *, category: str = "all") -> None:
    """The median alpha of the networks in a category: their figure 4."""
    group = _choice("category", str(category).replace("-", "_"), ["all", *MEMBERS])
    alphas = corpus.networks.filter(MEMBERS.get(group, True))["median_alpha"].drop_nulls()
    counts, _ = np.histogram(alphas.to_numpy(), ALPHA_EDGES)
    ax.axvspan(2, 3, color=style.WASH, linewidth=0)
    ax.stairs(counts[:-1], ALPHA_EDGES[:-1], fill=True, color=style.BLUE, linewidth=0)
    ax.stairs(counts[-1:], ALPHA_EDGES[-2:] + 0.35, fill=True, color=style.GREY, linewidth=0)
    ax.set_xticks([1, 2, 3, 4, 5, 6, MAX_ALPHA + 0.475], [*"123456", f">{MAX_ALPHA}"])
    ax.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    ax.set(xlim=(1, 7.3), ylim=(0, 1.05 * max(counts.max(), 1)))
    ax.set(xlabel="Median α", ylabel="Networks")
    ax.set_title(f"{GROUP_TITLES.get(group, 'All')} ({len(alphas):,})")


def exponents_by_size(ax: Axes, corpus: Corpus) -> None:
    """The median alpha against the number of nodes: their figure 5."""
    networks = corpus.networks.drop_nulls("median_alpha")
    ax.axhspan(2, 3, color=style.WASH, linewidth=0)
    for at, bounded in (0, False), (2, True):
        part = networks.filter((pl.col("median_alpha") >= MAX_ALPHA) == bounded)
        drawn = _points(ax, part["n_nodes"], part["median_alpha"], at, networks.height)
    drawn.set_color(style.GREY)
    _log_scale(ax, "x", networks["n_nodes"])
    ax.set_yticks([1, 2, 3, 4, 5, 6, MAX_ALPHA], [*"123456", f">{MAX_ALPHA}"])
    ax.set(ylim=(1, MAX_ALPHA + 0.2), xlabel="Number of nodes, n", ylabel="Median α")


def categories(
    ax: Axes, corpus: Corpus, *, domain: str | None = None, simple: bool = False
) -> None:
    """The share of networks in each category: their figures 6, 7 (a domain) and 8 (simple)."""
    found = corpus.summary["broido_clauset"]["categories"]
    title, group = ("Simple networks", found["simple"]) if simple else ("All", found["all"])
    if domain is not None:
        if simple:
            raise OptionError("Choose a domain or the simple networks, not both.")
        group = found["by_domain"][_choice("domain", domain, list(found["by_domain"]))]
        title = style.literal(domain, 22)
    shares = list(group["shares"].values())
    rows = [0, 1.3, 2.6, 3.6, 4.6, 5.6]  # The last four are nested, and the first two stand apart.
    colours = [style.GREY, style.SKY, *[style.BLUE] * 4]
    bars = ax.barh(rows, [share or 0 for share in shares], 0.75, color=colours)
    ax.bar_label(bars, list(map(percent, shares)), padding=2)
    ax.set_yticks(rows, list(GROUP_TITLES.values()))
    ax.tick_params(axis="y", length=0)
    ax.set_xticks([0, 0.5, 1], ["0%", "50%", "100%"])
    ax.spines["bottom"].set_bounds(0, 1)
    ax.set(xlim=(0, 1.2), ylim=(6.3, -0.7), xlabel="Share of networks")
    ax.set_title(f"{title} ({group['n']:,})")


def price_counts(ax: Axes, corpus: Corpus) -> None:
    """How many sequences are admissible, and not rejected: Artico et al.'s figure 4."""
    price = corpus.summary["price"]["all"]
    total = price["n_sequences"]
    ax.axhline(total, color=style.GREY, linestyle=style.DOTTED, label="All")
    for at, name in enumerate(("admissible", "not_rejected")):
        counts = [row["sequences"][name] for row in price["by_sensitivity"]]
        _line(ax, counts, at, name.replace("_", " ").capitalize())
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.yaxis.set_major_formatter("{x:,.0f}")
    ax.set(ylim=(0, 1.04 * max(total, 1)), ylabel="Degree sequences")
    _sensitivity_axis(ax)


def price_shares(ax: Axes, corpus: Corpus) -> None:
    """The share of admissible tests that do not reject: their figure 5, and the same by network."""
    rows = corpus.summary["price"]["all"]["by_sensitivity"]
    for at, unit in enumerate(("sequence", "network")):
        _line(ax, [row[f"{unit}s"]["share"] for row in rows], at, f"By {unit}")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set(ylim=(0, 1.04), ylabel="Not rejected, of those admissible")
    _sensitivity_axis(ax)


def accepted_fits(corpus: Corpus, sensitivity: float) -> pl.DataFrame:
    _, sequences = analysed(corpus.networks, corpus.sequences)
    return sequences.filter(admissible(sensitivity), ACCEPTED).select("price_m", "price_w")


def price_fits(ax: Axes, corpus: Corpus, *, sensitivity: float = DEFAULTS["sensitivity"]) -> None:
    """The (w, m) of the admissible sequences that are not rejected: their figure 6."""
    fits = accepted_fits(corpus, _choice("sensitivity", sensitivity, list(SENSITIVITIES)))
    _points(ax, fits["price_m"], fits["price_w"], 0, fits.height)
    _log_scale(ax, "x", fits["price_m"])
    _log_scale(ax, "y", pl.concat([fits["price_w"], fits["price_m"].cast(float)]))
    ends = ax.get_xlim()
    ax.plot(ends, ends, color=style.GREY, linestyle=style.DASHED, label="γ = 3; below it, γ < 3")
    ax.set(xlabel="Edges from each new node, m", ylabel="Offset, w")
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0)


@pictures.register
def _(result: Corpus) -> Pictures:
    drawings: list[Callable[..., None]] = []
    if result.summary["broido_clauset"]:
        drawings += categories, exponents, exponents_by_size
    if result.summary["price"]:
        drawings += price_counts, price_shares, price_fits
    drawings += sizes, exponent_intervals
    return {draw.__name__.replace("_", "-"): Picture(draw, result) for draw in drawings}


def _choice(name: str, value: Any, choices: list[Any]) -> Any:
    if value not in choices:
        raise OptionError(f"{name} must be among {choices}, not {value!r}.")
    return value


def _points(ax: Axes, x: pl.Series, y: pl.Series, series: int, total: int) -> Any:
    crowded = total > _MOST_VECTOR_POINTS
    return ax.plot(
        x.to_numpy(),
        y.to_numpy(),
        linestyle="none",
        marker=style.MARKERS[series],
        color=style.COLOURS[series],
        markersize=2 if crowded else 2.8 if total > 100 else 4,
        markeredgewidth=0,
        alpha=0.65 if total > 100 else 0.9,
        rasterized=crowded,
    )[0]


def _line(ax: Axes, values: list[float | None], series: int, label: str) -> None:
    ax.plot(
        SENSITIVITIES,
        np.array(values, float),
        color=style.COLOURS[series],
        linestyle=style.DASHES[series],
        marker=style.MARKERS[series],
        markersize=3 + 2 * series,  # Open and larger, so that equal series both show.
        markerfacecolor="none" if series else None,
        label=label,
        clip_on=False,
    )


def _sensitivity_axis(ax: Axes) -> None:
    ax.set(xscale="log", xlim=(0.009, 0.11), xlabel="Sensitivity, h")
    ax.set_xticks(SENSITIVITIES, [f"{h:g}" for h in SENSITIVITIES])
    ax.set_xticks([], minor=True)
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0, columnspacing=1)


def _log_scale(ax: Axes, which: str, values: pl.Series) -> None:
    """At least a decade, so that one point has an axis too."""
    logs = np.log10(values.to_numpy()) if len(values) else np.ones(1)
    margin = max(0.04 * np.ptp(logs), (1.1 - np.ptp(logs)) / 2)
    ax.set(**{f"{which}lim": (10 ** (logs.min() - margin), 10 ** (logs.max() + margin))})
    log_scale(ax, which)
