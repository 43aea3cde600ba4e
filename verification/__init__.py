"""Named, seeded statistical checks. Run ``python -m verification`` to list them."""

import pkgutil
from importlib import import_module

from verification.harness import CHECKS, Check


def all_checks() -> dict[str, Check]:
    for module in pkgutil.iter_modules(__path__):
        if module.name.startswith("check_"):
            import_module(f"verification.{module.name}")
    return CHECKS
