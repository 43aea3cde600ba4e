"""A mutation fuzzer for the graph-file parsers, and a check that cut files are refused."""

import io
import re
import warnings
import zipfile
from unittest.mock import patch

import numpy as np

import hubtail as ht
from hubtail.formats.graphs import xml_graph
from verification.graph_writers import BINARY_WRITERS, WRITERS, draw
from verification.harness import Measurement, check

FORMATS = {suffix: suffix[1:] for suffix in WRITERS} | {
    ".net": "pajek",
    ".gr": "dimacs",
    ".graph": "metis",
}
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
    ".xgmml": [
        '<graph directed="1"><att name="a"><graph><node id="1" label="A&B"><att><graph><node xlink:'
        'href="#2"/><node label="c"/></graph></att></node></graph></att><node id="2"/><edge source='
        '"1" target="2" cy:directed="0" weight="2"/><edge source="c" target="2"/></graph>'
    ],
    ".cx": [
        '[{"nodes": [{"@id": 1}, {"@id": 2}]}, {"edges": [{"@id": 3, "s": 1, "t": 2, "i": "pp"}]}, '
        '{"cySubNetworks": [{"nodes": "all", "edges": [3]}]}, {"edgeAttributes": [{"po": [3], "n": '
        '"weight", "v": "2"}]}, {"status": [{"success": true}]}]'
    ],
    ".gr": [
        "p min 3 2\nn 1 4\na 1 2 0 4 2\na 2 3 0 5 1\n",
        "p asn 4 2\nn 1\nn 2\na 1 3 7\na 2 4 1\n",
        "p tw 3 2\nc note\n1 2\n2 3\n",
        "4\n3 2\ne 0 1\ne 1 2\n",
    ],
    ".graph": [
        "4 2\n2\n1 4\n\n2\n",
        "3 2 111 2\n1 1 1 2 5\n%\n1 1 1 1 5 3 2\n1 1 1 2 2\n",
        "2 2 100\n2 2\n1 1\n",
    ],
    ".gmt": ["a\t\tx\ty\t\t\nb\tna\nx\thttp://x\tx\n", "a\t\tx,1.0\ty,0.5\n"],
    ".sif": ["source interaction target\na pp b c\nd\n# note\nb pd a\n"],
}
INSERTS = [
    *"[]{}<>\"'*:,!%#&=/\\\n\t -01é\xa0\u2028²",
    *["-1", "1.5", "1e400", "nan", "9" * 12, "9" * 30, "null", "true", "[]", "{}", '""', "\\ud800"],
]
_GHOST = '<edge source="n0" target="n1"/>'
# Legal XML that a quick reader could get wrong.
XML_REWRITES = [
    *(
        ("<edge ", f"{before}<edge ")
        for before in (f"<!-- {_GHOST * 3} -->", f"<?pi {_GHOST * 3} ?>")
    ),
    *(
        ("<edge ", f"{before}<edge ")
        for before in (f"<![CDATA[{_GHOST * 3}]]>", f"<x>{_GHOST * 3}</x>")
    ),
    *(
        ("<edge ", f"<edge {more} ")
        for more in ('a=">"', "a=' source=\"n1\"'", 'xsource="n1"', 'é=""')
    ),
    *(
        ("<edge ", f"<edge {more} ")
        for more in ('directed = "true"', "directed='false'", 'start="1"')
    ),
    *(
        ("</data>", f"{more}</data>")
        for more in ("<![CDATA[1]]>", "<!--2-->3", "&#x34;", "<y>5</y> ")
    ),
    *(("</data>", f"{more}</data>") for more in ("<![CDATA[&amp;]]]>", '</data><data key="w">6')),
    *((' id="', f' id="{more}') for more in ("&amp;lt;", "\t\n", "&#10;", "é", "&#x1F600;")),
    *(("</edge>", f"{more}</edge\n>") for more in (f"<graph>{_GHOST}</graph>", "<desc>7</desc>")),
    ("</attvalues>", '<attvalue for="layer" value="L9"/></attvalues>'),
    ("</attvalues>", '</attvalues><viz:color><attvalue for="layer" value="L9"/></viz:color>'),
    ('source="n', 'source="&#110;'),
    ("<graphml", '<!DOCTYPE graphml [<!ATTLIST edge directed CDATA "true">]><graphml'),
    ("<edge ", "<edge\n"),
]
OPTIONS = [
    *[{}] * 6,
    *({name: value} for name in ("directed", "bipartite") for value in (True, False)),
    *[{"window": 2}, {"window": "1mo"}, {"weight": "layer"}, {"layer": "weight"}],
    *[{"format": None}] * 2,
    *[{"time": "weight", "window": 1}, {"drop_invalid": True}, {"weight": "none"}],
]


def seeds(suffix, rng):
    texts = EXTRA_SEEDS.get(suffix, []) * 2
    for trait in ("directed", "weighted", "bipartite", "layered"):
        drawn = draw(rng, **{trait: True})
        texts += filter(None, (write(drawn) for write in (WRITERS | BINARY_WRITERS)[suffix]))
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
    file = io.BytesIO(text if isinstance(text, bytes) else text.encode())
    file.name = f"fuzzed{suffix}"
    try:
        with warnings.catch_warnings(action="error"):
            return ht.read(file, **{"format": FORMATS.get(suffix)} | options)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Polars is no Exception.
        return error


