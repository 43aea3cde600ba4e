import io

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hubtail as ht
from hubtail.formats.build.ids import Numbering, number


@given(st.lists(st.lists(st.text("ab0é", max_size=4)), min_size=1, max_size=4))
def test_numbers_match_a_dictionary(columns):
    known = {}
    expected = [[known.setdefault(name, len(known)) for name in column] for column in columns]
    numbers, names = number(*columns)
    assert ([column.tolist() for column in numbers], names.to_list()) == (expected, list(known))


def test_numbers_survive_growth():
    ids = np.random.default_rng(0).integers(200_000, size=400_000)
    numbering = Numbering()
    numbers = np.concatenate([numbering.add(piece) for piece in np.split(ids, 8)])
    n_distinct = len(set(ids.tolist()))
    assert numbering.count == n_distinct == numbers.max() + 1
    assert len(set(zip(ids.tolist(), numbers.tolist(), strict=True))) == n_distinct
    assert (numbering.find(ids) == numbers).all()
    assert (numbering.find(-1 - ids) == -1).all()


@given(st.integers(0, 2**32), st.sampled_from(["007", "+7", " 7", "-7", "7.0", "x", "9" * 12, "7"]))
def test_small_integers_keep_their_numbers_when_other_ids_follow(seed, other):
    rng, numbering, expected = np.random.default_rng(seed), Numbering(), {}
    batches = [pl.Series(rng.integers(60, size=40)) for _ in range(4)]
    batches[1:3] = batches[1].cast(str), pl.Series([other, "7", "61"])
    for batch in batches:
        ids = batch.cast(str).to_list()
        asked = [*ids, other, "99999"]
        assert numbering.find(asked).tolist() == [expected.get(id, -1) for id in asked]
        for id, given_number in zip(ids, numbering.add(batch).tolist(), strict=True):
            assert expected.setdefault(id, given_number) == given_number
    assert numbering.ids.to_list() == sorted(expected, key=expected.get)


@pytest.mark.parametrize("row", ["007\t7", "+7\t7", "7\t07", "7\t4294967303", "-7\t7"])
def test_another_spelling_far_down_a_list_of_integers_is_another_node(row):
    rows = "".join(f"{at // 2}\t{at}\n" for at in range(1, 20_000))
    network = ht.read(io.StringIO(f"{rows}{row}\n"))
    assert network.n_nodes == 20_001
    ends = [network.node_names[int(end[-1])] for end in (network.sources, network.targets)]
    assert ends == row.split("\t")
