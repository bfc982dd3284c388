"""The host is a library in layers, as docs/architecture.md says."""

import re
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, SOURCE, stored

# From the top. Folders that share a layer may not include each other.
LAYERS = [["cli", "python", "methods"], ["commands"], ["report"], ["display"], ["summary"],
          ["runner", "check", "document"], ["results", "squares"], ["config", "scheduler"],
          ["worker", "json"], ["loader"], ["model"], ["support"]]
DEPTH = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer}


def sources(folder):
    return {path.relative_to(SOURCE / folder).as_posix(): path.read_text()
            for path in (SOURCE / folder).rglob("*.?pp") if "resources" not in path.parts[-3:]}


def includes_that_point_up(files):
    found = []
    for name, text in files.items():
        own = name.split("/")[0]
        for quote, header in re.findall(r'#\s*include\s*(["<])(\S*/\S*)[">]', text):
            other = header.split("/")[0]
            is_ours = quote == '"' or other in DEPTH
            if is_ours and (".." in header or other != own and DEPTH.get(other, -1) <= DEPTH[own]):
                found.append(f"{name} includes {header}")
    return found


def test_includes_point_down():
    files = sources("host")
    assert {name.split("/")[0] for name in files} == set(DEPTH)
    assert includes_that_point_up(files) == []


@pytest.mark.parametrize("name, header", [
    ("model/a.hpp", '"worker/b.hpp"'), ("check/a.cpp", '"report/b.hpp"'),
    ("support/a.cpp", "<cli/b.hpp>"), ("worker/a.cpp", '"model/../cli/b.hpp"')])
def test_an_include_that_points_up_is_caught(name, header):
    assert len(includes_that_point_up({name: f'#include "support/b.hpp"\n#include {header}'})) == 1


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
