"""Expand each cell of an odd square to an L, U or X block"""

from typing import Any

import numpy as np

orders = "4k+2"
reference = "Conway's LUX method"
parameters = {"base": "siamese"}

L, U, X = range(3)
BLOCKS = np.array([[[4, 1], [2, 3]], [[1, 4], [2, 3]], [[1, 4], [3, 2]]])


def supports(n: int, base: Any) -> Any:
    return n % 4 == 2 and base.supports(n // 2)


def cell(n: int, i: Any, j: Any, base: Any) -> Any:
    k, row, col = n // 4, i // 2, j // 2
    letter = np.select([row <= k, row == k + 1], [L, U], X)
    letter = np.where((col == k) & (letter != X) & (row >= k), L + U - letter, letter)
    return 4 * (base.cell(n // 2, row, col) - 1) + BLOCKS[letter, i % 2, j % 2]
