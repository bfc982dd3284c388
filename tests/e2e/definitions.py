"""The methods, from the words of docs/methods.md alone. The oracles have the walks and cubes."""

from math import gcd, isqrt

from oracle import siamese_cell
from shape_oracle import chequer as g

MASK = 2**64 - 1


def mt19937_64(seed):
    """Yield the outputs of std::mt19937_64."""
    state = [seed & MASK]
    for i in range(1, 312):
        state.append((6364136223846793005 * (state[-1] ^ state[-1] >> 62) + i) & MASK)
    while True:
        for i in range(312):
            x = state[i] & 0xFFFFFFFF80000000 | state[(i + 1) % 312] & 0x7FFFFFFF
            y = state[i] = state[(i + 156) % 312] ^ x >> 1 ^ (x & 1) * 0xB5026F5AA96619E9
            y ^= y >> 29 & 0x5555555555555555
            y ^= y << 17 & 0x71D67FFFEDA60000
            y ^= y << 37 & 0xFFF7EEE000000000
            yield y ^ y >> 43


def splitmix64(seed):
    """Yield the outputs of SplitMix64."""
    while True:
        z = seed = (seed + 0x9E3779B97F4A7C15) & MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
        yield z ^ z >> 31


def array(shape, cell, at=()):
    """Nested lists of this shape, holding cell(*coordinates)."""
    if not shape:
        return cell(*at)
    return [array(shape[1:], cell, at + (x,)) for x in range(shape[0])]


def square(n, cell):
    return array((n, n), cell)


def transpose(rows):
    return [list(column) for column in zip(*rows)]


def pair(n, a, b):
    """The page's angle brackets."""
    return n * (a % n) + b % n + 1


def number(digits, base):
    """The number with these digits, the lowest first."""
    return sum(digit * base**k for k, digit in enumerate(digits))


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


# The core methods


def siamese(n):
    return square(n, lambda i, j: siamese_cell(n, i, j))


