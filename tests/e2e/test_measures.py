"""The bundled measures' values, and the commands that take measures."""

import collections
import csv
import json
import math
import random
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from harness import (PYTHON_PLUGINS, SOURCE, known_square, loshu, mentions, one_line, parse,
                     python_method, records, square, stored, table_in)
from oracle import water_in

MEASURES = "rank,determinant,water"


def eliminated(rows):
    """The rank and the determinant, by Gauss's method in fractions."""
    rest, rank, determinant = [list(map(Fraction, row)) for row in rows], 0, 1
    for col in range(len(rows)):
        place = next((k for k, row in enumerate(rest) if row[col]), None)
        if place is not None:
            top = rest.pop(place)
            rest = [[a - row[col] / top[col] * b for a, b in zip(row, top)] for row in rest]
            rank, determinant = rank + 1, determinant * top[col] * (-1)**place
    return rank, determinant if not rest else 0


def expected(rows):
    rank, determinant = eliminated(rows)
    return {"rank": rank, "determinant": str(determinant), "water": water_in(rows)}


def expected_in(folder):
    squares = json.loads(loshu("query", folder, "--squares", "-", "-f", "json").stdout)
    return list(map(expected, squares))


def measured(squares, measures=MEASURES, status=1):
    lines = loshu("verify", "--measure", measures, "--json", status=status,
                  input="\n".join(map(str, squares))).stdout
    return [line["measures"] for line in parse(lines)]


def test_rank_has_molers_three_lines():
    for job in records("compare", "3..40,500..502", "-m", "matlab", "--measure", "rank"):
        n = job["order"]
        assert job["measures"] == {"rank": n if n % 2 else 3 if n % 4 == 0 else n // 2 + 2}


def test_the_published_determinants_are_always_strings():
    jobs = records("compare", "3..9:2,4", "-m", "matlab", "--measure", "determinant")
    assert [job["measures"]["determinant"] for job in jobs] == [
        "-360", "5070000", "-348052801600", "75035738059027200", "0"]


def test_the_published_figures_of_order_4():
    loshu("enumerate", 4, "-o", "all.npy")
    found = [line["measures"] for line in records("verify", "all.npy", "--measure", "rank,water")]
    assert collections.Counter(one["rank"] for one in found) == {3: 640, 4: 240}
    assert max(one["water"] for one in found) == 15
    assert measured([known_square("famous/durer")], "water", 0) == [{"water": 5}]
    assert "640 with 3; 240 with 4" in loshu("verify", "all.npy", "--measure", "rank").stdout


def test_any_matrix_agrees_with_the_oracles():
    chance = random.Random(1)
    squares = [[[chance.randint(-size, size) for _ in range(n)] for _ in range(n)]
               for n in (3, 4, 5, 8, 16, 17, 19) for size in (1, 30, 10**12)]
    assert measured(squares) == list(map(expected, squares))
    for rows in [[-7]], [[1, 2], [3, 4]]:
        np.save("tiny.npy", rows)
        assert records("verify", "tiny.npy", "--measure", MEASURES, status=1)[0]["measures"] == (
            expected(rows))


def test_water_past_its_limit_is_declined_and_not_wrapped():
    basin = [[2**63 - 1] * 3, [2**63 - 1, -2**63, 2**63 - 1], [2**63 - 1] * 3]
    [line] = records("verify", "--measure", "water", input=str(basin), status=1)
    assert line["measures"] == {"water": None}
    assert "2^53" in line["measure_errors"]["water"]["reason"]


def test_the_example_gives_the_published_eigenvalues():
    jobs = records("compare", "3,4..32:4", "-m", "matlab", "--measure", "second-eigenvalue",
                   "--plugin-dir", SOURCE / "configs/measures")
    assert [job["measures"]["second-eigenvalue"] for job in jobs] == pytest.approx(
        [math.sqrt(24)] + [n / 2 * math.sqrt((n**3 - n) / 3) for n in range(4, 33, 4)])


@pytest.mark.parametrize("flags", [(), ("--repeats", 2), ("--in-process",), ("--threads", 1)])
def test_each_job_gets_its_own_values_however_it_is_run(flags):
    seeds = 3 if "--repeats" in flags else 120
    loshu("compare", "5,6", "-m", f"random:seed=1..{seeds}", "--measure", MEASURES, "-o", "r",
          *flags)
    assert [job["measures"] for job in stored("r")] == expected_in("r")


def test_generate_measures_the_values_that_it_writes_and_keeps_its_output_clean():
    done = loshu("generate", 5, "--from", -7, "--by", 3, "--measure", MEASURES, "-q", "-f", "json")
    values = expected(json.loads(done.stdout))
    assert done.stderr == "".join(f"loshu: {name}: {value}\n" for name, value in values.items())
    assert "rank: 5" in loshu("generate", 5, "--explain", "--measure", "rank").stderr
    loshu("generate", 5, "--window", "1..2,1..2", "--measure", "rank", status=2)


def test_the_summary_and_the_table_have_each_methods_values():
    done = loshu("compare", 8, "-m", "swap,bordered,lux", "--measure", "Water", "--measure",
                 "rank,water", "-o", "r")
    values = {name: expected(square(8, name)) for name in ("swap", "bordered")}
    assert table_in(done.stdout, "method") == [
        {"method": name, "water": str(one["water"]), "rank": str(one["rank"])}
        for name, one in values.items()]
    assert [(row["water"], row["rank"]) for row in csv.DictReader(open("r/summary.csv"))] == [
        *((str(one["water"]), str(one["rank"])) for one in values.values()), ("", "")]


def test_a_large_sweep_shows_its_range():
    done = loshu("compare", 5, "-m", "random:seed=1..30", "--measure", "water", "-o", "r")
    values = [job["measures"]["water"] for job in stored("r")]
    assert f"random* {min(values)} to {max(values)}" in one_line(done.stdout)


def test_the_study_plots_rank_as_three_straight_lines():
    loshu("run", SOURCE / "configs/rank-and-water.yaml", "-o", "r")
    page = Path("r/report.html").read_text()
    panel = page.split('aria-label="matlab: rank')[1].split("</div>")[0]
    slopes = []
    for points in re.findall('<polyline points="(.*?)"', panel):
        x, y = np.array([point.split(",") for point in points.split()], float).T
        slope, start = np.polyfit(x, y, 1)
        assert np.allclose(slope * x + start, y, atol=0.02)
        slopes.append(slope)
    assert np.array(slopes) / slopes[0] == pytest.approx([1, 0, 0.5], abs=0.01)


@pytest.fixture
def seeds():
    """A stored run with no measure, and its squares' values."""
    loshu("compare", "4,5", "-m", "random:seed=1..40", "-m", "lux", "-m", "swap", "-o", "r")
    return expected_in("r")


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).iterdir()}


