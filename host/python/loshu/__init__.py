"""Build, verify, measure, compare and search for magic squares.

    >>> import loshu
    >>> loshu.verify(loshu.generate(10, "lux", base="ij-latin"))
    <Verdict pass: normal magic square of order 10, sum 505>

A keyword means what the command line's flag of that name does, so `plugin_dir` is `--plugin-dir`.
The settings are `threads`, `timeout`, `memory`, `repeats`, `seed`, `normality` and `properties`.
A plain function can stand wherever a method or a measure is named. They all run in other processes,
so one that crashes or hangs never harms this one.
"""

import os
import sys

from . import _native
from ._errors import Error, InputError, JobError, NoSolution, Stopped
from ._experiments import compare, load, measures, methods, query, run
from ._search import count, count_solutions, enumerate, puzzle, solutions, solve
from ._squares import generate, verify
from ._verdict import Verdict, Verdicts

__all__ = ["Error", "InputError", "JobError", "NoSolution", "Stopped", "Verdict", "Verdicts",
           "compare", "count", "count_solutions", "enumerate", "generate", "load", "measures",
           "methods", "puzzle", "query", "run", "solutions", "solve", "verify"]
__version__: str = _native.version

_native.locate(os.fsencode(os.path.dirname(os.path.abspath(__file__))), os.fsencode(sys.executable))
del os, sys


def __dir__() -> list[str]:
    return __all__ + [name for name in globals() if name.startswith("__")]
