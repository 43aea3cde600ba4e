"""Options that several commands share."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click

from hubtail.formats.hints import ROLES, Hints
from hubtail.options import OPTIONS

Command = TypeVar("Command", bound=Callable[..., Any])

FIGURE_SUFFIXES = (".pdf", ".png", ".svg")
_NETWORK_HINTS = ("directed", "bipartite", *ROLES, "min_weight", "negative", "window", "nodes")


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def analysis(defaults: Mapping[str, Any]) -> Callable[[Command], Command]:
    """--seed, --workers, and each option of ``hubtail.options`` that has one of ``defaults``."""
    declared = [
        click.option(
            ("--{0}" if OPTIONS[name].metavar else "--{0}/--no-{0}").format(name.replace("_", "-")),
            type=OPTIONS[name].parse,
            default=str(default) if OPTIONS[name].parse and default is not None else default,
            show_default=True,
            metavar=OPTIONS[name].metavar,
            help=OPTIONS[name].help,
        )
        for name, default in defaults.items()
    ]
    return together(seed, workers, *declared)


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
            flag = f"--{hint.name.replace('_', '-')}"
            options.append(click.option(flag, metavar=about["metavar"], help=about["help"]))
    return together(*options)


def take_hints(given: dict[str, Any]) -> dict[str, Any]:
    """Remove the options that ``reading`` added, and return them."""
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


seed = click.option(
    "--seed", "rng", type=click.IntRange(0), metavar="N", help="Default: one is drawn and shown."
)
workers = click.option(
    "--workers", type=click.IntRange(1), metavar="N", help="Threads. Default: one for each core."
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
