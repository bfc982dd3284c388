"""A measure that gives no value says why, and costs nothing else."""

import csv
from pathlib import Path

import pytest

from harness import (PYTHON_PLUGINS, library, loshu, mentions, one_line, plugins, python_method,
                     records, size_of, start, stored, wait_until)


def python_measure(source, name="own"):
    python_method(source, name)
    return "--measure", name, *PYTHON_PLUGINS


@pytest.mark.parametrize("name, status, facts", [
    ("measure-crashes", "crash", "SIGSEGV"), ("measure-hangs", "timeout", "timeout"),
    ("gives-nothing", "error", "no value"), ("gives-nan", "error", "nan finite"),
    ("gives-words", "error", "apples integer")])
def test_the_verdict_and_the_other_measures_stand(name, status, facts):
    done = loshu("compare", 5, "-m", "siamese", "--measure", f"{name},rank", *plugins(name),
                 "--timeout", "1s", "-o", "r", status=1)
    [job] = stored("r")
    error = job["measure_errors"][name]
    assert (job["status"], job["measures"]) == ("pass", {name: None, "rank": 5})
    assert error["status"] == status and mentions(error["reason"], facts)
    assert "a measure failed" in done.stdout and one_line(error["reason"]) in one_line(done.stdout)
    assert error["reason"] in next(csv.DictReader(open("r/summary.csv")))["measure_errors"]
    assert status in loshu("query", "r").stdout and name in loshu("report", "r", status=1).stdout


def test_a_crash_in_a_batch_costs_only_its_own_squares():
    jobs = records("compare", "4..6", "-m", "random:seed=1..70", "--measure", "measure-crashes",
                   *plugins("measure-crashes"), status=1)
    assert all((job["measures"]["measure-crashes"] is None) == (job["order"] == 5) for job in jobs)


def test_past_its_order_it_says_so_and_the_run_succeeds():
    done = loshu("compare", "9,11", "-m", "siamese", "--measure", "gives-huge",
                 *plugins("gives-huge"), "-o", "r")
    assert [(job["measures"], job["measure_errors"]) for job in stored("r")] == [
        ({"gives-huge": "-123456789012345678901234567890"}, {}),
        ({"gives-huge": None},
         {"gives-huge": {"status": "unsupported", "reason": "it takes orders up to 9"}})]
    assert "orders up to 9" in one_line(done.stdout)
    left_out = loshu("query", "r", "--where", "gives-huge<0", "--json")
    assert left_out.stdout.count("\n") == 1 and mentions(left_out.stderr, "left out 1 order 11")


def test_a_tight_memory_limit_costs_the_value_and_not_the_verdict():
    [job] = records("compare", 2000, "-m", "swap", "--measure", "water", "--memory", "200MiB",
                    status=1)
    assert (job["status"], job["measure_errors"]["water"]["status"]) == ("pass", "out-of-memory")


def test_verify_says_why_for_each_square():
    text = "8 1 6\n3 5 7\n4 9 2\n\n1 2 3\n4 5 6\n7 8 9\n\n8 1 6\n3 _ 7\n4 9 2"
    lines = records("verify", "--measure", "measure-declines", *plugins("measure-declines"),
                    input=text, status=1)
    assert [line["measures"]["measure-declines"] for line in lines] == [None, 1, None]
    assert [error["reason"] for line in lines for error in line["measure_errors"].values()] == [
        "its first cell is even", "the square is incomplete"]
    loshu("verify", "--measure", "gives-nan", *plugins("gives-nan"), input="[[1]]", status=1)


def test_a_cell_past_signed_64_bits_is_not_wrapped():
    done = loshu("generate", 3, "--from", 2**63, "--measure", "rank")
    assert "rank: unsupported" in done.stderr


@pytest.mark.parametrize("name, order", [("measure-crashes", 5), ("measure-declines", 4)])
def test_enumerate_stops_and_writes_no_partial_list(name, order):
    done = loshu("enumerate", order, "--where", f"{name}>0", *plugins(name), "-o", "some.csv",
                 status=1)
    assert "gave no value" in done.stderr and not Path("some.csv").exists()


@pytest.mark.parametrize("value, wanted", [
    ("square.sum()", 45), ("-7**6000 // 7**5970", str(-7**30)), ("square.mean()", 5.0),
    ("square[0, 0] > 1", 1), ("square.astype('f4').max() / 4", 2.25), ("2**53", 2**53),
    ("square[0, :1].reshape(())", 8), ("10**5000", "1" + "0" * 5000)], ids=range(8))
def test_python_gives_exact_integers_and_reals(value, wanted):
    [job] = records("compare", 3, "-m", "siamese",
                    *python_measure(f"def measure(square): return {value}"))
    assert job["measures"]["own"] == wanted and type(job["measures"]["own"]) is type(wanted)


