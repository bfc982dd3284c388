"""What a method gives, as cells of 64 bits. Nothing is rounded or wrapped on the way."""

from __future__ import annotations

from array import array
from operator import index

from .faults import Misuse, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Shape = tuple[int, ...]
    Place = tuple[int, int, Shape]  # a row, through all layers, and a column; both from 0


def coordinates(row: int, shape: Shape) -> list[int]:
    """The place of a row on every axis but the last. Rows are numbered through all layers."""
    at: list[int] = []
    for extent in reversed(shape[:-1]):
        row, one = divmod(row, extent)
        at.insert(0, one)
    return at


def _row_name(row: int, shape: Shape) -> str:
    *layer, number = (str(one + 1) for one in coordinates(row, shape))
    name = layer[0] if len(layer) == 1 else f"({', '.join(layer)})"
    return f"layer {name}, row {number}" if layer else f"row {number}"


def _is_exact(number: Any) -> bool:
    """Whether its type can tell it from the next integer."""
    if hasattr(number, "__index__"):
        return True
    return bool(number + type(number)(1) - number == 1)


def _whole(value: Any, row: int, col: int, shape: Shape) -> int:
    try:
        whole = int(value)
    except (TypeError, ValueError, OverflowError):
        whole = None
    if whole is None or whole != value:
        fault = "which is not a whole number" + (
            "; // divides without a fraction" if whole and not isinstance(value, str) else "")
    elif whole < 0:
        fault = "which is negative; values start at 1"
    elif whole >= 2**64:
        fault = "which is too large; a cell has 64 bits"
    elif not _is_exact(value):
        fault = "a float too large to be exact; use integers"
    else:
        return whole
    plain = value.item() if hasattr(value, "item") and not getattr(value, "ndim", 0) else value
    raise Misuse(f"{_row_name(row, shape)}, column {col + 1} is {shown(plain)}, {fault}")


def _of_array(cells: Any, row: int, col: int, shape: Shape) -> memoryview:
    """Of a NumPy array with two axes, whose first cell is at that place."""
    kind = cells.dtype.kind
    if kind == "u" or kind == "i" and cells.min() >= 0:
        return memoryview(cells.astype("q", order="C", copy=False))
    if kind == "f" and cells.min() >= 0 and _is_exact(cells.max()):
        whole = cells.astype("q", order="C")
        if (whole == cells).all():
            return memoryview(whole)
    return memoryview(array("Q", [_whole(value, row + r, col + c, shape)
                                  for r, line in enumerate(cells) for c, value in enumerate(line)]))


def _unmasked(given: Any) -> Any:
    """A masked array as lists, with None for what is masked."""
    return given.tolist() if hasattr(given, "filled") else given


def of_tile(given: Any, corner: Place, shape: tuple[int, int]) -> memoryview:
    import numpy

    if given is None:
        raise Misuse("cell returned None; is its `return` missing?")
    given = _unmasked(given)
    # NumPy would turn a list's integers into floats if one were very large.
    cells = numpy.asarray(given, dtype=None if hasattr(given, "dtype") else object)
    if cells.shape != shape:
        try:
            cells = numpy.broadcast_to(cells, shape)
        except ValueError:
            raise Misuse(f"cell returned an array of shape {cells.shape}, but i and j have the "
                         f"shape {shape} together; it is asked for a part of the square at a time"
                         ) from None
    return _of_array(cells, *corner)


def _items(given: Any, what: str, n: int, unit: str) -> Iterator[Any]:
    """Yields exactly n items, or raises Misuse. An endless generator is not read to its end."""
    def wrong_length(length: object) -> Misuse:
        return Misuse(f"{what} has the wrong shape: its length is {length}, where {n} {unit} are "
                      "needed")

    if not hasattr(given, "__iter__") or isinstance(given, (str, dict, set)):
        raise Misuse(f"{what} is {shown(given)}, where {n} {unit} are needed")
    if hasattr(given, "__len__") and len(given) != n:
        raise wrong_length(len(given))
    count = 0
    for count, item in enumerate(given, 1):
        if count > n:
            raise wrong_length(f"over {n}")
        yield item
    if count < n:
        raise wrong_length(count)


def _rows(given: Any, what: str, shape: Shape) -> Iterator[Any]:
    given = _unmasked(given)
    if hasattr(given, "__array__"):
        given = given.__array__()
    if getattr(given, "shape", shape) != shape:
        raise Misuse(f"{what} has the shape {given.shape}, and not {shape}")
    if len(shape) == 2:
        yield from map(_unmasked, _items(given, what, shape[0], "rows"))
        return
    for number, part in enumerate(_items(given, what, shape[0], "layers"), 1):
        yield from _rows(part, f"item {number} of {what}", shape[1:])


def of_rows(given: Any, shape: Shape) -> Iterator[memoryview]:
    n = shape[-1]
    for row, line in enumerate(_rows(given, "what build returned", shape)):
        if getattr(line, "shape", None) == (n,):
            yield _of_array(line.__array__()[None, :], row, 0, shape)
            continue
        if not isinstance(line, list) or len(line) != n:
            line = list(_items(line, _row_name(row, shape), n, "cells"))
        try:
            cells = array("Q", map(index, line))
        except (TypeError, OverflowError):
            cells = array("Q", [_whole(value, row, col, shape) for col, value in enumerate(line)])
        yield memoryview(cells)
