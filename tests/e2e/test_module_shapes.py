"""Cubes and rectangles through `import loshu`."""

import pickle
import sys

import numpy as np
import pytest

import shape_oracle as oracle
from harness import BUILD

sys.path.insert(0, str(BUILD / "python"))
import loshu  # noqa: E402

CUBE = oracle.trenkler(5, 3)
RECTANGLE = np.array([[1, 7, 6, 4], [8, 2, 3, 5]])


def test_generate_takes_a_shape_or_dimensions():
    for shape, dimensions in ((5, 5, 5), None), ("5x5x5", None), (5, 3):
        assert np.array_equal(loshu.generate(shape, dimensions=dimensions), CUBE)
    assert np.array_equal(loshu.generate((5, 5, 5), window=np.s_[-1, 1:3, :]), CUBE[-1, 1:3])
    assert loshu.generate([5, 3]).shape == (5, 3)
    with pytest.raises(loshu.InputError, match="one odd side"):
        loshu.generate((3, 4))


@pytest.mark.parametrize("array", [
    CUBE, CUBE.tolist(), CUBE.astype(">i2"), CUBE.transpose(2, 0, 1)[::-1], CUBE.astype(float),
    oracle.cube_swap(4, 4).T, oracle.trenkler(3, 5).tolist(), RECTANGLE, RECTANGLE.T,
    RECTANGLE.tolist()])
def test_an_array_that_holds_its_values_is_one_verdict(array):
    verdict = pickle.loads(pickle.dumps(loshu.verify(array)))
    assert verdict and verdict.shape == np.shape(array)
    assert set(verdict.properties) == oracle.properties(array)
    assert verdict["canonical_digest"] == oracle.canonical_digest(np.array(array, dtype=int))
    assert "normal magic" in str(verdict)
    assert verdict._repr_html_().count("background:rgba") == np.size(array)


def test_any_other_is_squares_unless_its_shape_is_given():
    assert [one.shape for one in loshu.verify(CUBE + 1)] == [(5, 5)] * 5
    assert len(loshu.verify(CUBE, dimensions=2)) == 5
    assert loshu.verify(CUBE + 1, "magic", dimensions=3).constant == 320
    assert [one.passed for one in loshu.verify([CUBE, CUBE + 1], dimensions=3)] == [True, False]
    assert loshu.verify(RECTANGLE * 2, "magic", order=(2, 4)).order is None
    for array, advice in (RECTANGLE * 2, r"order=\(2, 4\)"), ([CUBE, CUBE + 1], "1.*=3"):
        with pytest.raises(loshu.InputError, match=advice):
            loshu.verify(array)


def test_a_stack_may_hold_any_shapes():
    arrays = [CUBE, RECTANGLE, oracle.cube_swap(4, 3).tolist(), loshu.generate(3)]
    for stack in arrays, arrays[::-1], np.array([CUBE] * 5), np.array([RECTANGLE] * 2):
        verdicts = loshu.verify(stack)
        assert verdicts and [one.shape for one in verdicts] == list(map(np.shape, stack))


def test_compare_takes_shapes_and_a_function_for_them():
    def mine(shape):
        return oracle.trenkler(shape[0], len(shape))

    def formula(n, x, y, z):
        return (x - y + z) % n * n * n + (x - y - z - 1) % n * n + (x + y + z + 1) % n + 1

    mine.shapes = formula.shapes = "cubes"
    for orders, keywords in ([(5, 5, 5)], {}), (5, {"dimensions": 3}):
        jobs = loshu.compare(orders, [mine, formula, {"method": "trenkler"}], **keywords)
        assert [job["shape"] for job in jobs] == [[5, 5, 5]] * 3
        assert {job["canonical_digest"] for job in jobs} == {oracle.canonical_digest(CUBE)}
    assert [one["method"] for one in loshu.methods((3, 5))] == ["odd-rectangle"]
