"""The names of the formats. A new graph format is a module in ``graphs`` and a line here."""

GRAPH_FORMATS = {
    "graphml": "graphml",
    "gexf": "gexf",
    "xgmml": "xgmml",
    "cx": "cytoscape_exchange",
    "json": "node_link",
    "gml": "gml",
    "pajek": "pajek",
    "dl": "ucinet",
    "mtx": "matrix_market",
    "dimacs": "dimacs",
    "metis": "metis",
    "gmt": "gene_sets",
    "netzschleuder": "netzschleuder",
    "sif": "sif",
    "adjlist": "adjacency_list",
}
"""Each format's module, in the order in which they are asked whether they recognise a file.

A module has ``recognises(head, suffix) -> bool`` and ``parse(source, hints) -> Records``.
"""

EDGE_LISTS = ("edgelist", "snap", "konect", "multiplex", "contacts")
MATRICES = ("adjacency", "incidence")
_SAMPLES = ("values", "histogram", "bins")
CONTAINERS = ("csv", "tsv", "parquet", "xlsx", "npy", "npz", "mat")

FORMATS = (*EDGE_LISTS, *MATRICES, *_SAMPLES, *CONTAINERS, *GRAPH_FORMATS)
"""The names that ``format`` takes."""

OTHER_NAMES = {
    "adjacency-list": "adjlist",
    "cx2": "cx",
    "vosviewer": "json",
    "edges": "edgelist",
    "edge-list": "edgelist",
    "net": "pajek",
    "ucinet": "dl",
    "ucinet-dl": "dl",
    "matrix-market": "mtx",
    "node-link": "json",
    "node-link-json": "json",
}
