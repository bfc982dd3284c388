"""Uses the module as the manual of release 1.1 shows. It prints "ok"."""

import sys
from pathlib import Path

import numpy
import pandas

import loshu

HERE = Path(__file__).parent
LO_SHU = [[8, 1, 6], [3, 5, 7], [4, 9, 2]]


def raises(kind, function, *words, **keywords):
    try:
        function(*words, **keywords)
    except kind as error:
        return isinstance(error, loshu.Error)
    return False


square = loshu.generate(6, "lux", base="ij-latin", threads=1, timeout="30s")
assert square.dtype == numpy.int64 and square[0].tolist() == [16, 13, 36, 33, 8, 5]
assert loshu.generate(3, from_=0, by=2).tolist() == [[2 * v - 2 for v in row] for row in LO_SHU]
assert loshu.generate(3, window=numpy.s_[:1, :2]).tolist() == [[8, 1]]
assert loshu.verify(loshu.generate(8, require="franklin"), require=["franklin"])

good = loshu.verify(pandas.DataFrame(LO_SHU))
assert (good.passed, good.status, good.reason) == (True, "pass", None)
assert (good.order, good.constant) == (3, 15) and "associative" in good.properties
assert {"method": "siamese", "transform": "identity"} in good.matches
assert isinstance(good.relatives, list) and good["digest"] == dict(good)["digest"]
assert list(pandas.DataFrame([good]).status) == ["pass"]
bad = loshu.verify([[4, 9, 2], [3, 5, 7], [8, 7, 6]])
assert not bad and bad.status == "fail" and bad.likely_typo and bad.problems[0]["message"]
assert loshu.verify([[4, None, 2], [3, numpy.nan, 7], [8, 1, 6]]).status == "incomplete"

clues = [[8, None, None], [None, 5, None], [None, 9, None]]
assert loshu.solve(clues).tolist() == LO_SHU
assert [found.tolist() for found in loshu.solutions(clues, limit=2)] == [LO_SHU]
assert loshu.solve(top_row=[22, 12, 18, 87])[0].tolist() == [22, 12, 18, 87]
assert loshu.solve(order=4, sum=100).sum() == 400
assert loshu.count_solutions(order=3, values=range(1, 11)) == 16
assert (loshu.count(4), loshu.count(5, "ultramagic")) == (880, 16)
assert next(loshu.enumerate(4))[0].tolist() == [1, 2, 15, 16]

jobs = loshu.compare(range(5, 8), ["knight", "shuffle:seed=1..2"], plugin_dir=HERE / "methods")
assert [job["order"] for job in jobs if job["method"] == "knight"
        and job["status"] == "pass"] == [5, 7]
jobs = loshu.run(HERE / "study.yaml", output=sys.argv[1], overwrite=True)
assert loshu.load(sys.argv[1]) == jobs
assert [job["digest"] for job in jobs] == [job["digest"] for job in loshu.load(HERE / "sweep")]
assert "lux" in {method["method"] for method in loshu.methods(6)}

assert raises(loshu.InputError, loshu.generate, 8, "lux")
assert raises(ValueError, loshu.verify, [[1, 2, 3]])
assert raises(loshu.JobError, loshu.generate, 5, "knight", drop=0, plugin_dir=HERE / "methods")
assert raises(loshu.NoSolution, loshu.solve, order=4, sum=33)
assert raises(loshu.Stopped, loshu.solve, order=12, require="trimagic", timeout="50ms")
print("ok")
