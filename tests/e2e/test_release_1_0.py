"""What release 1.0 promised to scripts, programs, plugins and stored results.

These tests change only for a break that CHANGELOG.md announces. So they allow additions, and hold
no wording that is meant for people.
"""

import csv
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import (BUILD, DATA, SOURCE, library, loshu, parse, plugins, records, results, stored,
                     unsanitized)

SHARDS = DATA / "shards-1"
PROPERTIES = set("""semi-magic magic distinct consecutive normal associative pandiagonal ultramagic
    compact complete most-perfect bent-diagonal franklin concentric bordered self-complementary
    bimagic trimagic""".split())
SETTINGS = ("--threads 1 --timeout 2m --memory 1GiB --repeats 1 --seed 3 --normality exact "
            "--properties all --plugin-dir {sound} --in-process")


@pytest.fixture
def inputs():
    Path("good.txt").write_text("4 9 2\n3 5 7\n8 1 6\n")
    Path("flat.txt").write_text("4 9 2 3 5 7 8 1 6\n")
    Path("bad.txt").write_text("4 9 2\n3 5 7\n8 7 6\n")
    Path("ragged.txt").write_text("4 9 2\n3 5 7 7 7\n8 1 6\n")
    Path("c.yaml").write_text("experiments: [{name: e, orders: 3..6, methods: [siamese, swap]}]")
    shutil.copytree(DATA / "results-1", "old")
    shutil.copytree(SHARDS, "shards")


@pytest.mark.parametrize("status, words", [
    (0, "--version"), (0, "--help"), (0, "-h"), (0, "help list"), (0, "plugin --help"),
    (2, ""), (2, "frobnicate"), (2, "list --frobnicate"),

    (0, f"list {SETTINGS}"), (0, "list lux --order 6 --json"), (0, "list -h"),
    (1, "list --plugin-dir {broken}"), (2, "list nothing"), (2, "list lux --order 5"),

    (0, f"generate 5 {SETTINGS}"), (0, "generate 5 -m siamese -f csv -o x"),
    (0, "generate 5 --method siamese --format tsv --output x --sums --components"),
    (0, "generate 5 --require pandiagonal --require associative,magic"),
    (0, "generate 5 --window 1..2,2..3"), (0, "generate 5 --path -f svg -o -"),
    (1, "generate 5 -m siamese --require pandiagonal"),
    (1, "generate 5 -m crashes --plugin-dir {crashes}"),
    (2, "generate 2"), (2, "generate 5 -m lux"), (2, "generate 6 --require associative"),
    (2, "generate 5 --sums -f npy"), (2, "generate 5 --path"), (2, "generate 5 -o no/such.csv"),

    (0, f"compare 5 {SETTINGS}"), (0, "compare 3..9:2,4,6 -m siamese,swap -m lux:base=bachet"),
    (0, "compare 5 --method all --output r --picture p.svg"), (0, "compare 5 --dry-run"),
    (0, "compare 5 -o r --resume"), (0, "compare 5 -o old --overwrite"),
    (0, "compare 5 -o r --shard 2/2 --json"),
    (1, "compare 5 -m crashes --plugin-dir {crashes}"), (1, "compare 5 --plugin-dir {broken}"),
    (2, "compare 5 -m lux"), (2, "compare 5 -o old"), (2, "compare 5 -o r --resume --overwrite"),

    (0, f"run c.yaml {SETTINGS}"), (0, "run c.yaml -o r --resume --json --picture p.svg"),
    (0, "run c.yaml --output old --overwrite"), (0, "run c.yaml --shard 1/2 --dry-run"),
    (1, "run c.yaml --memory 1MiB"), (2, "run good.txt"), (2, "run c.yaml -o old"),

    (0, f"verify good.txt {SETTINGS}"), (0, "verify flat.txt --layout flat --json"),
    (0, "verify good.txt good.txt --layout grid --require associative"),
    (1, "verify good.txt bad.txt"), (1, "verify good.txt --require pandiagonal"),
    (2, "verify ragged.txt"), (2, "verify none.txt"),

    (0, "report shards/shard-1-of-2"), (1, "report old"), (2, "report ."),
    (0, "diff old old --json"), (1, "diff old shards/shard-1-of-2"), (2, "diff old none"),
    (0, "merge shards -o whole"), (0, "merge shards --output old --overwrite"),
    (2, "merge shards -o old"), (2, "merge shards/shard-1-of-2 -o whole"), (2, "merge shards"),

    (0, "plugin new mine"), (0, "plugin new mine --lang c"), (0, "plugin new mine --lang cpp"),
    (2, "plugin new old"), (2, "plugin new siamese"),
    (0, f"plugin check {{sound}}/stepwise.so --up-to 9 -m stepwise {SETTINGS}"),
    (1, "plugin check {crashes}/crashes.so --method crashes"), (2, "plugin check none.so"),
])
def test_flags_and_exit_statuses(inputs, status, words):
    folders = {"sound": "stepwise", "broken": "wrong-abi", "crashes": "crashes"}
    folders = {key: library(name).parent for key, name in folders.items()}
    loshu(*(word.format(**folders) for word in words.split()), status=status)


