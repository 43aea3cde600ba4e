"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click

from hubtail.formats.hints import ROLES, Hints

Command = TypeVar("Command", bound=Callable[..., Any])

FIGURE_SUFFIXES = (".pdf", ".png", ".svg")
_NETWORK_HINTS = ("directed", "bipartite", *ROLES, "window", "nodes")


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def reading(*, networks: bool = True) -> Callable[[Command], Command]:
    """The hints of ``hubtail.read`` as options, with or without those that only networks take."""
    options = []
    for hint in fields(Hints):
        if not networks and hint.name in _NETWORK_HINTS:
            continue
        about = hint.metadata
        if flags := about.get("flags"):
            settings: dict[str, Any] = {"is_flag": True, "default": hint.default}
            options.append(click.option("/".join(flags), hint.name, help=about["help"], **settings))
        else:
            options.append(
                click.option(f"--{hint.name}", metavar=about["metavar"], help=about["help"])
            )
    return together(*options)


def take_hints(given: dict[str, Any]) -> dict[str, Any]:
    """Remove the options that :func:`reading` added, and return them."""
    return {hint.name: given.pop(hint.name) for hint in fields(Hints)}


class Destination(click.Path):
    """A file to write, checked before the work and not after it."""

    def __init__(self, *suffixes: str) -> None:
        super().__init__(dir_okay=False, writable=True, readable=False, path_type=Path)
        self.suffixes = suffixes

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        path = Path(str(super().convert(value, param, ctx)))
        if self.suffixes and path.suffix.lower() not in self.suffixes:
            self.fail(f"the name must end in {' or '.join(self.suffixes)}.", param, ctx)
        if not path.parent.is_dir():
            self.fail(f"there is no folder {str(path.parent)!r}.", param, ctx)
        return path


def _cutoff(text: str) -> int | str:
    if text.lower() != "auto" and not text.isdecimal():
        raise ValueError(f"{text!r} is neither 'auto' nor a whole number.")
    return int(text) if text.isdecimal() else "auto"


seed = click.option(
    "--seed", "rng", type=click.IntRange(0), metavar="N", help="Default: one is drawn and shown."
)
workers = click.option(
    "--workers", type=click.IntRange(1), metavar="N", help="Threads. Default: one for each core."
)
methods = click.option(
    "--methods", metavar="A,B", help="Any of broido-clauset, price and tail-index. Default: all."
)
replicates = click.option(
    "--replicates", default=1000, metavar="N", show_default=True, help="For the goodness of fit."
)
sensitivity = click.option(
    "--sensitivity",
    default=0.015,
    metavar="H",
    show_default=True,
    help="The share of the tail whose loss the Price test should detect.",
)
seeds = click.option(
    "--seeds", default=1, metavar="N", help="Show the tail estimators' spread over this many seeds."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
all_rows = click.option("--all", "all_rows", is_flag=True, help="List every degree sequence.")
outputs = together(
    as_json,
    click.option(
        "--report", type=Destination(".html", ".htm"), metavar="OUT.html", help="Write a report."
    ),
    click.option(
        "--plot",
        type=Destination(*FIGURE_SUFFIXES),
        metavar="OUT.pdf",
        help="Save the main figure, as .pdf, .png or .svg.",
    ),
    click.option("--cite", is_flag=True, help="Also print a paragraph for a methods section."),
)


def price_cutoff(default: str) -> Callable[[Command], Command]:
    return click.option(
        "--price-cutoff",
        type=_cutoff,
        default=default,
        metavar="DEGREE",
        show_default=True,
        help="Where the Price test's tail starts, or 'auto' to choose by power.",
    )
