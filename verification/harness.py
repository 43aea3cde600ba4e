"""What every statistical check shares: a name, and measurements beside their thresholds."""

import math
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Measurement:
    """A figure and the range that it must lie in. Without a range it is only reported."""

    label: str
    value: float
    low: float = -math.inf
    high: float = math.inf
    note: str = ""

    @property
    def passed(self) -> bool:
        return self.low <= self.value <= self.high


Check = Callable[[bool], Iterable[Measurement]]
CHECKS: dict[str, Check] = {}


def check(function: Check) -> Check:
    """Register ``function(quick)``. With ``quick`` it runs a slice of a few seconds, for CI."""
    CHECKS[function.__name__.replace("_", "-")] = function
    return function


def data_dir() -> Path:
    if "HUBTAIL_DATA" not in os.environ:
        raise SystemExit("Set HUBTAIL_DATA to the folder of published data sets.")
    return Path(os.environ["HUBTAIL_DATA"])