@pytest.mark.parametrize("name, extension, start", [
    ("table", "txt", b"8 1 6\n"), ("csv", "csv", b"8,1,6\n"), ("tsv", "tsv", b"8\t1\t6\n"),
    ("json", "json", b"[\n  [8, 1, 6],"), ("npy", "npy", b"\x93NUMPY"), ("markdown", "md", b"|"),
    ("latex", "tex", b"\\begin{array}"), ("svg", "svg", b"<svg"), ("png", "png", b"\x89PNG")])
def test_formats_by_name_and_by_extension(name, extension, start):
    loshu("generate", 3, "-f", name, "-o", "named")
    loshu("generate", 3, "-o", f"x.{extension}")
    assert Path("named").read_bytes() == Path(f"x.{extension}").read_bytes()
    assert Path("named").read_bytes().startswith(start)


def assert_holds(record, expected):
    """A type stands for any value of it. Properties added since are ignored."""
    for key, wanted in expected.items():
        value = record[key]
        if key in ("properties", "undecided") and value is not None:
            value = [name for name in value if name in PROPERTIES]
        if isinstance(wanted, type):
            assert type(value) is wanted, key
        elif key in ("problems", "parameters", "libraries", "matches") and wanted:
            assert len(value) == len(wanted), key
            for item, wanted_item in zip(value, wanted):
                assert_holds(item, wanted_item)
        else:
            assert value == wanted and type(value) is type(wanted), key


IDENTITY = {"schema": 1, "experiment": "compare", "label": None, "method": "lux",
            "params": {"base": "siamese"}}
BASIC = ["semi-magic", "magic", "distinct", "consecutive", "normal"]
VERDICT = """properties undecided constant normality_check seed false_pass_bound problems
    likely_typo digest canonical_digest""".split()
TIMES = """construct_cpu_seconds wall_seconds wall_seconds_min wall_seconds_spread repeats
    peak_bytes timing_note""".split()
LUX_6 = [int(cell) for cell in (DATA / "squares/methods/lux.6.txt").read_text().split()]


def test_the_fields_of_a_job():
    declined, passed = records("compare", "5,6", "-m", "lux", "--repeats", 2, "--seed", 7,
                               "--normality", "fingerprint")
    common = {**IDENTITY, "spec": "lux", "schema": 2, "name": "lux", "claims": [],
              "settings": {"repeats": "2", "seed": "7", "normality": "fingerprint"}}
    assert_holds(declined, {
        **common, "order": 5, "status": "unsupported", "reason": str, "picture": None,
        "libraries": [{"name": "lux", "hash": str}], **dict.fromkeys(VERDICT + TIMES)})
    assert_holds(passed, {
        **common, "order": 6, "status": "pass", "reason": None, "properties": BASIC,
        "undecided": [], "constant": "111", "normality_check": "fingerprint", "seed": "7",
        "false_pass_bound": float, "problems": [], "likely_typo": None, "digest": str,
        "canonical_digest": str, **dict.fromkeys(TIMES[:4], float), "repeats": 2,
        "peak_bytes": int, "timing_note": None, "picture": {"side": 6, "cells": LUX_6},
        "libraries": [{"name": "lux", "hash": str}, {"name": "siamese", "hash": str}]})
    for text in passed["digest"], passed["canonical_digest"], passed["libraries"][0]["hash"]:
        assert re.fullmatch("[0-9a-f]{16}", text)


