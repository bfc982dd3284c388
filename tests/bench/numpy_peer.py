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


def is_normal_magic(square: Square) -> bool:
    n = len(square)
    sums = np.r_[square.sum(0), square.sum(1), np.trace(square), np.trace(square[::-1])]
    if (sums != n * (n * n + 1) // 2).any() or square.min() < 1 or square.max() > n * n:
        return False
    seen = np.zeros(n * n + 1, dtype=bool)
    seen[square.ravel()] = True
    return bool(seen[1:].all())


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
