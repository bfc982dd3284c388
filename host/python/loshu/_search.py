"""Completing, listing and counting squares, and making puzzles."""

from __future__ import annotations

import math

from . import _fractions, _native, _text
from ._errors import InputError
from ._functions import Functions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, SupportsIndex

    from ._types import Array, Names, Number, Paths, Plugins, Square

    _Square = Square | None
    _Row = str | Iterable[object] | None
    _Values = str | Iterable[Number] | None


def solve(square: _Square = None, *, order: SupportsIndex | None = None, top_row: _Row = None,
          require: Names = None, sum: Number | None = None, values: _Values = None,
          allow_repeats: bool = False, maximize: Plugins = None, minimize: Plugins = None,
          seed: SupportsIndex | None = None, plugin_dir: Paths = None,
          **settings: object) -> Array:
    """Fill the blanks of a square, verify it, and return it as a NumPy array.

    square:   rows or an array, in which None, NaN and masked cells are blanks. So is 0, unless it
              is among the values. Instead of it, give `order` or `top_row`.
    order:    start from an empty square.
    top_row:  start from this row, in which None is a blank and 0 is a clue.
    require:  properties that it must have; "semi-magic" or "antimagic" replaces magic.
    sum:      the sum of each line.
    values:   those to use, each at most once: a range, a list, "positive", "integers", "any"
              (fractions too), "primes" or "squares". By default 1..n² if they can fit, and
              otherwise "positive".
    allow_repeats:  lets values repeat, as few as it can. A repeated clue does so too.
    maximize, minimize:  a measure, or a function. It returns the best solution that it finds
              before `timeout` or Ctrl-C. Up to order 32.
    seed:     picks among the solutions; by default 0.

    If any number is not whole, the array holds Fractions.

    Raises NoSolution if it is proved that there is none; its message names anything that was
    assumed. Raises Stopped if the search ends with no answer either way, as it does after
    `timeout`, which is 60 s by default.
    """
    import numpy

    functions = Functions()
    found, denominator = _native.solve(square, _text.options(
        **_constraints(order, top_row, require, sum, values, allow_repeats),
        maximize=functions.measures(maximize), minimize=functions.measures(minimize), seed=seed,
        plugin_dir=functions.plugin_dirs(plugin_dir), **settings))
    cells = numpy.frombuffer(found, numpy.int64)
    solution: Array = _fractions.divide(cells.reshape(math.isqrt(cells.size), -1), denominator)
    return solution


def solutions(square: _Square = None, *, order: SupportsIndex | None = None, top_row: _Row = None,
              require: Names = None, sum: Number | None = None, values: _Values = None,
              allow_repeats: bool = False, limit: SupportsIndex | None = None,
              **settings: object) -> Iterator[Array]:
    """Yield every solution, verified, or the first `limit`. The other arguments are as in `solve`.

    There is no `timeout` by default. One that is given includes the time that your loop takes.
    """
    return _iterate(_native.Squares(square, _text.options(
        **_constraints(order, top_row, require, sum, values, allow_repeats), limit=limit,
        **settings), False))


def count_solutions(square: _Square = None, *, order: SupportsIndex | None = None,
                    top_row: _Row = None, require: Names = None, sum: Number | None = None,
                    values: _Values = None, allow_repeats: bool = False, **settings: object) -> int:
    """Return how many solutions there are, which may be 0. Rotations and reflections count apart.

    The arguments are as in `solve`, but there is no `timeout` by default.
    """
    return int(_native.Squares(square, _text.options(
        **_constraints(order, top_row, require, sum, values, allow_repeats),
        **settings), True).count())


def count(order: SupportsIndex, require: Names = None, *, estimate: bool = False,
          **settings: object) -> Any:
    """Count the normal magic squares of an order up to 11, up to rotation and reflection.

    It warns within seconds if that will take long. Raises Stopped after `timeout`, if one is given.

    require:   only those with these properties; "semi-magic" or "antimagic" replaces magic.
    estimate:  work until `timeout` (60 s by default) or Ctrl-C, and return a dict with
               "log10_classes" and "relative_error", which is one standard error. It goes up to
               order 32, and `seed` picks the random runs.
    """
    if estimate:
        import json
        return json.loads(_native.estimate(
            _text.word(order), _text.options(require=require, estimate=True, **settings)))
    squares = _native.Squares.of_order(
        _text.word(order), _text.options(require=require, **settings), True)
    return int(squares.count()) // (8 if squares.order() > 1 else 1)


def enumerate(order: SupportsIndex, require: Names = None, *, limit: SupportsIndex | None = None,
              sample: SupportsIndex | None = None, where: Names = None, measure: Plugins = None,
              plugin_dir: Paths = None, **settings: object) -> Iterator[Array]:
    """Yield the squares that `count` counts, verified and in Frénicle form, in a fixed order.

    limit:    stop after so many.
    sample:   draw so many at random instead, close to uniformly, up to order 32. `seed` picks them.
    where:    conditions on measures, such as "water>=69".
    measure:  the functions that `where` names, if any.
    """
    functions = Functions()
    if functions.measures(measure) is not None and where is None:
        raise InputError("enumerate yields only squares, so measure= is for where=; for the "
                         "values, give the squares to verify(..., measure=)")
    return _iterate(_native.Squares.of_order(_text.word(order), _text.options(
        require=require, limit=limit, sample=sample, where=where,
        plugin_dir=functions.plugin_dirs(plugin_dir), **settings), False), functions)


def puzzle(order: SupportsIndex, *, count: SupportsIndex | None = None,
           clues: SupportsIndex | None = None, seed: SupportsIndex | None = None,
           from_: Number | None = None, by: Number | None = None, **settings: object) -> Any:
    """Make a square with blanks that has exactly one solution, up to order 30.

    It returns a dict with the "order", the "sum", the "puzzle" as rows with None for each blank,
    and the "answer". With `count`, it returns a list of so many, all different.

    clues:  how many cells are given. By default few, but some line always has a single blank.
    seed:   the same seed gives the same puzzles; by default it is random.
    from_, by:  other values, as for `generate`.
    """
    lines = _native.puzzles(_text.word(order), _text.options(
        count=count, clues=clues, seed=seed, from_=_text.number("from_", from_),
        by=_text.number("by", by), **settings))
    found = [{key: _fractions.parsed(item) for key, item in line.items()} for line in lines]
    return found[0] if count is None else found


def _constraints(order: object, top_row: object, require: object, sum: object, values: object,
                 allow_repeats: bool) -> dict[str, object]:
    return dict(order=order, top_row=_text.row(top_row), require=require,
                sum=_text.number("sum", sum), values=_text.values(values),
                allow_repeats=allow_repeats)


def _iterate(squares: _native.Squares, functions: Functions | None = None) -> Iterator[Array]:
    """`functions` is only held, so that its files last until the iteration ends."""
    import numpy

    while (batch := squares.next_batch()) is not None:
        for square in numpy.frombuffer(batch, numpy.int64).reshape(-1, *[squares.order()] * 2):
            yield _fractions.divide(square.copy(), squares.denominator())