def damaged(data, rng):
    """Change a few bytes. In a zip archive, change a member, or the checksum would catch all."""
    if data.startswith(b"PK") and rng.random() < 0.9:
        with (
            zipfile.ZipFile(io.BytesIO(data)) as old,
            zipfile.ZipFile(file := io.BytesIO(), "w") as new,
        ):
            victim = rng.choice(old.namelist())
            for name in old.namelist():
                new.writestr(
                    name, damaged(old.read(name), rng) if name == victim else old.read(name)
                )
        return file.getvalue()
    if data.startswith(b"#"):
        return mutated(data.decode(), rng).encode()
    changed = bytearray(data)
    for at in (len(data) * rng.random(rng.integers(1, 4)) ** rng.integers(1, 3)).astype(int):
        changed[at] = rng.choice([0, 1, 5, 14, 57, 127, 255, rng.integers(256)])
    return bytes(changed)


def fuzzed(suffix, trials, seed):
    """Mutated files, each with its options and outcome."""
    rng = np.random.default_rng(seed)
    texts = seeds(suffix, rng)
    for _ in range(trials):
        text = (mutated if suffix in WRITERS else damaged)(texts[rng.integers(len(texts))], rng)
        options = OPTIONS[rng.integers(len(OPTIONS))]
        yield text, options, outcome(text, suffix, **options)


@check
def graph_file_fuzzing(quick):
    """Whatever is done to a graph file, reading it gives a network or a HubtailError."""
    trials = 150 if quick else 5000
    for suffix in WRITERS | BINARY_WRITERS:
        runs = list(fuzzed(suffix, trials, seed=1))
        crashes = [
            run for run in runs if not isinstance(run[2], ht.Network | ht.Sample | ht.HubtailError)
        ]
        note = repr(min(crashes, key=lambda run: len(run[0]))) if crashes else ""
        yield Measurement(f"crashes in {trials:,} mutated {suffix} files", len(crashes), 0, 0, note)
        # Mutations that spoiled every file would never reach the later stages.
        read = sum(isinstance(run[2], ht.Network) for run in runs)
        yield Measurement(f"mutated {suffix} files that were still read", read, low=trials / 50)


def described(result):
    """All that a user can see of a network, or the message of an error."""
    if not isinstance(result, ht.Network):
        return repr(result)
    fields = ("sources", "targets", "weights", "layers", "sides", "times", "node_names")
    columns = (getattr(result, name) for name in fields)
    return repr([None if c is None else list(c) for c in columns]), result.reading.notes


def in_bulk(text, suffix, piece=2**21, **options):
    """The outcome when even the shortest stretch of XML is read in bulk."""
    with patch.multiple(xml_graph, _SMALL_FILE=0, _SHORTEST_STRETCH=1, _PIECE=piece):
        return outcome(text, suffix, **options)


@check
def xml_in_bulk(quick):
    """Reading stretches of XML in bulk gives what expat alone gives: the network, or a refusal."""
    trials, rng = 100 if quick else 4000, np.random.default_rng(2)
    for suffix in (".graphml", ".gexf"):
        texts, differing, n_read = seeds(suffix, rng), [], 0
        for _ in range(trials):
            text = texts[rng.integers(len(texts))]
            text = mutated(text, rng) if rng.random() < 0.5 else text
            for _ in range(rng.integers(4)):
                old, new = XML_REWRITES[rng.integers(len(XML_REWRITES))]
                if places := [match.start() for match in re.finditer(re.escape(old), text)]:
                    at = rng.choice(places)
                    text = text[:at] + new + text[at + len(old) :]
            plain = outcome(text, suffix)
            n_read += isinstance(plain, ht.Network)
            bulk = in_bulk(text, suffix, int(rng.choice([150, 2**21])))
            # The bulk reader passes over attributes that it has no use for, even repeated ones.
            if described(bulk) != described(plain) and "duplicate attribute" not in str(plain):
                differing.append(text)
        note = repr(min(differing, key=len)) if differing else ""
        yield Measurement(
            f"of {trials:,} {suffix} files, read otherwise", len(differing), 0, 0, note
        )
        yield Measurement(f"of those {suffix} files, networks", n_read, low=trials / 4)


@check
def graph_file_truncation(quick):
    """A file that marks its end or states its size is refused, wherever it is cut."""
    networks = [draw(np.random.default_rng(1), directed=directed) for directed in (True, False)]
    open_ended = {"pajek_pairs", "pajek_lists", "dl_edges", "dl_nodes", "sif", "gmt"}
    for suffix, writers in (WRITERS | BINARY_WRITERS).items():
        for write in writers:
            text = next(filter(None, map(write, networks)), None)
            if write.__name__ in open_ended or not text:
                continue
            # A cut inside the very last number leaves a file that is valid in every way.
            end = len(text.rstrip().rstrip("0123456789.") if suffix in WRITERS else text)
            cuts = range(end - 1, 0, -(end // 20 if quick else 1))
            read = sum(not isinstance(outcome(text[:at], suffix), ht.HubtailError) for at in cuts)
            yield Measurement(f"of {len(cuts):,} cuts of {write.__name__}, not refused", read, 0, 0)
