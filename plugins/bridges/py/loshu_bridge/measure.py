"""A measure's file, loaded."""

from __future__ import annotations

import sys
from array import array

from . import channel
from .faults import OK, UNSUPPORTED, Misuse, require_numpy, shown
from .shapes import declared_shapes
from .source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Measure:
    def __init__(self, source: Source) -> None:
        require_numpy()
        self._source = source
        self._largest_order = source.names.get("largest_order", 0)
        if type(self._largest_order) is not int or not 0 <= self._largest_order < 2**32:
            raise Misuse(f"largest_order is {shown(self._largest_order)}; give a whole number")
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)

    def describe(self) -> None:
        source = self._source
        channel.send("measure", source.summary, source.text("reference"), self._largest_order,
                     int(bool(source.names.get("large_integers"))), declared_shapes(source))

    def answer(self, cells: bytes, shape: tuple[int, ...]) -> tuple[object, ...]:
        """Returns a status, and any reason."""
        import numpy
        names = self._source.names
        returned = names["supports"](shape[-1]) if self._source.has_function("supports") else True
        if isinstance(returned, str) or not returned:
            return UNSUPPORTED, returned or "supports says no"
        square = numpy.frombuffer(cells, numpy.int64).reshape(shape).copy()
        try:
            value = _number(names["measure"](square))
        except NotImplementedError as declined:
            return UNSUPPORTED, str(declined) or "it declines this square"
        if isinstance(value, int):
            channel.send("integer", value)
        else:  # as its bits, which no locale can misread
            channel.send("real", array("Q", array("d", [value]).tobytes())[0])
        return (OK,)


def _number(given: Any) -> int | float:
    if given is None:
        raise Misuse("measure returned None; is its `return` missing?")
    if getattr(given, "ndim", None) == 0:
        given = given.item() if given.dtype.kind != "f" else float(given)
    if hasattr(given, "__index__") and not hasattr(given, "__len__"):
        return int(given.__index__())
    if isinstance(given, complex):
        raise Misuse(f"measure returned {shown(given)}, which is complex; use abs() or .real")
    if hasattr(given, "__float__") and not hasattr(given, "__len__"):
        return float(given)
    raise Misuse(f"measure returned {shown(given)}; it should return one int or float")
