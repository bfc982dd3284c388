"""A race is of the methods, and says how it was run."""

import csv
import re
from pathlib import Path

import pytest

from harness import loshu, one_line, records, stored, write_records


def reports(folder):
    return [Path(folder, name).read_text() for name in ("summary.md", "report.html")]


def test_the_winner_is_the_quickest_to_build_and_both_times_are_shown():
    race = "compare", 8, "-m", "matlab,swap", "--repeats", 3, "-o", "r"
    loshu(*race)
    jobs = stored("r")
    for job, build, wall in zip(jobs, [0.004, 0.001], [0.01, 0.05]):
        job.update(build_seconds=build, build_seconds_each=[build, build, build * 1.5],
                   build_seconds_spread=0.5, wall_seconds=wall)
    write_records(jobs)
    for text in loshu(*race, "--resume", "--details").stdout, *reports("r"):
        assert re.search("swap.* fastest", text) and "4.00x" in text
        assert "3 repeats" in one_line(text)
        assert all(time in text for time in ("1 ms", "4 ms", "10 ms", "50 ms"))
    assert [row["ratio_to_fastest"] for row in csv.DictReader(open("r/summary.csv"))] == ["4", "1"]


def test_building_leaves_out_the_passes_that_test_properties():
    [job] = records("compare", 300, "-m", "swap", "--threads", 1)
    assert 0 < job["build_seconds"] < job["construct_cpu_seconds"] < job["wall_seconds"]


@pytest.mark.parametrize("order, given, had", [(2000, 1, "1 thread"), (2000, 3, "3 threads"),
                                               (8, 3, "1 thread")])
def test_the_threads_that_the_jobs_had_are_said(order, given, had):
    shown = loshu("compare", order, "-m", "swap,matlab", "--threads", given, "--repeats", 2,
                  "--properties", "none", "-o", "r").stdout
    assert {job["threads"] for job in stored("r")} == {int(had[0])}
    for text in shown, *reports("r"):
        assert f"on {had}" in text and text.count("thread") == text.count(f"on {had}")


def test_a_parameter_that_was_typed_is_shown_even_at_its_default():
    Path("c.yaml").write_text("""experiments:
      - {name: e, orders: 10, methods: [{method: lux, params: {base: [siamese, bachet]}},
                                        "strachey:columns=middle", matlab]}""")
    shown = loshu("run", "c.yaml", "-o", "r").stdout
    loshu("report", "r")
    for text in shown, loshu("run", "c.yaml", "--dry-run").stdout, *reports("r"):
        assert "lux:base=siamese" in text and "strachey:columns=middle" in text
        assert "strachey:base" not in text
    assert [(job["spec"], job["name"]) for job in stored("r")][0] == ("lux", "lux:base=siamese")
    assert "lux:base=siamese" in loshu("generate", 6, "-m", "lux:base=siamese").stderr


def test_a_record_has_the_time_of_each_repeat():
    [job] = records("compare", 8, "-m", "swap", "--repeats", 5)
    for kind in "wall_seconds", "build_seconds":
        each = sorted(job[f"{kind}_each"])
        assert (len(each), each[0], each[2]) == (5, job[f"{kind}_min"], job[kind])
