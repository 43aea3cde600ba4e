import numpy as np
from hypothesis import given
from hypothesis import strategies as st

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
