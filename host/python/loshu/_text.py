"""Arguments as they would be typed. The command line's own parsers then read them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from . import _native
from ._errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def word(value: object) -> bytes:
    if isinstance(value, bool):
        return b"true" if value else b"false"
    text = os.fsencode(value if isinstance(value, (str, bytes, os.PathLike)) else str(value))
    if b"\0" in text:
        raise InputError(f"{value!r} has a NUL character in it")
    return text


def is_several(value: object) -> bool:
    """Whether it is a list or the like, and not one value."""
    is_one = isinstance(value, (str, bytes, Mapping)) or getattr(value, "ndim", None) == 0
    return isinstance(value, Iterable) and not is_one


def words(value: Any) -> list[bytes]:
    """A word for each item, if there are several."""
    if isinstance(value, range) and value and value.step > 0:
        return [word(f"{value[0]}..{value[-1]}" + (f":{value.step}" if value.step > 1 else ""))]
    return [word(item) for item in value] if is_several(value) else [word(value)]


def shape(value: Any) -> Any:
    """A tuple such as (3, 5) as "3x5". Anything else stays as it is."""
    return "x".join(map(str, value)) if is_several(value) else value


def shapes(value: Any) -> Any:
    if isinstance(value, range) or not is_several(value):
        return value
    return [shape(item) if isinstance(item, (tuple, list)) else item for item in value]


def nonempty(name: str, value: object) -> list[bytes]:
    if items := words(value):
        return items
    raise InputError(f"{name} is empty; give at least one")


def path(name: str, value: object) -> bytes:
    if isinstance(value, (str, bytes, os.PathLike)):
        return word(value)
    raise InputError(f"{name} is of type {type(value).__name__}; give its path")


def options(**given: object) -> dict[str, list[bytes]]:
    """None, an empty list and a switch that is off are left out."""
    texts = {name: words(value) for name, value in given.items()
             if value is not None and value is not False}
    for name, items in texts.items():
        if b"" in items:
            raise InputError(f"{name} is empty; give a value, or None")
    return {name: items for name, items in texts.items() if items}


def window(order: object, dimensions: object, given: object) -> str | None:
    """From two slices or ranges, after any layer's numbers. They all count from 0."""
    if given is None or isinstance(given, str):
        return given
    extents = word(order).lower().split(b"x")
    extents *= int(str(dimensions or 2)) if len(extents) == 1 else 1
    if (isinstance(given, (tuple, list)) and len(given) == len(extents)
            and all(extent.isdigit() for extent in extents)
            and all(isinstance(part, (slice, range)) for part in given[-2:])):
        parts = [range(int(extent))[part.start:part.stop:part.step]
                 if isinstance(part, (slice, range)) else range(int(extent))[part:][:1]
                 for extent, part in zip(extents, given)]
        if all(part and part.step == 1 for part in parts):
            return ",".join(f"{part[0] + 1}..{part[-1] + 1}" for part in parts)
    if len(extents) > 2:
        raise InputError(f"the window {given!r} is no part of one layer; give the layer and then "
                         "two slices with no step, as in numpy.s_[0, :5, 10:20]")
    raise InputError(f"the window {given!r} is no part of a square of order {order}; give two "
                     "slices with no step, as in numpy.s_[:5, 10:20], or the text '1..5,11..20'")


def row(given: object) -> list[bytes] | None:
    if given is None or isinstance(given, str) or not isinstance(given, Iterable):
        return None if given is None else [word(given)]
    return nonempty("top_row", _native.words_of_numbers("top_row", given))


def values(given: object) -> list[bytes] | None:
    if is_several(given) and not isinstance(given, range):
        given = [number("values", item) for item in given]  # type: ignore[attr-defined]
    return None if given is None else nonempty("values", given)


def number(name: str, given: object) -> object:
    """A float, a Fraction or a Decimal as exact text. Anything else stays as it is."""
    is_real = hasattr(given, "as_integer_ratio") and not hasattr(given, "__index__")
    return _native.words_of_numbers(name, [given])[0] if is_real else given
