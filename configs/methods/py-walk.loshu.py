"""Step up and right from the middle of the top row, and drop a row when the way is blocked"""

from __future__ import annotations

from collections.abc import Iterator
from math import gcd

orders = "odd, if the steps reach every cell"
parameters = {"up": {"default": 1, "help": "rows to climb at each step"},
              "right": {"default": 1, "help": "columns to move at each step"}}


def supports(n: int, right: int) -> bool | str:
    if gcd(right, n) > 1:
        return f"steps of {right} columns never reach some cells"
    return n % 2 == 1


def build(n: int, up: int, right: int) -> list[list[int]]:
    square = [[0] * n for _ in range(n)]
    i, j = 0, n // 2
    for value in range(1, n * n + 1):
        square[i][j] = value
        i, j = ((i - up) % n, (j + right) % n) if value % n else ((i + 1) % n, j)
    return square


def stages(n: int, up: int, right: int) -> Iterator[tuple[object, ...]]:
    square = build(n, up, right)
    yield ("Walk until the way is blocked.",
           [[value if value <= n else None for value in row] for row in square])
    yield ("Drop a row after each marked number, and go on.",
           square, [[value % n == 0 for value in row] for row in square])
