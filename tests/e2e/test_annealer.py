"""The annealer's solutions, optima, estimates and samples, against known answers."""

import collections
import json
import math
import random
import signal
import statistics
import subprocess
from pathlib import Path

import numpy
import pytest

from harness import (LOSHU, PYTHON_PLUGINS, loshu, mentions, numbers, plugins, python_method,
                     records, start, unsanitized)
from oracle import (classes_of_order_4, form_of, is_antimagic, is_associative, is_magic,
                    is_pandiagonal, squares_of_order_4, water_in)


def with_clues(n, clues):
    return "\n".join(" ".join(str(clues.get((i, j), "_")) for j in range(n)) for i in range(n))


@pytest.mark.parametrize("n", [7, 8, *(pytest.param(n, marks=unsanitized) for n in (9, 11, 12))])
def test_a_pandiagonal_square_with_three_clues(n):
    clues = {(0, 0): 1, (2, 4): n * n, (5, 1): 20}
    rows = numbers(loshu("solve", "--require", "pandiagonal", input=with_clues(n, clues)).stdout)
    assert is_pandiagonal(rows) and sorted(sum(rows, [])) == list(range(1, n * n + 1))
    assert all(rows[i][j] == value for (i, j), value in clues.items())


@pytest.mark.parametrize("n, required", [(13, "associative"), (14, "bordered"), (12, "complete"),
                                         (12, "self-complementary")])
def test_other_linear_properties_with_a_clue(n, required):
    found = loshu("solve", "--require", required, input=with_clues(n, {(0, 1): 2})).stdout
    assert numbers(found)[0][1] == 2
    loshu("verify", "--require", f"normal,{required}", input=found)


@pytest.mark.parametrize("n", [4, 5, 12, 20])
def test_antimagic_squares(n):
    assert is_antimagic(numbers(loshu("solve", "--order", n, "--require", "antimagic").stdout))


def best(*words, **options):
    done = loshu("solve", *words, **options)
    return numbers(done.stdout), done.stderr


@pytest.mark.parametrize("flag, pick", [("--maximize", max), ("--minimize", min)])
def test_the_best_possible_is_claimed_when_all_were_tried(flag, pick):
    fitting = [rows for rows in squares_of_order_4() if rows[0][1] == 7]
    rows, said = best(flag, "water", input=with_clues(4, {(0, 1): 7}))
    assert rows in fitting and water_in(rows) == pick(map(water_in, fitting))
    assert mentions(said, f"water {water_in(rows)} best possible {len(fitting)}")


def best_until(value, *words):
    """Interrupts the search once it shows this value."""
    with start("solve", *words, "--timeout", "100s", stdout=subprocess.PIPE, stderr=subprocess.PIPE,
               text=True) as searching:
        while f"water {value}," not in (line := searching.stderr.readline()):
            assert line
        searching.send_signal(signal.SIGINT)
        printed, said = searching.communicate()
    assert searching.returncode == 0 and "interrupted" in said and "best possible" not in said
    return numbers(printed)


@unsanitized
@pytest.mark.parametrize("n, required, holds, record", [  # OEIS A201126 and A261798
    (5, "magic", is_magic, 69), (6, "magic", is_magic, 192), (7, "magic", is_magic, 418),
    (7, "associative", is_associative, 361)])
def test_the_records_for_water_are_reached_and_given_on_ctrl_c(n, required, holds, record):
    rows = best_until(record, "--order", n, "--require", required, "--maximize", "water")
    assert holds(rows) and water_in(rows) == record


def test_at_the_time_limit_it_saves_what_it_has_and_claims_no_more():
    clues = {(0, 0): 30, (3, 3): 4}
    said = loshu("solve", "--minimize", "water", "--timeout", "1s", "-o", "least.txt",
                 input=with_clues(6, clues)).stderr
    rows = numbers(Path("least.txt").read_text())
    assert is_magic(rows) and all(rows[i][j] == value for (i, j), value in clues.items())
    assert mentions(said, f"water {water_in(rows)} may exist") and "best possible" not in said


