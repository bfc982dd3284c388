"""Walks, properties and plain searches, from the definitions, for checking what loshu finds."""

import collections
import functools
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


def siamese_cell(n, i, j):
    return n * ((i + j + n // 2 + 1) % n) + (i + 2 * j + 1) % n + 1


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


def is_antimagic(rows):
    n = len(rows)
    sums = sorted([*map(sum, rows), *map(sum, zip(*rows)), sum(rows[i][i] for i in range(n)),
                   sum(rows[i][~i] for i in range(n))])
    return (sorted(sum(rows, [])) == list(range(1, n * n + 1))
            and sums == list(range(sums[0], sums[0] + 2 * n + 2)))


def water_in(rows):
    """For each height in turn, it finds the cells that water of that height can leave from."""
    n, levels = len(rows), {}
    for height in sorted({cell for row in rows for cell in row}):
        reached = [(i, j) for i in range(n) for j in range(n) if {i, j} & {0, n - 1}]
        seen = set()
        while reached:
            i, j = reached.pop()
            if 0 <= i < n and 0 <= j < n and (i, j) not in seen and rows[i][j] <= height:
                seen.add((i, j))
                levels.setdefault((i, j), height)
                reached += (i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)
    return sum(level - rows[i][j] for (i, j), level in levels.items())


def form_of(rows):
    """The least of its eight rotations and reflections."""
    forms = []
    for _ in range(4):
        rows = list(zip(*rows[::-1]))
        forms += [tuple(rows), tuple(rows[::-1])]
    return min(forms)


def completions(rows, values, total=None):
    """Every way to fill the Nones with distinct values, by plain backtracking."""
    n, cells = len(rows), sum(rows, [])
    lines = [range(i * n, i * n + n) for i in range(n)] + [range(j, n * n, n) for j in range(n)]
    lines += [range(0, n * n, n + 1), range(n - 1, n * n - 1, n - 1)]

    def fill(unused, total):
        blanks = {line: [k for k in line if cells[k] is None] for line in lines}
        sums = {sum(cells[k] for k in line) for line in lines if not blanks[line]}
        if len(sums | {total} - {None}) > 1:
            return
        total = min(sums, default=total)
        line = min(filter(blanks.get, lines), key=lambda line: len(blanks[line]), default=None)
        if line is None:
            yield [cells[i * n:i * n + n] for i in range(n)]
            return
        cell, is_forced = blanks[line][0], len(blanks[line]) == 1 and total is not None
        for value in unused & {total - sum(cells[k] or 0 for k in line)} if is_forced else unused:
            cells[cell] = value
            yield from fill(unused - {value}, total)
        cells[cell] = None

    return sorted(fill(set(values) - set(cells), total))


@functools.cache
def squares_of_order_4():
    """All 7,040. The middle four cells, like the corners, always sum to 34."""
    lines = [p for p in itertools.permutations(range(1, 17), 4) if sum(p) == 34]
    by_ends = collections.defaultdict(list)
    for line in lines:
        by_ends[line[0] + line[3]].append(line)
    found = []
    for a, f, k, p in lines:
        for d, g, j, m in by_ends[34 - a - p]:
            unused = set(range(1, 17)) - {a, f, k, p, d, g, j, m}
            for b in unused if len(unused) == 8 else ():
                c, n = 34 - a - b - d, 34 - b - f - j
                o = 34 - c - g - k
                for e in unused if {c, n, o} < unused else ():
                    h, i = 34 - e - f - g, 34 - a - e - m
                    rows = [[a, b, c, d], [e, f, g, h], [i, j, k, 34 - i - j - k], [m, n, o, p]]
                    if {b, c, n, o, e, h, i, rows[2][3]} == unused and is_magic(rows):
                        found.append(rows)
    return found


@functools.cache
def classes_of_order_4():
    """All 880, in Frénicle's order."""
    return sorted({form_of(rows) for rows in squares_of_order_4()})
