"""A function for each question that the bridge asks about a plugin."""

from __future__ import annotations

import math
import os

from . import cells, channel
from .base import Declined
from .faults import OK, UNSUPPORTED, Misuse, shown
from .measure import Measure
from .method import Method
from .shapes import parse_shape
from .source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Result = tuple[object, ...]  # a status, and any reason

_plugins: dict[str, Method | Measure] = {}
_folder = ""


def _load(path: str) -> Method | Measure:
    source = Source(path)
    is_method = source.has_function("cell") or source.has_function("build")
    return Measure(source) if source.has_function("measure") and not is_method else Method(source)


def answer(question: str, path: str, *about: str) -> Result:
    global _folder
    # A measure's cells follow the question, and must be read even if the file will not load.
    square = b""
    if question == "measure":
        square = channel.read_numbers(math.prod(parse_shape(about[1])))
    if path not in _plugins:
        _plugins[path] = _load(path)
    plugin = _plugins[path]
    if question == "describe":
        plugin.describe()
        return (OK,)
    if about[0] != _folder:
        os.chdir(_folder := about[0])
    if isinstance(plugin, Measure):
        return plugin.answer(square, parse_shape(about[1]))
    return getattr(Call(plugin, about[1:]), question)() or (OK,)


class Call:
    """One question to a method. `about` has the shape, the tile, and each parameter's value."""

    def __init__(self, method: Method, about: tuple[str, ...]) -> None:
        self.method, self.values = method, about[5:]
        self.shape = parse_shape(about[0])
        self.row, self.col, self.rows, self.cols = map(int, about[1:5])

    def _call(self, name: str, *more: object) -> Any:
        return self.method.call(name, self.values, self.shape, *more)

    def supports(self) -> Result:
        returned = self._call("supports") if "supports" in self.method.functions else True
        if isinstance(returned, Declined):
            return (UNSUPPORTED,)
        if returned is None:
            raise Misuse("supports returned None; return True, False, or the reason as text")
        if isinstance(returned, str) and returned:
            return UNSUPPORTED, returned
        if not returned:
            orders = self.method.orders
            return UNSUPPORTED, f"its orders are: {orders}" if orders else "supports says no"
        if "cell" in self.method.functions:
            import numpy  # noqa: F401  (now, so that it is not timed as a part of the method)
        return (OK,)

    def claims(self) -> None:
        returned = self._call("claims") or []
        is_single = isinstance(returned, (str, dict)) or not hasattr(returned, "__iter__")
        for name in [returned] if is_single else returned:
            if not isinstance(name, str):
                raise Misuse(f"claims gave {shown(name)}; return a list of the names of properties")
            channel.send("claim", name)

    def cell(self) -> None:
        import numpy

        *layer, row = cells.coordinates(self.row, self.shape)
        at = [numpy.array([[one]]) for one in layer] + [
            numpy.arange(row, row + self.rows)[:, None],
            numpy.arange(self.col, self.col + self.cols)[None, :]]
        if math.prod(self.shape) >= 2**63:
            at = [one.astype(object) for one in at]  # Python's own integers never overflow
        tile = cells.of_tile(self._call("cell", *at), (self.row, self.col, self.shape),
                             (self.rows, self.cols))
        channel.send("rows", self.rows, numbers=tile)

    def build(self) -> None:
        for row in cells.of_rows(self._call("build"), self.shape):
            channel.send("rows", 1, numbers=row)

    def stages(self) -> None:
        for stage in self._call("stages") or []:
            if not (isinstance(stage, (tuple, list)) and 2 <= len(stage) <= 4
                    and isinstance(stage[0], str) and hasattr(stage[1], "__iter__")):
                raise Misuse(f"stages gave {shown(stage)}; a stage is (caption, rows), and may go "
                             "on with marked and block")
            _show_stage(*stage)


def _show_stage(caption: str, rows: Any, marked: Any = None, block: int = 0) -> None:
    rows = [list(row) for row in rows]
    order = len(rows)
    marks = [[False] * order] * order if marked is None else [list(row) for row in marked]
    if len(marks) != order or any(len(row) != order for row in rows + marks):
        raise Misuse(f"the rows or the marks of the stage {shown(caption)} are not a square")
    channel.ask("stage", caption, order, max(int(block), 0), *[
        ("*" if mark else " ") + _stage_cell(cell)
        for row, its_marks in zip(rows, marks) for cell, mark in zip(row, its_marks)])


def _stage_cell(cell: Any) -> str:
    """As conversation.cpp reads it."""
    if cell is None or isinstance(cell, str):
        return '"' + (cell or "")
    return f"#{int(cell)}" if -2**63 <= cell < 2**63 and cell == int(cell) else f'"{cell}'
