"""Properties (docs/properties.md), digests and constructions of any shape, with NumPy."""

import itertools
import math

import numpy as np

from digests import MASK, mix, split_mix


def line_sums(cube, step):
    """Of the wrapped lines with this step, whose first move is +1. They are indexed by where they
    start, on the other axes."""
    first = np.flatnonzero(step)[0]
    others = [-move for axis, move in enumerate(step) if axis != first]
    return sum(np.roll(cube.take(k, first), [k * move for move in others], range(len(others)))
               for k in range(len(cube)))


def long_diagonals(array):
    k = np.arange(len(array))
    return [array[(k, *others)].sum()
            for others in itertools.product((k, k[::-1]), repeat=array.ndim - 1)]


def properties(array):
    array = np.asarray(array, dtype=object if abs(np.asarray(array)).max() > 2**50 else np.int64)
    values = sorted(array.ravel().tolist())
    is_rectangle = len(set(array.shape)) > 1
    sums = [set(array.sum(axis).ravel()) for axis in range(array.ndim)]
    every = set.union(*sums)
    semi = all(len(one) == 1 for one in sums) if is_rectangle else len(every) == 1
    magic = semi and (is_rectangle or set(long_diagonals(array)) == every)
    distinct = len(set(values)) == len(values)
    holds = {"semi-magic": semi, "magic": magic, "distinct": distinct,
             "consecutive": distinct and values[-1] - values[0] + 1 == len(values),
             "normal": values == list(range(1, len(values) + 1))}
    if magic and max(array.shape) >= 3:
        holds["associative"] = len(set((array + np.flip(array)).ravel())) == 1
    if magic and array.ndim == 3 and len(array) >= 3:
        def all_wrapped(steps):
            return all(set(line_sums(array, step).ravel()) == every for step in steps)

        holds["diagonal"] = all(
            set(np.trace(turned, axis1=a, axis2=b)) == every
            for a, b in ((0, 1), (0, 2), (1, 2)) for turned in (array, np.flip(array, a)))
        holds["pantriagonal"] = all_wrapped((1, y, z) for y in (1, -1) for z in (1, -1))
        holds["pandiagonal"] = all_wrapped(
            step for s in (1, -1) for step in ((0, 1, s), (1, 0, s), (1, s, 0)))
        holds["nasik"] = holds["pantriagonal"] and holds["pandiagonal"]
    return {name for name, does in holds.items() if does}


def turns(array):
    """Every rotation and reflection."""
    for flips in itertools.product((False, True), repeat=array.ndim):
        flipped = np.flip(array, tuple(np.flatnonzero(flips)))
        yield from map(flipped.transpose, itertools.permutations(range(array.ndim)))


def canonical_digest(array):
    """Of an array of distinct values."""
    def opening(turned):
        beside = [turned[tuple(np.eye(array.ndim, dtype=int)[axis])] for axis in range(array.ndim)]
        return turned.flat[0], turned.shape[-1], beside[::-1]

    form, d = min(turns(array), key=opening), array.ndim
    total = sum(mix(int(value) ^ sum(split_mix(d * x + k + 1) for k, x in enumerate(at)) & MASK)
                for at, value in np.ndenumerate(form))
    return f"{split_mix(split_mix(max(array.shape)) + total):016x}"


def chequer(x):
    return (x + 1) // 2 % 2


def trenkler(n, d, at=None):
    m, at = (n - 1) // 2, np.indices([n] * d) if at is None else at
    return 1 + sum(n**k * ((m + sum((-1) ** min(j, k) * (at[j] - m) for j in range(d))) % n)
                   for k in range(d))


def cube_swap(n, d):
    index = np.arange(n**d).reshape([n] * d)
    return np.where(chequer(np.indices([n] * d)).sum(0) % 2 == 0, index + 1, n**d - index)


def cube_blocks(n, d):
    t, top, x = n // 2, 2 ** (d - 1), np.indices([n] * d)
    y, h = np.minimum(x, n - 1 - x), (x >= t).astype(int)
    p, u = h.sum(0) % 2, sum((-1) ** j * y[j] for j in range(d)) % t
    a = (p ^ h[1]) * top + sum(h[j] << (d - 1 - j) for j in range(1, d))
    b = a ^ top
    digit = np.select([u == 0, u == 1, u == 2, u % 2 == 1], [a, b, 3 * top - 1 - p - a - b, a],
                      2 * top - 1 - a)
    return digit * t**d + trenkler(t, d, y)


def rectangle_exists(m, n):
    return min(m, n) > 1 and m % 2 == n % 2 and math.prod((m, n)) != 4
