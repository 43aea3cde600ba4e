"""Runs the three methods on a network, and draws the conclusion."""

from hubtail.analysis.inputs import degree_sequences
from hubtail.analysis.network import Analysis, analyze
from hubtail.analysis.sample import SampleAnalysis, analyze_sample
from hubtail.analysis.sequence import SequenceAnalysis

__all__ = [
    "Analysis",
    "SampleAnalysis",
    "SequenceAnalysis",
    "analyze",
    "analyze_sample",
    "degree_sequences",
]
