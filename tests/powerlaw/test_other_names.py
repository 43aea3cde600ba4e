import pickle

import pytest

import hubtail as ht

FIT = ht.fit([1] * 75 + [2] * 13 + [3] * 5 + [4, 4, 5, 6, 8, 12, 25])


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (lambda: FIT.sigma, "alpha_stderr"),
        (lambda: FIT.distribution_compare("power_law", "lognormal"), r"fit\.compare"),
        (lambda: FIT.truncated_power_law, r'model\("cutoff"\)'),
        (lambda: FIT.law.generate_random(5), r"law\.rvs"),
        (lambda: FIT.model("stretched_exponential"), "'weibull'"),
        (lambda: FIT.compare("lognormal", against="power_law"), "'power-law'"),
        (lambda: ht.Fit([1, 2, 3], discrete=True), r"hubtail\.fit\(data\)"),
    ],
)
def test_the_error_names_our_equivalent(theirs, ours):
    with pytest.raises((AttributeError, ht.OptionError), match=ours):
        theirs()


def test_a_fit_still_behaves_as_an_object():
    assert not hasattr(FIT, "sigma") and not hasattr(FIT, "anything")
    assert pickle.loads(pickle.dumps(FIT)).to_dict() == FIT.to_dict()


def test_a_printed_fit_is_readable():
    lines = str(FIT).splitlines()
    assert lines[1].split()[:2] == ["alpha", "2.512"]
    assert "100 of 100 values" in lines[3] and max(map(len, lines)) <= 88
    assert "Caution: The tail holds only 12" in str(ht.fit(FIT.sample, xmin=3, xmax=30))
