"""GraphML as four programs write it, beside igraph: time, and memory against the file's size."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.bench_graph_files import skewed
from benchmarks.harness import Timing, benchmark

# A process each, which first reads a small file, so that only the job is measured.
_CHILD = """
import sys, time, warnings
warnings.simplefilter("ignore")
{}
def kilobytes(name):
    return next(int(line.split()[1]) for line in open("/proc/self/status") if name in line)
read(sys.argv[2])
before, start = kilobytes("VmRSS"), time.process_time()
read(sys.argv[1])
print(time.process_time() - start, 1024 * (kilobytes("VmHWM") - before))
"""
_OURS, _IGRAPH = "from hubtail import read", "import igraph; read = igraph.Graph.Read_GraphML"

_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
  <key id="d0" for="edge" attr.name="weight" attr.type="double"/>
  <key id="d1" for="node" attr.name="label" attr.type="string"/>
  <key id="x" for="node" attr.name="x" attr.type="float"/>
  <key id="size" for="node" attr.name="size" attr.type="float"/>
  <key id="d6" for="node" yfiles.type="nodegraphics"/>
  <key id="d9" for="edge" yfiles.type="edgegraphics"/>
  <graph edgedefault="directed">
"""
_YED_NODE = """    <node id="n{0}">
      <data key="d6">
        <y:ShapeNode>
          <y:Geometry height="30.0" width="30.0" x="{0}.5" y="12.0"/>
          <y:Fill color="#FFCC00" transparent="false"/>
          <y:NodeLabel alignment="center" fontFamily="Dialog" fontSize="12">gene {0}</y:NodeLabel>
          <y:Shape type="rectangle"/>
        </y:ShapeNode>
      </data>
    </node>
"""
_YED_EDGE = """    <edge id="e{0}" source="n{1}" target="n{2}">
      <data key="d0"><![CDATA[{3}]]></data>
      <data key="d9">
        <y:PolyLineEdge>
          <y:Path sx="0.0" sy="0.0" tx="0.0" ty="0.0"/>
          <y:LineStyle color="#000000" type="line" width="1.0"/>
          <y:Arrows source="none" target="standard"/>
          <y:BendStyle smoothed="false"/>
        </y:PolyLineEdge>
      </data>
    </edge>
"""
# The layout of a node and of an edge, and the number of edges that makes some 50 MB.
STYLES = {
    "NetworkX, plain": (
        '    <node id="{0}" />\n',
        '    <edge source="{1}" target="{2}" />\n',
        1_000_000,
    ),
    "NetworkX, weighted": (
        '    <node id="{0}" />\n',
        '    <edge source="{1}" target="{2}">\n      <data key="d0">{3}</data>\n    </edge>\n',
        500_000,
    ),
    "igraph": (
        '    <node id="n{0}">\n      <data key="d1">gene {0}</data>\n    </node>\n',
        '    <edge source="n{1}" target="n{2}">\n      <data key="d0">{3}</data>\n    </edge>\n',
        500_000,
    ),
    "Gephi": (
        '<node id="{0}">\n<data key="d1">gene {0}</data>\n<data key="size">10.0</data>\n'
        '<data key="x">{0}.25</data>\n</node>\n',
        '<edge id="{0}" source="{1}" target="{2}">\n<data key="d0">{3:.1f}</data>\n</edge>\n',
        500_000,
    ),
    "yEd": (_YED_NODE, _YED_EDGE, 100_000),
}


def write_graphml(path, node, edge, n_edges):
    rng, n_nodes = np.random.default_rng(1), n_edges // 10
    ends = (skewed(rng, n_nodes, n_edges).tolist() for _ in range(2))
    with path.open("w") as file:
        file.write(_HEAD)
        file.writelines(map(node.format, range(n_nodes)))
        file.writelines(map(edge.format, range(n_edges), *ends, rng.random(n_edges).tolist()))
        file.write("  </graph>\n</graphml>\n")
    return path


@benchmark
def graphml():
    """Read 50 MB of GraphML in the layouts of NetworkX, igraph, Gephi and yEd, beside igraph."""
    with TemporaryDirectory() as folder:
        for style, (node, edge, n_edges) in STYLES.items():
            path = write_graphml(Path(folder, "large.graphml"), node, edge, n_edges)
            small = write_graphml(Path(folder, "small.graphml"), node, edge, n_edges // 40)
            (seconds, peak), (peer, _) = (
                map(
                    float,
                    subprocess.check_output([sys.executable, "-c", child, path, small]).split(),
                )
                for child in map(_CHILD.format, (_OURS, _IGRAPH))
            )
            size = path.stat().st_size
            job = f"GraphML of {style}, {size / 1e6:.0f} MB (memory {peak / size:.1f} times that)"
            yield Timing(job, seconds, "igraph", peer, target=1, peak_bytes=int(peak))
