"""The definitions of the growth study, followed step by step with dictionaries."""

import math
from collections import Counter, defaultdict

import numpy as np


def steps(rows, directed):
    """For each time: the degrees of the nodes born before it, and the elders that gain a link."""
    earliest = {}
    for source, target, time in rows:
        if source != target:
            pair = (source, target) if directed else tuple(sorted((source, target)))
            earliest[pair] = min(time, earliest.get(pair, math.inf))
    by_time = defaultdict(list)
    for pair, time in earliest.items():
        by_time[time].append(pair)
    degrees = {}
    for time in sorted(by_time):
        gains = [node for pair in by_time[time] for node in (pair[1:] if directed else pair)]
        yield dict(degrees), [node for node in gains if node in degrees]
        for pair in by_time[time]:
            for node in pair:
                degrees.setdefault(node, 0)
        for node in gains:
            degrees[node] += 1


def log_likelihood(rows, directed, beta, offset, cap=math.inf, periods=None):
    """With ``periods``, the steps that start them, a node counts from the next one on."""
    total = 0.0
    for step, (degrees, chosen) in enumerate(steps(rows, directed)):
        if periods is None or step in periods:
            settled = set(degrees)
        degrees = {node: degrees[node] for node in settled}
        pulls = {node: (k + offset) ** beta for node, k in degrees.items() if k <= cap}
        total += sum(math.log(pulls[n] / sum(pulls.values())) for n in chosen if n in pulls)
    return total


def kernel(rows, directed, bin_of, rounds=500):
    tables = [
        (Counter(map(bin_of, degrees.values())), [bin_of(degrees[node]) for node in chosen])
        for degrees, chosen in steps(rows, directed)
        if chosen
    ]
    events = Counter(b for _, chosen in tables for b in chosen)
    rates = dict.fromkeys(events, 1.0)
    for _ in range(rounds):
        chances = Counter()
        for sizes, chosen in tables:
            normaliser = sum(rates.get(b, 0) * size for b, size in sizes.items())
            for b, size in sizes.items():
                chances[b] += len(chosen) * size / normaliser
        rates = {b: events[b] / chances[b] for b in events}
    return np.array([rates[b] for b in sorted(rates)])


def messy_rows(seed, nodes=40, edges=250, times=60):
    """A growing network with loops, repeats, both directions and tied times, in no order."""
    rng = np.random.default_rng(seed)
    when = rng.integers(0, times, edges)
    ends = (rng.random((2, edges)) ** 2 * (3 + when * nodes / times)).astype(int)
    return np.column_stack([*ends, when])
