import pytest

from tests.formats.graph_files import read, refused


@pytest.mark.parametrize(
    "text",
    [
        "a pp b  c\nb pd c\t\nd\n",
        "a 1\tbinds to\ta 2\ta 3\t\t\n a 2 \tx\ta 3\n\na 4\t\t\n",
        '# note\n"a 1" pp b#1 c\nb#1 pd c\nd',
        "Source\tInteraction\tTarget\n1\t1\t2\t3\n2\t-1\t3\n4\n",
    ],
)
def test_targets_lone_nodes_and_separators(text):
    network = read(text, ".sif")
    assert (network.simple_degrees().to_array().tolist(), network.layered) == ([0, 2, 2, 2], False)
    assert len(read(text, ".sif", layer="interaction").layer_names) == 2


def test_the_usual_interactions_are_recognised_without_the_suffix():
    assert read("a pp b\nb pd c\n", ".txt").reading.format == "sif"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a pp b\nb pp", "line 2: expected a node alone"),
        ("a,pp,b\nb,pp,c\n", "no line holds"),
        ("a\tpp\tb\nb\t\tc\td\n", "line 2: a field is empty"),
        ("a\tpp\tb\nb pp c\n", "line 2: 'b pp c' has spaces"),
        ("a pp b 0.9\nb pp c 1\n", "looks like weights"),
        ("a pp b 9\nb pp c 1\n", "looks like weights"),
        ("PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\tPUBMED\na\tx\tb\tp\n", "more columns"),
    ],
)
def test_faults_are_named(text, message):
    refused(message, text, ".sif")
