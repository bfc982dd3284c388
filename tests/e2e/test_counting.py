"""count and enumerate, against published counts and a plain list of order 4."""

import itertools
import json
import random
import signal
import subprocess
from pathlib import Path

import pytest

from harness import DATA, loshu, mentions, numbers, records, start, unsanitized
from oracle import (classes_of_order_4, form_of, is_antimagic, is_associative, is_magic,
                    is_pandiagonal, squares_of_order_4)


# The sources, by property. Counts that take seconds are in long_counts.py.
#   OEIS: magic A006052, associative A081262, pandiagonal A027567, ultramagic A081263,
#     most-perfect A051235, semi-magic A271103, antimagic A050257.
#   Harry White, budshaw.ca: self-complementary, concentric, bordered.
# A050257 gives 299,710 at order 4. Its title speaks only of rotations and reflections, but that is
# the number of sets of 32 squares: reordering rows and columns alike makes four classes of each.
@pytest.mark.parametrize("order, required, classes", [
    (1, "magic", 1), (2, "magic", 0), (3, "magic", 1), (4, "magic", 880),
    (4, "associative", 48), (5, "associative", 48_544), (6, "associative", 0),
    (4, "pandiagonal", 48), (5, "pandiagonal", 3600), (5, "ultramagic", 16),
    (4, "most-perfect", 48), (4, "self-complementary", 352), (5, "self-complementary", 48_544),
    (5, "concentric", 174_240), (5, "bordered", 2880),
    (3, "semi-magic", 9), (4, "semi-magic", 68_688), (4, "semi-magic,magic", 880),
    (3, "antimagic", 0), pytest.param(4, "antimagic", 299_710 * 4, marks=unsanitized)])
def test_the_published_counts(order, required, classes):
    count, = records("count", order, "--require", required)
    assert (count["order"], count["classes"]) == (order, classes)
    assert count["squares"] == classes * (8 if order > 1 else 1)


def listed(*words):
    return [numbers(text) for text in loshu("enumerate", *words).stdout.split("\n\n")]


def test_order_4_comes_in_frenicles_order():
    assert [tuple(map(tuple, rows)) for rows in listed(4)] == classes_of_order_4()


def test_the_semi_magic_squares_of_order_3_are_listed():
    every = ([cells[:3], cells[3:6], cells[6:]] for cells in itertools.permutations(range(1, 10))
             if sum(cells[:3]) == 15)
    forms = {form_of(rows) for rows in every if {*map(sum, [*rows, *zip(*rows)])} == {15}}
    found = listed(3, "--require", "semi-magic")
    assert [tuple(map(tuple, rows)) for rows in found] == sorted(forms)
    assert "9 normal semi-magic squares" in loshu("count", 3, "--require", "semi-magic").stdout


@pytest.mark.parametrize("seed", range(3))
def test_antimagic_completions_agree_with_brute_force(seed):
    words = "solve", "--require", "antimagic"
    cells = sum(numbers(loshu(*words, "--order", 4, "--seed", seed).stdout), [])
    blanks, expected = random.Random(seed).sample(range(16), 8), []
    text = "".join(("_" if k in blanks else str(cell)) + " \n"[k % 4 == 3]
                   for k, cell in enumerate(cells))
    for values in itertools.permutations([cells[k] for k in blanks]):
        for k, value in zip(blanks, values):
            cells[k] = value
        expected += filter(is_antimagic, [[cells[k:k + 4] for k in range(0, 16, 4)]])
    found = loshu(*words, "--all", input=text).stdout.split("\n\n")
    assert sorted(map(numbers, found)) == sorted(expected)


