"""hubtail inside other people's pools of processes, and inside a notebook."""

import subprocess
import sys

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

SCRIPT = """
import multiprocessing, joblib, numpy, hubtail as ht

def edges(source):
    try:
        return ht.read(source).n_edges
    except ht.HubtailError as error:
        return str(error)

def hub(network):
    return ht.analyze(network, methods="tail-index", rng=1).main.largest

if __name__ == "__main__":
    def pooled(function, item, start="fork"):
        with multiprocessing.get_context(start).Pool(1) as pool:
            return pool.apply_async(function, (item,)).get(200)

    print(pooled(edges, "edges.csv"))
    network = ht.read("edges.csv")
    print(pooled(edges, "edges.csv"))
    print(pooled(hub, network) == hub(network))
    print(pooled(edges, "edges.csv", "spawn"))
    print(*joblib.Parallel(2)([joblib.delayed(edges)("edges.csv")]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
def test_a_pool_works_or_fails_at_once_with_the_way_out(tmp_path):
    ends = np.random.default_rng(1).integers(20_000, size=(100_000, 2))
    np.savetxt(tmp_path / "edges.csv", ends, "n%d", ",", header="source,target", comments="")
    (tmp_path / "pooled.py").write_text(SCRIPT)
    printed = subprocess.check_output([sys.executable, "pooled.py"], cwd=tmp_path, text=True)
    before_reading, after_reading, already_read, spawned, by_joblib = printed.splitlines()
    assert before_reading == spawned == by_joblib == "100000"
    assert 'get_context("spawn")' in after_reading
    assert already_read == "True"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # Jupyter's own, about its paths.
def test_a_notebook_runs(tmp_path):
    cells = [
        "import hubtail as ht\n"
        "analysis = ht.analyze(ht.generate.barabasi_albert(5000, rng=1), rng=1)\nanalysis",
        "analysis.plot();",
        "import sys\n!{sys.executable} -m hubtail generate price -n 200 -o net.tsv\n"
        "!{sys.executable} -m hubtail analyze net.tsv --methods tail-index --plot figure.png",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    view, picture = (cell.outputs[-1].data for cell in notebook.cells[:2])
    assert "scale-free" in view["text/html"]
    assert "image/png" in picture
    assert (tmp_path / "figure.png").read_bytes().startswith(b"\x89PNG")
