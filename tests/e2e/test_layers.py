"""The host is a library in layers, as docs/architecture.md says."""

import re
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, stored
from layers import folder_of, includes_that_point_up, sources

# From the top, which is main.cpp.
LAYERS = [[""], ["cli", "python", "methods"], ["commands"], ["report"], ["display"], ["summary"],
          ["runner", "check", "document"], ["results", "squares"], ["config", "scheduler"],
          ["worker", "json"], ["loader"], ["model"], ["support"]]


def test_includes_point_down():
    files = sources("host")
    assert {folder_of(name) for name in files} == set(sum(LAYERS, []))
    assert includes_that_point_up(files, LAYERS) == []


@pytest.mark.parametrize("name, header", [
    ("model/a.hpp", '"worker/b.hpp"'), ("check/a.cpp", '"report/b.hpp"'),
    ("support/a.cpp", "<cli/b.hpp>"), ("worker/a.cpp", '"model/../cli/b.hpp"')])
def test_an_include_that_points_up_is_caught(name, header):
    text = f'#include "support/b.hpp"\n#include {header}'
    assert len(includes_that_point_up({name: text}, LAYERS)) == 1


def test_only_the_front_end_prints_or_touches_signals():
    pattern = re.compile(r"(?<!/)\b(stdout|stderr|cout|cerr|fmt::print)\b|/proc/self/exe|"
                         r"\b(f?printf|f?puts|signal|sigaction|prctl|chdir|setenv)\(")
    users = {name for name, text in sources("host").items() if pattern.search(text)}
    # The supervisor's process and a worker's are the library's own.
    assert {name for name in users if not name.startswith("cli/")} == {
        "worker/supervisor_main.cpp", "worker/worker_main.cpp"}


def test_the_core_names_no_flag():
    for name, text in sources("core").items():
        assert not re.search('"[^"\n]*--[a-z]{2}[^"\n]*"', text), name


def test_a_program_runs_a_plan_through_the_library_and_nothing_is_printed():
    done = subprocess.run(BUILD / "tests/run_plan", capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    jobs = [(job["spec"], job["order"], job["status"], job["constant"])
            for job in stored("results") if job["status"] != "unsupported"]
    assert jobs == [("siamese", 5, "pass", "65"), ("crashes", 5, "crash", None),
                    ("lux", 6, "pass", "111"), ("lux:base=ij-latin", 6, "pass", "111")]
    assert "crashes" in Path("results/report.html").read_text()
    assert "wrong-abi.so" in Path("messages.txt").read_text()