@pytest.mark.parametrize("fault, status, kind", [
    ("false-claim", "fail", "claim"), ("keeps-state", "fail", "unstable"),
    ("breaks-diagonal", "fail", "antidiagonal"), ("writes-nothing", "fail", "out-of-range"),
    ("throws", "error", None), ("crashes", "crash", None), ("hangs", "timeout", None),
    ("eats-memory", "out-of-memory", None)])
def test_statuses_and_kinds_of_problem(fault, status, kind):
    [job] = records("compare", 5, "-m", fault, *plugins(fault), "--memory", "200MiB",
                    "--timeout", "1s" if status == "timeout" else "60s", status=1)
    assert_holds(job, {"status": status, "reason": str, "digest": str if kind else None})
    assert kind in ([problem["kind"] for problem in job["problems"]] if kind else [job["problems"]])


def test_the_fields_of_a_verified_square():
    good, bad = records("verify", "-", "--properties", "associative", status=1,
                        input="2 7 6\n9 5 1\n4 3 8\n\n4 9 2\n3 5 7\n8 1 5\n")
    common = {"schema": 2, "source": "-", "order": 3, "normality_check": "exact", "seed": None,
              "false_pass_bound": None, "digest": str, "canonical_digest": str}
    assert_holds(good, {
        **common, "index": 1, "status": "pass", "reason": None, "constant": "15", "problems": [],
        "properties": BASIC + ["associative"], "undecided": list, "likely_typo": None})
    assert set(good["undecided"]) >= PROPERTIES - set(good["properties"])
    # 8 1 6 / 3 5 7 / 4 9 2, mirrored in its antidiagonal.
    assert {"method": "siamese", "transform": "anti-transpose"} in good["matches"]
    assert_holds(bad, {
        **common, "index": 2, "status": "fail", "reason": str, "constant": None, "properties": [],
        "likely_typo": str, "matches": [], "problems": [
            {"kind": "row", "index": 3, "message": str}, {"kind": "column", "index": 3},
            {"kind": "diagonal"}, {"kind": "repeated", "value": "5"},
            {"kind": "missing", "value": "6"}]})


def test_the_fields_of_a_listed_method():
    [method] = records("list", "strachey")
    unbounded = {"help": str, "required": False, "least": None, "greatest": None}
    assert_holds(method, {
        "schema": 1, "method": "strachey", "summary": str, "orders": "4k+2", "path": str,
        "reference": None, "timing_note": None, "priority": 100, "fills_tiles": True,
        "order": None, "claims": None, "parameters": [
            {**unbounded, "name": "base", "type": "method", "default": "siamese", "choices": None},
            {**unbounded, "name": "columns", "type": "choice", "choices": ["middle", "edge"]}]})
    [method] = records("list", "uniform-step", "--order", 5)
    assert_holds(method, {"order": 5, "claims": []})
    assert_holds(method["parameters"][0], {
        "type": "integer", "default": None, "least": 1, "greatest": 2**32 - 1})
    [method] = records("list", "external")
    assert_holds(method["parameters"][0], {"name": "command", "type": "texts", "required": True})


def test_the_fields_of_a_plan_and_of_a_change():
    [planned] = records("compare", 6, "-m", "lux", "--dry-run")
    assert_holds(planned, {**IDENTITY, "order": 6})
    for folder, order in ("a", 6), ("b", 10):
        loshu("compare", order, "-m", "lux", "-o", folder)
    missing, added = records("diff", "a", "b", status=1)
    assert_holds(missing, {**IDENTITY, "order": 6, "change": "missing", "old": "pass",
                           "new": None, "message": str})
    assert_holds(added, {**IDENTITY, "order": 10, "change": "added", "old": None, "new": "pass"})


def test_the_files_of_a_results_folder():
    loshu("compare", 6, "-m", "lux", "-o", "r", "--shard", "1/1")
    folder = Path("r/shard-1-of-1")
    assert {"records.jsonl", "summary.csv", "summary.md", "report.html"} < set(os.listdir(folder))
    manifest = json.loads((folder / "manifest.json").read_text())
    assert_holds(manifest, {"schema": 1, "loshu_version": str, "started": str, "shard": "1/1"})
    assert_holds(manifest["machines"][0], {"cpu": str, "threads": int, "simd": str})
    assert_holds(manifest["plugins"][0], {"name": str, "path": str, "hash": str})
    assert_holds(manifest["config"], {"name": "compare", "folder": str, "plugin_dirs": []})
    [experiment] = manifest["config"]["experiments"]
    assert_holds(experiment, {"name": "compare", "orders": "6", "settings": {}, "allow": []})
    assert_holds(experiment["methods"][0], {
        "label": None, "method": "lux", "params": {"base": "siamese"}, "spec": "lux"})


