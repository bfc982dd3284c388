"""The formula of the NumPy peer, as a user would write it"""

from typing import Any

orders = "odd"


def supports(n: int) -> bool:
    return n % 2 == 1


def cell(n: int, i: Any, j: Any) -> Any:
    return n * ((i + j + n // 2 + 1) % n) + (i + 2 * j + 1) % n + 1