@unsanitized
def test_a_measure_of_any_scale_in_python_that_declines_some_squares():
    python_method("""
        def measure(square):
            if square[2, 2] % 2 == 0:
                raise NotImplementedError("even")
            return 1e-9 * float(square[0, 0] + square[0, -1] + square[-1, 0] + square[-1, -1])
        """, "corners")
    rows, _ = best("--order", 6, "--maximize", "corners", *PYTHON_PLUGINS, "--timeout", "4s")
    assert is_magic(rows) and rows[2][2] % 2 == 1
    # The eight inner cells off the diagonals sum to twice the corners, and 25..36 sum to 3 * 122.
    assert 118 <= rows[0][0] + rows[0][5] + rows[5][0] + rows[5][5] <= 122


@pytest.mark.parametrize("flags", ["--order 5 --values 1..40", "--top-row 12,12,19,85,30",
                                   "--order 6 --require antimagic", "--order 7 --require bordered"])
def test_the_best_beats_the_first_on_other_values_and_kinds(flags):
    first, (rows, _) = (numbers(loshu("solve", *flags.split()).stdout),
                        best(*flags.split(), "--maximize", "water", "--timeout", "1.5s"))
    assert water_in(rows) > water_in(first) and (is_magic(rows) or is_antimagic(rows))


@pytest.mark.parametrize("name, status, facts", [
    ("measure-crashes", 1, "SIGSEGV"), ("gives-nan", 1, "finite square"),
    ("counts-calls", 1, "two values"), ("measure-hangs", 3, "--timeout")])
def test_a_measure_that_fails_gives_no_square(name, status, facts):
    done = loshu("solve", "--order", 5, "--maximize", name, *plugins(name), "--timeout", "1s",
                 status=status)
    assert done.stdout == "" and mentions(done.stderr, f"{name} {facts}")


def test_a_measure_that_fails_later_loses_nothing():
    python_method("""
        def measure(square):
            assert square[0].sum() == 111
            return int(square[0, 0])
        """, "fussy")
    rows, said = best("--order", 6, "--maximize", "fussy", *PYTHON_PLUGINS, status=1)
    assert is_magic(rows) and mentions(said, "fussy failed AssertionError")


def errors_of_estimates(order, required, truth, seeds):
    """Each in its own standard errors. With less time for runs, most estimates would be low."""
    found = [records("count", order, "--require", required, "--estimate", "--seed", seed,
                     "--timeout", "1.5s")[0] for seed in seeds]
    return [(1 - truth / 10**one["log10_classes"]) / one["relative_error"] for one in found]


# Numbers of classes: those of test_counting.py; at order 6, Mino's (magic) and Ripatti's
# (semi-magic); and Trump's from order 7.
TRUTHS = [(3, "magic", 1), (4, "magic", 880), (5, "magic", 275_305_224), (6, "magic", 1.7753889e19),
          (7, "magic", 3.79809e34), (10, "magic", 2.4149e110), (6, "semi-magic", 9.459066e22),
          (4, "antimagic", 1_198_840), (5, "pandiagonal", 3600), (7, "associative", 1.125154e18),
          (4, "self-complementary", 352), (5, "bordered", 2880)]


@unsanitized
def test_the_standard_error_is_neither_too_small_nor_too_large():
    errors = [error for k, truth in enumerate(TRUTHS)
              for error in errors_of_estimates(*truth, range(4 * k, 4 * k + 4))]
    # If the standard errors are right, the median of the absolute errors is 0.67. The median of 48
    # falls outside these bounds less than once in a thousand times.
    assert 0.3 < statistics.median(map(abs, errors)) < 1.2
    assert abs(statistics.median(errors)) < 0.8 and sum(abs(error) > 4 for error in errors) < 3


def test_an_estimate_is_given_on_ctrl_c():
    with start("count", 5, "--estimate", "--timeout", "1h", "--json", stdout=subprocess.PIPE,
               stderr=subprocess.PIPE, text=True) as counting:
        assert "so far" in counting.stderr.readline()
        counting.send_signal(signal.SIGINT)
        found = json.loads(counting.communicate()[0])
    assert counting.returncode == 0 and abs(found["log10_classes"] - math.log10(275_305_224)) < 0.5


