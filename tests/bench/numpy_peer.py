"""The benchmark's NumPy peer. It prints the seconds taken, start-up left out."""

import itertools
import os
import sys
import time

import numpy as np
import numpy.typing as npt

Square = npt.NDArray[np.int64]


def odd(n: int) -> Square:
    i, j = np.ogrid[:n, :n]
    square: Square = (i + j + n // 2 + 1) % n
    square *= n
    square += (i + 2 * j + 1) % n
    square += 1
    return square


def doubly_even(n: int) -> Square:
    square = np.arange(1, n * n + 1, dtype=np.int64).reshape(n, n)
    outer = np.isin(np.arange(n) % 4, (0, 3))
    np.subtract(n * n + 1, square, out=square, where=outer[:, None] == outer)
    return square


def singly_even(n: int) -> Square:
    h, k = n // 2, n // 4
    base = odd(h)
    square = np.block([[base, base + 2 * h * h], [base + 3 * h * h, base + h * h]])
    for rows, cols in ((slice(0, h), np.r_[:k, n - k + 1:n]), (slice(k, k + 1), np.r_[0, k])):
        top, bottom = square[:h][rows], square[h:][rows]
        top[:, cols], bottom[:, cols] = bottom[:, cols], top[:, cols]
    return square


def build(n: int) -> Square:
    if n % 2 == 1:
        return odd(n)
    return doubly_even(n) if n % 4 == 0 else singly_even(n)


def is_normal(array: Square) -> bool:
    if array.min() < 1 or array.max() > array.size:
        return False
    seen = np.zeros(array.size + 1, dtype=bool)
    seen[array.ravel()] = True
    return bool(seen[1:].all())


def is_normal_magic(square: Square) -> bool:
    n = len(square)
    sums = np.r_[square.sum(0), square.sum(1), np.trace(square), np.trace(square[::-1])]
    return bool((sums == n * (n * n + 1) // 2).all()) and is_normal(square)


def odd_cube(n: int) -> Square:
    """Each digit comes from a table, which is quicker than a remainder for each cell."""
    x, y, z = np.ogrid[:n, :n, :n]
    digits = np.arange(2 * n) % n
    cube: Square = (digits * n * n)[(x - y) % n + z]
    cube += (digits * n)[(x - y - 1) % n + (n - z)]
    cube += (digits + 1)[(x + y + 1) % n + z]
    return cube


def build_cube(n: int) -> Square:
    if n % 2 == 1:
        return odd_cube(n)
    if n % 4 == 0:
        cube = np.arange(1, n**3 + 1, dtype=np.int64).reshape(n, n, n)
        x, y, z = (np.isin(at % 4, (1, 2)) for at in np.ogrid[:n, :n, :n])
        np.subtract(n**3 + 1, cube, out=cube, where=x ^ y ^ z)
        return cube
    t = n // 2
    x, y, z = np.ogrid[:t, :t, :t]
    base, u, cube = odd_cube(t), (x - y) % t + z, np.empty((n, n, n), dtype=np.int64)
    halves = slice(t), slice(n, t - 1, -1)
    for i, j, k in itertools.product((0, 1), repeat=3):
        p = (i + j + k) % 2
        a = 4 * (p ^ j) + 2 * j + k
        leading = np.where(np.arange(t) % 2 == 1, a, 7 - a)
        leading[:3] = a, a ^ 4, 11 - p - a - (a ^ 4)
        np.add(base, np.tile(leading * t**3, 2)[u], out=cube[halves[i], halves[j], halves[k]])
    return cube


def is_normal_magic_cube(cube: Square) -> bool:
    n = len(cube)
    k = np.arange(n)
    diagonals = [cube[k, y, z].sum() for y in (k, k[::-1]) for z in (k, k[::-1])]
    sums = np.r_[cube.sum(0).ravel(), cube.sum(1).ravel(), cube.sum(2).ravel(), diagonals]
    return bool((sums == n * (n**3 + 1) // 2).all()) and is_normal(cube)


def count_magic_walks(n: int) -> int:
    """Fills the square of each start, step and break move, and checks only its sums."""
    turns, steps = np.divmod(np.arange(n * n), n)
    values, constant, count = np.arange(1, n * n + 1), n * (n * n + 1) // 2, 0
    for row, col, a, b, t, u in itertools.product(range(n), repeat=6):
        square = np.zeros((n, n), dtype=np.int64)
        square[(row + steps * a + turns * (t - a)) % n,
               (col + steps * b + turns * (u - b)) % n] = values
        count += bool((square.sum(0) == constant).all() and (square.sum(1) == constant).all()
                      and square.trace() == square[::-1].trace() == constant)
    return count


def main(job: str, order: str, path: str = "") -> None:
    n = int(order)
    square = build(n) if job in ("savetxt", "write") else None
    start = time.perf_counter()
    if job == "check":
        right = is_normal_magic(build(n))
    elif job == "cube":
        right = is_normal_magic_cube(build_cube(n))
    elif job == "walks":
        right = count_magic_walks(n) == 1472
    elif job == "loadtxt":
        right = np.loadtxt(path, delimiter=",", dtype=np.int64).shape == (n, n)
    else:
        assert square is not None
        if job == "savetxt":
            np.savetxt(path, square, fmt="%d", delimiter=",")
        else:
            with open(path, "wb") as file:
                file.write(square.data)
                os.fsync(file.fileno())
        right = True
    print(time.perf_counter() - start)
    sys.exit(0 if right else 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
