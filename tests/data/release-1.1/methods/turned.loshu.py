"""Another method's square, turned a quarter"""
orders = "those of its base"
parameters = {"base": "siamese"}


def supports(n, base):
    return base.supports(n)


def claims(n, base):
    return ["associative"] if base.claims(n, "associative") else []


def cell(n, i, j, base):
    assert n > 9 or len(base.build(n)) == n
    return base.cell(n, n - 1 - j, i)
