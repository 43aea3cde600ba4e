"""What a user can say about an input: the one list of reading options."""
# ruff: noqa: RUF009 (the two helpers below return dataclass fields)

import codecs
from dataclasses import dataclass, field, fields
from numbers import Integral
from typing import Any, Self

from hubtail.errors import OptionError, finite_number, refuse_unknown
from hubtail.formats.registry import CONTAINERS, FORMATS, OTHER_NAMES

Column = str | int
"""A header name, or a position from 1. Digits in a string are a name first, then a position."""

ROLES = ("source", "target", "weight", "layer", "time")

_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


def _option(help: str, metavar: str) -> Any:
    return field(default=None, metadata={"help": help, "metavar": metavar})


def _switch(help: str, on: str, off: str | None = None) -> Any:
    flags = (on, off) if off else (on,)
    return field(default=None if off else False, metadata={"help": help, "flags": flags})


@dataclass(frozen=True, slots=True, kw_only=True)
class Hints:
    """The options of ``hubtail.read``. ``None`` leaves a matter to the file.

    Each field's metadata holds its ``help``, and either the ``flags`` of a switch or the
    ``metavar`` of an option that takes text, so that the command line can be built from them.

    >>> Hints.of(weight=False, delimiter="tab").weight
    'none'
    """

    format: str | None = _option("The file's format, if its content does not show it.", "NAME")
    directed: bool | None = _switch("Whether edges have a direction.", "--directed", "--undirected")
    bipartite: bool | None = _switch(
        "Whether sources and targets are two kinds of node.", "--bipartite", "--one-mode"
    )
    source: Column | None = _option("Where edges start: a name, or a position from 1.", "COLUMN")
    target: Column | None = _option("Where edges end.", "COLUMN")
    weight: Column | None = _option("Edge weights, or 'none' to ignore them.", "COLUMN")
    min_weight: float | None = _option("Keep only the edges that are at least this heavy.", "W")
    negative: str | None = _option("What to do with negative weights.", "absolute|drop")
    layer: Column | None = _option("The layer of each edge, or 'none' to merge them.", "COLUMN")
    time: Column | None = _option("The time of each edge, or 'none' to ignore it.", "COLUMN")
    window: float | str | None = _option(
        "Cut time into layers this long: a number, or a span such as 6h, 7d, 1mo.", "LENGTH"
    )
    nodes: Any = _option("A table of all nodes, so that isolated ones are counted.", "FILE")
    column: Column | None = _option("Read this column as a list of values.", "COLUMN")
    delimiter: str | None = _option("What separates columns: a character, tab or space.", "CHAR")
    header: bool | None = _switch("Whether the first row names columns.", "--header", "--no-header")
    comments: bool | None = _switch(
        "Whether a row that starts with # or % is a comment.", "--comments", "--no-comments"
    )
    decimal: str | None = _option("The decimal mark: a point or a comma.", "CHAR")
    sheet: Column | None = _option("The sheet of a workbook: a name, or a position.", "SHEET")
    member: str | None = _option("The file in an archive, or array in a .mat or .npz.", "NAME")
    encoding: str | None = _option("The text encoding, such as utf-16-le or cp1252.", "NAME")
    drop_invalid: bool = _switch(
        "Leave out rows with a missing or invalid entry, and count them.", "--drop-invalid"
    )

    @classmethod
    def of(cls, **options: Any) -> Self:
        """Check options as a user gives them, and bring each to one spelling."""
        refuse_unknown(options, _FIELDS, kind="reading option")
        for name, value in options.items():
            if value is not None:
                options[name] = _checked(name, value)
        hints = cls(**options)
        if hints.column is not None and hints.format not in (None, "values", *CONTAINERS):
            raise OptionError(f"{spell(column=hints.column)} gives values, so give no format.")
        return hints

    def named(self, role: str) -> Column | None:
        """The column or attribute that the user chose for a role, if any."""
        return None if self.ignores(role) else getattr(self, role)

    def ignores(self, role: str) -> bool:
        """Whether the user asked for no weight, no layer or no time."""
        return bool(getattr(self, role) == "none")


_FIELDS = {option.name: option for option in fields(Hints)}


def spell(**options: object) -> str:
    """Write options both ways, for a message.

    >>> spell(weight=3, directed=False)
    'weight=3, directed=False (command line: --weight 3 --undirected)'
    """
    python, shell = [], []
    for name, value in options.items():
        python.append(f"{name}={'...' if value is ... else repr(value)}".replace("'", '"'))
        about = _FIELDS[name].metadata
        if "flags" in about:
            shell.append(about["flags"][0 if value else 1])
        else:
            text = about["metavar"] if value is ... else str(value)
            plain = all(letter.isalnum() or letter in "-_.," for letter in text)
            shell.append(f"--{name.replace('_', '-')} {text if plain else repr(text)}")
    return f"{', '.join(python)} (command line: {' '.join(shell)})"


def _checked(name: str, value: Any) -> Any:
    if "flags" in _FIELDS[name].metadata:
        if not isinstance(value, bool) and value not in (0, 1):
            raise OptionError(f"{name} must be True or False, not {value!r}.")
        return bool(value)
    if name in ("weight", "layer", "time") and (value is False or str(value).lower() == "none"):
        return "none"
    if name in (*ROLES, "column", "sheet") and not isinstance(value, str):
        if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
            raise OptionError(f"{name} must be a name, or a position from 1, not {value!r}.")
        return int(value)
    if name == "min_weight":
        return finite_number(name, value)
    if name == "negative" and value not in ("absolute", "drop"):
        raise OptionError(f"negative must be 'absolute' or 'drop', not {value!r}.")
    if name == "member" and not isinstance(value, str):
        raise OptionError(f"member must be a name, not {value!r}.")
    if name == "delimiter":
        value = _DELIMITER_NAMES.get(str(value).lower(), str(value))
        if not value or set(value) & set('"\r\n\0'):
            raise OptionError(f"{value!r} cannot be a delimiter. Try ';', tab or space.")
    if name == "decimal" and value not in (".", ","):
        raise OptionError(f"decimal must be '.' or ',', not {value!r}.")
    if name == "encoding":
        try:
            b"\0\0\0\0".decode(codecs.lookup(value).name, "backslashreplace")
        except (LookupError, TypeError, ValueError):
            raise OptionError(f"{value!r} is not a text encoding that Python knows.") from None
    if name == "format":
        value = OTHER_NAMES.get(str(value).lower(), str(value).lower())
        if value not in FORMATS:
            raise OptionError(f"There is no format {value!r}. Use {', '.join(FORMATS)}.")
    return value
