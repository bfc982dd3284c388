"""The second largest magnitude among the eigenvalues; the largest is always the line sum"""

import numpy
from numpy.typing import NDArray

largest_order = 2000


def measure(square: NDArray[numpy.int64]) -> float:
    magnitudes = numpy.sort(numpy.abs(numpy.linalg.eigvals(square)))
    return float(magnitudes[-2]) if len(square) > 1 else 0.0
