"""One weighted network at many thresholds, or one co-expression network at many powers."""

from hubtail.studies.sweep.powers import PowerSweep
from hubtail.studies.sweep.procedure import sweep
from hubtail.studies.sweep.thresholds import ThresholdSweep

__all__ = ["PowerSweep", "ThresholdSweep", "sweep"]
