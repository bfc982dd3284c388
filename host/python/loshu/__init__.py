"""Build, verify, measure, compare and search for magic squares.

    >>> import loshu
    >>> loshu.verify(loshu.generate(10, "lux", base="ij-latin"))
    <Verdict pass: normal magic square of order 10, sum 505>

A keyword means what the command line's flag of that name does, so `plugin_dir` is `--plugin-dir`.
A plain function can stand wherever a method or a measure is named. They all run in other processes,
so one that crashes or hangs never harms this one.

These keywords are the **settings. A search takes only the first three from here.

    threads:     how many to use; by default one for each core.
    timeout:     for each job, in seconds or as "5m"; by default 60 s without progress.
    memory:      for each job, such as "256MiB"; by default 4 GiB, or less if there is less.
    repeats:     how many times to time each job; by default 1.
    normality:   how to test that no value repeats: "auto", "exact" or "fingerprint".
    seed:        the fingerprint's key, which changes no square; by default random.
    properties:  which to look for: "all", which is the default, "none" or a list.

`plugin_dir` is a folder, or several, in which to look for plugins first.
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
