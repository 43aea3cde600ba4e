import threading
from concurrent.futures import CancelledError

import numpy as np
import pytest

import hubtail as ht
from hubtail.replicates import (
    ordered_map,
    resolve_seed,
    run_replicates,
    thread_pool,
    watching_progress,
)


def uniforms(workers, seed=1):
    chunks = run_replicates(
        lambda rng, size: rng.random(size), 103, chunk=5, seed=seed, label="test", workers=workers
    )
    return np.concatenate(list(chunks)).tolist()


def test_draws_depend_on_the_seed_and_not_on_the_workers():
    assert uniforms(1) == uniforms(3) != uniforms(1, seed=2)
    assert len(set(uniforms(2))) == 103


@pytest.mark.parametrize("make", [np.random.default_rng, np.random.SeedSequence, int])
def test_every_kind_of_rng_gives_a_repeatable_seed(make):
    assert resolve_seed(make(4)) == resolve_seed(make(4)) != resolve_seed(make(5))


@pytest.mark.parametrize("bad", [-1, 1.5, "1", True])
def test_bad_seeds_are_refused(bad):
    with pytest.raises(ht.OptionError):
        resolve_seed(bad)


def test_progress_reaches_the_end():
    heard = []
    with watching_progress(lambda *step: heard.append(step)):
        uniforms(2)
    assert heard[-1] == ("test", 21, 21)


def test_leaving_a_pool_stops_its_running_tasks_at_their_next_chunk():
    started, left = threading.Event(), threading.Event()

    def chunk(_):
        started.set()
        left.wait()

    with thread_pool(1) as pool:
        task = pool.submit(lambda: list(ordered_map(chunk, range(2), label="test", workers=1)))
        started.wait()
    left.set()
    with pytest.raises(CancelledError):
        task.result()
