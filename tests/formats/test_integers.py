import re

from hypothesis import given
from hypothesis import strategies as st

from hubtail.formats.tables.integers import integer_columns

NUMBERS = st.integers(0, 10**9 - 1).map(str)
ODD_CELLS = st.sampled_from(["", "007", "00", "+7", "-1", "1.0", " 7", "1,2", "٣", "a", "1" * 10])


def naive_columns(text, width):
    rows = [line.split(",") for line in text.split("\n")[:-1]]
    are_usual = all(re.fullmatch("0|[1-9][0-9]{0,8}", cell) for row in rows for cell in row)
    if not (text.endswith("\n") and are_usual and {len(row) for row in rows} == {width}):
        return None
    return [list(map(int, column)) for column in zip(*rows, strict=True)]


@given(
    rows=st.lists(st.tuples(NUMBERS, NUMBERS).map(list), min_size=1, max_size=6),
    odd=st.none() | ODD_CELLS,
    place=st.integers(0, 11),
    end=st.sampled_from(["\n", "\n", "", "\n\n"]),
)
def test_integer_columns_match_their_naive_twin(rows, odd, place, end):
    if odd is not None:
        rows[place // 2 % len(rows)][place % 2] = odd
    text = "\n".join(map(",".join, rows)) + end
    found = integer_columns(text, ",", 2)
    assert (found and [column.tolist() for column in found]) == naive_columns(text, 2)
