"""Fractions and decimals through `import loshu`."""

import pickle
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from harness import BUILD

sys.path.insert(0, str(BUILD / "python"))

import loshu  # noqa: E402

LO_SHU = [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
EIGHTHS = [[Fraction(v, 8) for v in row] for row in LO_SHU]


@pytest.mark.parametrize("square, written", [
    (EIGHTHS, "15/8"), (np.array(LO_SHU) / 8, "1.875"), (np.array(LO_SHU, np.float32) / 8, "1.875"),
    ([[Decimal(v) / 8 for v in row] for row in LO_SHU], "1.875")])
def test_a_verdict_is_of_the_numbers_themselves(square, written):
    for verdict in (found := loshu.verify(square, "magic")), pickle.loads(pickle.dumps(found)):
        assert verdict and verdict.constant == Fraction(15, 8) and verdict["constant"] == written
        assert "normal" not in verdict.properties and f"sum {written}" in str(verdict)
        assert f">{written}<" in verdict._repr_html_()
    assert not loshu.verify(square)


@pytest.mark.parametrize("eighth", [Fraction(1, 8), 0.125, Decimal("0.125"), "1/8"])
def test_squares_come_back_as_fractions(eighth):
    assert loshu.generate(3, from_=eighth, by=eighth).tolist() == EIGHTHS
    puzzle = loshu.puzzle(3, from_=eighth, by=eighth, seed=1)
    assert puzzle["sum"] == Fraction(15, 8)
    assert loshu.solve(puzzle["puzzle"], sum=1.875).tolist() == puzzle["answer"]


def test_a_float_is_never_taken_for_thousands():
    found = [square.tolist() for square in loshu.solutions(order=3, values=np.arange(1, 10) / 8)]
    assert len(found) == 8 and EIGHTHS in found
    assert loshu.generate(3, from_=1.125)[0, 1] == Fraction(9, 8)
    assert loshu.solve(top_row=[0.25, 1.125, 0.5])[0, 1] == Fraction(9, 8)


@pytest.mark.parametrize("cell", [0.1 + 0.2, Fraction(1, 2**70), Fraction(1, 2**62), 1j, np.inf])
def test_a_cell_that_cannot_be_exact_is_refused(cell):
    with pytest.raises(loshu.InputError):
        loshu.verify([[cell, 1, 6], [3, 5, 7], [4, 9, 2]])
