import functools
import hashlib
import json
import operator
import os

import pytest

import definitions
from digests import digest_of_cells, split_mix
from harness import (CORE, DATA, PYTHON_PLUGINS, loshu, mentions, plugins, python_method, records,
                     square, unsanitized)


@unsanitized
def test_the_core_methods_pass_to_500():
    jobs = records("compare", "3..500", "-m", CORE)
    assert sum(job["status"] == "pass" for job in jobs) == 2 * 498 - 1


def associative_if(holds):
    return lambda n: ["associative"] if holds(n) else []


# With default parameters, from the table in docs/methods.md.
CLAIMS = {
    **dict.fromkeys(["siamese", "ij-latin", "bachet", "lozenge", "swap"],
                    associative_if(lambda n: n > 1)),
    **dict.fromkeys(["matlab", "shuffle", "product"],
                    associative_if(lambda n: n > 1 and n % 4 != 2)),
    **dict.fromkeys(["strachey", "lux", "strachey-recursive", "uniform-step"], lambda n: []),
    "most-perfect": lambda n: ["most-perfect"],
    "franklin": lambda n: ["pandiagonal", "franklin"],
    "ultramagic": lambda n: ["ultramagic"],
    "bordered": lambda n: ["bordered"] if n >= 5 else [],
    "bimagic": lambda n: ["associative", "bimagic"] if n % 2 else ["bimagic"],
    "trimagic": lambda n: ["pandiagonal", "trimagic"] if n % 2 else ["trimagic"],
}


