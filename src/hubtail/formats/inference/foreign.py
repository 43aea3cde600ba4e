"""Files that are no format of ours, but could be mistaken for a table or for a damaged one."""

import re

from hubtail.formats.refusals import Advice
from hubtail.formats.source import Source

# A format, the suffix that it needs (if any), and how it starts.
_FORMATS = [
    ("a multiline adjacency list", "", r"#.*\n# GMT .*\n(?:#.*\n)*+(?:.* 0\n)*+.*\n.*\s\{"),
    ("Graphviz DOT", "", r"(?:\s|/\*.*\*/|//.*)*+(?:strict )?(?:di)?graph\b[^\n{\[]*+\s*\{\s"),
    ("GDF", "", r"(?i)\s*(?:node|edge)def>"),
    ("graph6 or sparse6", "", r">>(?:di)?(?:graph|sparse)6<<"),
    ("graph6", ".g6", ""),
    ("sparse6", ".s6", ""),
    ("LEDA", "", r"(?:#.*\n)*+LEDA\.GRAPH"),
    ("LGL", "", r"(?:# \S+\n(?:[^#\s]\S*+(?: \S+)?\n)++){3}"),
    ("LGL", ".lgl", "# "),
    ("Trivial Graph Format", "", r"(?:\d+ +[^\d\s].*\n){2,}+#\n\d+ \d"),
    ("Trivial Graph Format", ".tgf", ""),
]


def refuse_foreign(source: Source) -> None:
    head = source.head
    for name, suffix, start in _FORMATS:
        if suffix in ("", source.suffix) and re.match(start, head):
            raise source.error(
                f"this looks like {name}, which hubtail does not read. Save the network as GraphML "
                "or an edge list, or pass hubtail a NetworkX or igraph graph.",
                advice=Advice("If it is in another format, pass {}.", {"format": ...}),
            )
    first_line = head.partition("\n")[0].lower()
    if "shared interaction" in first_line and "source" not in first_line:
        raise source.error(
            "this is Cytoscape's edge table, which has no columns for the two ends. In Cytoscape, "
            "export the network itself, as CX2, GraphML or SIF."
        )
    if head.startswith("version https://git-lfs"):
        raise source.error(
            "this is a Git LFS pointer, not the data. Fetch them with `git lfs pull`."
        )
