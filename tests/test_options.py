import inspect
from dataclasses import replace

import numpy as np
import pytest

import hubtail as ht
from hubtail.cli import main
from hubtail.corpus.task import recipe
from hubtail.methods.registry import METHODS
from hubtail.options import CORPUS_DEFAULTS, DEFAULTS, OPTIONS, Options

BASE = Options.of(rng=1, replicates=20)
CHANGED = {
    "methods": ("price",),
    "strength": True,
    "replicates": 30,
    "price_cutoff": 3,
    "sensitivity": 0.04,
    "price_replicates": 40,
    "seeds": 2,
}


@pytest.mark.parametrize(
    ("function", "command", "defaults"),
    [(ht.analyze, "analyze", DEFAULTS), (ht.run_corpus, "corpus", CORPUS_DEFAULTS)],
)
def test_the_function_and_its_command_have_the_same_defaults(function, command, defaults):
    parameters = inspect.signature(function).parameters
    typed = main.commands[command].make_context(command, [], resilient_parsing=True).params
    assert {name: parameters[name].default for name in defaults} == defaults
    assert {name: typed[name] for name in defaults} == defaults


@pytest.mark.parametrize("name", CORPUS_DEFAULTS)
def test_every_option_of_a_corpus_changes_its_key(name):
    assert recipe(replace(BASE, **{name: CHANGED[name]})) != recipe(BASE)


@pytest.mark.parametrize("name", [name for name, option in OPTIONS.items() if option.method])
def test_an_option_changes_its_own_method_and_no_other(name):
    sample = ht.Sample(np.random.default_rng(1).zipf(2.2, 600))
    changed = replace(BASE, **{name: CHANGED[name]})
    for method in METHODS.values():
        before, after = (method.run(sample, each, 1, 1).to_dict() for each in (BASE, changed))
        assert (
            (before != after) == (name in method.options) == (name in BASE.affecting(method.name))
        )


@pytest.mark.parametrize(
    ("call", "nearest"),
    [
        (lambda: ht.analyze("e.csv", seed=1), "rng"),
        (lambda: ht.analyze([1, 2], replicate=100), "replicates"),
        (lambda: ht.analyze("e.csv", directd=None), "directed"),
        (lambda: ht.analyze_sample([1, 2], x_min=1), "xmin"),
        (lambda: ht.degree_sequences([1, 2], wieght=3), "weight"),
        (lambda: ht.run_corpus("in", "out", n_jobs=2), "workers"),
        (lambda: ht.price_test([1, 2], cut_off=2), "cutoff"),
        (lambda: ht.tail_index([1, 2], resample=2), "resamples"),
        (lambda: ht.fit([1, 2, 5]).plot(legends=False), "legend"),
    ],
)
def test_an_unknown_option_is_refused_with_the_nearest_name(call, nearest):
    with pytest.raises(ht.OptionError, match=f"Did you mean '{nearest}'"):
        call()
