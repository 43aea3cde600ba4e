import pytest

from tests.corpus.helpers import write_corpus, write_edges


@pytest.fixture
def source(tmp_path):
    """Four lists of degrees, and one graph in a subfolder."""
    write_edges(tmp_path / "source" / "graphs" / "grown.csv", 1)
    return write_corpus(tmp_path / "source", 4)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"
