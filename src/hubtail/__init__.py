"""Is this network scale-free? Start with ``analyze``."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hubtail import forks  # noqa: F401 (it must see every fork)
from hubtail.errors import HubtailError, InputError, NoEstimateError, OptionError
from hubtail.version import __version__

if TYPE_CHECKING:
    from hubtail import generate
    from hubtail.analysis import Analysis, SampleAnalysis, analyze, analyze_sample, degree_sequences
    from hubtail.corpus import Corpus, load_corpus, run_corpus
    from hubtail.formats import read
    from hubtail.methods.price import PriceTest, price_test
    from hubtail.methods.tail_index import TailIndex, tail_index
    from hubtail.networks import Network
    from hubtail.powerlaw import Fit, fit
    from hubtail.sample import Sample
    from hubtail.studies.compare import NetworkComparison, compare
    from hubtail.studies.growth import Growth, growth
    from hubtail.studies.sweep import PowerSweep, ThresholdSweep, sweep

__all__ = [
    "Analysis",
    "Corpus",
    "Fit",
    "Growth",
    "HubtailError",
    "InputError",
    "Network",
    "NetworkComparison",
    "NoEstimateError",
    "OptionError",
    "PowerSweep",
    "PriceTest",
    "Sample",
    "SampleAnalysis",
    "TailIndex",
    "ThresholdSweep",
    "__version__",
    "analyze",
    "analyze_sample",
    "compare",
    "degree_sequences",
    "fit",
    "generate",
    "growth",
    "load_corpus",
    "price_test",
    "read",
    "run_corpus",
    "sweep",
    "tail_index",
]

# Names load on first use, so that `hubtail --help` does not wait for NumPy and Numba.
_HOMES = {
    "Analysis": "analysis",
    "Corpus": "corpus",
    "Fit": "powerlaw",
    "Growth": "studies.growth",
    "Network": "networks",
    "NetworkComparison": "studies.compare",
    "PowerSweep": "studies.sweep",
    "PriceTest": "methods.price",
    "Sample": "sample",
    "SampleAnalysis": "analysis",
    "TailIndex": "methods.tail_index",
    "ThresholdSweep": "studies.sweep",
    "analyze": "analysis",
    "analyze_sample": "analysis",
    "compare": "studies.compare",
    "degree_sequences": "analysis",
    "fit": "powerlaw",
    "growth": "studies.growth",
    "load_corpus": "corpus",
    "price_test": "methods.price",
    "read": "formats",
    "run_corpus": "corpus",
    "sweep": "studies.sweep",
    "tail_index": "methods.tail_index",
}


def __getattr__(name: str) -> Any:
    if name == "generate":
        return import_module("hubtail.generate")
    if name in _HOMES:
        return getattr(import_module(f"hubtail.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'hubtail' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
