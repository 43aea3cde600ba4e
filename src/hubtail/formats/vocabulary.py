"""What the names of columns mean."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from typing import Literal


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


DIRECTIONS = {"directed": True, "undirected": False, "mutual": False}
"""Gephi's words."""
TRUTHS = {"true": 1, "t": 1, "yes": 1, "y": 1, "false": 0, "f": 0, "no": 0, "n": 0}
"""How a column says which pairs are edges."""
FLAGS = {"true": True, "false": False, "1": True, "0": False}

# Each list is in order of preference. Programs use these for undirected edges too.
_USUAL_ENDS = _words(
    "source:target from:to src:dst src:dest src:tgt src:trg src:target source:destination "
    "source:dest source:sink"
)
# Nobody would give these names to the ends of an edge that has no direction.
_ARROW_ENDS = _words(
    "origin:destination origin:dest orig:dest sender:receiver sender:recipient citing:cited "
    "citer:citee follower:followee follower:followed follower:following follower:leader "
    "regulator:target regulator:regulated tf:target tf:gene exporter:importer caller:callee "
    "caller:receiver predator:prey consumer:resource pre:post presynaptic:postsynaptic "
    "parent:child lender:borrower creditor:debtor payer:payee seller:buyer supplier:customer "
    "donor:recipient winner:loser advisor:student mentor:mentee voter:candidate rater:ratee "
    "retweeter:retweeted infector:infectee upstream:downstream kinase:substrate cause:effect "
    "departure:arrival"
)
_OTHER_ENDS = _words("bait:prey ego:alter head:tail subject:object u:v i:j")
_NAMED_ENDS = _USUAL_ENDS + _ARROW_ENDS + _OTHER_ENDS
# These also end the names of other things, as in score1 and score2.
_PLAIN_ENDS = _words("1:2 a:b start:end left:right first:second one:two 0:1 x:y row:col row:column")
_ENDS = {tuple(pair.split(":")): rank for rank, pair in enumerate(_NAMED_ENDS + _PLAIN_ENDS)}
# One of these is enough to show a direction, as in user,follower or paper,reference.
_TAILS = set(_words("citing citer follower sender caller retweeter regulator dependent referrer"))
_HEADS = set(
    _words(
        "cited cites citation reference references followee followed follows following recipient "
        "receiver callee retweeted mentioned mentions dependency depends"
    )
)
# Molecules bind each other, and databases list a pair in whichever order a paper did.
_BINDERS = set(_words("interactor protein prot uniprot gene symbol partner drug bait prey"))

NODES = _words(
    "id node nodes vertex vertices name names label nid gene protein interactor symbol user person "
    "author actor character species word airport station city country neuron account page member "
    "col column field var item team player drug entity firm company host site level url"
)
_KINDS = set(
    _words(
        "user customer person author actor director member student item product movie film song "
        "artist book paper article tag event group club course company gene protein drug disease "
        "pathway term plant pollinator host parasite species site word document"
    )
)
"""Kinds of thing. Two columns that are named for different ones hold two kinds of node."""
_ROLES = {
    "weight": _words(
        "weight weights edgeweight combinedscore w wt value strength score count counts frequency "
        "freq n rating intensity amount flow volume confidence similarity correlation"
    ),
    "layer": _words("layer layers layerid layername"),
    "time": _words("time timestamp timestamps t ts date datetime unixtime year day createdat"),
    "value": _words("xvalue degree degrees deg k indegree outdegree value values size x bin"),
    "count": _words(
        "count counts frequency frequencies freq n nk number occurrences nodes nnodes numnodes "
        "nodecount numberofnodes"
    ),
}
_TRAITS = set(
    _words(
        "degree indegree outdegree betweenness closeness centrality pagerank eccentricity "
        "clustering modularity community cluster latitude longitude lat lon age sex gender"
    )
)
_OTHER_COLUMNS = _words("type category class friend friends neighbors neighbours source targets")
# Where several pairs of columns name the ends. BioGRID's other ids have gaps.
_BEST_IDS = ("", "id", "nodeid", "biogrididinteractor")
_SERIAL = re.compile(r"(?:v|x|c|col|column|field|var|unnamed)?([0-9]{1,9})")


@lru_cache(maxsize=256)
def split(name: str) -> tuple[str, ...]:
    """The words of a name in lower case, without a unit in brackets.

    >>> split("FromNodeId"), split("#node1"), split("Weight (kg)")
    (('from', 'node', 'id'), ('node', '1'), ('weight',))
    """
    name = re.sub(r"(?<=\w) ?[(\[][^)\]]*", " ", unicodedata.normalize("NFKC", name[:200]))
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=N?Id\b)", " ", name)
    return tuple(re.findall(r"[^\W\d_]+|\d+", name.lower()))


def key(name: str) -> str:
    """A name without its letter case, spaces and punctuation."""
    return "".join(split(name))


def label_key(label: str) -> str:
    """A label as it survives R, which turns ``Homo sapiens`` into ``Homo.sapiens``, 7 into X7."""
    return re.sub(r"^[xv](?=[0-9])", "", re.sub(r"[\W_]", "", label.casefold()))


def find(role: str, names: Sequence[str]) -> int | None:
    """The position of the name that best fits a role."""
    keys = [key(name) for name in names]
    return next((keys.index(word) for word in _ROLES[role] if word in keys), None)


