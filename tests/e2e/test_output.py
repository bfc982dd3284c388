"""What a run prints: the answer first, then a row for each method."""

import json
import os
import pty
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from harness import (LOSHU, SOURCE, all_shown, loshu, mentions, plugins, python_method,
                     records, stored, table_in, unsanitized, write_records)

# test_grading.py has the one whose headline counts programs.
CONFIGS = sorted({path.stem for path in SOURCE.glob("configs/*.yaml")} - {"grading"})
PROPERTIES = re.findall(r"(?m)^\| `([a-z-]+)` \| [A-Z]",
                        (SOURCE / "docs/properties.md").read_text().split("###")[0])
TERMS = PROPERTIES[5:] + ["order", "job", "variant", "distinct", "unsupported"]
LO_SHU = "4 9 2 3 5 7 8 1 6"


def first_line(*words, **options):
    return loshu(*words, **options).stdout.splitlines()[0]


def config(**experiment):
    Path("c.yaml").write_text(json.dumps({"experiments": [{"name": "e", **experiment}]}))
    return "run", "c.yaml", "-o", "r"


@unsanitized
@pytest.mark.parametrize("name", CONFIGS)
def test_each_shipped_config_is_answered_in_its_first_line_and_in_words_that_it_explains(name):
    shown = loshu("run", SOURCE / f"configs/{name}.yaml", "-o", "r").stdout
    jobs, (headline, *lines) = stored("r"), shown.splitlines()
    counts = Counter(job["status"] for job in jobs)
    assert set(counts.values()) <= set(map(int, re.findall(r"\d+", headline.replace(",", ""))))
    assert len(lines) < 75 and max(map(len, lines)) <= 80
    assert not re.search("cyclic shifts|famil|kinship|linear|digest|coprime|torus", shown)

    *answer, glossary, _ = shown.split("\n\n")
    answer = "\n".join(answer)
    for method in {job["label"] or job["method"] for job in jobs}:
        answer = re.sub(rf"(?<![\w-]){method}(?![\w-])", "", answer)
    explained = {line.split()[0] for line in glossary.splitlines()}
    assert {term for term in TERMS if re.search(rf"\b{term}s?\b", answer)} <= explained


def test_the_first_line_counts_the_methods_that_do_not_cover_the_order():
    shown = loshu("compare", 8, "-m", "swap,franklin,bordered,lux").stdout
    assert shown.startswith("Order 8: 3 squares passed, and 1 method does not cover it.\n")
    assert [(row["method"], row["result"]) for row in table_in(shown, "method")] == [
        ("swap", "pass"), ("franklin", "pass"), ("bordered", "pass"), ("lux", "-")]
    assert "4k+2" in shown and "swap and franklin are the same square" in shown
    assert "cannot build" in loshu("compare", 8, "-m", "siamese,lux", status=2).stderr


@pytest.mark.parametrize("orders", ["6", "6,8", "3..12", "3..100"])
def test_each_method_has_one_row_at_any_number_of_orders(orders):
    shown = loshu("compare", orders, "-m", "lux,matlab,bordered").stdout
    table = re.search(r"(?m)^  method +result.*\n(.+\n)*", shown)[0]
    assert re.findall(r"(?m)^  (\S+) +pass", table) == ["lux", "matlab", "bordered"]
    assert len(shown.splitlines()) < 30 and not re.search(r"\d [µm]?s\b", shown)
    assert re.search(r"\d [µm]?s\b", loshu("compare", orders, "-m", "lux", "--details").stdout)


@pytest.mark.parametrize("as_sweep", [False, True])
def test_thirty_programs_get_a_row_each_with_those_that_fail_first(as_sweep):
    commands = {}
    for k in range(30):
        Path(f"p{k}").write_text("1 2 3 4 5 6 7 8 9" if k % 10 == 7 else LO_SHU)
        commands[f"p{k}"] = ["cat", f"p{k}"]
    methods = [{"method": "external", "label": name, "params": {"command": command}}
               for name, command in commands.items()]
    sweep = [{"method": "external", "label": "x", "params": {"command": list(commands.values())}}]
    shown = loshu(*config(orders=3, methods=sweep if as_sweep else methods), status=1).stdout
    rows = re.findall(r"(?m)^  \S*\b(p\d+) +(pass|fail)", shown)
    assert rows[:3] == [("p7", "fail"), ("p17", "fail"), ("p27", "fail")]
    assert sorted(name for name, _ in rows) == sorted(commands)
    assert mentions(shown.splitlines()[0], "3 30 failed 27 passed")


def test_a_failing_programs_row_keeps_the_last_line_of_its_traceback():
    Path("p.py").write_text("def a_long_name(): return [][3]\nprint(a_long_name())")
    methods = ["siamese", {"method": "external", "label": "pupil",
                           "params": {"command": [sys.executable, "p.py"]}}]
    headline, _, rows, *_ = loshu(*config(orders=[3, 5], methods=methods),
                                  status=1).stdout.split("\n\n")
    assert headline == "2 of 4 jobs failed, from 1 of 2 methods; 2 squares passed."
    assert "IndexError" in rows


def test_a_property_is_not_said_of_order_1():
    assert "at order 3: associative" in loshu("compare", "1,3", "-m", "siamese").stdout


