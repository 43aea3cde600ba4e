"""Power-law fits to any sample, with their goodness of fit, intervals and alternatives."""

from hubtail.powerlaw.cautions import SuspectInputWarning
from hubtail.powerlaw.comparison import Comparison
from hubtail.powerlaw.fitting import Fit, Scan, fit
from hubtail.powerlaw.goodness import GoodnessOfFit
from hubtail.powerlaw.intervals import Intervals
from hubtail.powerlaw.whole_range import WholeRange, best_whole_range_law

__all__ = [
    "Comparison",
    "Fit",
    "GoodnessOfFit",
    "Intervals",
    "Scan",
    "SuspectInputWarning",
    "WholeRange",
    "best_whole_range_law",
    "fit",
]
