"""Broido and Clauset's rules, written with NetworkX and sharing no code with hubtail."""

from collections import Counter
from fractions import Fraction

import networkx as nx


def sequences(n, edges, *, directed, weights=None, second_side=None, layers=None):
    """A sorted list of (role, whole, votes, sorted degrees)."""
    whole = _graph(range(n), edges, directed)
    in_layers = layers is not None and len(set(layers)) > 1
    proper = [at for at, (u, v) in enumerate(edges) if u != v]
    found = []
    if (
        weights is not None
        and set(weights) - {1}
        and proper
        and not in_layers
        and second_side is None
        and whole.number_of_edges() == len(proper)
    ):
        cuts = heaviest(n, [weights[at] for at in proper])
        graphs = [
            _graph(range(n), [edges[at] for at in proper if weights[at] >= cut], directed)
            for cut in cuts
        ]
        complete = [graph for graph in graphs if graph.size() == whole.size()]
        for graph in graphs:
            found += _both(graph, whole=bool(complete) and graph is complete[0])
        if not complete:
            found += [(role, True, False, degrees) for role, _, _, degrees in _degrees(whole, True)]
        return sorted(found)

    found += _unweighted(whole, second_side, whole=True)
    for layer in set(layers) if in_layers else ():
        own = [edge for edge, its in zip(edges, layers, strict=True) if its == layer]
        found += _unweighted(_graph({u for e in own for u in e}, own, directed), second_side, False)
    return sorted(found)


def heaviest(n, weights):
    """The lightest weight in each of the three cuts."""
    levels = sorted(set(weights), reverse=True)
    kept = {level: sum(weight >= level for weight in weights) for level in levels}
    sparse = next((level for level in levels if kept[level] >= n), levels[-1])
    medium = next((level for level in levels if (2 * kept[level]) ** 4 >= n**5), levels[-1])
    dense = [level for level in levels if (2 * kept[level]) ** 2 <= n**3] or levels[:1]
    return sparse, medium, dense[-1]


def _graph(nodes, edges, directed):
    graph = nx.DiGraph() if directed else nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from((u, v) for u, v in edges if u != v)
    return graph


def _unweighted(graph, second_side, whole):
    found = _both(graph, whole)
    if second_side is not None:
        plain = graph.to_undirected()
        for side in (set(graph) - second_side, set(graph) & second_side):
            if whole:
                found.append(("side", True, False, sorted(plain.degree(u) for u in side)))
            projection = nx.bipartite.projected_graph(plain, side)
            found += [("projection", *rest) for _, *rest in _both(projection, False)]
    return found


def _both(graph, whole):
    def rank(part):
        views = [part.degree, part.out_degree, part.in_degree] if directed else [part.degree]
        return len(part), part.size(), [sorted(dict(v).values(), reverse=True) for v in views]

    directed = graph.is_directed()
    parts = [graph.subgraph(nodes) for nodes in nx.connected_components(graph.to_undirected())]
    largest = _degrees(max(parts, key=rank), False) if len(parts) > 1 else []
    return _degrees(graph, whole) + largest


def _degrees(graph, whole):
    views = {"degree": graph.degree}
    if graph.is_directed():
        views = {
            "in-degree": graph.in_degree,
            "out-degree": graph.out_degree,
            "total degree": graph.degree,
        }
    found = []
    for role, view in views.items():
        degrees = sorted(dict(view).values())
        mean = Fraction(sum(degrees), len(degrees))
        found.append((role, whole, mean >= 2 and mean**2 <= len(degrees), degrees))
    return found


def projected_degrees(members, groups, n_members):
    inside = {group: set() for group in groups}
    for member, group in zip(members, groups, strict=True):
        inside[group].add(member)
    pairs = {(u, v) for group in inside.values() for u in group for v in group if u != v}
    counts = Counter(u for u, _ in pairs)
    return [counts[member] for member in range(n_members)]
