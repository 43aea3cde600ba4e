"""Pages from our templates and the methods' sections. Whatever is not marked as ours is escaped."""

import os
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from hubtail.files import write_atomically
from hubtail.present.escaping import printable
from hubtail.version import __version__


def render(template: str, **context: Any) -> str:
    return _environment().get_template(template).render(context)


def write_page(path: str | os.PathLike[str], template: str, **context: Any) -> None:
    write_atomically(path, render(template, **context).encode("utf-8", "backslashreplace"))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=ChoiceLoader(
            [PackageLoader("hubtail.present.html"), PackageLoader("hubtail.present", "methods")]
        ),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["version"] = __version__
    environment.policies["json.dumps_kwargs"] = {"allow_nan": False, "separators": (",", ":")}
    return environment


def _visible(value: Any) -> Any:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
