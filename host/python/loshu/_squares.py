"""Building one square, and verifying some."""

from __future__ import annotations

from . import _fractions, _native, _text
from ._functions import Functions
from ._verdict import Verdict, Verdicts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, SupportsIndex

    from ._types import Array, Names, Number, Paths, Plugin, Plugins, Square


def generate(order: SupportsIndex, method: Plugin | None = None, *, require: Names = None,
             window: str | tuple[slice | range, slice | range] | None = None,
             from_: Number | None = None, by: Number | None = None,
             plugin_dir: Paths = None, threads: int | None = None,
             timeout: float | str | None = None, memory: int | str | None = None,
             **parameters: object) -> Array:
    """Build one square, verify it, and return it as a NumPy array.

    method:      such as "lux", or a function. Without one, the order and `require` pick it.
    require:     properties that it must have, such as "pandiagonal".
    window:      only this part, such as numpy.s_[:5, -5:]. It comes at once, and is NOT verified.
    from_, by:   the values from_, from_ + by, ... in the places of 1, 2, ... If they are not
                 whole, the array holds Fractions.
    parameters:  the method's own, such as base="ij-latin". Write step_row for step-row.

    Raises InputError if it cannot be built as asked, and JobError if the method fails.
    """
    functions = Functions()
    found = _native.generate(
        _text.word(order),
        [(name, item) for name, value in parameters.items() if value is not None
         for item in _text.words(functions.methods(value) if callable(value) else value)],
        _text.options(method=functions.methods(method), require=require,
                      window=_text.window(order, window), from_=_text.number("from_", from_),
                      by=_text.number("by", by),
                      plugin_dir=functions.plugin_dirs(plugin_dir), threads=threads,
                      timeout=timeout, memory=memory))
    if not isinstance(found, bytes):
        return found
    import json

    import numpy

    return numpy.array(_fractions.parsed(json.loads(found)), object)


def verify(square: Square, require: Names = None, *, measure: Plugins = None,
           plugin_dir: Paths = None, **settings: object) -> Any:
    """Say what kind of square this is, or what is wrong with it.

    square:   an array of any integer type and layout, which is not copied, or rows of numbers,
              which may be decimals or Fractions.
              None, NaN and masked cells are blanks. Or a stack of squares: an array of
              shape (k, n, n), or a list or an iterator of them.
    require:  the properties that it needs to pass; by default "magic,normal".
    measure:  what to take of it, such as ["rank", my_measure].

    It returns a Verdict, or for a stack Verdicts. A wrong square is no error: see the verdict.
    Raises InputError for what is not a square at all.
    """
    items: Any = list(square) if hasattr(square, "__next__") else square  # type: ignore[arg-type]
    is_stack = _is_stack(items)
    function_dirs: list[bytes] = []
    if measure is not None:
        functions = Functions()
        measure, function_dirs = functions.measures(measure), functions.plugin_dirs(None)
    found = _native.verify(
        list(items) if is_stack else [items], is_stack,
        _text.options(require=require, measure=measure, plugin_dir=plugin_dir, **settings),
        function_dirs)
    return Verdicts(map(Verdict, found)) if is_stack else Verdict(found[0])


def _is_stack(given: Any, depth: int = 3) -> bool:
    """Whether its first items are nested so deep."""
    if hasattr(given, "ndim"):
        return bool(given.ndim == depth)
    if not isinstance(given, (list, tuple)):
        return depth == 0
    return depth > 0 and len(given) > 0 and _is_stack(given[0], depth - 1)
