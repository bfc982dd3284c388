"""What release 1.1 promised to programs, plugins and stored results, beyond what 1.0 had.

These tests pass on that release. They change only for a break that CHANGELOG.md announces.
"""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness import (DATA, known_square, library, loshu, numbers, plugins, records, results, stored,
                     unsanitized, with_loshu_on_path)

RELEASE = DATA / "release-1.1"
METHODS = "--plugin-dir", RELEASE / "methods"
OLD = stored(RELEASE / "sweep")
DIGESTS = "digest canonical_digest torus_digest lines_digest family_digest linear_form".split()


def table(folder):
    columns = "experiment label method spec order status properties digest step-row drop base seed"
    return [[row[name] for name in columns.split()]
            for row in csv.DictReader(open(Path(folder, "summary.csv")))]


def test_a_stored_sweep_is_reported_and_queried_whole():
    shutil.copytree(RELEASE / "sweep", "old", ignore=shutil.ignore_patterns("summary.csv"))
    loshu("report", "old")
    assert table("old") == table(RELEASE / "sweep")
    assert results(records("query", "old")) == results(OLD)
    groups = records("query", "old", "-m", "walk", "--group-by", "step-row")
    assert [group["jobs"] for group in groups] == [4, 4, 4, 2, 2]


def test_the_squares_of_a_stored_sweep_are_built_again():
    loshu("query", RELEASE / "sweep", "--squares", "x.json", *METHODS)
    assert [found["digest"] for found in records("verify", "x.json")] == [
        job["digest"] for job in OLD if job["status"] == "pass"]


def test_a_stored_config_with_python_methods_gives_the_stored_results():
    loshu("run", RELEASE / "study.yaml", "-o", "new")
    new = stored("new")
    assert results(new) == results(OLD)
    for key in DIGESTS + ["claims"]:
        assert [job[key] for job in new] == [job[key] for job in OLD]
    assert {change["change"] for change in records("diff", RELEASE / "sweep", "new")} <= {"speed"}


def test_stored_shards_of_a_sweep_merge_whole():
    loshu("merge", RELEASE / "shards", "-o", "whole")
    assert results(stored("whole")) == results(OLD)
    assert table("whole") == table(RELEASE / "sweep")


def test_stored_count_shards_merge():
    loshu("merge", RELEASE / "counts", "-o", "total")
    new, old = (json.loads(Path(folder, "total/count.json").read_text())
                for folder in (".", RELEASE))
    for key in "order", "require", "classes", "squares", "shard":
        assert new[key] == old[key]
    assert new["classes"] == 48_544


def test_a_stored_count_that_required_semi_magic_is_still_of_magic_squares():
    Path("c/shard-1-of-1").mkdir(parents=True)
    Path("c/shard-1-of-1/count.json").write_text(
        '{"schema":1,"order":4,"require":["semi-magic"],"classes":null,"squares":7040,'
        '"shard":"1/1","loshu_version":"1.1.0"}')
    assert "880 normal magic squares" in loshu("merge", "c", "-o", "total").stdout
    loshu("count", 4, "--require", "semi-magic", "--shard", "1/1", "-o", "c", "--resume", status=2)


def test_a_stored_count_shard_is_not_counted_again():
    shutil.copytree(RELEASE / "counts", "counts")
    path = Path("counts/shard-1-of-3/count.json")
    before = path.read_text()
    loshu("count", 5, "--require", "self-complementary", "--shard", "1/3", "-o", "counts",
          "--resume")
    assert path.read_text() == before


def test_a_stored_count_shard_is_not_added_to_one_of_this_release():
    shutil.copytree(RELEASE / "counts", "counts")
    loshu("count", 5, "--require", "self-complementary", "--shard", "2/3", "-o", "counts",
          "--overwrite")
    assert "version" in loshu("merge", "counts", "-o", "total", status=2).stderr


def test_a_plugin_of_abi_1_1_gives_crossings_and_stages():
    ours, theirs = records("compare", 521, "-m", "shuffle:base=frozen-1-1",
                           "-m", "shuffle:base=siamese", *plugins("frozen-1-1"))
    assert ours["digest"] == theirs["digest"] and ours["status"] == "pass"
    shown = loshu("generate", 3, "-m", "frozen-1-1", "--explain", *plugins("frozen-1-1")).stdout
    caption, grid = shown.split("\n\n")
    assert "Take the base" in caption and "1*" in grid
    assert numbers(grid.replace("*", "")) == known_square("methods/siamese.3")
    loshu("plugin", "check", library("frozen-1-1"), "--up-to", 9)


@pytest.mark.parametrize("name", ["knight", "turned"])
def test_a_python_method_passes_its_checks(name):
    loshu("plugin", "check", RELEASE / f"methods/{name}.loshu.py", "--up-to", 7)


def test_a_python_method_shows_its_stages():
    shown = loshu("generate", 5, "-m", "knight:flip=true", "--explain", *METHODS).stdout
    assert "Walk until blocked." in shown and "25*" in shown


@unsanitized
def test_a_program_on_the_module_works():
    done = subprocess.run([sys.executable, RELEASE / "program.py", "study"], text=True,
                          capture_output=True, env=with_loshu_on_path())
    assert done.stdout == "ok\n", done.stderr
