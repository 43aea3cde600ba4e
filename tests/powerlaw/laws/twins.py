"""Each law from its definition, in its usual parameters, and a slow search for its best fit.

mpmath gives the exact probabilities. The search runs on SciPy's functions, which are quicker but
lose digits near the Pareto edge, so the point that it finds is scored again by mpmath.
"""

import math

import mpmath as mp
import numpy as np
from scipy import optimize, special

DIRECT_TERMS = 3000


def mass(name, parameters, start, stop, discrete):
    """The probability of start <= x < stop, up to a factor that depends on the law alone."""
    p = {key: mp.mpf(value) for key, value in parameters.items()}
    start, stop = mp.mpf(start), mp.mpf(stop)
    if name == "exponential":
        return abs(mp.exp(-p["rate"] * start) - mp.exp(-p["rate"] * stop)) / abs(p["rate"])
    if name == "lognormal":
        low, high = ((mp.log(x) - p["mu"]) / p["sigma"] for x in (start, stop))
        return mp.ncdf(-low) - mp.ncdf(-high) if low > 0 else mp.ncdf(high) - mp.ncdf(low)
    if name == "weibull":
        low, high = ((x / p["scale"]) ** p["shape"] for x in (start, stop))
        return -mp.exp(-low) * mp.expm1(low - high) if high - low < 1e9 else mp.exp(-low)
    if name == "poisson":
        last = min(stop, max(start, p["mu"]) + 200 + 20 * mp.sqrt(p["mu"]))
        return mp.fsum(density(name, p, k) for k in range(int(start), int(last)))
    alpha, rate = p["alpha"], p.get("rate", 0)
    if discrete:
        return _sum_of_terms(alpha, rate, start, stop)
    if rate:
        upper = [mp.gammainc(1 - alpha, rate * x) if x < mp.inf else 0 for x in (start, stop)]
        if rate * stop < 1 - alpha:
            return rate ** (alpha - 1) * mp.gammainc(1 - alpha, rate * start, rate * stop)
        return rate ** (alpha - 1) * (upper[0] - upper[1])
    if alpha == 1:
        return mp.log(stop / start)
    return (start ** (1 - alpha) - stop ** (1 - alpha)) / (alpha - 1)


def _sum_of_terms(alpha, rate, start, stop):
    """Thousands of terms one by one, then the midpoint rule with its first correction."""
    count = int(min(stop - start, DIRECT_TERMS))
    steps = np.arange(count, dtype=np.longdouble)
    logs = -float(alpha) * np.log1p(steps / float(start)) - float(rate) * steps
    scaled = float(np.exp(logs - logs.max()).sum()) * mp.exp(mp.mpf(str(logs.max())))
    total = scaled * start**-alpha * mp.exp(-rate * start)
    if start + count < stop and logs[-1] > logs.max() - 700:
        ends = start + count - 0.5, stop - 0.5
        total += mass("cutoff", {"alpha": alpha, "rate": rate}, *ends, discrete=False)
        for sign, x in zip((-1, 1), ends, strict=True):
            if x < mp.inf:
                total += sign * (alpha / x + rate) * x**-alpha * mp.exp(-rate * x) / 24
    return total


def density(name, parameters, x):
    p = {key: mp.mpf(value) for key, value in parameters.items()}
    x = mp.mpf(x)
    if name == "lognormal":
        return mp.npdf(mp.log(x), p["mu"], p["sigma"]) / x
    if name == "weibull":
        hazard = (x / p["scale"]) ** p["shape"]
        return p["shape"] / x * hazard * mp.exp(-hazard)
    if name == "poisson":
        return p["mu"] ** x / mp.factorial(x)
    return x ** -p.get("alpha", 0) * mp.exp(-p.get("rate", 0) * x)


@mp.workdps(60)
def log_probabilities(name, parameters, values, xmin, xmax, discrete, *, binned=None):
    if binned is None:
        binned = discrete and name in ("exponential", "lognormal", "weibull")
    summed = discrete and not binned
    total = mass(name, parameters, xmin, mp.mpf(xmax) + discrete, summed)
    shares = (
        mass(name, parameters, x, x + 1, False) if binned else density(name, parameters, x)
        for x in map(mp.mpf, map(float, values))
    )
    return np.array([float(mp.log(share / total)) for share in shares])


def loglik(name, parameters, tail, **options):
    support = tail.xmin, tail.xmax, tail.discrete
    return tail.counts @ log_probabilities(name, parameters, tail.values, *support, **options)


def loglik_of(law, tail):
    """The exact log-likelihood at what a fitted law says that its parameters are."""
    if law.limit == "two-point":
        return tail.counts @ np.log(tail.counts / tail.counts.sum())
    if law.limit == "pareto":
        binned = tail.discrete and law.name != "cutoff"
        return loglik("power-law", {"alpha": law.limit_alpha}, tail, binned=binned)
    if law.name == "weibull":
        with mp.workdps(60):
            return loglik(law.name, {"shape": law.shape, "scale": mp.exp(law.log_scale)}, tail)
    return loglik(law.name, law.parameters, tail)