@unsanitized
def test_an_estimate_says_what_it_cannot_tell():
    for seconds in (0.05 * 1.5**k for k in range(20)):  # until there is only just an estimate
        done = subprocess.run([LOSHU, "count", "8", "--require", "franklin", "--estimate", "--json",
                               f"--timeout={seconds:.3f}"], capture_output=True, text=True)
        if done.returncode != 3:
            break
    assert not json.loads(done.stdout)["error_is_reliable"] and "warning" in done.stderr
    assert loshu("count", 16, "--require", "franklin", "--estimate", "--timeout", "0.2s",
                 status=3).stdout == ""
    assert records("count", 6, "--require", "associative", "--estimate")[0]["log10_classes"] is None


def sample(order, size, *flags):
    loshu("enumerate", order, "--sample", size, *flags, "-o", "sample.npy")
    return numpy.load("sample.npy").tolist()


def deviation(drawn, shares):
    """Pearson's chi-squared, in standard deviations above what a fair sample has on average."""
    counts, total, freedom = collections.Counter(drawn), sum(shares.values()), len(shares) - 1
    assert set(counts) <= set(shares)
    expected = {key: len(drawn) * share / total for key, share in shares.items()}
    statistic = sum((counts[key] - mean) ** 2 / mean for key, mean in expected.items())
    return (statistic - freedom) / math.sqrt(2 * freedom)


# Harry White's counts of order 5 by the centre, up to 13.
BY_CENTRE = dict(enumerate([4_365_792, 5_464_716, 7_659_936, 7_835_348, 9_727_224, 10_403_516,
                            12_067_524, 12_448_644, 13_890_160, 13_376_136, 15_735_272, 15_138_472,
                            19_079_744 / 2], 1))


@unsanitized
def test_a_sample_of_order_4_is_spread_evenly_over_the_880():
    drawn = [tuple(map(tuple, rows)) for rows in sample(4, 6000)]
    assert abs(deviation(drawn, dict.fromkeys(classes_of_order_4(), 1))) < 3


@unsanitized
def test_a_sample_of_order_5_has_the_published_shares_by_centre():
    assert deviation([min(rows[2][2], 26 - rows[2][2]) for rows in sample(5, 1500)], BY_CENTRE) < 3


def test_an_unfair_sample_is_caught():
    assert deviation(random.Random(0).choices(range(1, 14), k=1500), BY_CENTRE) > 3
    some = random.Random(0).choices(classes_of_order_4(), [1, 2] * 440, k=6000)
    assert deviation(some, dict.fromkeys(classes_of_order_4(), 1)) > 3


@unsanitized
def test_a_property_that_holds_in_several_ways_is_sampled_in_proportion():
    drawn = sample(4, 1000, "--require", "self-complementary")
    assert deviation(list(map(is_associative, drawn)), {True: 48, False: 352 - 48}) < 5


def test_the_seed_and_not_the_threads_picks_the_sample():
    first, again, other = (sample(6, 5, "--seed", seed, "--threads", threads)
                           for seed, threads in ((1, 1), (1, 3), (2, 1)))
    assert first == again != other and len(first) == 5
    assert all(is_magic(rows) and form_of(rows) == tuple(map(tuple, rows)) for rows in first)


def test_where_tells_what_share_of_a_sample_it_kept():
    kept = [rows for rows in sample(4, 200) if numpy.linalg.matrix_rank(rows) == 4]
    done = loshu("enumerate", 4, "--sample", 200, "--where", "rank=4")
    assert [numbers(text) for text in done.stdout.split("\n\n")] == kept
    assert f"{len(kept)} of the 200" in done.stderr and f"{len(kept) / 2:g}%" in done.stderr


@pytest.mark.parametrize("words, facts", [
    ("solve --order 5 --maximize watr", "--maximize watr water"),
    ("solve --order 5 --maximize water --minimize rank", "both"),
    ("solve --order 5 --maximize water --all", "--all"),
    ("solve --order 33 --maximize water", "32"),
    ("solve --order 4 --values positive --maximize water", "--values --sum"),
    ("count 33 --estimate", "32"), ("count 12", "--estimate"), ("count 5 --seed 1", "--estimate"),
    ("count 6 --estimate --shard 1/2", "--shard"), ("enumerate 5 --sample 0", "--sample"),
    ("enumerate 5 --sample 3 --limit 2", "--sample --limit"),
    ("enumerate 8 --sample 3 --require bimagic", "squares sums")])
def test_bad_input(words, facts):
    assert mentions(loshu(*words.split(), status=2).stderr, facts)
