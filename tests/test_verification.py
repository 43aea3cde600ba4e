import pytest

from verification import all_checks


@pytest.mark.parametrize("name", all_checks())
def test_quick_slice(name, data_dir):
    measurements = list(all_checks()[name](True))
    assert measurements
    assert [found for found in measurements if not found.passed] == []
