"""The files that travel beside networks, and are none themselves."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

LITTER = re.compile(
    r"(?i)\._|~\$|\.~lock\.|\.nfs[0-9a-f]+$"
    r"|(\.ds_store|thumbs\.db|desktop\.ini|__macosx|__pycache__)$"
)
"""What systems and programs leave in any folder. No user put it there."""

_KINDS = {
    "hidden": r"\..*",
    "a manifest": r"(?i)manifest(\.(csv|tsv|txt|xlsx?|ods|parquet|json|in))?",
    "a document": (
        r"(?i:(readme|licen[sc]e|copying|changelog)([-_ ]\w+)?(\.(txt|text))?)"
        r"|(?i:readme\..*)"
        # In lower case, these may well hold who cites whom, or who writes with whom.
        r"|(CITATIONS?|AUTHORS|NOTICE)(\.txt)?"
        r"|(?i:.*\.(md|rst|html?|pdf|docx?|odt|rtf|pptx?|tex|bib|cff|log))"
    ),
    "a picture": r"(?i).*\.(png|jpe?g|gif|tiff?|svg|eps)",
    "a script or its settings": (
        r"(?i).*\.(py|r|rmd|rproj|m|jl|sh|ipynb|toml|ya?ml)|makefile|requirements\.txt"
    ),
    "a checksum": r"(?i).*\.(md5|sha\d+)|(md5|sha\d+)sums?(\.txt)?",
    # Those of Network Repository, SNAP's ego networks, the TU collection and Pajek.
    "attributes of nodes or edges": (
        r"(?i).*(\.(node_labels|node_attrs|link_labels|link_attrs|graph_labels|graph_idx"
        r"|circles|feat|egofeat|featnames|clu|vec)"
        r"|_(graph_indicator|(node|edge|graph)_(labels|attributes))\.txt)"
    ),
}
_PATTERNS = {kind: re.compile(pattern, re.DOTALL) for kind, pattern in _KINDS.items()}
_PACKED = re.compile(r"(?i)(\.(gz|bz2|xz|zst))+$")
_TABLES = {".csv", ".tsv", ".txt", ".edges", ".xlsx", ".parquet", ".json", ".gml", ".graphml"}


def companions(names: Collection[str]) -> dict[str, str]:
    """Among the files of one folder, those that are no networks, each with what it is.

    >>> companions(["citation.csv", "CITATION.cff", "meta.toy", "out.toy"])
    {'CITATION.cff': 'a document', 'meta.toy': "KONECT's description of a network"}
    """
    twins = {name.replace("README.", "meta.") for name in names if name.startswith("README.")}
    konect = any(_is_konect(name, "out.") or name in twins for name in names)
    found = {}
    for name in names:
        unpacked = _PACKED.sub("", name)
        kinds = (kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(unpacked))
        if konect and _is_konect(name, "meta.", "ent.", "rel."):
            found[name] = "KONECT's description of a network"
        elif kind := next(kinds, None):
            found[name] = kind
    return found


def _is_konect(name: str, *prefixes: str) -> bool:
    """KONECT puts the kind of file first, and a network's name in place of a suffix."""
    suffix = PurePosixPath(_PACKED.sub("", name)).suffix.lower()
    return name.startswith(prefixes) and suffix not in _TABLES
