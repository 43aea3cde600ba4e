"""Reading networks and samples from files and objects.

Imports run one way: ``source``, ``table``, ``build``, ``inference``, then ``tables`` and
``graphs``, and last ``reader``. The rest of hubtail uses only the names that are listed here.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hubtail.formats.hints import ROLES, Hints, spell
from hubtail.formats.refusals import ReadingError
from hubtail.formats.registry import FORMATS
from hubtail.formats.vocabulary import key as column_key

if TYPE_CHECKING:
    from hubtail.formats.build.layers import MERGED_TIMES
    from hubtail.formats.build.times import cut
    from hubtail.formats.inference.layout import SPACE
    from hubtail.formats.reader import read, read_sample
    from hubtail.formats.source import Source
    from hubtail.formats.source.companions import LITTER, companions
    from hubtail.formats.table import Table
    from hubtail.formats.tables.expression import Expression, read_expression
    from hubtail.formats.tables.origins import graph_library, is_file, is_frame, open_table

__all__ = [
    "FORMATS",
    "LITTER",
    "MERGED_TIMES",
    "ROLES",
    "SPACE",
    "Expression",
    "Hints",
    "ReadingError",
    "Source",
    "Table",
    "column_key",
    "companions",
    "cut",
    "graph_library",
    "is_file",
    "is_frame",
    "open_table",
    "read",
    "read_expression",
    "read_sample",
    "spell",
]

# The command line builds its options from Hints, and must not wait for NumPy to do so.
_LOADED_ON_USE = {
    "build.layers": ("MERGED_TIMES",),
    "build.times": ("cut",),
    "inference.layout": ("SPACE",),
    "reader": ("read", "read_sample"),
    "source": ("Source",),
    "source.companions": ("LITTER", "companions"),
    "table": ("Table",),
    "tables.expression": ("Expression", "read_expression"),
    "tables.origins": ("graph_library", "is_file", "is_frame", "open_table"),
}


def __getattr__(name: str) -> Any:
    for module, names in _LOADED_ON_USE.items():
        if name in names:
            return getattr(import_module(f"hubtail.formats.{module}"), name)
    raise AttributeError(f"module 'hubtail.formats' has no attribute {name!r}")