def find_ends(names: Sequence[str], *, surely: bool = False) -> tuple[int, int] | None:
    """The two columns whose names differ in one word, as ``from_id`` and ``to_id`` do.

    Any such pair will do in the first two columns, unless it must ``surely`` be names of columns:
    ``gene1`` and ``gene2`` are, but ``BRCA1`` and ``BRCA2`` are not.
    """
    by_rest: dict[str, dict[str, int]] = {}
    for at, name in enumerate(names[:100]):
        for word, rest in _readings(name):
            by_rest.setdefault(rest, {}).setdefault(word, at)
    first_two = set([at for at, name in enumerate(names) if name][:2])
    found = []
    for rest, places in by_rest.items():
        if places.keys() & {"3", "c", "z"}:  # A series, not a pair.
            continue
        for pair in permutations(places, 2):
            if (rank := _ENDS.get(pair)) is None:
                continue
            ends = places[pair[0]], places[pair[1]]
            is_sure = (
                rest.removesuffix("id") in NODES
                or any(word in NODES for word in split(names[ends[0]]))
                or (not rest and rank < len(_NAMED_ENDS))
                or (rank < len(_USUAL_ENDS + _ARROW_ENDS) and set(ends) == first_two)
            )
            if is_sure or (set(ends) == first_two and not surely):
                found.append((rank, rest not in _BEST_IDS, min(ends), ends))
    return min(found)[-1] if found else None


_END_WORDS = sorted({word for pair in _ENDS for word in pair})


@lru_cache(maxsize=256)
def _readings(name: str) -> list[tuple[str, str]]:
    """Each way to see a name as an end's word and a rest, also when run together (``NODEA``)."""
    words, whole = split(name), key(name)
    apart = [(w, "".join(words[:at] + words[at + 1 :])) for at, w in enumerate(words)]
    joined = [
        (word, rest)
        for word in _END_WORDS
        for rest in (whole.removeprefix(word), whole.removesuffix(word))
        if rest != whole and rest.removesuffix("id") in ("", *NODES)
    ]
    return apart + joined


def names_node(name: str) -> bool:
    """Whether a column is named for a node or its id, and for nothing else."""
    return set(split(name)) <= set(NODES)


def describe_nodes(names: Sequence[str]) -> bool:
    """Whether some of the columns hold measures or traits of nodes, and so are no nodes."""
    n_traits = sum(bool(_TRAITS & {*split(name), key(name)}) for name in names[1:100])
    return n_traits > 0 and 10 * n_traits >= len(names[:100])


def find_histogram(names: Sequence[str]) -> tuple[int, int] | None:
    """The columns of values and of their counts."""
    value, count = find("value", names), find("count", names)
    return None if value is None or count is None else (value, count)


def find_degrees(names: Sequence[str]) -> int | None:
    """The column of a table of nodes that holds their degrees."""
    found = [at for at, name in enumerate(names) if {"degree", "degrees", "deg"} & {*split(name)}]
    return found[0] if len(found) == 1 and found[0] > 0 and not find_ends(names) else None


def are_serial(names: Sequence[str]) -> bool:
    """Whether a program numbered the columns for want of names: V1, V2, V3 or 0, 1, 2."""
    numbers = [_SERIAL.fullmatch(key(name)) for name in names if name]
    serials = [int(number[1]) if number else -1 for number in numbers]
    return serials in (list(range(len(serials))), list(range(1, len(serials) + 1)))


def is_total(label: str) -> bool:
    return key(label) in ("total", "totals", "grandtotal", "sum")


def are_two_kinds(names: Sequence[str]) -> bool:
    """Whether the first two names are of different things, as ``user_id`` and ``film_id``."""
    keys = [key(name) for name in names[:2]]
    if len(set(keys)) < 2 or find_ends(names) or find_arrow(names[0], names[1]):
        return False
    kinds = [name.removesuffix("id").removesuffix("name") for name in keys]
    return all(name.endswith("id") for name in keys) or len(_KINDS.intersection(kinds)) == 2


def find_arrow(first: str, second: str) -> Literal["forward", "backward"] | None:
    """Which way edges run between two columns, if their names say that edges have a direction.

    >>> find_arrow("citing_id", "cited_id"), find_arrow("user", "follower")
    ('forward', 'backward')
    """
    words = [{*split(name), key(name).removesuffix("id")} for name in (first, second)]
    own = words[0] - words[1], words[1] - words[0]
    pairs = [pair.split(":") for pair in _ARROW_ENDS]
    forward, backward = (
        bool(tail & _TAILS or head & _HEADS or any(a in tail and b in head for a, b in pairs))
        for tail, head in (own, own[::-1])
    )
    return None if forward == backward else "forward" if forward else "backward"


def are_partners(first: str, second: str) -> bool:
    """Whether two columns are named as molecules that interact, such as Interactor A and B."""
    if {"bait", "prey"} <= {*split(first), *split(second)}:
        return True
    are_alike = re.sub("[ab12]", "", key(first)) == re.sub("[ab12]", "", key(second))
    names_binder = _BINDERS & {*split(first), key(first)[:-1]}
    return bool(names_binder) and find_ends([first, second]) is not None and are_alike


def are_column_names(cells: Sequence[str]) -> bool:
    """Whether each cell is made of words that name columns, as ``user`` and ``film_id`` are."""
    known = {*NODES, *_KINDS, *_TAILS, *_HEADS, *_TRAITS, *_OTHER_COLUMNS}
    return all(split(cell) and known.issuperset(split(cell)) for cell in cells)


def are_x_and_y(names: Sequence[str]) -> bool:
    """These may name the ends of an edge, but as often a value and its count."""
    return [key(name) for name in names if name] == ["x", "y"]
