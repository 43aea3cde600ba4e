"""Many networks in one resumable run, with the tables of a corpus study."""

from hubtail.corpus.result import Corpus, load_corpus
from hubtail.corpus.run import run_corpus

__all__ = ["Corpus", "load_corpus", "run_corpus"]