def test_query_measures_a_stored_run_and_leaves_it_as_it_is(seeds):
    before = contents("r")
    jobs = records("query", "r", "--measure", MEASURES)
    assert [job["measures"] for job in jobs if job["status"] == "pass"] == seeds
    assert [{**job, "measures": {}} for job in jobs] == stored("r") and contents("r") == before


@pytest.mark.parametrize("words, test", [
    (["rank<4"], lambda one: one["rank"] < 4), ([" RANK != 5 "], lambda one: one["rank"] != 5),
    (["water>=9", "water<=30", "rank=5"], lambda one: 9 <= one["water"] <= 30 and one["rank"] == 5),
    (["determinant>-2.5e3"], lambda one: int(one["determinant"]) > -2500)])
def test_where_keeps_just_the_jobs_that_meet_every_condition(seeds, words, test):
    flags = [word for one in words for word in ("--where", one)]
    wanted = list(filter(test, seeds))
    assert 0 < len(wanted) < len(seeds)
    jobs = records("query", "r", *flags, "--measure", MEASURES)
    assert [job["measures"] for job in jobs] == wanted
    table = loshu("query", "r", *flags, "--measure", "water", "--columns", "water", "-f", "latex")
    assert re.findall(r"(?m)^(\d+) \\", table.stdout) == [str(one["water"]) for one in wanted]


def test_where_is_exact_past_what_a_double_holds():
    loshu("compare", 9, "-m", "matlab", "-o", "r")
    for condition, count in (("=75035738059027200", 1), ("=75035738059027201", 0),
                             ("<75035738059027201", 1), (">-1" + "0" * 400, 1)):
        assert len(records("query", "r", "--where", "determinant" + condition)) == count


