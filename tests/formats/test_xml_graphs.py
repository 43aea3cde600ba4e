"""GraphML and GEXF."""

import pytest

from hubtail.formats.graphs.xml_graph import XmlGraph
from tests.formats.graph_files import edges, read, refused

ABC = '<node id="a"/><node id="b"/><node id="c"/>'


def graphml(body, keys="", default='edgedefault="undirected"'):
    return f"<graphml>{keys}<graph {default}>{ABC}{body}</graph></graphml>"


def gexf(body, attributes=""):
    return f"<gexf><graph>{attributes}<nodes>{ABC}</nodes><edges>{body}</edges></graph></gexf>"


def test_graphml_defaults_and_keys_of_one_name():
    keys = (
        '<key id="0" for="edge" attr.name="Weight"><default>7</default></key>'
        '<key id="1" attr.name="Weight"/><key id="2" for="node" attr.name="weight"/>'
    )
    body = (
        '<edge source="a" target="b"/><edge source="a" target="c"><data key="1">\n 2,5 </data>'
        '</edge><edge source="b" target="c"><data key="0"><![CDATA[3]]></data></edge>'
    )
    assert edges(read(graphml(body, keys))) == [(0, 1, 7), (0, 2, 2.5), (1, 2, 3)]


def test_graphml_prefixes_groups_and_drawing_data():
    network = read(
        '<?xml version="1.0"?><!-- <gexf> --><!DOCTYPE graphml SYSTEM "graphml.dtd">'
        '<g:graphml xmlns:g="x"><g:graph edgedefault="directed"><g:node id="group">'
        '<g:data key="d"><y:node id="no"/><graph/></g:data><g:port name="p"/>'
        '<g:graph edgedefault="undirected"><g:node id="a"/><g:node id="b"/>'
        '<g:edge source="a" target="b"/></g:graph></g:node>'
        '<g:edge source="group" target="a" sourceport="p"/></g:graph></g:graphml>'
    )
    assert (network.n_nodes, network.directed) == (3, True)
    assert edges(network) == [(0, 1), (1, 2), (2, 1)]


def test_graphml_edges_may_override_the_default_direction():
    body = '<edge source="a" target="b" directed="true"/>'
    assert read(graphml(body)).directed
    assert edges(read(graphml(body + '<edge source="a" target="c"/>'))) == [(0, 1), (0, 2), (2, 0)]


def test_names_in_a_legacy_encoding_stay_distinct():
    text = graphml('<node id="é"/><node id="è"/><edge source="é" target="è"/>')
    declared = '<?xml version="1.0" encoding="ISO-8859-1"?>' + text
    assert edges(read(declared.encode("latin-1"))) == [(3, 4)]


def test_gexf_weights_default_to_one_and_mutual_edges_go_both_ways():
    body = (
        '<edge source="a" target="b" type="directed" weight="3" kind="x"/>'
        '<edge source="b" target="c" type="mutual" kind="y"/>'
    )
    assert edges(read(gexf(body))) == [(0, 1, 3), (1, 2, 1), (2, 1, 1)]
    assert read(gexf(body), layer="kind").layer_names == ("x", "y")


def test_gexf_hierarchy_is_flattened():
    network = read(
        '<gexf xmlns="http://www.gephi.org/gexf"><graph><nodes><node id="p"><nodes><node id="a"/>'
        '<node id="b"/></nodes><edges><edge source="a" target="b"/></edges></node></nodes>'
        "</graph></gexf>"
    )
    assert (network.n_nodes, edges(network)) == (3, [(1, 2)])


@pytest.mark.parametrize(
    "first",
    [
        '><spells><spell start="0" end="1"/><spell start="25"/></spells></edge>',
        '><slices><slice end="1" start="0"/><slice start="25" end="Infinity"/></slices></edge>',
        ' intervals="&lt;[0, 10); [25, 27]&gt;"/>',
        ' timestamps="&lt;[0.0, 25.0, 26.0]&gt;"/>',
    ],
)
def test_gexf_edges_are_in_each_window_that_they_touch(first):
    text = gexf(
        f'<edge source="a" target="b"{first}<edge source="b" target="c" start="5" endopen="20"/>'
        '<edge source="a" target="c"/>'
    )
    assert edges(read(text)) == [(0, 1), (0, 2), (1, 2)]
    assert sorted(set(edges(read(text, window=10)))) == [
        *[(0, 1, "0"), (0, 1, "20")],
        *[(0, 2, "0"), (0, 2, "10"), (0, 2, "20")],
        *[(1, 2, "0"), (1, 2, "10")],
    ]


