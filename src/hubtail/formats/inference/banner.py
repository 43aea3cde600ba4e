"""What the comments above an edge list declare, by the conventions of SNAP and KONECT."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_KONECT = re.compile(r"%\s*(sym|asym|bip)\b[\s,;]*(\w*)", re.IGNORECASE)
_KONECT_SIZES = re.compile(r"%\s*([0-9]{1,18})[\s,;]+([0-9]{1,18})[\s,;]+([0-9]{1,18})[\s,;]*")
_SNAP_SIZES = re.compile(r"\bnodes:\s*([0-9][0-9,]{0,18})[\s;]+edges:\s*([0-9][0-9,]{0,18})", re.I)
_DIRECTION = re.compile(r"\b(un-?|not |non-?)?directed\b(\s*[:=]\s*(?:false|no|0)\b)?", re.I)


@dataclass(frozen=True, kw_only=True)
class Banner:
    format: str = "edgelist"
    directed: bool | None = None
    two_mode: bool = False
    weight_kind: str | None = None
    """KONECT's word for what the third column holds."""
    n_edges: int | None = None
    n_nodes: tuple[int, ...] = ()
    """One number, or one for each side."""

    @property
    def has_weights(self) -> bool:
        """Not so if the third column counts repeats, or marks additions and removals."""
        return self.weight_kind not in ("unweighted", "positive", "dynamic")


def read_banner(comments: Sequence[str]) -> Banner:
    """
    >>> read_banner(["# Directed graph", "# Nodes: 5 Edges: 4"]).n_nodes
    (5,)
    """
    for line, following in zip(comments, [*comments[1:], ""], strict=False):
        if konect := _KONECT.match(line.strip()):
            structure = konect[1].lower()
            sizes = _KONECT_SIZES.fullmatch(following.strip())
            n_edges, *n_nodes = map(int, sizes.groups()) if sizes else (None,)
            return Banner(
                format="konect",
                directed=structure == "asym",
                two_mode=structure == "bip",
                weight_kind=konect[2].lower(),
                n_edges=n_edges,
                n_nodes=tuple(n_nodes if structure == "bip" else sorted(n_nodes)[-1:]),
            )
    text = "\n".join(comments)
    direction = _DIRECTION.search(text)
    directed = not any(direction.groups()) if direction else None
    if sizes := _SNAP_SIZES.search(text):
        nodes, edges = (int(size.replace(",", "")) for size in sizes.groups())
        return Banner(format="snap", directed=directed, n_edges=edges, n_nodes=(nodes,))
    return Banner(directed=directed)
