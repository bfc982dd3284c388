"""A pass is a whole verdict on the square that was asked for, and says what built it."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from harness import (external, library, loshu, mentions, plugins, records, size_of, start, stored,
                     wait_until)


@pytest.mark.parametrize("name", ["forks", "forks-loading"])
@pytest.mark.parametrize("flags", [[], ["--in-process"]])
def test_a_plugins_forked_child_answers_nothing(name, flags):
    jobs = records("compare", "7,9,11", "-m", name, *plugins(name), *flags, status=1)
    assert [(job["status"], job["constant"]) for job in jobs] == [
        ("pass", "175"), ("fail", "9"), ("pass", "671")]
    assert loshu("generate", 3, "-m", name, *plugins(name), *flags).stdout == (
        "8 1 6\n3 5 7\n4 9 2\n")


@pytest.mark.parametrize("order", [5, 101, 301, 1025])
def test_no_property_comes_from_other_cells_than_the_verified(order):
    [job] = records("compare", order, "-m", "tires", *plugins("tires"), status=1)
    assert job["reason"].startswith("unstable") and job["problems"][0]["kind"] == "unstable"
    assert job["properties"] == job["tested"] == [
        "semi-magic", "magic", "distinct", "consecutive", "normal"]


def test_a_records_picture_is_of_the_verified_cells():
    tiring, sound = records("compare", 101, "-m", "tires,siamese", *plugins("tires"),
                            "--properties", "none")
    assert tiring["picture"] == sound["picture"]


@pytest.mark.parametrize("flags", [["--require", "trimagic"], ["--properties", "none"]])
def test_a_png_of_other_cells_is_not_written(flags):
    said = loshu("generate", 1025, "-m", "tires", *plugins("tires"), *flags, "-o", "a.png",
                 status=1).stderr
    assert "unstable" in said and not os.listdir()


def test_a_requirement_is_not_called_the_methods_claim():
    said = loshu("generate", 5, "-m", "siamese", "--require", "pandiagonal", status=1).stderr
    assert "pandiagonal" in said and "claim" not in said
    said = loshu("generate", 5, "-m", "false-claim", *plugins("false-claim"), "--require",
                 "pandiagonal", status=1).stderr
    assert mentions(said, "pandiagonal claim")


def crc64_xz(path):
    crc = 2**64 - 1
    for byte in Path(path).read_bytes():
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0xC96C5795D7870F42 if crc & 1 else 0)
    return f"{crc ^ 2**64 - 1:016x}"


def link_anew(source, target):
    os.replace(shutil.copy(source, "new"), target)


@pytest.mark.parametrize("rebuild", [link_anew, shutil.copy])
@pytest.mark.parametrize("repeats", [1, 2])
def test_a_run_stops_when_its_plugin_is_rebuilt_and_resume_uses_the_new_build(rebuild, repeats):
    shutil.copy(library("waits"), "m.so")
    run = ("compare", "7,9,11", "-m", "siamese,waits", "--plugin-dir", ".", "-o", "r",
           "--repeats", repeats)
    process = start(*run, stderr=subprocess.PIPE, text=True)
    wait_until(lambda: size_of("steps"))
    rebuild(library("waits-wrong"), "m.so")
    Path("go").touch()
    said = process.communicate()[1]
    assert process.returncode == 2 and "m.so" in said and "--resume" in said

    def builds(jobs):
        return [(job["status"], job["libraries"][0]["hash"])
                for job in jobs if job["method"] == "waits"]
    before = stored("r")
    assert builds(before) == [("pass", crc64_xz(library("waits")))]
    after = records(*run, "--resume", status=1)
    assert builds(after) == [("fail", crc64_xz(library("waits-wrong")))] * 3
    assert after[0] == before[0] and after == stored("r")


@pytest.mark.parametrize("quote", "\"'")
@pytest.mark.parametrize("end", ["", "\n", "\n  ", "\r\n"])
def test_a_quote_that_is_never_closed_is_refused(quote, end):
    Path("c.yaml").write_text(f"experiments:\n- orders: 5\n  methods: all\n  name: {quote}a\n"
                              f"- {{name: b, orders: 7, methods: all}}{end}")
    assert "c.yaml:4:9" in loshu("run", "c.yaml", status=2).stderr


def test_a_comment_ends_at_any_kind_of_line_end():
    Path("c.yaml").write_bytes(b"experiments:\n- {name: a, orders: 5, methods: siamese} # one\r"
                               b"- {name: b, orders: 7, methods: siamese}\r\n")
    assert len(records("run", "c.yaml", "--dry-run")) == 2


@pytest.mark.parametrize("flags", [[], ["--in-process"]])
def test_an_exit_status_counts_when_sigchld_is_inherited_as_ignored(flags):
    job, _ = records(*external("echo 4 9 2 3 5 7 8 1 6; exit 3", orders=3), *flags, status=1,
                     preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    assert "status 3" in job["reason"]


def test_a_batch_script_without_srun_runs_every_job():
    said = loshu("compare", "3..9:2", "-m", "siamese", "-o", "r", "--shard", "auto",
                 env={"SLURM_PROCID": "0", "SLURM_NTASKS": "4"}).stderr
    assert len(stored("r/shard-1-of-1")) == 4 and "srun" in said
