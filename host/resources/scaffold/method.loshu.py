"""The Siamese square with its two digits exchanged"""

# A construction method for loshu. It works as it stands: put your own rule in build().

orders = "odd"  # in words, for people


def supports(n: int) -> bool:
    return n % 2 == 1


def claims(n: int) -> list[str]:
    """What it promises beyond normal and magic. loshu tests every claim."""
    return ["associative"] if n >= 3 else []


def build(n: int) -> list[list[int]]:
    """YOUR RULE: n rows of n values, from 1 to n * n."""
    square = [[0] * n for _ in range(n)]
    for i in range(n):
        for j in range(n):
            square[i][j] = n * ((i + 2 * j + 1) % n) + (i + j + n // 2 + 1) % n + 1
    return square


# If a formula gives each cell and you have NumPy, write this in place of build(). It is far faster,
# and works at any order. i and j are arrays of rows and of columns, which count from 0.
#
# def cell(n, i, j):
#     return n * ((i + 2 * j + 1) % n) + (i + j + n // 2 + 1) % n + 1
