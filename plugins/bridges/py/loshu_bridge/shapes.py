"""The kinds of shape that a plugin's file says it takes."""

from __future__ import annotations

from .faults import Misuse, shown
from .source import Source

SQUARES, RECTANGLES = 1, 2
_KINDS = {"square": SQUARES, "rectangle": RECTANGLES, "cube": 4, "hypercube": 8}  # as in plugin.h


def declared_shapes(source: Source) -> int:
    """0 if it declares none. A file for squares may have a `shapes` that means something else."""
    given = source.names.get("shapes")
    items = given
    if isinstance(given, str):
        items = given.replace(",", " ").replace(" and ", " ").split()
    if not isinstance(items, (list, tuple, set)):
        return 0
    kinds = {_KINDS.get(str(item).lower().removesuffix("s"), 0) for item in items}
    if 0 in kinds and (len(kinds) > 1 or isinstance(given, str)):
        raise Misuse(f"shapes is {shown(given)}; choose from squares, rectangles, cubes and "
                     "hypercubes")
    return sum(kinds)


def parse_shape(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))
