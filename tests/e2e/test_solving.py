"""solve, puzzle and the random method, against plain backtracking."""

import hashlib
import json
import os
import random
import signal
from pathlib import Path

import pandas
import pytest

from harness import (DATA, known_square, loshu, mentions, numbers, records, square, start, text_of,
                     unsanitized, wait_until)
from oracle import (completions, form_of, is_associative, is_magic, is_pandiagonal,
                    squares_of_order_4)


def blanked(rows, clues, chance):
    n = len(rows)
    kept = set(chance.sample(range(n * n), clues))
    return [[rows[i][j] if i * n + j in kept else None for j in range(n)] for i in range(n)]


def fits(clues, rows):
    return all(clue in (None, cell) for given, row in zip(clues, rows)
               for clue, cell in zip(given, row))


def solved(*words, **options):
    rows = numbers(loshu("solve", *words, **options).stdout)
    assert is_magic(rows) and len({cell for row in rows for cell in row}) == len(rows) ** 2
    return rows


def check_every_answer(clues, expected, *flags):
    options = {"input": text_of(clues), "status": 0 if expected else 1}
    assert int(loshu("solve", *flags, "--count", **options).stdout) == len(expected), clues
    listed = loshu("solve", *flags, "--all", **options).stdout
    assert sorted(numbers(text) for text in listed.split("\n\n") if text) == sorted(expected)
    one = loshu("solve", *flags, **options)
    assert numbers(one.stdout) in (expected or [[]])
    if expected:
        assert mentions(one.stderr, "only") == (len(expected) == 1)
        assert len(expected) == 1 or "other" in one.stderr


@pytest.mark.parametrize("required, holds", [("normal", is_magic), ("associative", is_associative),
                                             ("pandiagonal", is_pandiagonal)])
def test_order_4_agrees_with_a_filter_over_all_its_squares(required, holds):
    chance, squares, counts = random.Random(1), list(filter(holds, squares_of_order_4())), set()
    for case in range(24):
        rows = chance.choice(squares)
        if case % 3 == 0:
            cells = chance.sample(range(1, 17), 16)
            rows = [cells[k:k + 4] for k in range(0, 16, 4)]
        clues = blanked(rows, 1 + case % 8, chance)
        expected = [rows for rows in squares if fits(clues, rows)]
        check_every_answer(clues, expected, "--values", "1..16", "--require", required)
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


# With a sum and values close together, loshu's own backtracker runs. Otherwise Gecode does.
@pytest.mark.parametrize("gives_sum", [True, False])
@pytest.mark.parametrize("scale, extra", [pytest.param(1, [], marks=unsanitized), (-3, []),
                                          (1, [500]), (10**15, [])])
def test_other_values_agree_with_backtracking(scale, extra, gives_sum):
    chance = random.Random(2)
    values = [scale * value for value in range(-1, 20)] + extra
    for case in range(6):
        rows = [[scale * cell for cell in row] for row in chance.choice(squares_of_order_4())]
        clues, total = blanked(rows, 5 + case % 3, chance), scale * (34 + case % 2)
        check_every_answer(clues, completions(clues, values, total if gives_sum else None),
                           "--values=" + ",".join(map(str, values)),
                           *[f"--sum={total}"] * gives_sum)


def test_a_sum_bounds_the_positive_integers():
    empty = [[None] * 3 for _ in range(3)]
    check_every_answer(empty, completions(empty, range(1, 30), 30), "--sum", 30)


def test_a_date_a_sum_and_primes():
    assert solved("--top-row", "22,12,18,87")[0] == [22, 12, 18, 87]
    assert solved("--top-row", "25,12,20,00")[0] == [25, 12, 20, 0]
    for order, total in (4, 100), (4, 10**15 + 1), (5, 66), (40, 10**9):
        rows = solved("--order", order, "--sum", total)
        assert sum(rows[0]) == total and min(map(min, rows)) > 0
    primes = [5, 17, 29, 47, 59, 71, 89, 101, 113]
    assert sorted(sum(solved("--order", 3, "--values", str(primes)[1:-1]), [])) == primes
    sieve = [k for k in range(2, 20_000) if all(k % d for d in range(2, int(k**0.5) + 1))]
    assert set(sum(solved("--order", 5, "--require", "prime"), [])) < set(sieve)
    assert set(sum(solved("--order", 36, "--values", str(sieve)[1:-1]), [])) < set(sieve)