def test_gexf_dates():
    text = gexf(
        '<edge source="a" target="b" start="2020-01-15" end="2020-02-02T10:00:00"/>'
        '<edge source="b" target="c" start="2020-02-20"/>'
    )
    january, february = "2020-01-01", "2020-02-01"
    assert edges(read(text, window="1mo")) == [(0, 1, january), (0, 1, february), (1, 2, february)]


def test_gexf_weights_that_change_are_not_used():
    text = gexf(
        '<edge source="a" target="b" weight="4"/><edge source="b" target="c"><attvalues>'
        '<attvalue for="w" value="1" end="3"/><attvalue for="w" value="2" start="3"/>'
        "</attvalues></edge>",
        '<attributes class="edge" mode="dynamic"><attribute id="w" title="Weight"/></attributes>',
    )
    assert not read(text).weighted
    assert "change over time" in read(text).reading.notes[0]
    refused("changes over time", text, weight="weight")


@pytest.mark.parametrize("wrap", [graphml, gexf])
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('\n<edge source="a"/>', "line 2: this <edge> has no 'target'"),
        ('<edge source="a" target="b">', "not valid XML"),
        ('<edge source="R&D" target="b"/>', "not valid XML"),
        ('<edge source="x" target="y"/>', "Name each node by its id"),
        ('<edge source="a" target="b" directed="2" type="both"/>', "must be"),
        ("<x>" * 300 + "</x>" * 300, "deeper than the limit"),
    ],
)
def test_faults_are_named(wrap, body, message):
    refused(message, wrap(body))


@pytest.mark.parametrize("text", [graphml(""), gexf("")])
def test_entities_cuts_and_second_graphs_are_refused(text):
    refused("XML entity 'a'", f'<!DOCTYPE x [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>{text}')
    refused("cut short", text[:-12])
    refused("second graph", text.replace("</graph>", "</graph><graph/>"))


def test_hyperedges_are_refused():
    refused("hyperedges", graphml('<hyperedge><endpoint node="a"/></hyperedge>'))


def test_a_spell_that_runs_backwards_is_refused():
    refused("ends before", gexf('<edge source="a" target="b" start="9" end="1"/>'), window=1)


def test_graph_tool_writes_floats_in_hexadecimal():
    body = "".join(
        f'<edge source="a" target="{target}"><data key="weight">{weight.hex()}</data></edge>'
        for target, weight in (("b", 3.0), ("c", -0.1))
    )
    assert edges(read(graphml(body))) == [(0, 1, 3), (0, 2, -0.1)]


def test_yed_labels_are_names():
    drawing = "<y:A>\n <y:NodeLabel>{}<y:B/></y:NodeLabel>\n <y:NodeLabel>2</y:NodeLabel></y:A>"
    nodes = "".join(
        f'<node id="{n}"><data key="d">{drawing.format(n * 2)}</data></node>' for n in "ab"
    )
    key = '<key id="d" for="node" yfiles.type="nodegraphics"/>'
    assert read(f"<graphml>{key}<graph>{nodes}</graph></graphml>").node_names.to_list() == [
        "aa",
        "bb",
    ]


@pytest.mark.parametrize("wrap", [graphml, gexf])
def test_a_large_file_is_read_in_bulk_but_for_its_rare_parts(wrap, monkeypatch):
    def listed(numbers):
        return "".join(f'<edge source="a" target="b" n="{at}"/>\n' for at in numbers)

    hidden = listed(range(2000))
    rare = f'<!-- {hidden} --><edge source = "b" target="c"/><![CDATA[{hidden}]]><x>{hidden}</x>'
    body = listed(range(20_000)) + rare + listed(range(20_000))
    one_by_one, add_edge = [], XmlGraph.add_edge
    monkeypatch.setattr(XmlGraph, "add_edge", lambda *a: one_by_one.append(a) or add_edge(*a))
    assert edges(read(wrap(body))) == [(0, 1)] * 40_000 + [(1, 2)]
    assert len(one_by_one) < 4000
    refused("line 46001: this <edge> has no 'target'", wrap(f'{body}<edge source="a"/>'))