@pytest.mark.parametrize("body, facts", [
    ("pass", "None return"), ("return '5'", "int float"), ("return square[0]", "array one"),
    ("return 1j", "complex"), ("return float('inf')", "finite"),
    ("return 1 // 0", "own.loshu.py 1 ZeroDivisionError"), ("raise SystemExit(3)", "exited 3")])
def test_a_python_mistake_is_named(body, facts):
    [job] = records("compare", 3, "-m", "siamese", *python_measure(f"def measure(square): {body}"),
                    status=1)
    assert mentions(job["measure_errors"]["own"]["reason"], facts) and job["files"] == []


def test_python_declares_its_order_and_large_integers():
    words = python_measure("largest_order = 3\nlarge_integers = True\ndef measure(a): return 1")
    assert [job["measures"]["own"] for job in records("compare", "3,5", "-m", "siamese", *words)
            ] == ["1", None]


def test_python_declines_an_order_or_a_square():
    words = python_measure("""
        def supports(n): return n != 5 or "not five"
        def measure(square):
            if square[0, 0] == 8: raise NotImplementedError("an eight")
            return 1""")
    loshu("compare", "3..7:2", "-m", "siamese", "-o", "r", *words)
    assert [error for job in stored("r") for error in job["measure_errors"].values()] == [
        {"status": "unsupported", "reason": why} for why in ("an eight", "not five")]
    grouped = loshu("query", "r", "--count")
    assert "1 (1 of 3)" in grouped.stdout and "an eight" in grouped.stderr


def test_a_method_may_have_a_helper_called_measure():
    loshu("generate", 1, *python_method("def measure(x): return x\ndef build(n): return [[1]]"))


def resumed(*words, status=0):
    """How many of the two jobs were kept."""
    done = loshu("compare", "3,5", "-m", "siamese", "-o", "r", *words, status=status)
    return int(done.stderr.split("resuming with ")[1][0])


def test_resume_notices_a_change_to_a_measure_or_to_what_it_reads():
    words = python_measure("import helper\ndef measure(square): return helper.value")
    Path("methods/helper.py").write_text("value = 1")
    loshu("compare", "3,5", "-m", "siamese", "-o", "r")
    assert resumed("--resume", *words) == 0 and resumed("--resume", *words) == 2
    Path("methods/helper.py").write_text("value = 2")
    assert resumed("--resume", *words) == 0 and stored("r")[1]["measures"] == {"own": 2}
    python_measure("def measure(square): return 3")
    assert resumed("--resume", *words) == 0 and stored("r")[1]["measures"] == {"own": 3}


def test_slow_jobs_of_a_measured_sweep_are_recorded_as_they_go():
    python_method("""
        import time
        parameters = {"k": 0}
        def build(n, k):
            time.sleep(0 if k < 40 else 1000)
            return [[1]]""")
    run = start("compare", 1, "-m", "mine:k=1..500", *PYTHON_PLUGINS, "--measure", "rank",
                "-o", "r")
    wait_until(lambda: size_of("r/records.jsonl") > 0)
    run.terminate()
    run.wait()
    assert stored("r")[0]["measures"] == {"rank": 1}


def test_a_compiled_measure_declares_its_files():
    Path("weights.txt").write_text("1")
    [job] = records("compare", 3, "-m", "siamese", "--measure", "reads-file",
                    *plugins("reads-file"))
    assert [file["path"] for file in job["files"]] == ["weights.txt"]


def test_retry_runs_again_only_the_job_whose_measure_failed():
    words = "--measure", "measure-crashes", *plugins("measure-crashes")
    loshu("compare", "3,5", "-m", "siamese", "-o", "r", *words, status=1)
    assert resumed("--resume", *words, status=1) == 2 and resumed("--retry", *words, status=1) == 1


@pytest.mark.parametrize("name, check", [
    ("measure-crashes", "orders"), ("counts-calls", "same-value"), ("gives-huge", "integers")])
def test_plugin_check_finds_the_fault(name, check):
    assert f"FAIL {check} " in one_line(loshu("plugin", "check", library(name), status=1).stdout)


def test_plugin_check_tries_squares_that_are_not_magic_and_turned_ones():
    python_measure('"""Doc"""\ndef measure(square): return 1 // int(square.max())')
    done = loshu("plugin", "check", "methods/own.loshu.py", "--up-to", 8, status=1)
    assert "FAIL any-square" in one_line(done.stdout)
    python_measure('"""Doc"""\ndef measure(square): return square.sum()')
    done = loshu("plugin", "check", "methods/own.loshu.py", "--up-to", 8)
    assert "changed none of 6" in done.stdout
