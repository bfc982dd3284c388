"""Building one square, and verifying some."""

from __future__ import annotations

from . import _arrays, _fractions, _native, _text
from ._functions import Functions
from ._verdict import Verdict, Verdicts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._types import Array, Names, Number, Paths, Plugin, Plugins, Shape, Square


def generate(order: Shape, method: Plugin | None = None, *, require: Names = None,
             dimensions: int | None = None,
             window: str | tuple[int | slice | range, ...] | None = None,
             from_: Number | None = None, by: Number | None = None,
             plugin_dir: Paths = None, threads: int | None = None,
             timeout: float | str | None = None, memory: int | str | None = None,
             **parameters: object) -> Array:
    """Build one square, cube or rectangle, verify it, and return it as a NumPy array.

    order:       such as 5, or a shape: (3, 5) or "4x4x4". With dimensions=3, 5 is a cube's order.
    method:      such as "lux", or a function. Without one, the order and `require` pick it.
    require:     properties that it must have, such as "pandiagonal".
    window:      only this part, such as numpy.s_[:5, -5:]. It comes at once, and is NOT verified.
    from_, by:   the values from_, from_ + by, ... in the places of 1, 2, ... If they are not
                 whole, the array holds Fractions.
    parameters:  the method's own, such as base="ij-latin". Write step_row for step-row.

    Raises InputError if it cannot be built as asked, and JobError if the method fails.
    """
    functions = Functions()
    order = _text.shape(order)
    found = _native.generate(
        _text.word(order),
        [(name, item) for name, value in parameters.items() if value is not None
         for item in _text.words(functions.methods(value) if callable(value) else value)],
        _text.options(method=functions.methods(method), require=require, dimensions=dimensions,
                      window=_text.window(order, dimensions, window),
                      from_=_text.number("from_", from_), by=_text.number("by", by),
                      plugin_dir=functions.plugin_dirs(plugin_dir), threads=threads,
                      timeout=timeout, memory=memory))
    if not isinstance(found, bytes):
        return found
    import json

    import numpy

    return numpy.array(_fractions.parsed(json.loads(found)), object)


def verify(square: Square, require: Names = None, *, measure: Plugins = None,
           dimensions: int | None = None, order: Shape | None = None,
           plugin_dir: Paths = None, **settings: object) -> Any:
    """Say what kind of square, cube or rectangle this is, or what is wrong with it.

    square:   an array of any integer type and layout, or rows of numbers, which may be decimals
              or Fractions. An array is not copied, so no other thread may change it meanwhile.
              None, NaN and masked cells are blanks. Or a stack of squares: an array of
              shape (k, n, n), or a list or an iterator of them.
    require:  the properties that it needs to pass; by default "magic,normal".
    measure:  what to take of it, such as ["rank", my_measure].

    An array of another shape is one rectangle, cube or hypercube if it holds 1, 2, 3, ... once
    each. Whatever it holds, `dimensions` says how many axes one has, and `order` gives its shape.

    It returns a Verdict, or for a stack Verdicts. A wrong square is no error: see the verdict.
    Raises InputError for what is not a square at all.
    """
    items: Any = list(square) if hasattr(square, "__next__") else square  # type: ignore[arg-type]
    arrays, shapes, is_stack = _arrays.split(items, _text.shape(order), dimensions, settings)
    function_dirs: list[bytes] = []
    if measure is not None:
        functions = Functions()
        measure, function_dirs = functions.measures(measure), functions.plugin_dirs(None)
    found = _native.verify(
        arrays, shapes, is_stack,
        _text.options(require=require, measure=measure, dimensions=dimensions,
                      plugin_dir=plugin_dir, **settings),
        function_dirs)
    return Verdicts(map(Verdict, found)) if is_stack else Verdict(found[0])
