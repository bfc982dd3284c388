"""How many cells are greater than the one to their left"""

# A measure for loshu. It works as it stands: put your own rule in measure().

import numpy
from numpy.typing import NDArray


def measure(square: NDArray[numpy.int64]) -> int:
    """YOUR RULE: it returns an int, of any size, or a float."""
    return int((square[:, 1:] > square[:, :-1]).sum())
