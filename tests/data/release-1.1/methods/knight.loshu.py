"""Walk by a knight's move, and drop some rows when the way is blocked"""
orders = "coprime to 6, from 5"
reference = "The manual of release 1.1"
parameters = {"drop": {"default": 1, "help": "rows to drop", "least": 0, "greatest": 9},
              "side": ["right", "left"], "flip": False, "word": "abc", "share": 0.5}


def supports(n):
    return n % 6 in (1, 5) and n >= 5 or "it needs an order coprime to 6"


def claims(n, drop):
    return ["pandiagonal"] if drop == 1 else []


def build(n, drop, side, flip, word, share):
    assert (type(flip), type(word), type(share)) == (bool, str, float)
    square = [[0] * n for _ in range(n)]
    i = j = 0
    step = 1 if side == "right" else -1
    for value in range(1, n * n + 1):
        square[i][j] = value
        i, j = ((i - 2) % n, (j + step) % n) if value % n else ((i + drop) % n, j)
    return square[::-1] if flip else square


def stages(n, drop, side, flip, word, share):
    square = build(n, drop, side, flip, word, share)
    yield "Walk until blocked.", [[v if v <= n else None for v in row] for row in square]
    yield "Drop at each star.", square, [[v % n == 0 for v in row] for row in square], n
