"""The figures of a corpus's report, each with its caption. None is too wide for a phone."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from matplotlib.axes import Axes

from hubtail.corpus import Corpus
from hubtail.methods.broido_clauset.taxonomy import FLAGS, MAX_ALPHA
from hubtail.options import DEFAULTS
from hubtail.present import style
from hubtail.present.corpus import figures
from hubtail.present.corpus.tables import GROUP_TITLES, largest_domains

_MOST_PANELS = 9
_PANEL = 2.3, 1.8
"""In inches."""


class Plate(NamedTuple):
    title: str
    caption: str
    images: Mapping[str, style.Image]
    """Each panel by its name. If there is none, the caption says why."""


def overview(corpus: Corpus) -> Iterator[Plate]:
    if corpus.networks["exponent"].count():
        yield _plate(
            "Exponents",
            "A point for each network that has one, with its 95% interval.",
            partial(figures.exponent_intervals, corpus=corpus),
        )
    yield _plate(
        "Size and density",
        "A point for each network. After Broido and Clauset's figure 1.",
        partial(figures.sizes, corpus=corpus),
        unless=None if corpus.networks["median_mean_degree"].max() else "No network has an edge.",
    )


def taxonomy(corpus: Corpus) -> Iterator[Plate]:
    found = corpus.summary["broido_clauset"]
    groups = found["categories"]
    if not groups["all"]["n"]:
        return
    yield _plate(
        "Categories",
        "Weakest to Strongest are nested, and Super-Weak overlaps them. After their figure 6.",
        partial(figures.categories, corpus=corpus),
    )
    unknown = "No network is known to be simple. For lists of degrees, a manifest can say so."
    yield _plate(
        "Simple networks",
        "Those with no direction, weights, layers, sides, loops or repeated edges. After their "
        "figure 8.",
        partial(figures.categories, corpus=corpus, simple=True),
        unless=None if groups["simple"]["n"] else unknown,
    )
    if domains := [name for name, _ in largest_domains(groups, _MOST_PANELS)]:
        some = len(groups["by_domain"]) > _MOST_PANELS
        yield _panels(
            "Categories by domain",
            (f"The {_MOST_PANELS} largest domains. " if some else "")
            + "The number of networks is in brackets. After their figure 7.",
            {name: partial(figures.categories, corpus=corpus, domain=name) for name in domains},
        )
    if not found["median_alpha"]["n"]:
        return
    yield _panels(
        "Their exponents by category",
        "α is the exponent of their own fit, as the median over a network's sequences. 2 to 3 is "
        f"shaded. A fit at the bound of {MAX_ALPHA} is no estimate, and is grey. After their "
        "figure 4.",
        {
            GROUP_TITLES.get(name, "All"): partial(figures.exponents, corpus=corpus, category=name)
            for name in ("all", *FLAGS)
        },
    )
    yield _plate(
        "Their exponents by size",
        "The same medians, against each network's number of nodes. After their figure 5.",
        partial(figures.exponents_by_size, corpus=corpus),
    )


def price(corpus: Corpus) -> Iterator[Plate]:
    rows = corpus.summary["price"]["all"]["by_sensitivity"]
    if not any(row["sequences"]["admissible"] for row in rows):
        yield Plate("Price tests", "No sequence has a tail large enough for 80% power.", {})
        return
    yield _plate(
        "Admissible tests",
        "A larger h asks the test to notice only a larger loss from the tail, so more sequences "
        "have the power. After Artico et al.'s figure 4.",
        partial(figures.price_counts, corpus=corpus),
    )
    yield _plate(
        "Tests that do not reject",
        "One network with many snapshots can dominate the share by sequence. After their figure 5.",
        partial(figures.price_shares, corpus=corpus),
    )
    # The paper's sensitivity, or else the finest coarser one that has something to show.
    shown = [row["sensitivity"] for row in rows[1:] if row["sequences"]["not_rejected"]]
    sensitivity = shown[0] if shown else DEFAULTS["sensitivity"]
    yield _plate(
        "Fitted parameters",
        f"The sequences that are admissible at {sensitivity:g}, and not rejected. The exponent "
        "is γ = 2 + w/m. After their figure 6.",
        partial(figures.price_fits, corpus=corpus, sensitivity=sensitivity),
        unless=None if shown else "Every admissible sequence was rejected.",
    )


def _plate(
    title: str, caption: str, draw: Callable[[Axes], None], unless: str | None = None
) -> Plate:
    return Plate(title, unless or caption, {} if unless else {title: _image(draw)})


def _panels(title: str, caption: str, panels: Mapping[str, Callable[[Axes], None]]) -> Plate:
    images = {f"{title}: {name}": _image(draw, *_PANEL) for name, draw in panels.items()}
    return Plate(title, caption, images)


def _image(draw: Callable[[Axes], None], *size: float) -> style.Image:
    figure = style.new_figure(*size)
    draw(figure.subplots())
    return style.embed(figure)
