import csv
import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from harness import (DATA, PYTHON_PLUGINS, library, loshu, mentions, numbers, plugins,
                     python_method, records, stored, write_records)
from oracle import form_of, is_magic, is_pandiagonal, walk

STUDY = """experiments:
  - name: walks
    orders: [5, 7]
    allow: [fail]
    methods: [{method: uniform-step, label: w, params: {step-row: 0..n-1, step-col: -2..2}}]
  - {name: plain, orders: 4..6, methods: [siamese, "lux:base=bachet"], properties: none}
"""
WALKS = [(n, a, b, walk(n, 1, n // 2 + 1, a, b, 1, 0))
         for n in (5, 7) for a in range(n) for b in range(-2, 3)]
MAGIC = [(n, a, b, rows) for n, a, b, rows in WALKS if rows and is_magic(rows)]


@pytest.fixture
def study():
    Path("c.yaml").write_text(STUDY)
    loshu("run", "c.yaml", "-o", "r")
    return stored("r")


def settings(jobs):
    return [(job["order"], job["params"]["step-row"], job["params"]["step-col"]) for job in jobs]


def test_with_no_filter_it_prints_the_records_as_they_are_stored(study):
    assert loshu("query", "r", "--json").stdout == Path("r/records.jsonl").read_text()
    *lines, _, total = loshu("query", "r").stdout.splitlines()
    assert len(lines) == len(study) + 1 and mentions(total, f"{len(study)} {len(MAGIC) + 2}")


@pytest.mark.parametrize("flags, wanted", [
    ("--experiment walks", lambda n, a, b, rows: True),
    ("-m W --order 6..9", lambda n, a, b, rows: n == 7),
    ("-m uniform-step:step-row=n-2..n,step-col=-1", lambda n, a, b, rows: a >= n - 2 and b == -1),
    ("-m w:step-row=1 -m w:step-col=2", lambda n, a, b, rows: a == 1 or b == 2),
    ("-m w --status unsupported", lambda n, a, b, rows: rows is None),
    ("--status fail,crash", lambda n, a, b, rows: rows and not is_magic(rows)),
    ("--require pandiagonal", lambda n, a, b, rows: rows and is_pandiagonal(rows))])
def test_filters(study, flags, wanted):
    expected = [one[:3] for one in WALKS if wanted(*one)]
    assert settings(records("query", "r", *flags.split())) == expected != []


def test_distinct_gives_the_first_job_of_each_square_that_passed(study):
    firsts = {form_of(rows): (n, a, b) for n, a, b, rows in reversed(MAGIC)}
    assert settings(records("query", "r", "-m", "w", "--distinct")) == sorted(firsts.values())
    assert len(firsts) < len(MAGIC)


def test_groups_count_jobs_passes_distinct_squares_and_properties(study):
    groups = records("query", "r", "--experiment", "walks", "--group-by", "order,Step-Row")
    assert [(group["order"], group["step-row"]) for group in groups] == [
        (n, a) for n in (5, 7) for a in range(n)]
    for group in groups:
        own = [rows for n, a, _, rows in MAGIC if (n, a) == (group["order"], group["step-row"])]
        assert [group[key] for key in ("jobs", "passed", "distinct")] == [
            5, len(own), len(set(map(form_of, own)))]
        assert group["properties"]["pandiagonal"] == sum(map(is_pandiagonal, own))
    by_status = records("query", "r", "--group-by", "status")
    assert {group["status"]: group["jobs"] for group in by_status} == Counter(
        job["status"] for job in study)
    assert [(group["base"], group["jobs"]) for group in records("query", "r", "--group-by", "base")
            ] == [(None, len(study) - 3), ("bachet", 3)]
    assert records("query", "r", "--count", "--order", 99)[0]["jobs"] == 0


def test_what_was_not_tested_is_not_counted_as_absent(study):
    walks, plain = records("query", "r", "--group-by", "experiment")
    assert (walks["properties"]["bimagic"], walks["untested"]) == (0, {})
    assert (plain["properties"]["associative"], plain["untested"]["associative"]) == (None, 2)
    said = loshu("query", "r", "--require", "associative").stderr
    assert mentions(said, "warning 2 associative")


@pytest.mark.parametrize("flags, facts", [
    ("--experiment walk", "walk walks"), ("-m siamse", "siamse siamese"),
    ("-m w:step-rw=1", "step-rw step-row"), ("-m w:step-row=x", "step-row x"),
    ("-m lux:base=bachett", "bachett bachet"), ("--status passed", "passed pass"),
    ("--group-by step-rw", "step-rw step-row"), ("--require pandiag", "pandiag pandiagonal"),
    ("--squares x.npy", "npy --order"), ("--squares x.png", "png npy"), ("-o x.npy", "--squares"),
    ("-o r/summary.md", "results"), ("--json -f csv", "--json"),
    ("--squares x --count", "--squares --count")])
def test_a_mistake_is_an_error_and_no_empty_answer(study, flags, facts):
    done = loshu("query", "r", *flags.split(), status=2)
    assert mentions(done.stderr, facts) and not done.stdout and not list(Path().glob("x*"))


def test_a_label_is_given_as_it_is_shown():
    Path("c.yaml").write_text("""experiments: [{name: e, orders: 5, methods: [
        {method: shuffle, label: "run: a, b", params: {seed: 1..3}},
        {method: siamese, label: run}]}]""")
    loshu("run", "c.yaml", "-o", "r")
    assert [len(records("query", "r", "-m", text))
            for text in ("run: a, b", "run: a, b:seed=2..9", "run")] == [3, 2, 1]


def test_a_parameter_that_is_unset_is_pointed_out(study):
    assert mentions(loshu("query", "r", "-m", "w:start-row=1").stderr, "start-row 60")
    assert len(records("query", "r", "-m", "w:start-row=")) == 60


def test_no_file_is_replaced_by_nothing_and_none_of_the_results_at_all(study):
    Path("x.csv").write_text("kept")
    assert "x.csv" in loshu("query", "r", "--order", 99, "--squares", "x.csv").stderr
    loshu("query", "r", "--squares", "r/records.jsonl", "-f", "csv", status=2)
    assert Path("x.csv").read_text() == "kept" and stored("r") == study


def test_an_unfinished_run_says_so(study):
    write_records(study[:1])
    assert mentions(loshu("query", "r").stderr, f"{len(study) - 1} {len(study)}")


def test_the_squares_are_those_of_the_matching_jobs(study):
    expected = [rows for *_, rows in MAGIC]
    printed = loshu("query", "r", "-m", "w", "--squares", "-").stdout
    assert [numbers(block.split("\n", 1)[1]) for block in printed.split("\n\n")] == expected
    for name in "x.json", "x.csv", "x.md":
        loshu("query", "r", "-m", "w", "--squares", name)
        assert [found["digest"] for found in records("verify", name)] == [
            job["digest"] for job in records("query", "r", "-m", "w", "--status", "pass")]
    assert json.load(open("x.json")) == expected

    done = loshu("query", "r", "-m", "w", "--status", "fail,unsupported", "--squares", "x.json")
    assert json.load(open("x.json")) == [rows for *_, rows in WALKS if rows and not is_magic(rows)]
    assert mentions(done.stderr, str(sum(rows is None for *_, rows in WALKS)))


def test_a_square_that_comes_out_differently_is_not_written():
    Path("p").mkdir()
    shutil.copy(library("waits"), "p/m.so")
    loshu("compare", "3,5", "-m", "waits", "--plugin-dir", "p", "-o", "r")
    loshu("query", "r", "--squares", "x.txt")
    before = Path("x.txt").read_text()
    shutil.copy(library("waits-wrong"), "p/m.so")
    said = loshu("query", "r", "--squares", "x.txt", status=1).stderr
    assert mentions(said, "waits 3 x.txt")
    assert Path("x.txt").read_text() == before
    shutil.rmtree("p")
    assert "--plugin-dir" in loshu("query", "r", "--squares", "x.txt", status=2).stderr
    loshu("query", "r", "--squares", "x.txt", *plugins("waits"))


def test_a_folder_of_release_1_0_is_queried_and_exported():
    loshu("merge", DATA / "shards-1", "-o", "old")
    passed = [job for job in stored("old") if job["status"] == "pass"]
    assert records("query", "old", "--count")[0]["passed"] == len(passed)
    loshu("query", "old", "--squares", "x.txt")
    assert [found["digest"] for found in records("verify", "x.txt")] == [
        job["digest"] for job in passed]


def test_only_squares_that_passed_count_as_having_a_property():
    python_method("""
        parameters = {"add": 0, "base": "ultramagic"}
        def build(n, add, base): return [[v + add for v in row] for row in base.build(n)]""")
    loshu("compare", 5, "-m", "mine:add=0..2", *PYTHON_PLUGINS, "-o", "r", status=1)
    assert ["pandiagonal" in job["properties"] for job in stored("r")] == [True] * 3
    assert [row["pandiagonal"] for row in csv.DictReader(open("r/summary.csv"))] == ["1", "", ""]
    for flags, count in ([], 1), (["--status", "fail"], 2), (["--status", "pass,fail"], 3):
        assert len(records("query", "r", "--require", "pandiagonal", *flags)) == count


def test_the_reports_command_for_squares_not_shown_gives_those_that_failed_too():
    method = python_method("def build(n): return [[1] * n] * n")
    loshu("compare", "3..15:2", "-m", "siamese", *method, "-o", "r", status=1)
    [command] = re.findall(r"loshu query \. (--order 3 [^<]*)", Path("r/report.html").read_text())
    loshu("query", "r", *command.split())
    assert [found["status"] for found in records("verify", "squares.txt", status=1)] == [
        "pass", "fail"]


@pytest.mark.parametrize("seed", [2**53, 2**53 + 1, -2**63])
def test_a_large_integer_is_stored_so_that_no_reader_rounds_it(seed):
    python_method("""
        parameters = {"seed": 0, "word": "", "share": 0.5}
        def build(n, seed, word, share):
            assert str(seed) == word
            return [[4, 9, 2], [3, 5, 7], [8, 1, 6]]""")
    spec = f"mine:seed={seed},word={seed},share=-0.5"
    run = "compare", 3, "-m", spec, *PYTHON_PLUGINS, "-o", "r"
    loshu(*run)
    before = Path("r/records.jsonl").read_text()
    for text in before, loshu("query", "r", "--group-by", "seed", "--json").stdout:
        as_javascript = json.loads(text, parse_int=float)
        assert int(as_javascript.get("params", as_javascript)["seed"]) == seed
    loshu(*run, "--resume")
    assert Path("r/records.jsonl").read_text() == before
    assert "\n4 9 2\n" in loshu("query", "r", "-m", spec, "--squares", "-").stdout
    assert [row["share"] for row in csv.DictReader(open("r/summary.csv"))] == ["-0.5"]


@pytest.mark.parametrize("name, meant", [
    ("panmagic", "pandiagonal"), ("Diabolic", "pandiagonal"), ("associated", "associative"),
    ("regular", "associative"), ("symmetric", "associative")])
def test_a_property_may_go_by_a_name_from_the_literature(name, meant):
    assert records("count", 4, "--require", name)[0]["require"] == [meant]