def test_properties_are_found_where_1_to_n2_has_none_and_built_where_search_cannot():
    assert is_pandiagonal(solved("--order", 6, "--require", "pandiagonal", "--values", "1..49"))
    assert is_associative(solved("--order", 60, "--require", "associative", "--values", "0..3599"))


@pytest.mark.parametrize("order, tenths", [(20, 0), (20, 1), (20, 5), (100, 0), (100, 1), (100, 5),
                                           pytest.param(1000, 5, marks=unsanitized)])
def test_large_squares_are_completed(order, tenths):
    clues = blanked(square(order, "swap"), order**2 * tenths // 10, random.Random(3))
    rows = solved(input=text_of(clues))
    assert fits(clues, rows) and (min(map(min, rows)), max(map(max, rows))) == (1, order**2)


@unsanitized
@pytest.mark.parametrize("seed", range(4))
def test_dense_clues_at_order_9(seed):
    clues = blanked(square(9, f"random:seed={seed}"), 37, random.Random(seed))
    assert fits(clues, solved(input=text_of(clues)))


def test_a_large_square_with_few_blanks_is_counted():
    rows = square(20, "random")
    clues = [[cell if cell > 30 else None for cell in row] for row in rows]
    check_every_answer(clues, completions(clues, range(1, 401), 4010))
    clues = [[cell if cell > 54 else None for cell in row] for row in rows]
    assert int(loshu("solve", "--count", "--timeout", "20s", input=text_of(clues)).stdout) > 0


def test_a_limit_met_on_the_way_spoils_no_solution():
    low = -2**63
    clues = [[None] * 3, [None, None, low + 15], [low + 9, None, None]]
    assert fits(clues, solved(f"--values={low}..{low + 37}", "--require", "self-complementary",
                              input=text_of(clues)))
    rows = [[cell + 100_000 for cell in row] for row in square(8, "bimagic")]
    clues = [[None if i < 3 and j in (3, 5, 6) else cell for j, cell in enumerate(row)]
             for i, row in enumerate(rows)]
    assert solved("--require", "bimagic", input=text_of(clues)) == rows


def test_the_seed_and_not_the_threads_picks_the_solution():
    first, again, other = (solved("--order", 6, "--seed", seed, "--threads", threads)
                           for seed, threads in ((1, 1), (1, 3), (2, 1)))
    assert first == again != other


@pytest.mark.parametrize("text", ["2,,\n,5,\n,3,\n", "2 0 0\n0 5 0\n0 3 0\n",
                                  "Puzzle\r\n\r\n2;?;?\r\n?;5;?\r\n?;3;?\r\n",
                                  "[[2, null, null], [null, 5, null], [null, 3, null]]"])
def test_blanks_as_people_write_them(text):
    assert solved(input=text) == [[2, 7, 6], [9, 5, 1], [4, 3, 8]]


def test_empty_edges_that_could_be_blanks_or_margins_need_the_order():
    text = ",,,\n,10,,8\n,6,7,\n,15,,\n"
    assert "--order" in loshu("solve", input=text, status=2).stderr
    assert len(solved("-", "--order", 4, input=text)) == 4
    assert len(solved("-", "--range", "A1:D4", input=text)) == 4
    assert "B2:D4" in loshu("solve", "-", "--order", 3, input=text, status=1).stderr
    assert len(solved(input=",3,,\n8,,,\n1,,6,\n,,,\n")) == 4
    assert "--order" in loshu("solve", input="8,1,\n,5,\n", status=2).stderr
    assert len(solved("-", "--order", 3, input="8,1,\n,5,\n")) == 3


@pytest.mark.parametrize("name, answer", [
    ("numbered-header.csv", "6 1 8/7 5 3/2 9 4"), ("x-blanks.txt", "6 1 8/7 5 3/2 9 4"),
    ("target-sums.csv", "4 3 8/9 5 1/2 7 6"), ("zeros.txt", "6 1 8/7 5 3/2 9 4")])
def test_puzzles_that_invite_a_guess(name, answer):
    assert solved(DATA / "reading" / name) == numbers(answer.replace("/", "\n"))


@pytest.mark.parametrize("sums", [False, True])
@pytest.mark.parametrize("index, header", [(True, True), (False, True), (True, False)])
def test_puzzles_saved_by_pandas_are_solved(index, header, sums):
    chance = random.Random(4)
    for case in range(6):
        clues = blanked(known_square("methods/siamese.3"), 1 + case % 6, chance)
        table = pandas.DataFrame(clues, dtype=float)
        if sums:
            table["sum"] = 15
        rows = solved(input=table.to_csv(index=index, header=header))
        assert len(rows) == 3 and fits(clues, rows)


def test_stated_sums_that_differ_are_refused():
    assert "--sum" in loshu("solve", input="2,,,15\n,5,,15\n,,,16\n", status=2).stderr


def test_what_is_given_beside_the_clues_is_used_or_warned_of():
    assert sum(solved(input=",,,30\n,,,30\n,,4,30\n30,30,30,\n")[0]) == 30
    titled = "Sum: 30\n_ _ _\n_ _ _\n_ _ 4\n"
    assert "--sum 30" in loshu("solve", input=titled, status=2).stderr
    assert "--sum 18" in loshu("solve", input="Each line adds up to 18.\n9,,7\n,,\n,,3\n",
                               status=2).stderr
    assert "--sum 45" in loshu("solve", status=2,
                               input="Magic number:,45,\n\n24,_,_\n_,_,_\n12,_,_\n").stderr
    for elsewhere in "9,_,_\n_,_,_\n5,_,_\n\nThey add up to 18.", "9,_,_,,Total,18\n_,_,_\n5,_,_":
        assert "--sum 18" in loshu("solve", input=elsewhere, status=2).stderr
        assert "--sum 18" in loshu("solve", "--range", "A1:C3", input=elsewhere, status=2).stderr
    for title in "Each line adds up to 15", "Use 1 to 9, so that all lines add up the same":
        assert sum(solved(input=title + "\n_ _ _\n_ _ _\n_ _ 4\n")[0]) == 15
    assert "warning" not in loshu("solve", "--sum", 30, input=titled).stderr
    Path("p.txt").write_text(titled)
    with open("p.txt") as clues:
        assert mentions(loshu("solve", "--order", 3, stdin=clues).stderr, "warning input")


@pytest.mark.parametrize("clues, answer", [("3,-4,1\n,0,\n,,\n", "3 -4 1\n-2 0 2\n-1 4 -3"),
                                           ("7,0,\n,4,\n3,,\n", "7 0 5\n2 4 6\n3 8 1")])
def test_beside_other_blanks_zero_and_negative_numbers_are_clues(clues, answer):
    assert solved(input=clues) == numbers(answer)


def test_the_puzzles_to_choose_from_are_listed():
    puzzle = "2 _ _\n_ 5 _\n_ _ _\n\n"
    for text, ranges in (puzzle * 3, "A1:C3 A5:C7 A9:C11"), (puzzle + "1 3 4 6 7\n", "A1:C3"):
        assert mentions(loshu("solve", input=text, status=2).stderr, f"--range {ranges}")


def test_a_square_that_the_sums_settle_is_the_only_one_on_any_values():
    done = loshu("solve", "--values", "integers", input="3 -4 _\n_ 0 _\n_ _ _\n")
    assert numbers(done.stdout) == [[3, -4, 1], [-2, 0, 2], [-1, 4, -3]]
    assert mentions(done.stderr, "only")


@pytest.mark.parametrize("clues, flags, facts", [
    ("_ _ _/_ _ 12/_ _ _", "--values 1..9", "row 2 column 3 12 1..9"),
    ("8 _ _/_ _ _/_ _ 8", "--require distinct --values 1..20", "8 row column 1 3"),
    ("8 _ _/_ _ 8/_ 8 _", "--values 1..9,8", "8 more often"),
    ("2 7 6/9 5 1/4 8 3", "", "column 2 20 15"),
    ("", "--order 3 --sum 100", "100/3 whole"),
    ("", "--order 3 --values 1..8", "9 8 once"),
    ("", "--order 3 --values 1..20 --require prime", "9 8"),
    ("", f"--top-row {2**63 - 1},{2**63 - 2},{2**63 - 3},{2**63 - 4} --require distinct",
     "64 bits"),
    ("_ 6 _/_ _ 1/8 _ _", "--require normal", "forced"),
    ("7 _ _/3 _ 8/5 _ _", "--values 0..8", "column 1 15 12"),
    ("", "--order 5 --values primes --sum 1000", "multiple 2 1000"),
    ("", "--order 6 --require most-perfect,normal", "most-perfect multiple 4"),
    ("", "--order 2 --values positive", "equal"),
    ("", "--top-row 1,4,7 --values squares", "7 square"),
    ("", "--order 3 --require antimagic", ""),
    ("", "--order 4 --require antimagic --values 0..15", "1..16"),
    ("", "--order 5 --require antimagic,semi-magic", "rows"),
    ("", "--order 3 --values 1,2,3,4,5,6,7,8,12", "")])
def test_none_exists_and_why(clues, flags, facts):
    done = loshu("solve", *flags.split(), input=clues.replace("/", "\n"), status=1)
    assert "no solution exists" in done.stderr and mentions(done.stderr, facts)
    assert done.stdout == ""


@pytest.mark.parametrize("clues, flags, facts, remedy", [
    ("_ _ _/_ 4 _/_ _ _", "", "centre 5 1..9", "--values integers"),
    ("_ _ _/_ 6 _/_ _ _", "", "1..9", "--values positive"),
    ("_ _ _/_ 6 _/_ _ _", "--count", "1..9", "--values positive"),
    ("_ _ _ _/16 15 14 _/_ _ _ _/_ _ _ _", "", "row 2 45 34", "--values positive"),
    ("1 _ _/_ _ _/_ _ _", "", "1..9", "--values integers"),
    ("", "--order 4 --sum 33", "34 33", "--allow-repeats"),
    ("", "--order 4 --sum 2", "positive", "--values integers"),
    ("", "--top-row 1,3,2", "different", "--allow-repeats"),
    ("", "--order 2", "1..4", "--values integers --allow-repeats"),
    ("", "--order 6 --require pandiagonal", "normal pandiagonal 4k+2", "--values positive"),
    ("", "--order 34 --require pandiagonal", "4k+2 --values", None),
    ("_ _ 1000000000 _ 1/_ _ 2 _ 3/1000000020 10 _ 11 _/12 13 _ 14 _/15 16 _ 17 _", "",
     "1000000000 sums", None)])
def test_an_assumption_is_named_and_not_called_no_solution(clues, flags, facts, remedy):
    text = clues.replace("/", "\n")
    said = loshu("solve", *flags.split(), input=text, status=1).stderr
    assert "no solution" not in said and mentions(said, f"assumption {facts}")
    if remedy:
        assert f"{remedy} gives one" in said
        words = flags.replace("--count", "").split() + remedy.split()
        assert is_magic(numbers(loshu("solve", *words, input=text).stdout))


def test_a_negative_sum_allows_every_integer():
    assert [sum(solved("--order", 3, f"--sum={total}")[0]) for total in (-15, 0)] == [-15, 0]


def test_the_only_solution_is_said_with_what_was_assumed():
    clues = "8 1 _\n_ _ _\n_ _ _"
    assert mentions(loshu("solve", input=clues).stderr, "only 1..9")
    assert mentions(loshu("solve", "--order", 3, "--maximize", "water").stderr, "possible 1..9")


def test_a_method_still_builds_the_square_when_the_time_is_short():
    built = loshu("solve", "--order", 16, "--require", "franklin", "--timeout", "0.2s").stdout
    loshu("verify", "--require", "magic,franklin", input=built)


def test_a_line_that_the_clues_alone_spoil_is_not_blamed_on_forced_cells():
    said = loshu("solve", "--values", "0..8", input="7 _ _\n3 _ 8\n5 _ _", status=1).stderr
    assert not mentions(said, "forced")


@pytest.mark.parametrize("words, facts", [
    ("solve --order 4 --require asociative", "asociative associative"),
    ("solve --order 4 --require multiplicative", "multiplicative"),
    ("solve --order 4 --allow-repeats --require normal", "--allow-repeats --require"),
    ("solve --order 4 --require antimagic --sum 34", "antimagic sum"),
    ("solve --order 3 --values 9..1", "--values 9..1"),
    ("solve --top-row 1,2,3 --order 4", "--order 4 3"),
    ("solve --top-row 1,2,99999999999999999999", "--top-row"),
    ("solve --top-row 1,_,_,5000000000000", "5000000000000 range"),
    ("solve --order 3 --values positive --count", "--values --sum"),
    ("solve --order 20000", "16384"), ("solve --order 5000 --memory 100MiB", "--memory"),
    ("solve 5", "--order 5"), ("count 12", "11"), ("enumerate 4 -o all.png", "png csv"),
    ("puzzle 31", "3 30"), ("puzzle 4 --clues 16", "2 15")])
def test_bad_input(words, facts):
    assert mentions(loshu(*words.split(), status=2).stderr, facts)


HARD = "--order", 12, "--require", "bimagic", "--values", "1..145"


def test_out_of_time_is_not_none():
    done = loshu("solve", *HARD, "--timeout", "0.3s", "-o", "x.csv", status=3)
    assert "--timeout" in done.stderr and "no solution" not in done.stderr
    assert not list(Path().iterdir())


def test_the_time_limit_holds_while_the_sums_narrow_one_another():
    # The least value is never in a corner, but Gecode learns that one value at a time.
    Path("p.txt").write_text("1 _ _\n_ _ _\n_ _ _\n")
    with start("solve", "p.txt", "--values", "1..600000000", "--count", "--timeout=0.2") as solving:
        wait_until(lambda: solving.poll() is not None)
    assert solving.returncode == 3


def test_ctrl_c_ends_gecode_and_keeps_the_old_file():
    Path("x.csv").write_text("old")
    with start("solve", *HARD, "-o", "x.csv") as solving:
        wait_until(lambda: "libgecode" in Path(f"/proc/{solving.pid}/maps").read_text())
        solving.send_signal(signal.SIGINT)
    assert solving.returncode == -signal.SIGINT
    assert [path.read_text() for path in Path().iterdir()] == ["old"]


def test_only_a_search_that_needs_gecode_loads_it():
    def loads(*words):
        return "libgecode" in loshu(*words, env={**os.environ, "LD_DEBUG": "files"}).stderr

    assert loads("solve", "--order", 3, "--values", "1..12", "--count")
    assert not any(loads(*words) for words in (("generate", 5), ("count", 4), ("list",)))


@pytest.mark.parametrize("order, clues", [(3, 2), (3, None), (4, None), (4, 4), (4, 12), (5, None)])
def test_a_puzzle_has_just_its_answer(order, clues):
    for seed in range(3):
        flags = "--seed", seed, *(("--clues", clues) if clues else ())
        sheet = json.loads(loshu("puzzle", order, *flags, "-f", "json").stdout)
        given = sheet["puzzle"]
        assert [sheet["answer"]] == (
            [rows for rows in squares_of_order_4() if fits(given, rows)] if order == 4
            else completions(given, range(1, order**2 + 1), sheet["sum"]))
        assert clues in (None, sum(cell is not None for cell in sum(given, [])))


@pytest.mark.parametrize("extension", ["csv", "tsv", "txt", "md", "json", "tex"])
def test_a_saved_puzzle_is_solved(extension):
    for order, seed in (3, 1), (4, 2), (7, 3):
        loshu("puzzle", order, "--seed", seed, "-o", f"p.{extension}")
        sheet = json.loads(loshu("puzzle", order, "--seed", seed, "-f", "json").stdout)
        assert solved(f"p.{extension}") == sheet["answer"]


@unsanitized
def test_a_saved_puzzle_with_empty_edges_is_not_ambiguous():
    paths = [Path(f"{seed}.csv") for seed in range(40)]
    for path in paths:
        loshu("puzzle", 4, "--clues", 4, "--seed", path.stem, "-o", path)
    found = records("verify", *paths, status=1)
    assert [(block["order"], block["blanks"]) for block in found] == [(4, 12)] * 40
    assert 0 < sum("_" in path.read_text() for path in paths) < 20


def test_a_puzzle_with_no_seed_names_the_one_it_drew():
    first = loshu("puzzle", 5)
    seed = first.stderr.split("--seed ")[1].split()[0]
    assert loshu("puzzle", 5, "--seed", seed).stdout == first.stdout


@unsanitized
def test_a_puzzle_with_too_few_clues_is_not_found():
    assert "--clues" in loshu("puzzle", 4, "--clues", 2, "--seed", 0, status=3).stderr


def test_random_squares_pass_differ_and_serve_as_bases():
    jobs = records("compare", "3..40", "-m", "random:seed=1..4")
    assert {job["status"] for job in jobs} == {"pass"}
    assert len({job["canonical_digest"] for job in jobs if job["order"] > 4}) == 36 * 4
    assert len({form_of(square(4, f"random:seed={seed}")) for seed in range(8)}) > 5
    assert square(14, "lux:base=random,base.seed=1") != square(14, "lux:base=random")


@pytest.mark.parametrize("threads", [pytest.param(1, marks=unsanitized), 3])
def test_random_squares_never_change(threads):
    jobs = records("compare", "3..20,101,300", "-m", "random:seed=0..2", "--threads", threads)
    digests = " ".join(job["digest"] for job in jobs)
    assert hashlib.sha256(digests.encode()).hexdigest()[:16] == "320fa9bc605ce8fd"


def test_random_runs_only_when_named_and_seed_points_to_it():
    assert "random" not in {job["method"] for job in records("compare", 6)}
    assert "-m random:seed=1" in loshu("generate", 6, "--seed", 1).stderr
