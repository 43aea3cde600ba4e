"""One random network, written in every graph format and layout with its lines in any order."""

import io
import json
import zipfile
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.io import savemat

from hubtail import Network


@dataclass
class Drawn:
    """A network with no edge twice in a layer, since a matrix could not hold that."""

    n: int
    edges: list[tuple[int, int, float, int]]
    """Source, target, weight and layer."""
    directed: bool
    weighted: bool
    n_first: int
    """The nodes on the first side, or 0 for one mode."""
    n_layers: int
    rng: np.random.Generator

    def network(self) -> Network:
        sources, targets, weights, layers = zip(*self.edges, strict=True)
        return Network(
            sources=sources,
            targets=targets,
            n_nodes=self.n,
            directed=self.directed,
            weights=weights,
            sides=np.arange(self.n) >= self.n_first if self.n_first else None,
            layers=layers,
            layer_names=[f"L{layer}" for layer in range(self.n_layers)],
        )

    def shuffled(self, lines) -> list:
        lines = list(lines)
        return [lines[at] for at in self.rng.permutation(len(lines))]

    def records(self):
        """Each edge as (source, target, attributes), in a new order."""
        for source, target, weight, layer in self.shuffled(self.edges):
            details = {"weight": weight} if self.weighted else {}
            yield source, target, details | ({"layer": f"L{layer}"} if self.n_layers > 1 else {})

    def nodes(self):
        for node in self.shuffled(range(self.n)):
            yield node, {"bipartite": int(node >= self.n_first)} if self.n_first else {}

    def shape(self) -> tuple[int, int]:
        return self.n_first or self.n, self.n - self.n_first

    def cells(self, layer: int, *, mirror: bool) -> list[tuple[int, int, float]]:
        """Rows and columns from 1, with their values."""
        own = [(u + 1, v + 1 - self.n_first, w) for u, v, w, its in self.edges if its == layer]
        if mirror and not self.directed and not self.n_first:
            own += [(v, u, w) for u, v, w in own if u != v]
        return self.shuffled(own)

    def matrix(self, layer: int) -> np.ndarray:
        matrix = np.zeros(self.shape())
        for row, column, value in self.cells(layer, mirror=True):
            matrix[row - 1, column - 1] = value
        return matrix


