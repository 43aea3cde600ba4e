"""Every method by its name, in the order in which they are shown."""

from importlib import import_module
from typing import Any

from hubtail.methods.method import Method
from hubtail.options import METHOD_NAMES

METHODS: dict[str, Method[Any]] = {
    name: import_module(f"hubtail.methods.{name.replace('-', '_')}.method").METHOD
    for name in METHOD_NAMES
}
