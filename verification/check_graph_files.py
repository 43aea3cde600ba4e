"""A mutation fuzzer for the graph-file parsers, and a check that cut files are refused."""

import io
import re
import warnings

import numpy as np

import hubtail as ht
from verification.graph_writers import WRITERS, draw
from verification.harness import Measurement, check

FORMATS = {suffix: suffix[1:] for suffix in WRITERS} | {".net": "pajek"}
# What the writers do not cover.
EXTRA_SEEDS = {
    ".gml": [
        'Creator "x\\"y" # c\ngraph [ node [ id "a&amp;" type 1 ] edge [ source 1 target 2 ] ]'
    ],
    ".graphml": [
        '<graphml><key id="w" attr.name="weight"><default>2</default></key><graph edgedefault='
        '"directed"><node id="g"><graph edgedefault="undirected"><node id="a"/><edge source="a" '
        'target="g"/></graph></node><edge source="g" target="a" directed="true"/></graph></graphml>'
    ],
    ".gexf": [
        '<gexf><graph><edges><edge source="a" target="b" start="1" endopen="5"><attvalues><attvalue'
        ' for="w" value="1"/><attvalue for="w" value="2"/></attvalues></edge><edge source="a" '
        'target="c" type="directed" timestamps="&lt;[2, 3]>"/><edge source="c" target="d" '
        'intervals="&lt;[1,2];[4,9)>"/></edges></graph></gexf>',
        '<gexf><graph><edges><edge source="a" target="b"><spells><spell start="2020-01-01" end='
        '"2020-03-01"/><spell start="2021-01-01"/></spells></edge></edges></graph></gexf>',
    ],
    ".json": [
        '{"graph": {"nodes": {"a": {}, "b": {}}, "edges": [["a", "b", 2], ["b", "a", {"x": 1}]]}}',
        '{"nodes": [{"id": 1}, {"id": [2]}], "adjacency": [[{"id": [2]}], [{"id": 1}]]}',
        '[{"data": {"id": "a"}}, {"data": {"source": "a", "target": "a", "directed": true}}]',
        '{"nodes": [{"index": 0}], "links": [{"source": {"index": 0}, "target": {"index": 0}}]}',
    ],
    ".net": [
        '*Network x\n*Vertices 4\n*Arcs :1 "a"\n*Arcs\n1: 1 2 3 [1-3,5]\n2: 2 3 c Blue [2-*]\n'
        "*Edges 1\n3 4\n*Partition p\n*Vertices 4\n1\n1\n2\n2\n"
    ],
    ".dl": [
        "dl n=3 nm=2 diagonal absent labels embedded data:\na b c\na 1 0\nb 1 1\nc 0 2\n"
        "a 1 0\nb 1 1\nc 0 2\n",
        "dl n=3 format=lowerhalf labels:\na,b,c\ndata:\n1\n0 1\n1 1 0\n",
        "dl n=3 format=nodelist1b\ndata:\n2 2 3\n0\n1 1\n",
    ],
    ".mtx": [
        "3 2\n1 2\n2 3\n",
        "%%MatrixMarket matrix array complex hermitian\n2 2\n1 0\n1 1\n0 0\n",
    ],
    ".sif": ["source interaction target\na pp b c\nd\n# note\nb pd a\n"],
}
INSERTS = [
    *"[]{}<>\"'*:,!%#&=/\\\n\t -01é\xa0\u2028²",
    *["-1", "1.5", "1e400", "nan", "9" * 12, "9" * 30, "null", "true", "[]", "{}", '""', "\\ud800"],
]
OPTIONS = [
    *[{}] * 6,
    *({name: value} for name in ("directed", "bipartite") for value in (True, False)),
    *[{"window": 2}, {"window": "1mo"}, {"weight": "layer"}, {"layer": "weight"}],
    *[{"time": "weight", "window": 1}, {"drop_invalid": True}, {"weight": "none"}],
]


def seeds(suffix, rng):
    texts = list(EXTRA_SEEDS[suffix]) * 2
    for trait in ("directed", "weighted", "bipartite", "layered"):
        drawn = draw(rng, **{trait: True})
        texts += filter(None, (write(drawn) for write in WRITERS[suffix]))
    return texts


def mutated(text, rng):
    pieces = re.findall(r"(?s)\w+|.", text)
    for _ in range(rng.integers(1, 4)):
        # Headers are short and matter most, so positions lean towards the start.
        at, other = (len(pieces) * rng.random(2) ** rng.integers(1, 4)).astype(int)
        length = int(rng.choice([0, 1, 1, 1, 3, 20, len(pieces)], p=[0.2] * 4 + [0.1, 0.07, 0.03]))
        insert = INSERTS[rng.integers(len(INSERTS))]
        pieces[at : at + length] = ([], [insert], pieces[other : other + max(length, 1)])[
            rng.integers(3)
        ]
    return "".join(pieces)


def outcome(text, suffix, **options):
    """The network, or the exception or warning that reading it gave."""
    file = io.BytesIO(text.encode())
    file.name = f"fuzzed{suffix}"
    try:
        with warnings.catch_warnings(action="error"):
            return ht.read(file, format=FORMATS[suffix], **options)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Polars is no Exception.
        return error


def fuzzed(suffix, trials, seed):
    """Mutated files, each with its options and outcome."""
    rng = np.random.default_rng(seed)
    texts = seeds(suffix, rng)
    for _ in range(trials):
        text = mutated(texts[rng.integers(len(texts))], rng)
        options = OPTIONS[rng.integers(len(OPTIONS))]
        yield text, options, outcome(text, suffix, **options)


@check
def graph_file_fuzzing(quick):
    """Whatever is done to a graph file, reading it gives a network or a HubtailError."""
    trials = 150 if quick else 5000
    for suffix in WRITERS:
        runs = list(fuzzed(suffix, trials, seed=1))
        crashes = [run for run in runs if not isinstance(run[2], ht.Network | ht.HubtailError)]
        note = repr(min(crashes, key=lambda run: len(run[0]))) if crashes else ""
        yield Measurement(f"crashes in {trials:,} mutated {suffix} files", len(crashes), 0, 0, note)
        # Mutations that spoiled every file would never reach the later stages.
        read = sum(isinstance(run[2], ht.Network) for run in runs)
        yield Measurement(f"mutated {suffix} files that were still read", read, low=trials / 50)


@check
def graph_file_truncation(quick):
    """A file that marks its end or states its size is refused, wherever it is cut."""
    drawn = draw(np.random.default_rng(1), directed=True)
    open_ended = {"pajek_pairs", "pajek_lists", "dl_edges", "dl_nodes", "sif"}
    for suffix, writers in WRITERS.items():
        for write in writers:
            if write.__name__ in open_ended or not (text := write(drawn)):
                continue
            # A cut inside the very last number leaves a file that is valid in every way.
            end = len(text.rstrip().rstrip("0123456789."))
            cuts = range(end - 1, 0, -(end // 20 if quick else 1))
            read = sum(not isinstance(outcome(text[:at], suffix), ht.HubtailError) for at in cuts)
            yield Measurement(f"of {len(cuts):,} cuts of {write.__name__}, not refused", read, 0, 0)
