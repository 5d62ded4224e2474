"""Exact distributions over 0, 1, 2…, as arrays in which `chances[n]` is the chance of n."""

import numpy as np
from numpy.typing import NDArray

Chances = NDArray[np.float64]

# So far below the promised 1e-12 that the cuts of thousands of dice together stay under it.
NEGLIGIBLE = 1e-19


def certain(value: int) -> Chances:
    chances = np.zeros(value + 1)
    chances[value] = 1
    return chances


def coin(chance: float) -> Chances:
    return np.array([1 - chance, chance])


def die(sides: int) -> Chances:
    return np.append(0.0, np.full(sides, 1 / sides))


def plus(first: Chances, second: Chances) -> Chances:
    """The sum of two independent results, less its negligible tail."""
    total = np.convolve(first, second).astype(np.float64, copy=False)
    if total[-1] > NEGLIGIBLE:
        return total
    return total[: max(1, len(total) - int(np.searchsorted(total[::-1].cumsum(), NEGLIGIBLE)))]


def either(first: Chances, second: Chances) -> Chances:
    """Two cases that exclude each other, each already weighted by its chance."""
    shorter, longer = sorted((first, second), key=len)
    total = longer.copy()
    total[: len(shorter)] += shorter
    return total


def repeated(each: Chances, times: int) -> Chances:
    total = certain(0)
    for bit in f"{times:b}":
        total = plus(total, total)
        if bit == "1":
            total = plus(total, each)
    return total


def compound(count: Chances, each: Chances) -> Chances:
    """The sum of a random number of independent results."""
    possible = np.flatnonzero(count)
    if not len(possible):
        return np.zeros(1)
    fewest, most = int(possible[0]), int(possible[-1])
    total = count[most : most + 1].copy()
    for chance in count[fewest:most][::-1]:  # Horner's rule
        total = plus(total, each)
        total[0] += chance
    return plus(total, repeated(each, fewest)) if fewest else total


def mean(chances: Chances) -> float:
    return float(chances @ np.arange(len(chances)))
