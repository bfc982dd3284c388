"""Another method, as a parameter gives it. Its functions are those of a method's own file."""

from __future__ import annotations

from array import array

from . import channel
from .faults import UNSUPPORTED, HostFailure, Misuse, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Declined:
    """False. If a method's `supports` returns it, the base's reason is given."""

    def __bool__(self) -> bool:
        return False


class Base:
    def __init__(self, method: str) -> None:
        self._method = method

    def __str__(self) -> str:
        return self._method

    # So that a function that takes one can be cached.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Base) and other._method == self._method

    def __hash__(self) -> int:
        return hash(self._method)

    def _ask(self, question: str, n: Any, *more: object, **bulk: Any) -> memoryview:
        if not hasattr(n, "__index__") or not 0 <= n < 2**64:
            raise Misuse(f"it asked its base for order {shown(n)}, which is no whole number from 1")
        return channel.ask(question, self._method, int(n), *more, **bulk)

    def supports(self, n: int) -> bool | Declined:
        try:
            self._ask("base-supports", n)
        except HostFailure as failure:
            if failure.status != UNSUPPORTED:
                raise
            return Declined()
        return True

    def claims(self, n: int, name: str) -> bool:
        return bool(self._ask("base-claims", n, name, count=1)[0])

    def _cells(self, n: int, rows: Any, cols: Any) -> memoryview:
        """The host refuses a place outside the base, and shows a negative one as it is."""
        return self._ask("base-cells", n, len(rows), numbers=rows.tobytes() + cols.tobytes(),
                         count=len(rows))

    def cell(self, n: int, i: Any, j: Any) -> Any:
        if isinstance(i, int) and isinstance(j, int):
            return self._cells(n, array("q", [i]), array("q", [j]))[0]
        import numpy

        places = numpy.array(numpy.broadcast_arrays(i, j))
        whole = places.astype("q") if places.dtype.kind in "iufO" else None
        if whole is None or (whole != places).any():
            raise Misuse("it asked its base for rows or columns that are not whole numbers")
        found = self._cells(n, whole[0].ravel(), whole[1].ravel())
        is_huge = places.dtype == object or int(n) ** 2 >= 2**63
        return numpy.array(found, dtype=object if is_huge else "q").reshape(whole[0].shape)

    def build(self, n: int) -> list[list[int]]:
        self._ask("base-supports", n)
        cols = array("q", range(n))
        return [self._cells(n, array("q", [i]) * n, cols).tolist() for i in range(n)]
