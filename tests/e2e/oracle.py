"""Walks and their properties, from the definitions, for checking what a sweep finds."""

import itertools

WALK_KEYS = "start-row", "start-col", "step-row", "step-col", "break-row", "break-col"


def walk(n, start_row, start_col, step_row, step_col, break_row, break_col):
    """The rows, or None if it comes back to a cell."""
    rows, i, j = [[0] * n for _ in range(n)], start_row - 1, start_col - 1
    for value in range(1, n * n + 1):
        if rows[i][j]:
            return None
        rows[i][j] = value
        down, right = (step_row, step_col) if value % n else (break_row, break_col)
        i, j = (i + down) % n, (j + right) % n
    return rows


def all_walks(n):
    """Each setting of uniform-step, in the order of a sweep, with its rows."""
    for values in itertools.product(*[range(1, n + 1)] * 2, *[range(n)] * 4):
        yield dict(zip(WALK_KEYS, values)), walk(n, *values)


def diagonal_sums(rows, shifts):
    n = len(rows)
    return {sum(rows[i][(k + way * i) % n] for i in range(n))
            for way, first in ((1, 0), (-1, n - 1)) for k in range(first, first + shifts)}


def is_magic(rows):
    return len({*map(sum, rows), *map(sum, zip(*rows)), *diagonal_sums(rows, 1)}) == 1


def is_pandiagonal(rows):
    return is_magic(rows) and len(diagonal_sums(rows, len(rows))) == 1


def is_associative(rows):
    cells = sum(rows, [])
    return is_magic(rows) and len({a + b for a, b in zip(cells, cells[::-1])}) == 1


def form_of(rows):
    """Equal for rotations and reflections."""
    forms = []
    for _ in range(4):
        rows = list(zip(*rows[::-1]))
        forms += [tuple(rows), tuple(rows[::-1])]
    return min(forms)
