"""What a record holds, and how those of other releases are read."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest

from harness import DATA, SOURCE, loshu, one_line, plugins, records, stored, write_records


def names_in_table(page, heading):
    """Those in backquotes in the first column of the first table under a heading."""
    section = (SOURCE / page).read_text().split(heading + "\n")[1]
    rows = re.search(r"(\|.*\n)+", section)[0].splitlines()
    return [name for row in rows for name in re.findall("`(.*?)`", row.split("|")[1])]


PROPERTIES = names_in_table("docs/properties.md", "## Properties")


def rewrite(folder, change):
    jobs = stored(folder)
    for job in jobs:
        change(job)
    write_records(jobs, Path(folder, "records.jsonl"))


def test_every_record_has_every_documented_field_and_no_other():
    jobs = records("compare", "4,5", "-m", "siamese,crashes,repeats-value",
                   *plugins("crashes", "repeats-value"), status=1)
    assert {job["status"] for job in jobs} == {"pass", "fail", "crash", "unsupported"}
    for job in jobs:
        assert sorted(job) == sorted(names_in_table("docs/formats.md", "## Records"))


@pytest.mark.parametrize("setting, tested", [
    ("all", PROPERTIES), ("none", PROPERTIES[:5]),
    ("compact", PROPERTIES[:5] + ["associative", "compact", "self-complementary"])])
def test_a_record_says_what_was_tested(setting, tested):
    # swap claims associative, which implies self-complementary.
    [job] = records("compare", 4, "-m", "swap", "--properties", setting, "-o", "r")
    assert job["tested"] == tested
    assert job["undecided"] == [name for name in PROPERTIES if name not in tested]
    [row] = csv.DictReader(open("r/summary.csv"))
    assert row["tested"].split() == tested


def test_a_verified_square_says_what_was_tested():
    [square] = records("verify", "--properties", "bimagic", input="4 9 2\n3 5 7\n8 1 6")
    assert square["tested"] == PROPERTIES[:5] + ["bimagic"]


def as_if_associative_were_unknown(job):
    for field in "properties", "tested":
        job[field].remove("associative")


def as_release_1_0_with_associative_undecided(job):
    del job["tested"]
    job["schema"] = 1
    job["properties"].remove("associative")
    job["undecided"].append("associative")


def associative_refuted(job):
    job["properties"].remove("associative")


@pytest.mark.parametrize("change, counts", [
    (as_if_associative_were_unknown, False), (as_release_1_0_with_associative_undecided, False),
    (associative_refuted, True)])
def test_a_property_that_was_not_tested_is_no_change_and_no_counterexample(change, counts):
    loshu("compare", "3..11:2", "-m", "siamese", "-o", "new")
    shutil.copytree("new", "old")
    rewrite("old", lambda job: job["order"] == 7 and change(job))
    for folders in ("old", "new"), ("new", "old"):
        assert len(records("diff", *folders, status=int(counts))) == int(counts)
    loshu("report", "old")
    summary = Path("old/summary.md").read_text()
    assert "at 3, 5, 9, 11: associative" in summary
    assert ("at order 7: not tested for associative" in summary) != counts


def test_a_resumed_job_says_what_it_did_not_test():
    loshu("compare", 5, "-m", "siamese", "-o", "r")
    rewrite("r", as_if_associative_were_unknown)
    shown = loshu("compare", 5, "-m", "siamese,bachet", "-o", "r", "--resume").stdout
    siamese, bachet = one_line(shown.split("\n\n")[1]).split("bachet pass")
    assert "not tested for associative" in siamese
    assert "associative" in bachet and "not tested" not in bachet


@pytest.mark.parametrize("folder", ["results-1", "shards-1/shard-1-of-2", "release-1.1/sweep"])
def test_a_record_of_an_earlier_release_is_read_whole_with_todays_fields(folder):
    for old, new in zip(stored(DATA / folder), records("query", DATA / folder), strict=True):
        assert sorted(new) == sorted(names_in_table("docs/formats.md", "## Records"))
        expected = {**dict.fromkeys(new), **old, "schema": 2, "measures": {}, "measure_errors": {},
                    "name": old.get("shown_as", old["name"]), "shape": [old["order"]] * 2}
        if "tested" not in old and old["digest"]:  # release 1.0
            expected["tested"] = [name for name in PROPERTIES[:18] if name not in old["undecided"]]
            expected["undecided"] = [name for name in PROPERTIES if name not in expected["tested"]]
            for kind in "", "_min", "_spread":
                expected[f"build_seconds{kind}"] = old[f"wall_seconds{kind}"]
            expected["timing_note"] = "; ".join(
                filter(None, [old["timing_note"], "includes verifying"]))
            if old["picture"] and old["picture"]["side"] < old["order"]:
                expected["picture"] = {**old["picture"], "sampling": "even"}
        assert new == {key: expected[key] for key in new}
        assert all(old[key] is None for key in set(old) - set(new) - {"shown_as"})


def test_a_damaged_record_of_an_earlier_release_is_refused():
    shutil.copytree(DATA / "results-1", "old")
    rewrite("old", lambda job: job.pop("status"))
    assert "records.jsonl:1" in loshu("query", "old", status=2).stderr


def test_records_are_not_read_from_a_pipe():
    loshu("compare", 5, "-m", "siamese", "-o", "r")
    assert "/dev/stdin" in loshu("diff", "r", "/dev/stdin", input="", status=2).stderr


def test_what_a_later_release_adds_is_ignored_and_kept():
    def add(job):
        job["colour"] = {"of": "money"}
        for field in "properties", "tested":
            job[field].append("tasty")
    run = "compare", "3,5", "-m", "siamese"
    loshu(*run, "-o", "now")
    shutil.copytree("now", "later")
    rewrite("later", add)
    before = Path("later/records.jsonl").read_text()
    loshu("diff", "later", "now")
    loshu(*run, "-o", "later", "--resume")
    assert Path("later/records.jsonl").read_text() == before


@pytest.mark.parametrize("name, commands", [
    ("records.jsonl", ["report r/shard-1-of-1", "diff r/shard-1-of-1 r/shard-1-of-1",
                       "merge r -o whole", "compare 5 -m siamese -o r --shard 1/1 --resume"]),
    ("manifest.json", ["report r/shard-1-of-1", "merge r -o whole"])])
def test_a_newer_schema_is_refused_and_left_as_it_is(name, commands):
    loshu("compare", 5, "-m", "siamese", "-o", "r", "--shard", "1/1")
    path = Path("r/shard-1-of-1", name)
    newer = json.dumps({**json.loads(path.read_text()), "schema": 3}) + "\n"
    path.write_text(newer)
    for command in commands:
        said = loshu(*command.split(), status=2).stderr
        assert name in said and "schema 3" in said
        assert path.read_text() == newer
