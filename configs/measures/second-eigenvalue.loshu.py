"""The second largest magnitude among the eigenvalues; in a normal square the line sum is first"""

import numpy
from numpy.typing import NDArray

largest_order = 2000


def measure(square: NDArray[numpy.int64]) -> float:
    if len(square) == 1:
        raise NotImplementedError("it has only one eigenvalue")
    return float(numpy.sort(numpy.abs(numpy.linalg.eigvals(square)))[-2])