def test_every_method_makes_its_claims_and_they_hold():
    jobs = [job for job in records("compare", "1..130") if job["status"] != "unsupported"]
    assert {job["method"] for job in jobs} == set(CLAIMS)
    for job in jobs:
        method, n = job["method"], job["order"]
        # A product is associative only if neither of its factors is of order 4k+2.
        inner = next((b for b in range(3, n) if n % b == 0 and n // b >= 3), 0)
        broken = method == "product" and 2 in (inner % 4, n // inner % 4)
        assert job["claims"] == ([] if broken else CLAIMS[method](n)), (method, n)
        assert set(job["claims"]) <= set(job["properties"])


@pytest.mark.parametrize("order, method", [(1, "siamese"), (9, "siamese"), (12, "swap"),
                                           (10, "strachey")])
def test_the_default_methods(order, method):
    assert mentions(loshu("generate", order).stderr, f"{method} {order} verified")


def test_matlab_equals_octaves_magic():
    lines = (DATA / "octave-magic.sha256").read_text().splitlines()
    assert len(lines) == 99
    for order, digest in map(str.split, lines):
        text = loshu("generate", order, "-m", "matlab", "-f", "csv").stdout
        assert hashlib.sha256(text.encode()).hexdigest() == digest, order


@pytest.mark.parametrize("method, orders", [
    *((method, [1, 3, 9]) for method in ("siamese", "ij-latin", "bachet", "lozenge")),
    *((method, [4, 8, 12]) for method in ("swap", "most-perfect")),
    *((method, [6, 10, 14]) for method in ("strachey", "lux")),
    ("strachey-recursive", [8, 12, 16, 24]), ("franklin", [8, 16]), ("bordered", range(3, 23)),
    ("ultramagic", [7, 8, 9, 12, 15, 16, 20, 21]), ("bimagic", [8, 9, 16, 25, 32, 64, 128]),
    ("trimagic", [32, 64, 125])])
def test_the_squares_follow_their_definitions(method, orders):
    for n in orders:
        assert square(n, method) == getattr(definitions, method.replace("-", "_"))(n), n


@pytest.mark.parametrize("shape, method, expected", [
    (10, "strachey:columns=edge", definitions.strachey(10, columns="edge")),
    (16, "strachey-recursive:columns=outer", definitions.strachey_recursive(16, columns="outer")),
    (12, "product:inner-order=4", definitions.product(12, 4)),
    *((n, f"shuffle:seed={n}", definitions.shuffle(n, seed=n)) for n in range(5, 17)),
    ("8x8x8", "pantriagonal", definitions.pantriagonal(8)),
    *((f"{n}x{n}x{n}", "nasik", definitions.nasik(n)) for n in (7, 8, 9, 15)),
    *((f"{m}x{n}", "even-rectangle", definitions.even_rectangle(m, n))
      for m, n in ((2, 4), (4, 6), (6, 10))),
    # The first two must start their search again.
    *((f"{m}x{n}", f"odd-rectangle:seed={seed}", definitions.odd_rectangle(m, n, seed))
      for m, n, seed in ((5, 7, 0), (3, 7, 7), (11, 7, 1)))])
def test_parameters_and_other_shapes_follow_their_definitions(shape, method, expected):
    assert json.loads(loshu("generate", shape, "-m", method, "-f", "json").stdout) == expected


@pytest.mark.parametrize("wanted, power, n", [
    *(("bimagic", 2, n) for n in (8, 16, 32, 64, 128)),
    *(("trimagic", 3, n) for n in (32, 64, 125, 128, 343))])
def test_multimagic_squares_are_so_by_plain_sums(wanted, power, n):
    rows = json.loads(loshu("generate", n, "--require", wanted, "-f", "json").stdout)
    assert sorted(sum(rows, [])) == list(range(1, n * n + 1))
    lines = [*rows, *zip(*rows), [rows[i][i] for i in range(n)], [rows[i][~i] for i in range(n)]]
    for exponent in range(1, power + 1):
        assert len({sum(value**exponent for value in line) for line in lines}) == 1


def test_multimagic_squares_follow_their_definitions():
    def xor_of(masks, index):
        return functools.reduce(operator.xor, (m for k, m in enumerate(masks) if index >> k & 1), 0)
    assert square(8, "bimagic") == [[1 + (1 ^ xor_of([23, 37, 14], i) ^ xor_of([13, 22, 35], j))
                                     for j in range(8)] for i in range(8)]

    def trimagic(i, j):
        matrix = [(1, r, r * r) for r in range(5)] + [(0, 0, 1)]
        return 1 + sum(5**r * (sum(a * (i // 5**k + (2 if r < 3 else -2) * (j // 5**k))
                                   for k, a in enumerate(row)) % 5) for r, row in enumerate(matrix))
    assert square(125, "trimagic") == [[trimagic(i, j) for j in range(125)] for i in range(125)]


@pytest.mark.parametrize("method, n, a, b", [
    ("bimagic", 16, [7, 9, 11, 14, 6, 8, 4, 15], [15, 3, 4, 13, 2, 5, 10, 8]),
    # The search must find these on every platform. A separate program of its rules gave them.
    ("bimagic", 64, [51, 44, 21, 3, 2, 19, 20, 32, 9, 18, 11, 33],
     [54, 43, 37, 22, 53, 52, 49, 42, 63, 60, 28, 1]),
    ("trimagic", 32, [10, 22, 17, 14, 29, 21, 5, 25, 13, 1],
     [29, 15, 10, 1, 2, 20, 25, 16, 7, 12])])
def test_the_squares_at_powers_of_two_have_their_masks(method, n, a, b):
    assert square(n, method) == [[1 + sum((bin(x & i) + bin(y & j)).count("1") % 2 << bit
                                          for bit, (x, y) in enumerate(zip(a, b)))
                                  for j in range(n)] for i in range(n)]


def test_the_methods_with_tables_begin_as_defined():
    assert square(20, "ultramagic")[0][:4] == [211, 192, 181, 219]
    assert square(6, "bordered")[0] == [1, 35, 34, 5, 30, 6]
    assert square(5, "bordered")[0] == [23, 1, 2, 20, 19]


def test_shuffle_is_the_same_on_every_platform():
    # Worked out with a separate implementation of MT19937-64.
    expected = [[47, 6, 31, 14, 39, 15, 23], [7, 8, 40, 16, 48, 24, 32]]
    assert square(7, "shuffle:seed=7")[:2] == expected


@pytest.mark.parametrize("order, base", [(259, "matlab"), (260, "matlab"), (262, "matlab"),
                                         (262, "lux"), (260, "swap"), (259, "shuffle"),
                                         (260, "bordered")])
def test_shuffle_moves_the_lines_of_any_base_as_it_does_those_of_one_that_is_held(order, base):
    # The host reads a held square cell by cell, with no help from its method.
    loshu("generate", order, "-m", base, "-o", "base.txt")
    held = "shuffle:base=external,base.command=sh,base.command=-c,base.command=cat base.txt"
    direct, expected = (records("compare", order, "-m", f"{method},seed=1..6", "--properties=none")
                        for method in (f"shuffle:base={base}", held))
    assert [job["digest"] for job in direct] == [job["digest"] for job in expected]
    assert len({job["digest"] for job in direct}) == 6


def test_shuffles_nest_deep():
    assert records("compare", 129, "-m", "shuffle:base=" * 40 + "siamese")[0]["status"] == "pass"


def test_shuffle_reads_a_base_in_python_by_rows():
    python_method("""
        def cell(n, i, j):
            print(file=open("calls", "a"))
            return n * ((i + j + n // 2 + 1) % n) + (i + 2 * j + 1) % n + 1
    """)
    ours, theirs = records("compare", 131, *PYTHON_PLUGINS, "--properties", "none",
                           "-m", "shuffle:base=mine", "-m", "shuffle:base=siamese")
    assert ours["digest"] == theirs["digest"] and os.path.getsize("calls") < 131**2 / 10


def test_a_crossing_that_disagrees_with_its_method_is_named():
    done = loshu("generate", 201, "-m", "shuffle:base=crossed", *plugins("crossed"), status=1)
    assert mentions(done.stderr, "crossed fill fill_crossing")


EXISTS = {
    "associative": lambda n: n % 4 != 2,
    "pandiagonal": lambda n: n % 4 != 2 and n > 3,
    "ultramagic": lambda n: n % 4 != 2 and n > 4,
    "most-perfect": lambda n: n % 4 == 0,
    "franklin": lambda n: n % 8 == 0,
    "bordered": lambda n: n > 4,
}


def cites_a_theorem(refusal):
    return "exist" in refusal and "method" not in refusal


@unsanitized
@pytest.mark.parametrize("wanted", EXISTS)
def test_require_gives_a_square_wherever_one_exists(wanted):
    for order in range(3, 101):
        exists = EXISTS[wanted](order)
        said = loshu("generate", order, "--require", wanted, status=0 if exists else 2).stderr
        assert wanted in said.split("verified")[1] if exists else cites_a_theorem(said)


def test_require_tells_a_missing_method_from_a_theorem():
    def refusal(order, wanted):
        return loshu("generate", order, "--require", wanted, status=2).stderr

    said = refusal(12, "bimagic")
    assert mentions(said, "method default 9 16") and not cites_a_theorem(said)
    assert "pandiagonal" in loshu("generate", 125, "--require", "trimagic,pandiagonal").stderr
    said = refusal(11, "trimagic")
    assert mentions(said, "trimagic 12 32") and cites_a_theorem(said)
    assert not cites_a_theorem(refusal(12, "trimagic"))
    said = refusal(12, "Franklin")
    assert mentions(said, "franklin 8 16") and cites_a_theorem(said)
    said = loshu("generate", 5, "-m", "siamese", "--require", "pandiagonal", status=1).stderr
    assert mentions(said, "pandiagonal diagonal 65")


def test_list_shows_what_covers_an_order_and_its_claims():
    claims = {method["method"]: method["claims"] for method in records("list", "--order", 12)}
    assert "lux" not in claims and claims["strachey-recursive"] == []
    assert "pandiagonal" in claims["most-perfect"] and "associative" in claims["product"]


def digests(rows):
    """From the definition in core/src/scan/digest.hpp, for a square in Frénicle form."""
    canonical = digest_of_cells(rows)
    return f"{canonical:016x}", f"{split_mix(canonical + 1):016x}"


def test_digests_follow_their_definition():
    [record] = records("verify", input="2 7 6\n9 5 1\n4 3 8")
    expected = digests([[2, 7, 6], [9, 5, 1], [4, 3, 8]])
    assert (record["canonical_digest"], record["digest"]) == expected