def draw(rng, *, directed=False, weighted=False, bipartite=False, layered=False) -> Drawn:
    n, n_layers = int(rng.integers(5, 16)), 3 if layered else 1
    n_first = int(rng.integers(1, (n + 1) // 2)) if bipartite else 0
    directed = directed and not bipartite
    edges = {}
    for layer in range(n_layers):
        for source, target in rng.integers([0, n_first], [n_first or n, n], (2 * n, 2)).tolist():
            ends = (source, target) if directed else sorted((source, target))
            edges[*ends, layer] = int(rng.integers(1, 9)) / 2 if weighted else 1.0
    # Two unequal weights, and an arc with no reverse, so that neither trait can be read away.
    edges.pop((n - 1, 0, 0), None)
    edges[0, n - 1, 0], edges[0, n - 2, 0] = (0.25, 9.0) if weighted else (1.0, 1.0)
    listed = [(u, v, weight, layer) for (u, v, layer), weight in edges.items()]
    return Drawn(n, listed, directed, weighted, n_first, n_layers, rng)


def gml(drawn):
    def item(kind, pairs):
        inside = " ".join(drawn.shuffled(f"{key} {json.dumps(v)}" for key, v in pairs.items()))
        return f"{kind} [ {inside} graphics [ id 3 ] ]"

    lines = [f"directed {int(drawn.directed)}"]
    lines += [item("node", {"id": u, "label": "a ] #b", **more}) for u, more in drawn.nodes()]
    lines += [item("edge", {"source": u, "target": v, **more}) for u, v, more in drawn.records()]
    return "\n".join(["graph [", *drawn.shuffled(lines), "]\n"])


def graphml(drawn):
    def data(pairs):
        return "".join(f'<data key="{key[0]}">{value}</data>' for key, value in pairs.items())

    lines = [f'<node id="n{u}">{data(more)}</node>' for u, more in drawn.nodes()]
    lines += [f'<edge source="n{u}" target="n{v}">{data(d)}</edge>' for u, v, d in drawn.records()]
    head = [
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        '<key id="w" for="edge" attr.name="weight" attr.type="double"/>',
        '<key id="l" for="edge" attr.name="layer" attr.type="string"/>',
        '<key id="b" for="node" attr.name="bipartite" attr.type="int"/>',
        f'<graph edgedefault="{"un" * (not drawn.directed)}directed">',
    ]
    return "\n".join([*head, *drawn.shuffled(lines), "</graph></graphml>\n"])


def gexf(drawn):
    def values(pairs):
        inside = "".join(f'<attvalue for="{key}" value="{v}"/>' for key, v in pairs.items())
        return f"<attvalues>{inside}</attvalues>"

    lines = [
        '<?xml version="1.0"?><gexf xmlns="http://gexf.net/1.3">',
        f'<graph defaultedgetype="{"un" * (not drawn.directed)}directed">',
        '<attributes class="edge"><attribute id="layer" title="layer"/></attributes><nodes>',
        *(f'<node id="{u}">{values(more)}</node>' for u, more in drawn.nodes()),
        "</nodes><edges>",
        *(
            f'<edge source="{u}" target="{v}" weight="{d.pop("weight", 1)}">{values(d)}</edge>'
            for u, v, d in drawn.records()
        ),
    ]
    return "\n".join([*lines, "</edges></graph></gexf>\n"])


def node_link(drawn):
    nodes = [{"id": f"n{u}", **more} for u, more in drawn.nodes()]
    edges = [{"source": f"n{u}", "target": f"n{v}", **more} for u, v, more in drawn.records()]
    return json.dumps({"directed": drawn.directed, "nodes": nodes, "edges": edges}, indent=1)


def d3(drawn):
    nodes = dict(drawn.nodes())
    at = {node: position for position, node in enumerate(nodes)}
    links = [{"source": at[u], "target": at[v], **more} for u, v, more in drawn.records()]
    return json.dumps({"nodes": list(nodes.values()), "links": links, "directed": drawn.directed})


def cytoscape(drawn):
    whole = json.loads(node_link(drawn))
    elements = {kind: [{"data": item} for item in whole[kind]] for kind in ("nodes", "edges")}
    return json.dumps({"data": {}, "directed": drawn.directed, "elements": elements})


def _pajek(drawn, section, body):
    lines = [f"*Vertices {drawn.n} {drawn.n_first or ''}"]
    lines += drawn.shuffled(f'{u + 1} "* {u % 2}" 0.5 0.5' for u in range(drawn.n))
    for layer in drawn.shuffled(range(drawn.n_layers)):
        lines += [f'{section} :{layer + 1} "L{layer}"', *body(layer)]
    return "\n".join(lines) + "\n"


def _rows(matrix):
    return [" ".join(f"{value:g}" for value in row) for row in matrix]


def _neighbours(cells, offset=0):
    lists = {}
    for row, column, _ in cells:
        lists.setdefault(row, []).append(column + offset)
    return [" ".join(map(str, [row, *columns])) for row, columns in lists.items()]


def pajek_pairs(drawn):
    def body(layer):
        return [f"{u} {v + drawn.n_first} {w}" for u, v, w in drawn.cells(layer, mirror=False)]

    return _pajek(drawn, "*Arcs" if drawn.directed else "*Edges", body)


def pajek_lists(drawn):
    def body(layer):
        return _neighbours(drawn.cells(layer, mirror=False), drawn.n_first)

    section = "*Arcslist" if drawn.directed else "*Edgeslist"
    return None if drawn.weighted else _pajek(drawn, section, body)


def pajek_matrix(drawn):
    return _pajek(drawn, "*Matrix", lambda layer: _rows(drawn.matrix(layer)))


def _dl(drawn, layout, body, divider="\n!\n"):
    size = "nr={} nc={}".format(*drawn.shape()) if drawn.n_first else f"n={drawn.n}"
    names = ",".join(f"L{layer}" for layer in range(drawn.n_layers))
    data = divider.join("\n".join(body(layer)) for layer in range(drawn.n_layers))
    head = f"DL {size} nm={drawn.n_layers}\nformat = {layout}\nmatrix labels:\n{names}"
    return f"{head}\ndata:\n{data}\n"


def dl_matrix(drawn):
    return _dl(drawn, "fullmatrix", lambda layer: _rows(drawn.matrix(layer)), "\n")


def dl_half(drawn):
    def body(layer):
        return _rows(row[at:] for at, row in enumerate(drawn.matrix(layer)))

    return None if drawn.directed or drawn.n_first else _dl(drawn, "upperhalf", body, "\n")


def dl_edges(drawn):
    def body(layer):
        return [f'"n {u}" "n {v}" {w}' for u, v, w in drawn.cells(layer, mirror=True)]

    return _dl(drawn, f"edgelist{1 + bool(drawn.n_first)} labels embedded", body)


def dl_nodes(drawn):
    def body(layer):
        return _neighbours(drawn.cells(layer, mirror=True))

    return None if drawn.weighted else _dl(drawn, f"nodelist{1 + bool(drawn.n_first)}", body)


def _mtx(drawn, layout, lines):
    symmetry = "general" if drawn.directed or drawn.n_first else "symmetric"
    banner = f"%%MatrixMarket matrix {layout} real {symmetry}"
    return None if drawn.n_layers > 1 else "\n".join([banner, "% note", *lines]) + "\n"


def mtx_coordinates(drawn):
    cells = [f"{u} {v} {w}" for u, v, w in drawn.cells(0, mirror=False)]
    return _mtx(drawn, "coordinate", ["{} {} {}".format(*drawn.shape(), len(cells)), *cells])


def mtx_array(drawn):
    half = not (drawn.directed or drawn.n_first)
    values = [v for at, column in enumerate(drawn.matrix(0).T) for v in column[at * half :]]
    return _mtx(drawn, "array", ["{} {}".format(*drawn.shape()), *map(str, values)])


def sif(drawn):
    """To be read with ``directed`` and ``layer``, which SIF does not state."""
    lines = [f"n {u}\tL{layer}\tn {v}" for u, v, _, layer in drawn.edges]
    lines = drawn.shuffled(lines + [f"n {u}" for u in range(drawn.n)])
    return None if drawn.weighted or drawn.n_first else "\n".join(lines) + "\n"


def xgmml(drawn):
    def values(pairs):
        return "".join(f'<att name="{key}" value="{v}" type="string"/>' for key, v in pairs.items())

    lines = [f'<node id="-{u}" label="n {u}">{values(more)}</node>' for u, more in drawn.nodes()]
    lines += [
        f'<edge source="-{u}" target="-{v}">{values(d)}</edge>' for u, v, d in drawn.records()
    ]
    head = f'<graph xmlns="http://www.cs.rpi.edu/XGMML" directed="{int(drawn.directed)}">'
    return "\n".join([head, *drawn.shuffled(lines), "</graph>\n"])


def cx(drawn):
    fragments = []
    for u, more in drawn.nodes():
        values = [{"po": u, "n": key, "v": str(v)} for key, v in more.items()]
        fragments += [{"nodes": [{"@id": u, "n": f"n {u}"}]}, {"nodeAttributes": values}]
    for at, (u, v, more) in enumerate(drawn.records()):
        more |= {"directed": str(drawn.directed).lower()}
        values = [{"po": at, "n": key, "v": str(value)} for key, value in more.items()]
        fragments += [{"edges": [{"@id": at, "s": u, "t": v}]}, {"edgeAttributes": values}]
    return json.dumps([{"numberVerification": [{"longNumber": 1}]}, *drawn.shuffled(fragments)])


def cx2(drawn):
    declared = {"weight": {"a": "w"}, "layer": {"a": "l"}, "directed": {"v": drawn.directed}}
    edges = [
        {"id": at, "s": u, "t": v, "v": {key[0]: value for key, value in more.items()}}
        for at, (u, v, more) in enumerate(drawn.records())
    ]
    nodes = [{"id": u, "v": more} for u, more in drawn.nodes()]
    head = [{"CXVersion": "2.0"}, {"attributeDeclarations": [{"edges": declared}]}]
    return json.dumps([*head, {"nodes": nodes}, {"edges": edges}], indent=1)


def vosviewer(drawn):
    links = [
        {"source_id": u, "target_id": v, "strength": d.pop("weight", 1), **d}
        for u, v, d in drawn.records()
    ]
    items = [{"id": u, "label": f"n {u}", **more} for u, more in drawn.nodes()]
    return None if drawn.directed else json.dumps({"network": {"items": items, "links": links}})


def dimacs(drawn):
    problem, letter = ("sp", "a") if drawn.directed else ("edge", "e")
    cells = [cell[: 2 + drawn.weighted] for cell in drawn.cells(0, mirror=False)]
    lines = ["c note", f"p {problem} {drawn.n} {len(cells)}"]
    lines += [" ".join(map(str, [letter, *cell])) for cell in cells]
    return None if drawn.n_first or drawn.n_layers > 1 else "\n".join(lines) + "\n"


def metis(drawn):
    if drawn.directed or drawn.n_first or drawn.n_layers > 1:
        return None
    rows = [["7"] for _ in range(drawn.n)]  # The weight of each node comes first.
    for u, v, w in drawn.cells(0, mirror=True):
        rows[u - 1] += [str(v), str(w)][: 1 + drawn.weighted]
    head = f"% note\n{drawn.n} {len(drawn.edges)} 1{int(drawn.weighted)}"
    return "\n".join([head, *map(" ".join, rows)]) + "\n"


def gmt(drawn):
    """It cannot name a gene that is in no set."""
    genes = {v for _, v, _, _ in drawn.edges}
    if not drawn.n_first or drawn.n_layers > 1 or len(genes) < drawn.n - drawn.n_first:
        return None
    rows = [[f"{u + 1}", "a note"] for u in range(drawn.n_first)]
    for u, v, w in drawn.cells(0, mirror=False):
        rows[u - 1].append(f"{v},{w}" if drawn.weighted else str(v))
    return "\n".join(drawn.shuffled(map("\t".join, rows))) + "\n"


def _saved(write, *arrays, **named):
    write(file := io.BytesIO(), *arrays, **named)
    return file.getvalue()


def _full(drawn):
    """The one matrix, unless a reader could not tell from it what kind of network this is."""
    matrix = drawn.matrix(0)
    is_unclear = (drawn.directed and not np.tril(matrix, -1).any()) or (
        drawn.n_first and (drawn.n_first < 3 or matrix.shape[1] < 5 or (matrix > 0).mean() > 0.8)
    )
    return None if drawn.n_layers > 1 or is_unclear else matrix


def npy(drawn):
    return None if (matrix := _full(drawn)) is None else _saved(np.save, np.asfortranarray(matrix))


def npz_dense(drawn):
    return None if (A := _full(drawn)) is None else _saved(np.savez, A=A, ages=np.arange(len(A)))


def npz_sparse(drawn):
    layout = drawn.rng.choice(["csr", "csc", "coo", "bsr", "dia"])
    matrix = _full(drawn)
    return matrix is not None and _saved(sparse.save_npz, sparse.csr_array(matrix).asformat(layout))


def mat_dense(drawn):
    version = drawn.rng.choice(["4", "5"])
    return (A := _full(drawn)) is not None and _saved(savemat, {"n": 3, "A": A}, format=version)


def mat_sparse(drawn):
    if (matrix := _full(drawn)) is None:
        return None
    names = np.array([f"n {u}" for u in range(len(matrix))], object)
    problem = {"A": sparse.csc_array(matrix), "kind": "graph", "aux": {"rowname": names}}
    return _saved(savemat, {"Problem": problem}, do_compression=drawn.rng.random() < 0.5)


def netzschleuder(drawn):
    records, nodes = list(drawn.records()), sorted(drawn.nodes())
    edges = [", ".join(["# source", "target", *records[0][2]])]
    edges += [",".join(map(str, [u, v, *more.values()])) for u, v, more in records]
    listed = [", ".join(["# index", "name", "_pos", *nodes[0][1]])]
    listed += [",".join(map(str, [u, f'n\\"{u}', '"[1, 2]"', *d.values()])) for u, d in nodes]
    kind = "directed" if drawn.directed else "undirected"
    about = ["# prop_name, value", f'description,"One {kind} network, made up."']
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, lines in (("edges", edges), ("nodes", listed), ("gprops", about)):
            archive.writestr(f"{name}.csv", "\n".join(lines) + "\n")
    return file.getvalue()


WRITERS = {
    ".gml": [gml],
    ".graphml": [graphml],
    ".gexf": [gexf],
    ".json": [node_link, d3, cytoscape, vosviewer],
    ".xgmml": [xgmml],
    ".cx": [cx, cx2],
    ".gr": [dimacs],
    ".graph": [metis],
    ".gmt": [gmt],
    ".net": [pajek_pairs, pajek_lists, pajek_matrix],
    ".dl": [dl_matrix, dl_half, dl_edges, dl_nodes],
    ".mtx": [mtx_coordinates, mtx_array],
    ".sif": [sif],
}
"""By suffix. A writer returns None for a network that its layout cannot hold."""

BINARY_WRITERS = {
    ".npy": [npy],
    ".npz": [npz_dense, npz_sparse],
    ".mat": [mat_dense, mat_sparse],
    ".zip": [netzschleuder],
}
