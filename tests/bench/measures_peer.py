"""Measures as a Python user would write them: measures_peer.py MEASURE FILE.npy

It prints the seconds that it took over the file's squares, without reading them.
"""

import heapq
import sys
import time

import numpy as np

Rows = list[list[int]]


def eliminate(rows: Rows) -> tuple[int, int]:
    """The rank and the determinant, exactly, by Bareiss's method."""
    matrix = np.array(rows, dtype=object)
    rank, pivot, sign = 0, 1, 1
    for col in range(len(rows)):
        below = np.flatnonzero(matrix[rank:, col]) + rank
        if len(below) == 0:
            continue
        matrix[[rank, below[0]]] = matrix[[below[0], rank]]
        sign *= 1 if below[0] == rank else -1
        top, rest = matrix[rank, col:], matrix[rank + 1:, col:]
        rest[:] = (rest * top[0] - np.outer(rest[:, 0], top)) // pivot
        rank, pivot = rank + 1, top[0]
    return rank, sign * pivot if rank == len(rows) else 0


def rank(rows: Rows) -> int:
    return eliminate(rows)[0]


def float_rank(rows: Rows) -> int:
    return int(np.linalg.matrix_rank(rows))


def determinant(rows: Rows) -> int:
    return eliminate(rows)[1]


def water(rows: Rows) -> int:
    n, held = len(rows), 0
    inside = {(i, j) for i in range(1, n - 1) for j in range(1, n - 1)}
    shore = [(rows[i][j], i, j) for i in range(n) for j in range(n) if (i, j) not in inside]
    heapq.heapify(shore)
    while inside:
        level, i, j = heapq.heappop(shore)
        for r, c in (i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1):
            if (r, c) in inside:
                inside.remove((r, c))
                held += max(level - rows[r][c], 0)
                heapq.heappush(shore, (max(level, rows[r][c]), r, c))
    return held


if __name__ == "__main__":
    array = np.load(sys.argv[2])
    squares = array.reshape(-1, *array.shape[-2:]).tolist()
    start = time.perf_counter()
    for square in squares:
        globals()[sys.argv[1]](square)
    print(time.perf_counter() - start)
