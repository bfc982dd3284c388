"""Count through the cells, and complement half"""

# A method for {{shapes}}. It works as it stands: put your own rule in build().

import math

shapes = "{{shapes}}"
orders = "4k"  # in words, for people


def supports(shape: tuple[int, ...]) -> bool:
    return all(side % 4 == 0 for side in shape)


def claims(shape: tuple[int, ...]) -> list[str]:
    """What it promises beyond normal and magic. loshu tests every claim."""
    return ["associative"]


def build(shape: tuple[int, ...]) -> object:
    """YOUR RULE: nested lists, or a NumPy array, of the values from 1 to the number of cells."""
    count = math.prod(shape)

    def part(axis: int, index: int, flips: int) -> object:
        if axis == len(shape):
            return count - index if flips % 2 == 0 else index + 1
        return [part(axis + 1, index * shape[axis] + x, flips + (x + 1) // 2)
                for x in range(shape[axis])]

    return part(0, 0, 0)


# If a formula gives each cell and you have NumPy, write this in place of build(). It is far faster,
# and works at any size. `at` has an array of coordinates for each axis, which count from 0.
#
# def cell(shape, *at):
#     index = sum(x * math.prod(shape[axis + 1:]) for axis, x in enumerate(at))
#     flips = sum((x + 1) // 2 for x in at)
#     return numpy.where(flips % 2 == 0, math.prod(shape) - index, index + 1)