def slow_maximum(name, tail):
    """The greatest log-likelihood that Nelder and Mead's method finds, from two starts."""
    x = tail.values / tail.xmin
    logs = np.log(x)
    mean_log = np.average(logs, weights=tail.counts)
    spread = math.sqrt(np.average((logs - mean_log) ** 2, weights=tail.counts))
    excess = np.average(x - 1, weights=tail.counts)
    starts = {
        "exponential": [[1 / excess]],
        "poisson": [[math.log(tail.xmin * (1 + excess))]],
        "lognormal": [
            [mean_log, math.log(spread)],
            [-9 / mean_log * spread**2, math.log(3 * spread)],
        ],
        "weibull": [[-math.log(spread), -mean_log / spread], [-math.log(9 * logs[-1]), 2]],
        "cutoff": [[0.1, -math.log(excess)], [1 + 1 / mean_log, -4 - math.log(excess)]],
    }[name]

    def cost(point):
        with np.errstate(all="ignore"):
            value = tail.counts @ _quick_logs(name, point, tail)
        return -value if np.isfinite(value) else 1e300

    options = {"xatol": 1e-6, "fatol": 1e-9, "maxfev": 400}
    found = (optimize.minimize(cost, s, method="Nelder-Mead", options=options) for s in starts)
    points = [result.x for result in found if result.fun < 1e300]
    return max(loglik(name, _usual_parameters(name, point, tail.xmin), tail) for point in points)


@mp.workdps(60)
def _usual_parameters(name, point, xmin):
    first, second = mp.mpf(point[0]), mp.mpf(point[-1])
    if name == "exponential":
        return {"rate": first / xmin}
    if name == "poisson":
        return {"mu": mp.exp(first)}
    if name == "lognormal":
        return {"mu": first + mp.log(xmin), "sigma": mp.exp(second)}
    if name == "weibull":
        return {"shape": mp.exp(first), "scale": xmin * mp.exp(-second / mp.exp(first))}
    return {"alpha": first, "rate": mp.exp(second) / xmin}


def _quick_logs(name, point, tail):
    """Log-probabilities of x / xmin, so up to a constant."""
    first, second = point[0], point[-1]
    step = tail.discrete / tail.xmin
    x, stop = tail.values / tail.xmin, tail.xmax / tail.xmin + step
    if name == "poisson":
        last = min(tail.xmax + 1, 2 * tail.values[-1] + 200)
        k = np.concatenate([tail.values, np.arange(tail.xmin, last)])
        terms = k * first - special.gammaln(k + 1)
        return terms[: x.size] - np.logaddexp.reduce(terms[x.size :])
    if name == "cutoff":
        rate = np.exp(second)
        return -first * np.log(x) - rate * x - _quick_cutoff_total(first, rate, step, stop)
    if name == "exponential":
        total = np.log(np.expm1(-first * (stop - 1)) / (np.expm1(-first * step) or -first))
        return -first * (x - 1) - total

    def log_survival(at):
        if name == "lognormal":
            return special.log_ndtr((first - np.log(at)) / np.exp(second))
        return -np.exp(second) * np.expm1(np.exp(first) * np.log(at))

    def log_mass(low, high):
        above = log_survival(low)
        return above + np.log(-np.expm1(log_survival(high) - above))

    if tail.discrete:
        logs = log_mass(x, x + step)
    elif name == "lognormal":
        logs = -0.5 * ((np.log(x) - first) / np.exp(second)) ** 2 - second - np.log(x)
    else:
        logs = first + second + (np.exp(first) - 1) * np.log(x) + log_survival(x)
    return logs - log_mass(1.0, stop)


def _quick_cutoff_total(alpha, rate, step, stop):
    """A few hundred terms, if discrete, and Simpson's rule in ln x for the rest."""
    points = 1 + step * np.arange(round(min(400, (stop - 1) / step)) if step else 0)
    logs = -alpha * np.log(points) - rate * points
    start = 1 + step * (points.size - 0.5)
    end = min(stop - step / 2, start + (60 + 3 * max(-alpha, 0)) / rate)
    if alpha > 1:
        end = min(end, start * np.exp(60 / (alpha - 1)))
    if end > start + step / 2:
        u, width = np.linspace(np.log(start), np.log(end), 601, retstep=True)
        weights = np.r_[1, np.tile([4, 2], 299), 4, 1] * width / 3 / (step or 1)
        logs = np.r_[logs, (1 - alpha) * u - rate * np.exp(u) + np.log(weights)]
    return logs.max() + np.log(np.exp(logs - logs.max()).sum()) if logs.size else np.nan
