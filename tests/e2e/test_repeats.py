"""solve with values that repeat, and with primes and squares, against brute force."""

import collections
import itertools
import math
import random

import pytest

from harness import known_square, loshu, mentions, numbers, square, text_of
from oracle import is_magic, is_pandiagonal


def flat(text):
    return sum(numbers(text), [])


def repeats_in(cells):
    return len(cells) - len(set(cells))


def all_of_order_3(values):
    """By Lucas's formula, which gives every magic square of order 3."""
    found = [[c + a, c - a - b, c + b, c - a + b, c, c + a - b, c - b, c + a + b, c - a]
             for c, corner, other in itertools.product(set(values), repeat=3)
             for a, b in [(corner - c, other - c)]]
    return [cells for cells in found if set(cells) <= set(values)]


@pytest.mark.parametrize("row", ["12,12,19,85", "1,1,20,20", "7,7,7,30", "5,5,19,90,5",
                                 "3,3,9,140,141,7,160,161,62,90,191,192"])
def test_a_repeated_clue_brings_no_other_repeat_and_is_told_of(row):
    done, top = loshu("solve", "--top-row", row), list(map(int, row.split(",")))
    rows = numbers(done.stdout)
    assert is_magic(rows) and rows[0] == top and min(flat(done.stdout)) > 0
    assert repeats_in(flat(done.stdout)) == repeats_in(top)
    assert mentions(done.stderr, f"warning repeat {repeats_in(top)} fewest possible")


def test_order_3_has_every_square_when_listed_and_the_fewest_repeats_when_solved():
    chance, squares, seen = random.Random(1), all_of_order_3(range(1, 11)), set()
    for case in range(30):
        kept = chance.sample(range(9), 1 + case % 3)
        clues = [cell if k in kept else None for k, cell in enumerate(chance.choice(squares))]
        fitting = [cells for cells in squares if all(cells[k] == clues[k] for k in kept)]
        words = "solve", "--values", "1..10", "--allow-repeats"
        text = text_of([clues[:3], clues[3:6], clues[6:]])
        listed = loshu(*words, "--all", input=text).stdout.split("\n\n")
        assert sorted(map(flat, listed)) == sorted(fitting)
        done, fewest = loshu(*words, input=text), min(map(repeats_in, fitting))
        assert flat(done.stdout) in fitting and repeats_in(flat(done.stdout)) == fewest
        assert ("the only" in done.stderr) == (list(map(repeats_in, fitting)).count(fewest) == 1)
        assert fewest == 0 or "fewest possible" in done.stderr
        seen.add(fewest)
    assert len(seen) > 3


@pytest.mark.parametrize("centre", [1, 2, 5, 9])
def test_macmahons_count_of_order_3(centre):
    words = "solve", "--order", 3, "--sum", 3 * centre, "--allow-repeats", "--count"
    assert int(loshu(*words).stdout) == 2 * (centre - 1) * centre + 1


def test_semi_magic_squares_of_zeros_and_ones_with_sum_1_are_the_permutations():
    assert int(loshu("solve", "--order", 5, "--sum", 1, "--values", "0,1", "--allow-repeats",
                     "--require", "semi-magic", "--count").stdout) == math.factorial(5)


def test_a_list_gives_each_value_as_often_as_it_has_it():
    chance, counts = random.Random(2), set()
    for _ in range(12):
        values = [value for value in range(1, 8) for _ in range(chance.randint(1, 3))]
        expected = [cells for cells in all_of_order_3(values)
                    if not collections.Counter(cells) - collections.Counter(values)]
        done = loshu("solve", "--order", 3, "--values", ",".join(map(str, values)), "--count",
                     status=0 if expected else 1)
        assert int(done.stdout) == len(expected), values
        counts.add(len(expected))
    assert len(counts) > 3


def test_the_sagrada_familia_square_is_among_those_of_its_values():
    famous = sum(known_square("famous/sagrada-familia"), [])
    listed = loshu("solve", "--top-row", ",".join(map(str, famous[:4])), "--all",
                   "--values", ",".join(map(str, famous))).stdout.split("\n\n")
    assert famous in map(flat, listed) and len(set(listed)) == len(listed)
    assert all(sorted(flat(text)) == sorted(famous) for text in listed)


def test_a_search_for_fewer_repeats_that_cannot_end_loses_no_solution():
    # The least value is in a corner only if it repeats, and no search of endless values shows that.
    done = loshu("solve", "--top-row", "1,_,_", "--allow-repeats", "--timeout", "2s")
    assert is_magic(numbers(done.stdout)) and "fewest found" in done.stderr


def test_repeats_go_with_properties_and_large_orders():
    rows = numbers(loshu("solve", "--top-row", "9,9,19,70,31", "--require", "pandiagonal").stdout)
    assert is_pandiagonal(rows) and rows[0] == [9, 9, 19, 70, 31]
    top = square(50, "random")[0]
    done = loshu("solve", "--top-row", ",".join(map(str, sorted(top)[1:] + [max(top)])))
    assert is_magic(numbers(done.stdout)) and repeats_in(flat(done.stdout)) == 1


def test_primes_and_squares():
    # The least sum for nine primes is Ondrejka's 177, and 8,515 is that of Euler's sixteen squares.
    ondrejka = sum(known_square("famous/ondrejka-prime-3"), [])
    words = "solve", "--order", 3, "--values", "Primes", "--sum"
    assert sorted(flat(loshu(*words, 177).stdout)) == sorted(ondrejka)
    assert loshu(*words, 111, "--count", status=1).stdout == "0\n"
    rows = numbers(loshu("solve", "--order", 4, "--values", "squares", "--sum", 8515).stdout)
    assert is_magic(rows) and repeats_in(sum(rows, [])) == 0
    assert all(math.isqrt(cell) ** 2 == cell for row in rows for cell in row)