def test_semi_magic_clues_may_spoil_a_diagonal_at_any_order():
    for n in 5, 40:
        text = "\n".join("_ " * i + str(i + 1) + " _" * (n - 1 - i) for i in range(n))
        rows = numbers(loshu("solve", "--require", "semi-magic", input=text).stdout)
        assert {*map(sum, [*rows, *zip(*rows)])} == {n * (n * n + 1) // 2} and not is_magic(rows)


def test_verify_gives_the_frenicle_index():
    durer = DATA / "squares/famous/durer.txt"
    assert records("verify", durer)[0]["frenicle_index"] == 175
    assert "175" in loshu("verify", durer).stdout
    squares = squares_of_order_4()[::7]
    text = "".join(" ".join(map(str, sum(rows, []))) + "\n" for rows in squares)
    index = {form: k for k, form in enumerate(classes_of_order_4(), 1)}
    assert [found["frenicle_index"] for found in records("verify", "-", input=text)] == [
        index[form_of(rows)] for rows in squares]
    for other in "2 7 6\n9 5 1\n4 3 8\n", "15 2 1 12\n4 9 10 7\n8 5 6 11\n3 14 13 0\n":
        done = loshu("verify", "-", "--json", "--require", "magic", input=other)
        assert json.loads(done.stdout)["frenicle_index"] is None


def test_a_list_has_each_class_once_in_one_order_on_any_threads():
    squares = listed(5, "--require", "pandiagonal", "--threads", 1)
    assert all(is_pandiagonal(rows) and form_of(rows) == tuple(map(tuple, rows))
               for rows in squares)
    assert len({form_of(rows) for rows in squares}) == len(squares) == 3600
    assert listed(5, "--require", "pandiagonal", "--threads", 3) == squares
    assert listed(5, "--require", "pandiagonal", "--limit", 70) == squares[:70]


@pytest.mark.parametrize("order, required, holds", [(6, "magic", is_magic), (9, "magic", is_magic),
                                                    (7, "associative", is_associative),
                                                    (5, "antimagic", is_antimagic)])
def test_a_limit_gives_some_of_an_endless_list(order, required, holds):
    squares = listed(order, "--require", required, "--limit", 5)
    assert len(set(map(form_of, squares))) == 5 and all(map(holds, squares))


def test_a_limit_is_named_only_if_it_left_squares_out():
    assert "--limit" in loshu("enumerate", 4, "--limit", 879).stderr
    assert "--limit" not in loshu("enumerate", 4, "--limit", 880).stderr


@pytest.mark.parametrize("name", ["all.csv", "all.json", "all.txt"])
def test_a_saved_list_is_read_back(name):
    loshu("enumerate", 4, "--require", "associative", "-o", name)
    assert len({found["frenicle_index"] for found in records("verify", name)}) == 48


@pytest.mark.parametrize("order, required, shards, classes", [
    (5, "self-complementary", 3, 48_544), (4, "magic", 7, 880), (3, "magic", 5, 1),
    (1, "magic", 2, 1)])
def test_shards_add_up(order, required, shards, classes):
    parts = [records("count", order, "--require", required, "--shard", f"{k}/{shards}", "-o", "c")
             for k in range(1, shards + 1)]
    assert order < 4 or all(0 < part["squares"] < 8 * classes for part, in parts)
    assert records("merge", "c", "-o", "c")[0]["classes"] == classes
    assert json.loads(Path("c/count.json").read_text())["classes"] == classes
    assert "count.json" in loshu("report", "c", status=2).stderr


def test_merge_refuses_shards_that_would_give_a_wrong_total():
    def refusal():
        return loshu("merge", "c", "-o", "whole", status=2).stderr

    second = "--shard", "2/2", "-o", "c"
    loshu("count", 4, "--shard", "1/2", "-o", "c")
    assert "2/2" in refusal()
    loshu("count", 4, "--require", "associative", *second)
    assert "shard-2-of-2" in refusal()
    assert "--overwrite" in loshu("count", 4, *second, "--resume", status=2).stderr
    loshu("count", 4, *second, "--overwrite")
    assert "--resume" in loshu("count", 4, *second, status=2).stderr
    assert records("merge", "c", "-o", "whole")[0]["classes"] == 880
    loshu("count", 6, "--shard", "1/1", "-o", "c6", "--timeout", "0.1s", status=3)
    assert "shard-1-of-1" in loshu("merge", "c6", "-o", "c6", status=2).stderr


def test_resuming_gives_the_stored_count_and_does_not_count_again():
    words = "count", 4, "--shard", "2/2", "-o", "c"
    loshu(*words)
    path = Path("c/shard-2-of-2/count.json")
    path.write_text(json.dumps({**json.loads(path.read_text()), "squares": 8000}))
    assert records(*words, "--resume")[0]["squares"] == 8000


def test_a_long_count_says_so_and_can_be_interrupted():
    with start("count", 6, stderr=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as counting:
        assert " years " in counting.stderr.readline()
        counting.send_signal(signal.SIGINT)
        printed, said = counting.communicate()
        assert printed == "" and "interrupt" in said
    assert counting.returncode == -signal.SIGINT


def test_a_list_that_is_cut_short_leaves_no_file_and_no_total():
    done = loshu("enumerate", 5, "-o", "all.csv", "--timeout", "0.2s", status=3)
    assert "all.csv" in done.stderr and not list(Path().iterdir())
    assert loshu("count", 6, "--timeout", "0.2s", status=3).stdout == ""


def test_every_long_search_soon_says_that_it_is_working_and_what_it_knows_of_the_time():
    searches = {"enumerate 7 --require pandiagonal --limit 1": "no square whole search roughly",
                "solve --order 4 --sum 1000 --count": "cannot tell",
                "solve --order 12 --require trimagic --timeout 50s": "cannot tell 50 s",
                "puzzle 30 --clues 100 --seed 1": "cannot tell 60 s",
                "count 6": "squares roughly years --estimate"}
    running = [start(*words.split(), "--threads", 1, stderr=subprocess.PIPE, text=True,
                     preexec_fn=lambda: signal.alarm(40)) for words in searches]
    try:
        for process, facts in zip(running, searches.values()):
            while "still searching" not in (line := process.stderr.readline()):
                assert line
            assert mentions(line, facts)
    finally:
        for process in running:
            process.kill()
            process.wait()
