"""The readers of tables, on damaged files and on files that could be mistaken for edge lists."""

import gzip
import io
import random
import warnings
from collections.abc import Iterator

import hubtail as ht
from hubtail.formats import read_sample
from hubtail.formats.registry import EDGE_LISTS, MATRICES
from verification.harness import Measurement, check, data_dir
from verification.ordinary_files import ordinary_files

_SEEDS = [
    b"# Directed graph\n# Nodes: 5 Edges: 4\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n2\t0\n2\t3\n",
    b"% bip positive\n% 3 2 3\n1 1 1 1247658439\n1 2 1 1247660019\n2 3 1 1247658579\n",
    b'Title\n\nSource;Target;Type;Weight\r\n"a; b";c;Directed;1,5\r\nc;d;Undirected;1.234,5\r\n',
    b"from,to,layer,time,weight\na,b,x,2024-01-31,1\nb,c,y,2024-02-01T10:00+02:00,2\n",
    b"a b {'weight': 3}\nb c {'weight': 1.5, 'colour': 'red'}\n",
    b"1 1 2\n1 2 3\n2 1 3\n2 3 4\n",
    b"1.0 2\n2.0 3\n3.0 1\n",
    b",a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n",
    b'"x" "y" "z"\n"a" 0 1 0\n"b" 1 0 4\n',
    b"0 1 0 0 1\n1 0 1 0 0\n0 1 0 1 0\n0 0 1 0 1\n1 0 0 1 0\n",
    b"degree,count\n1,50\n2,20\n7,1\n",
    b"size\n1.5\n2\n1e3\n",
    b"3,4,5,6,7,8\n",
    b"     40 1\n      9 2\n      3 3\n      1 5\n      1 9\n",
    b'"","from","to"\n"1","a",NA\n"2","b","c"\n',
    b",node,degree\n0,5,1\n1,7,2\n",
    b"".join(b"%d,%d,%d\n" % (at, at // 2, 7 * at % 20) for at in range(40)),
    b"".join(b"g%d,g%d,%d\n" % (at // 5, at % 5, at % 3 == 0) for at in range(25)),
    b"5\n(0, 0) (0, 1)\n(0, 1) (1, 1)\n",
    b"citing,cited\n1e+05,1\n1.23457E+11,100000\n",
    b"".join(b"%d %d\n" % (at % 12, 7 * at % 50) for at in range(60)),
    b"\t\t1\t2\t3\n1\ta\t0\t1\t0\n2\tb\t1\t0\t1\n3\tc\t0\t1\t0\n",
    b"#x.py\n# GMT Sat Jan  2 10:00:00 2027\n# \na b c\nb c\nc\n",
]
_PIECES = [
    *(bytes([letter]) for letter in b'\n\n\r\t ,,;|"#%-.0019e{}\x00\xe9'),
    *b"NA inf 1e999 1e308 99999999999999999999 source target weight Total 2024-13-01".split(),
    *(text.encode() for text in ("\ufeff", "²", "٣", "\xa0", "\u2028")),
]
_OPTIONS = {
    "format": [*EDGE_LISTS, *MATRICES, "adjlist", "values", "histogram"],
    "directed": [True, False],
    "bipartite": [True, False],
    "source": [1, 2, "from"],
    "target": [2, 3],
    "weight": [3, "none"],
    "layer": [1, 3],
    "time": [1, 4],
    "window": [1e-3, 10, "1d", "1y"],
    "nodes": [["a", "1", "q"]],
    "column": [1, 2],
    "delimiter": [",", " ", "\t", "#"],
    "header": [True, False],
    "comments": [True, False],
    "decimal": [".", ","],
    "drop_invalid": [True] * 3,
}


def mutate(data: bytes, rng: random.Random) -> bytes:
    if rng.random() < 0.01:  # Long enough to be read in bulk.
        data += b"".join(data.splitlines(keepends=True)[-2:]) * (
            70_000 // len(data.split(b"\n")[-2])
        )
    for _ in range(rng.randrange(4)):
        at = rng.randrange(len(data) + 1)
        end = at + rng.choice([0, 0, 1, 1, 3, 10, len(data)])
        start = rng.randrange(len(data) + 1)
        new = rng.choice([b"", rng.choice(_PIECES), rng.choice(_PIECES), data[start : start + 12]])
        data = data[:at] + new + data[end:]
    return data


def crashes(n_trials: int, seed: int = 0) -> Iterator[tuple[bytes, dict[str, object], Exception]]:
    """Each damaged file on which reading warns, or raises anything but a HubtailError."""
    rng = random.Random(seed)
    for _ in range(n_trials):
        data = mutate(rng.choice(_SEEDS), rng)
        if rng.random() < 0.03:
            packed = gzip.compress(data, mtime=0)
            at = rng.randrange(len(packed))
            data = packed[:at] + rng.randbytes(1) + packed[at + 1 :]
        names = rng.sample(sorted(_OPTIONS), rng.choice([0, 0, 1, 2, 3]))
        options = {name: rng.choice(_OPTIONS[name]) for name in names}
        try:
            with warnings.catch_warnings(action="error"):
                rng.choice([ht.read, ht.read, ht.read, read_sample])(io.BytesIO(data), **options)
        except ht.HubtailError:
            pass
        except Exception as error:
            yield data, options, error


@check
def damaged_tables(quick: bool) -> Iterator[Measurement]:
    """Whatever is done to a table, reading it gives a result or a HubtailError."""
    n_trials = 1000 if quick else 50_000
    found = list(crashes(n_trials))
    note = repr(found[0])[:300] if found else ""
    yield Measurement(f"crashes on {n_trials:,} damaged tables", len(found), high=0, note=note)


@check
def bare_histograms(quick: bool) -> Iterator[Measurement]:
    """A histogram without its header can be the very text of a small edge list."""
    paths = sorted((data_dir() / "broido-clauset" / "degreesequences").iterdir())
    paths, mistaken = paths[:: 10 if quick else 1], 0
    for path in paths:
        try:
            found = ht.read(io.BytesIO(path.read_bytes().partition(b"\n")[2]))
        except ht.InputError:
            continue
        mistaken += isinstance(found, ht.Network)
    label = f"share of {len(paths):,} histograms taken for edges once their header is removed"
    yield Measurement(label, mistaken / len(paths), high=0.005)


@check
def ordinary_edge_lists(quick: bool) -> Iterator[Measurement]:
    """A question costs the user a second run, so ordinary files should seldom get one."""
    count, refused, misread = 100 if quick else 3000, [], []
    for description, text, degrees in ordinary_files(count, seed=2):
        try:
            found = ht.read(io.StringIO(text))
        except ht.InputError:
            refused.append(description)
            continue
        is_network = isinstance(found, ht.Network)
        if not is_network or found.simple_degrees().to_array().tolist() != degrees:
            misread.append(description)
    label = f"share of {count:,} ordinary edge lists"
    yield Measurement(
        f"{label} refused", len(refused) / count, high=0.03, note="; ".join(refused[:3])
    )
    yield Measurement(f"{label} misread", len(misread) / count, high=0, note="; ".join(misread[:3]))
