"""The estimators and the double bootstrap, straight from their definitions."""

import math

import numpy as np


def log_moment(x, k, j):
    return np.mean(np.log(x[:k] / x[k]) ** j)


def hill(x, k):
    return log_moment(x, k, 1)


def moments(x, k):
    m1, m2 = log_moment(x, k, 1), log_moment(x, k, 2)
    if m2 <= 0 or abs(1 - m1**2 / m2) < 1e-10:
        return math.nan
    return m1 + 1 - 1 / (2 * (1 - m1**2 / m2))


def third_order(x, k):
    m1, m2, m3 = (log_moment(x, k, j) for j in (1, 2, 3))
    if m2 <= 0 or abs(1 - m1 * m2 / m3) < 1e-10:
        return math.nan
    return math.sqrt(m2 / 2) + 1 - 2 / (3 * (1 - m1 * m2 / m3))


def kernel(x, h, power=2):
    """Biweight for power 2, and triweight for 3."""
    constant = {2: 15 / 8, 3: 35 / 16}[power]
    i = np.arange(1, math.floor(len(x) * h))
    u, d = i / len(x), np.log(x[i - 1] / x[i])
    weight = constant * (1 - (u / h) ** 2) ** power / h
    slope = constant * power * (1 - (u / h) ** 2) ** (power - 1) * -2 * u / h**3
    q1 = np.sum(u**0.6 * weight * d)
    q2 = np.sum((1.6 * u**0.6 * weight + u**1.6 * slope) * d)
    return np.sum(u * weight * d) - 1 + q2 / q1 if q1 else math.nan


def hill_error(x, k):
    return (log_moment(x, k, 2) - 2 * log_moment(x, k, 1) ** 2) ** 2


def moments_error(x, k):
    return (moments(x, k) - third_order(x, k)) ** 2


def kernel_error(x, h):
    return (kernel(x, h, 2) - kernel(x, h, 3)) ** 2


def moments_factor(k1, n1, z):
    rho = math.log(k1) / (2 * math.log(k1) - 2 * math.log(n1))
    if z >= 0:
        v = 1 + z**2
        w = v / 4
        b = z / (rho * (1 - rho)) + 1 / (1 - rho) ** 2
        big_b = -(rho + z * (1 - rho)) / (2 * (1 - rho) ** 3)
    else:
        v = (1 - z) ** 2 * (1 - 2 * z) * (1 - z + 6 * z**2) / ((1 - 3 * z) * (1 - 4 * z))
        w = 1 - 8 * z + 48 * z**2 - 154 * z**3 + 263 * z**4 - 222 * z**5 + 72 * z**6
        w *= (1 - z) ** 2 / (4 * math.prod(1 - j * z for j in range(2, 7)))
        if z >= rho:
            b = 1 / (1 - z)
            big_b = (1 - 2 * z - math.sqrt((1 - z) * (1 - 2 * z))) / ((1 - z) * (1 - 2 * z))
        else:
            b = (1 - z) * (1 - 2 * z) / ((1 - rho - z) * (1 - rho - 2 * z))
            big_b = -rho * (1 - z) ** 2 / (2 * math.prod(1 - rho - j * z for j in (1, 2, 3)))
    return (v * big_b**2 / (w * b**2)) ** (1 / (1 - 2 * rho))
