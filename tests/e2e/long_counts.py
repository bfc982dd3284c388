"""Published counts that take seconds each. ctest leaves them out; give pytest this file's path."""

import pytest

from harness import loshu, records


def test_the_shards_of_order_5_add_up_to_the_published_count():
    classes = 275_305_224  # OEIS A006052
    parts = [records("count", 5, "--shard", shard, "-o", "c")[0]["squares"]
             for shard in ("1/2", "2/2")]
    assert all(parts) and sum(parts) == 8 * classes
    [count] = records("merge", "c", "-o", "c")
    assert (count["order"], count["classes"], count["squares"]) == (5, classes, 8 * classes)


# OEIS A051235, and Harry White, budshaw.ca.
@pytest.mark.parametrize("required", ["most-perfect", "franklin"])
def test_the_published_counts_of_order_8(required):
    [count] = records("count", 8, "--require", required)
    assert (count["order"], count["classes"], count["squares"]) == (8, 368_640, 8 * 368_640)


def test_order_5_with_1_in_the_centre_by_the_other_algorithm():
    clues = "_ _ _ _ _\n" * 2 + "_ _ 1 _ _\n" + "_ _ _ _ _\n" * 2
    assert int(loshu("solve", "--count", input=clues).stdout) == 8 * 4_365_792


def test_the_semi_magic_squares_of_order_5():
    classes = 579_043_051_200  # OEIS A271103
    assert records("count", 5, "--require", "semi-magic")[0]["classes"] == classes
