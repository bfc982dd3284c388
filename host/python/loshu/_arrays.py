"""Tells one cube from a stack of squares, by the rule that the command has for a file."""

from __future__ import annotations

from . import _native, _text
from ._errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def split(given: Any, order: object, dimensions: int | None,
          settings: dict[str, object]) -> tuple[list[Any], list[str], bool]:
    """The arrays in it, the shape of each or "" for a square, and whether it is a stack."""
    def is_normal(array: Any, extents: list[int]) -> bool:
        is_shape = len(extents) == 2 or len(set(extents)) == 1
        return is_shape and min(extents) > 1 and _native.is_normal(
            array, _text.options(order=_text.shape(extents), **settings))

    def shape_of(array: Any, name: str) -> str:
        if order is not None:
            return str(order)
        extents = _extents(array)
        if len(extents) < 2 or len(extents) == 2 and extents[0] == extents[1]:
            return ""
        if len(extents) == dimensions != 2 or is_normal(array, extents):
            return str(_text.shape(extents))
        if len(extents) == 2 and not hasattr(array, "ndim"):
            return ""  # a row may be short, and the error will name it
        remedy = f"order={tuple(extents)}" if len(extents) == 2 else f"dimensions={len(extents)}"
        raise InputError(f"{name} has the shape {tuple(extents)}, not (n, n), and does not hold "
                         f"1, 2, 3, ... once each; to verify it all the same, give {remedy}")

    extents = _extents(given)
    axes = dimensions or max(str(order).lower().count("x") + 1, 2)
    if dimensions is None and order is None and len(extents) > 2 and is_normal(given, extents):
        return [given], [_text.shape(extents)], False
    if len(extents) < axes != 2:
        raise InputError(f"it has the shape {tuple(extents)}, and so not {axes} dimensions")
    if len(extents) <= axes:
        return [given], [shape_of(given, "the array")], False
    arrays = list(given)
    return arrays, [shape_of(one, f"the array at index {k}") for k, one in enumerate(arrays)], True


def _extents(given: Any, depth: int = 10) -> list[int]:
    """Its length, that of its first item, and so on."""
    if hasattr(given, "ndim"):
        return list(given.shape)
    if not isinstance(given, (list, tuple)) or depth == 0:
        return []
    return [len(given), *(_extents(given[0], depth - 1) if given else [])]