def test_groups_by_a_measure_and_sums_up_another(seeds):
    flags = "r", "--status", "pass", "--group-by", "rank", "--measure", "water"
    waters = {rank: sorted(one["water"] for one in seeds if one["rank"] == rank)
              for rank in (3, 4, 5)}
    assert {group["rank"]: group["measures"]["water"] for group in records("query", *flags)} == {
        rank: {"count": len(own), "least": own[0], "median": own[(len(own) - 1) // 2],
               "greatest": own[-1]} for rank, own in waters.items()}
    rows = csv.DictReader(loshu("query", *flags, "-f", "csv").stdout.splitlines())
    assert [(int(row["rank"]), int(row["water_greatest"])) for row in rows] == [
        (rank, own[-1]) for rank, own in waters.items()]


def test_distinct_comes_after_where():
    # These are one square and its reflection, whose determinants are -360 and 360.
    python_method("def build(n): return [[6, 1, 8], [7, 5, 3], [2, 9, 4]]")
    loshu("compare", 3, "-m", "siamese,mine", *PYTHON_PLUGINS, "-o", "r")
    assert [job["method"] for job in records("query", "r", "--distinct", "--where", "determinant>0")
            ] == ["mine"]


def test_where_uses_a_stored_value_until_its_measure_changes():
    python_method("import helper\ndef measure(square): return helper.value", "own")
    Path("methods/helper.py").write_text("value = 1")
    loshu("compare", 3, "-m", "siamese", "--measure", "own", *PYTHON_PLUGINS, "-o", "r")
    Path("methods/helper.py").write_text("value = 2")
    assert len(records("query", "r", "--where", "own=1")) == 1
    assert len(records("query", "r", "--where", "own=2", "--measure", "own")) == 1
    python_method("def measure(square): return 3", "own")
    assert len(records("query", "r", "--where", "own=3")) == 1
    Path("methods/own.loshu.py").unlink()
    assert len(records("query", "r", "--where", "own=1")) == 1


def test_where_says_how_to_pick_by_what_is_no_measure(seeds):
    assert mentions(loshu("query", "r", "--where", "seed<4", status=2).stderr, "seed measure -m")


def test_a_square_that_has_changed_is_not_measured():
    words = python_method("def build(n): return [[8, 1, 6], [3, 5, 7], [4, 9, 2]]")
    loshu("compare", 3, *words, "-o", "r")
    python_method("def build(n): return [[6, 1, 8], [7, 5, 3], [2, 9, 4]]")
    [job] = records("query", "r", "--measure", "determinant", status=1)
    assert job["measures"] == {"determinant": None}
    assert "another square" in job["measure_errors"]["determinant"]["reason"]


def test_a_measure_that_has_a_columns_name_gets_a_prefix():
    python_method("def measure(square): return -7", "order")
    loshu("compare", 3, "-m", "siamese", "--measure", "order", *PYTHON_PLUGINS, "-o", "r")
    [row] = csv.DictReader(open("r/summary.csv"))
    assert (row["order"], row["measures.order"]) == ("3", "-7")
    assert records("query", "r", "--group-by", "measures.order")[0]["measures.order"] == -7


def test_enumerate_keeps_just_the_squares_that_meet_the_conditions():
    words = "enumerate", 5, "--require", "pandiagonal", "-o", "some.npy"
    loshu(*words)
    wanted = [rows for rows in np.load("some.npy").tolist() if 30 <= water_in(rows) < 40]
    done = loshu(*words, "--where", "water>=30", "--where", "water<40")
    assert np.load("some.npy").tolist() == wanted and f"{len(wanted)} of the 3,600" in done.stderr
    loshu(*words, "--where", "water>=30", "--where", "water<40", "--limit", 3)
    assert np.load("some.npy").tolist() == wanted[:3]


def test_the_most_water_in_an_associative_square_of_order_5_is_59():
    words = "enumerate", 5, "--require", "associative", "--where"
    assert loshu(*words, "water=59").stdout
    done = loshu(*words, "water>59")
    assert not done.stdout and "none of the 48,544" in done.stderr


@pytest.mark.parametrize("words, facts", [
    ("compare 5 --measure rnak", "rnak rank"), ("compare 5 --measure lux", "lux method measure"),
    ("compare 5 --measure rank -m water", "water measure method"),
    ("generate 5 --measure rnak", "rnak rank"), ("verify none.txt --measure rnak", "rnak rank"),
    ("enumerate 4 --where rnak<4", "rnak rank"), ("enumerate 4 --where rank", "--where number"),
    ("enumerate 4 --where rank=>4", "--where number"), ("enumerate 4 --where 1<rank<4", "one"),
    ("enumerate 4 --where rank<four", "four number"), ("enumerate 4 --where rank<nan", "finite"),
    ("enumerate 4 --where rank<1,000", "number"), ("run bad.yaml", "bad.yaml 1 rnak rank")])
def test_a_mistake_is_refused_before_anything_runs(words, facts):
    Path("bad.yaml").write_text("defaults: {measures: [rnak]}\nexperiments: [{name: a}]")
    done = loshu(*words.split(), status=2)
    assert mentions(done.stderr, facts) and not done.stdout


def test_list_has_the_measures_and_its_json_has_one_kind():
    assert mentions(loshu("list").stdout, MEASURES) and "512" in loshu("list", "determinant").stdout
    assert all("method" in line for line in records("list"))
    assert {line["measure"]: line["large_integers"] for line in records("list", "--measures")} == {
        "rank": False, "determinant": True, "water": False}


def test_diff_notices_a_changed_value():
    for folder, value in ("a", "1.5"), ("b", "1.5 + 1e-14"), ("c", "2"):
        python_method(f"def measure(square): return {value}", "own")
        loshu("compare", 3, "-m", "siamese", "--measure", "own", *PYTHON_PLUGINS, "-o", folder)
    loshu("diff", "a", "b")
    [change] = records("diff", "a", "c", status=1)
    assert (change["change"], change["old"], change["new"]) == ("measure", 1.5, 2)