def test_variants_with_the_same_results_are_said_once():
    shown = loshu("compare", "10..22:4", "-m", "shuffle:seed=1..9").stdout
    assert "seed=" not in shown and "choice of seed changes neither" in shown


def test_a_method_that_fails_everywhere_does_not_crowd_out_another():
    loshu("compare", 7, "-m", "uniform-step:step-row=0,step-col=1..6,start-row=1..n,start-col=1..n,"
          "break-row=1..6", "-m", "crashes", *plugins("crashes"), "-o", "r", status=1)
    assert sum(job["status"] == "fail" for job in stored("r")) > 1000
    assert "crashes at order 7: crash" in Path("r/summary.md").read_text()


def test_a_race_leads_with_its_winner_and_its_ratios():
    race = "compare", "8,16", "-m", "matlab,swap", "--repeats", 3, "-o", "r"
    jobs = records(*race)
    for job, seconds in zip(jobs, [0.001, 0.002, 0.009, 0.003]):
        job.update(build_seconds=seconds, build_seconds_each=[seconds] * 3)
    write_records(jobs)
    shown = loshu("report", "r").stdout
    assert shown.startswith("Which is fastest depends on the order;")
    assert [list(row.values()) for row in table_in(shown, "time to build")] == [
        ["swap", "2.00x", "1.00x"], ["matlab", "1.00x", "3.00x"],
        ["the fastest took", "1 ms", "3 ms"]]
    assert "At order 8: matlab builds fastest" in shown and "At order 16: swap builds" in shown


def on_terminal(*words, **variables):
    ours, theirs = pty.openpty()
    environment = {name: text for name, text in os.environ.items() if name != "NO_COLOR"}
    with subprocess.Popen([LOSHU, *map(str, words)], stdout=theirs, stderr=subprocess.DEVNULL,
                          env={**environment, "TERM": "xterm", **variables}):
        os.close(theirs)
        return all_shown(ours).replace("\r\n", "\n")


def test_verdicts_have_colour_only_on_a_terminal_that_wants_it():
    words = "compare", 5, "-m", "siamese,repeats-value", *plugins("repeats-value")
    coloured, plain = on_terminal(*words), loshu(*words, status=1).stdout
    assert "\x1b[32mpass\x1b[0m" in coloured and "\x1b[31mfail\x1b[0m" in coloured
    assert re.sub("\x1b\\[\\d+m", "", coloured) == plain == on_terminal(*words, NO_COLOR="1")


@pytest.mark.parametrize("as_flag", [False, True])
def test_a_required_property_fails_each_square_that_lacks_it(as_flag):
    run = config(orders=[5, 8], methods=["ultramagic", "matlab"], properties="none",
                 **({} if as_flag else {"require": ["panmagic", "associative"]}))
    flags = ["--require", "pandiagonal", "--require", "associative"] if as_flag else []
    shown = loshu(*run, *flags, status=1).stdout
    assert [(job["method"], job["status"], [problem["kind"] for problem in job["problems"]])
            for job in stored("r")] == [("ultramagic", "pass", []),
                                        ("matlab", "fail", ["required"])] * 2
    command = re.search(r"\$ loshu (compare .*)", shown)[1]
    assert "pandiagonal" in loshu(*command.split(), status=1).stdout
    loshu("report", "r", status=1)


def test_a_requirement_is_part_of_what_resume_compares():
    words = "compare", 5, "-m", "siamese", "-o", "r"
    loshu(*words)
    loshu(*words, "--resume", "--require", "pandiagonal", status=1)
    loshu(*words, "--resume")


def test_an_experiment_may_drop_a_default_requirement():
    Path("c.yaml").write_text("""
        defaults: {require: pandiagonal, unsupported: fail}
        experiments:
          - {name: strict, orders: [5, 8], methods: ultramagic}
          - {name: lax, orders: 5..6, methods: siamese, require: none, unsupported: allow}""")
    loshu("run", "c.yaml")


@pytest.mark.parametrize("as_flag", [False, True])
def test_a_plugin_that_loses_five_of_its_six_orders_fails_the_run_if_that_is_asked(as_flag):
    python_method(f"""
        def supports(n): return n == 3
        def build(n): return [[4, 9, 2], [3, 5, 7], [8, 1, 6]]  # {LO_SHU}""")
    experiment = {"orders": "3..13:2", "methods": "mine"}
    assert first_line(*config(**experiment), "--plugin-dir", "methods") == (
        "1 square passed; 5 unsupported.")
    before = stored("r")
    strict = [*config(**experiment), "--unsupported", "fail"] if as_flag else config(
        **experiment, unsupported="fail", allow="fail")
    shown = loshu(*strict, "--plugin-dir", "methods", "--resume", status=1).stdout
    assert mentions(shown.splitlines()[0], "5 6 failed unsupported") and "5, 7, ..., 13" in shown
    assert stored("r") == before
    loshu("report", "r", status=1)


@pytest.mark.parametrize("key, value, facts", [
    ("require", ["pandiagonl"], "c.yaml require pandiagonal"),
    ("unsupported", "error", "c.yaml unsupported allow fail")])
def test_a_wrong_expectation_is_refused(key, value, facts):
    run = config(orders=5, methods="siamese", **{key: value})
    assert mentions(loshu(*run, status=2).stderr, facts)