def frozen_lines():
    return [line for path in sorted(SHARDS.glob("*/records.jsonl"))
            for line in path.read_text().splitlines()]


def test_stored_shards_merge_whole():
    loshu("merge", SHARDS, "-o", "whole")
    assert sorted(Path("whole/records.jsonl").read_text().splitlines()) == sorted(frozen_lines())
    expected = list(csv.DictReader(open(SHARDS / "merged.csv")))
    columns = set(expected[0]) - {"timing_note"}  # which now says that the times include verifying
    for _ in "merge", "report":
        for row, old in zip(csv.DictReader(open("whole/summary.csv")), expected, strict=True):
            assert all(row[column] == old[column] for column in columns)
        os.remove("whole/summary.csv")
        loshu("report", "whole")


def test_a_stored_config_gives_the_stored_results():
    loshu("merge", SHARDS, "-o", "old")
    loshu("run", SHARDS / "study.yaml", "-o", "new")
    for old, new in zip(stored("old"), stored("new"), strict=True):
        unchanging = set(old) - {*TIMES[:4], "peak_bytes", "libraries", "reason", "problems",
                                 "schema", "name", "matches"}
        added = new["params"].keys() - old["params"].keys()
        assert all(new["params"].pop(key) is None for key in added)
        assert_holds(new, {key: old[key] for key in unchanging})
    assert {change["change"] for change in records("diff", "old", "new")} <= {"speed"}


def test_a_stored_shard_resumes():
    loshu("compare", 3, "-m", "siamese", "-o", "probe")
    built = json.loads(Path("probe/manifest.json").read_text())["plugins"]
    hashes = {plugin["name"]: plugin["hash"] for plugin in built}
    # As if these plugins had made the records, and the last job were still to do.
    folder = shutil.copytree(SHARDS / "shard-2-of-2", Path("r/shard-2-of-2"))
    jobs = stored(folder)
    for job in jobs:
        job["libraries"] = [{**used, "hash": hashes[used["name"]]} for used in job["libraries"]]
    kept = "".join(json.dumps(job) + "\n" for job in jobs[:-1])
    (folder / "records.jsonl").write_text(kept)
    loshu("run", SHARDS / "study.yaml", "-o", "r", "--shard", "2/2", "--resume")
    text = (folder / "records.jsonl").read_text()
    assert text.startswith(kept) and not (folder / "superseded.jsonl").exists()
    assert [job[:-1] for job in results(parse(text))] == [job[:-1] for job in results(jobs)]


def test_a_stored_folder_reports_and_compares():
    shutil.copytree(DATA / "results-1", "old")
    loshu("report", "old", status=1)
    assert [row["status"] for row in csv.DictReader(open("old/summary.csv"))] == [
        job["status"] for job in stored("old")]
    loshu("compare", "5,6,8", *plugins("breaks-diagonal"), "-o", "new", status=1)
    assert {change["change"] for change in records("diff", "old", "new")} <= {"added", "speed"}


@pytest.mark.parametrize("base, order", [("siamese", 521), ("lux,base.base=frozen", 522)])
def test_a_plugin_of_abi_1_0_works(base, order):
    ours, theirs = records("compare", order, "-m", f"frozen:base={base}", "-m", base.split(",")[0],
                           *plugins("frozen"))
    assert (ours["digest"], ours["claims"]) == (theirs["digest"], theirs["claims"])


@unsanitized
def test_a_program_that_uses_the_manuals_names_builds_and_works():
    for command in (["cmake", "--install", BUILD, "--prefix", "first"],
                    ["mv", "first", "moved here"],
                    ["cmake", "-S", SOURCE / "tests/consumer", "-B", "b",
                     f"-DCMAKE_PREFIX_PATH={Path('moved here').resolve()}"],
                    ["cmake", "--build", "b"]):
        subprocess.run(command, check=True)
    assert subprocess.check_output("b/consumer", text=True) == "ok\n"