def ij_latin(n):
    return square(n, lambda i, j: pair(n, n // 2 + j - i, n // 2 - 1 - i - j))


def swap(n):
    rows = square(n, lambda i, j: n * i + j + 1)
    for i in range(n // 2):
        for j in range(n):
            if (i + j) % 2 == (j >= n // 2):
                rows[i][j], rows[~i][~j] = rows[~i][~j], rows[i][j]
    return rows


def quadrants(base, exchanged):
    """Four copies of base, with the columns exchanged(i) of each top row i moved down."""
    m = len(base)
    add = [[0, 2], [3, 1]]
    rows = square(2 * m, lambda i, j: base[i % m][j % m] + add[i // m][j // m] * m * m)
    for i in range(m):
        for j in exchanged(i):
            rows[i][j], rows[i + m][j] = rows[i + m][j], rows[i][j]
    return rows


def strachey(n, base=siamese, columns="middle"):
    m, k = n // 2, n // 4
    shift, right = (k, m + 2) if columns == "middle" else (1, n - k + 1)
    return quadrants(
        base(m), lambda i: [j + shift * (i == k) for j in range(k)] + [*range(right, right + k - 1)]
    )


def strachey_recursive(n, base=None, columns="left"):
    m, k = n // 2, n // 4
    if base:
        quarter = base(m)
    elif m == 4:
        quarter = swap(m)
    else:
        quarter = strachey(m) if m % 4 == 2 else strachey_recursive(m, columns=columns)
    right = m if columns == "left" else n - k
    return quadrants(quarter, lambda i: [*range(k), *range(right, right + k)])


def lux(n, base=siamese):
    k = n // 4
    small = base(n // 2)
    blocks = {"L": [[4, 1], [2, 3]], "U": [[1, 4], [2, 3]], "X": [[1, 4], [3, 2]]}
    letters = [[letter] * (n // 2) for letter in "L" * (k + 1) + "U" + "X" * (k - 1)]
    letters[k][k], letters[k + 1][k] = "U", "L"

    def cell(i, j):
        return 4 * (small[i // 2][j // 2] - 1) + blocks[letters[i // 2][j // 2]][i % 2][j % 2]

    return square(n, cell)


# Further methods


def matlab(n):
    if n % 2:
        return siamese(n)
    if n % 4:
        return strachey(n, columns="edge")
    return square(n, lambda i, j: n * n - n * i - j if j % 4 in (i % 4, ~i % 4) else n * i + j + 1)


def bachet(n):
    return square(n, lambda i, j: pair(n, (n // 2 + 1) * (i - j - 1), (n // 2 + 1) * (i + j)))


def lozenge(n):
    return square(n, lambda i, j: pair(n, i + j - n // 2, j - i + n // 2))


def product(n, inner_order, outer=matlab, inner=matlab):
    """The caller chooses inner_order: its default needs each method's orders."""
    b = inner_order
    big, small = outer(n // b), inner(b)
    return square(n, lambda i, j: small[i % b][j % b] + b * b * (big[i // b][j // b] - 1))


def shuffle(n, base=matlab, seed=0):
    r, m, rows = mt19937_64(seed), n // 2, base(n)
    p = list(range(m))
    for k in range(m, 1, -1):
        other = next(r) % k
        p[k - 1], p[other] = p[other], p[k - 1]
    p = [n - 1 - x if next(r) % 2 else x for x in p]
    p += [m] * (n % 2) + [n - 1 - x for x in reversed(p)]
    t = next(r) % 8

    def cell(i, j):
        if t >= 4:
            i, j = j, i
        return rows[p[n - 1 - i if t % 2 else i]][p[n - 1 - j if t // 2 % 2 else j]]

    return square(n, cell)


def flagged(f, flags):
    """The square of the permutation f, where flags holds the flagged numbers mod 4."""
    n = len(f)

    def digit(a, b):
        return n - 1 - f[a] if b % 4 in flags else f[a]

    return square(n, lambda i, j: pair(n, digit(i, j), digit(j, i)))


def most_perfect(n):
    return flagged([*range(n // 2), *range(n - 1, n // 2 - 1, -1)], (1, 3))


def franklin(n):
    return flagged([v for x in range(0, n // 2, 2) for v in (x, x + 1, n - 1 - x, n - 2 - x)],
                   (1, 3))


def ultramagic_even(n):
    m, f = n // 2, [0] * n
    signs = ("+++-+-" if n % 8 else "") + "+--+" * n
    for t, a in enumerate(a for a in range(n) if a % 4 < 2):
        f[a] = m + t if signs[t] == "+" else m - 1 - t
        f[n - 1 - a] = n - 1 - f[a]
    return flagged(f, (1, 2))


def ultramagic_odd(n):
    c = n // 6

    def p(z):
        t = z // 3
        if n % 3 or t == c:
            return z
        if t > c:
            return n - 1 - p(n - 1 - z)
        if t == 0 and c % 2 == 0:
            return 2 - z
        return 3 * t + ((0, 2, 1) if t % 2 else (1, 2, 0))[z % 3]

    return square(n, lambda i, j: pair(n, p((i + 2 * j + 1) % n), p((i - 2 * j - 1) % n)))


def ultramagic(n):
    return ultramagic_odd(n) if n % 2 else ultramagic_even(n)


def ring_labels(w):
    """The signed labels of a ring: its top, and its left side from t = 1."""
    if w % 2:
        k = w // 2
        top = [t if 1 <= t <= k else -(k + 1 + t) for t in range(w)]
        left = [-(k + 1 + t) for t in range(1, k)] + [2 * k + 1]
        return top, left + [5 * k + 1 - t for t in range(k + 1, w - 1)]
    if w % 4:
        top, corner, left = [1, -2, -3, 5, -7], 6, [-4, 8, -9, 10]
    else:
        top, corner, left = [1, -3, -4, -5, -6, 7, 8], 2, [9, -10, -11, 12, -13, 14]
    first = len(top)
    for t in range(first, w - 1):
        u = (t - first) % 4
        sign = -1 if u in (1, 2) else 1
        top.append(sign * (2 * t + 1 - u))
        left.append(sign * (2 * t + 5 - u))
    return top + [corner], left


def bordered(n):
    c = 1 if n % 2 else 4
    rows = [[v + (n * n - c * c) // 2 for v in row] for row in matlab(c)]

    def value(label, w):
        v = abs(label) + (n * n - w * w) // 2
        return v if label > 0 else n * n + 1 - v

    for w in range(c + 2, n + 1, 2):
        top, left = ring_labels(w)
        bottom = [-s for s in [top[-1], *top[1:-1], top[0]]]
        middle = [[value(s, w), *row, value(-s, w)] for s, row in zip(left, rows)]
        rows = [[value(s, w) for s in top], *middle, [value(s, w) for s in bottom]]
    return rows


BIMAGIC_PAIRS = {
    8: ([3, 5, 7, 4, 1, 2], [5, 6, 3, 1, 2, 4]),
    16: ([7, 9, 11, 14, 6, 8, 4, 15], [15, 3, 4, 13, 2, 5, 10, 8]),
    32: ([5, 11, 1, 26, 19, 31, 14, 17, 25, 10], [23, 17, 25, 11, 12, 1, 15, 5, 21, 19]),
}


def drawn_pairs(n, degree):
    """The 2k pairs of order n = 2**k, for degree 2 (bimagic) or 3 (trimagic)."""
    k = n.bit_length() - 1
    r = mt19937_64(k)

    def fresh(x, earlier):
        if x == 0 or x in earlier:
            return False
        return degree == 2 or all(x ^ y not in earlier for y in earlier)

    while True:
        kept, span = [], {0}
        for _ in range(1024):
            a, b = next(r) % n, next(r) % n
            if a * n + b in span:
                continue
            if all(fresh(x, [old[c] for old in kept]) for c, x in enumerate((a, b, a ^ b))):
                kept.append((a, b, a ^ b))
                if len(kept) == 2 * k:
                    return [(a, b) for a, b, _ in kept]
                span |= {x ^ (a * n + b) for x in span}


def parity_square(n, pairs):
    def cell(i, j):
        bits = [bin(a & i ^ b & j).count("1") % 2 for a, b in pairs]
        return (number(bits, 2) ^ (n == 8)) + 1

    return square(n, cell)


def bimagic(n):
    if n % 2 == 0:
        pairs = list(zip(*BIMAGIC_PAIRS[n])) if n in BIMAGIC_PAIRS else drawn_pairs(n, 2)
        return parity_square(n, pairs)
    q = isqrt(n)
    h = q // 2
    if q == 3:
        rows = [(1, 0, 0, 2), (0, 2, 2, 0), (1, 2, 1, 1), (1, 1, 2, 1)]
    else:
        rows = [(-1, -1, 0, 1), (-1, 0, 1, 2), (0, 2, 1, 0), (-1, -2, -1, -1)]

    def cell(i, j):
        x = [digit - h for digit in divmod(i, q) + divmod(j, q)]
        return number([(dot(row, x) + h) % q for row in reversed(rows)], q) + 1

    return square(n, cell)


def trimagic(n):
    if n % 2 == 0:
        return parity_square(n, drawn_pairs(n, 3))
    q = round(n ** (1 / 3))
    rows = [(1, r, r * r) for r in range(5)] + [(0, 0, 1)]

    def cell(i, j):
        x, y = ([z // q**k % q for k in range(3)] for z in (i, j))
        digits = [dot(a, x) + (2 if r < 3 else -2) * dot(a, y) for r, a in enumerate(rows)]
        return number([digit % q for digit in digits], q) + 1

    return square(n, cell)


# Other shapes


def digit_cube(n, rows, s, f):
    def cell(*x):
        return number([f[(dot(c, [v - s for v in x]) + s) % n] for c in rows], n) + 1

    return array((n,) * 3, cell)


def folded(n):
    return [v if v < n // 2 else 3 * (n // 2) - 1 - v for v in range(n)]


def pantriagonal(n):
    m = n // 2
    return digit_cube(n, [(1, m, m), (m, 1, m), (m, m, 1)], 0, folded(n))


def nasik_digits(n):
    """The permutation f, at odd orders."""
    if n == 7 or gcd(n, 105) == 1:
        return list(range(n))
    p = next(p for p in (3, 5, 7) if n % p == 0)
    power = gcd(n, p**n)
    if power < n:
        rows = odd_rectangle(power, n // power)
        return [rows[v % power][v % (n // power)] - 1 for v in range(n)]
    rows = odd_rectangle(p, n // p)
    return [rows[v % p][v // p] - 1 for v in range(n)]


def nasik(n):
    m, k = n // 2, n // 4
    if n % 2:
        return digit_cube(n, [(1, 2, 4), (1, -2, 4), (1, 2, -4)], m, nasik_digits(n))
    return digit_cube(n, [(1, k, m), (m, 1, k), (k, m, 1)], 0, folded(n))


def even_rectangle(m, n):
    if n % 4 and (m % 4 == 0 or n == 2):
        return transpose(even_rectangle(n, m))

    def cell(i, j):
        if n % 4 == 0:
            k, s = n * (i // 2) + j, i + g(j)
        elif i < 2:
            k, s = m * n // 2 - 1 - j, i + ((0, 0, 0, 1, 0, 1)[j] if j < 6 else g(j - 6))
        else:
            k, s = (m - 2) * (j // 2) + i - 2, j + g(i - 2)
        return m * n - k if s % 2 else k + 1

    return array((m, n), cell)


def deal_columns(m, n, r):
    """Step 1 of odd-rectangle."""
    rows = [[0] * n for _ in range(m)]
    for j in range(n):
        second = (j + n // 2) % n
        for a in range(m):
            if a in (1, 2):
                b = second if a == 1 else 3 * (n // 2) - j - second
            else:
                b = n - 1 - j if a >= 4 and a % 2 == 0 else j
            rows[a][j] = n * a + b + 1
            other = next(r) % (a + 1)
            rows[a][j], rows[other][j] = rows[other][j], rows[a][j]
    return rows


def repair_row(rows, i, r):
    """Step 2 of odd-rectangle, for row i. Say whether its sum came right."""
    m, n = len(rows), len(rows[0])
    e = sum(rows[i]) - n * (m * n + 1) // 2
    for _ in range(50 * m * n):
        if e == 0:
            break
        j = next(r) % n
        exact = [k for k in range(i + 1, m) if rows[k][j] == rows[i][j] - e]
        k = exact[0] if exact else i + 1 + next(r) % (m - 1 - i)
        after = e - rows[i][j] + rows[k][j]
        if abs(after) <= max(m * n, abs(e)):
            rows[i][j], rows[k][j], e = rows[k][j], rows[i][j], after
    return e == 0


def odd_rectangle(m, n, seed=0):
    if m > n:
        return transpose(odd_rectangle(n, m, seed))
    r = splitmix64(seed)
    while True:
        rows = deal_columns(m, n, r)
        if all(repair_row(rows, i, r) for i in range(m - 1)):
            return rows
