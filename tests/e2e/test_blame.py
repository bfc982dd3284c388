"""A job is not blamed for what another plugin, an earlier job or the machine did."""

import os
import resource
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import pytest

from harness import (BUILD, BUNDLED, external, library, limited, loshu, plugins, process_files,
                     records, size_of, start, started_processes, stored, unsanitized, wait_until)

WAITING = "compare", "7,9,11", *plugins("waits"), "-o", "r"


def statuses(jobs):
    return {job["status"] for job in jobs} - {"unsupported"}


def is_stepping():
    """Whether a plugin of unruly.c is running, and so adding to the file `steps`."""
    before = size_of("steps")
    time.sleep(0.2)
    return size_of("steps") > before


@pytest.mark.parametrize("how", [signal.SIGTSTP, signal.SIGSTOP])
def test_a_suspended_run_stops_its_job_and_the_jobs_clock(how):
    process = start(*WAITING, "-m", "waits", "--timeout", "2s", preexec_fn=os.setpgrp)
    try:
        wait_until(lambda: size_of("steps"))
        process.send_signal(how)
        wait_until(lambda: not is_stepping())
        time.sleep(2)
    finally:
        Path("go").touch()
        process.send_signal(signal.SIGCONT)
    assert process.wait() == 0 and stored("r")[1]["wall_seconds"] < 2


@pytest.mark.parametrize("with_supervisor", [False, True])
def test_killing_the_workers_costs_one_job_which_resume_runs_again(with_supervisor):
    process = start(*WAITING)
    wait_until(lambda: size_of("steps"))
    process.send_signal(signal.SIGSTOP)
    for pid, name in process_files("comm", set(started_processes()) - {process.pid}).items():
        try:
            if with_supervisor or name == b"loshu\n":
                os.kill(pid, signal.SIGKILL)
        except ProcessLookupError:
            pass
    process.send_signal(signal.SIGCONT)
    assert process.wait() == 1
    [killed] = [job for job in stored("r") if job["status"] == "crash"]
    assert (killed["method"], killed["order"], killed["killed_by"]) == ("waits", 9, "SIGKILL")
    Path("go").touch()
    assert statuses(records(*WAITING, "--resume")) == {"pass"}


def test_retry_runs_again_only_the_jobs_with_no_verdict():
    run = ("compare", 5, "-m", "crashes-if-told,breaks-diagonal,siamese", "-o", "r",
           *plugins("crashes-if-told", "breaks-diagonal"))
    Path("crash").touch()
    first = records(*run, status=1)
    assert (first[0]["status"], first[0]["killed_by"]) == ("crash", None)
    os.remove("crash")
    assert "--retry" in loshu(*run, "--resume", status=1).stderr and stored("r") == first
    again = records(*run, "--retry", status=1)
    assert again[0]["status"] == "pass" and again[1:] == first[1:]


def test_a_wider_limit_runs_again_only_the_jobs_that_needed_it():
    run = "compare", "7,9", "-m", "waits,siamese", *plugins("waits"), "-o", "r"
    first = records(*run, "--timeout", "500ms", "--memory", "1GiB", status=1)
    Path("go").touch()
    again = records(*run, "--resume", "--timeout", "1m", "--memory", "2GiB")
    assert [old == new for old, new in zip(first, again)] == [True, True, False, True]
    assert not any(job in again for job in records(*run, "--resume", "--memory", "512MiB"))


def test_an_external_program_that_was_killed_is_run_again():
    run = external("test -e go || kill -9 $$; echo 4 9 2 3 5 7 8 1 6", orders=3)
    assert records(*run, status=1)[0]["killed_by"] == "SIGKILL"
    Path("sub/go").touch()
    assert records(*run, "--resume")[0]["status"] == "pass"


def test_a_failure_that_an_earlier_job_caused_says_so():
    jobs = records("compare", "3..13:2", "-m", "keeps-first-order,repeats-value",
                   *plugins("keeps-first-order", "repeats-value"), status=1)
    assert [(job["method"], job["order"]) for job in jobs if "run alone" in str(job["reason"])] == [
        ("keeps-first-order", order) for order in range(5, 14, 2)]


def test_a_slow_reader_does_not_time_a_method_out():
    process = start("generate", 301, "--timeout", "1s", stdout=subprocess.PIPE)
    time.sleep(1.5)
    assert len(process.stdout.readlines()) == 301 and process.wait() == 0


def test_a_worker_that_loses_its_channel_is_not_said_to_be_killed():
    [job] = records("compare", 5, "-m", "closes-files", *plugins("closes-files"), status=1)
    assert (job["status"], job["killed_by"]) == ("crash", None) and "channel" in job["reason"]


def test_a_thread_that_crashes_after_loading_drops_no_other_plugin():
    for _ in range(10):
        done = loshu("verify", "--json", *plugins("a-late-crash"), input="8 1 6\n3 5 7\n4 9 2")
        assert all("a-late-crash" in line for line in done.stderr.splitlines())
        assert '"siamese"' in done.stdout and '"bachet"' in done.stdout


@pytest.mark.parametrize("words, status", [
    (["verify"], 0), (["list", "--order", 3], 1), (["generate", 8, "-m", "lux"], 2)])
def test_a_plugin_that_hangs_when_asked_holds_up_no_other_command(words, status):
    squares = "8 1 6\n3 5 7\n4 9 2\n\n" + loshu("generate", 5).stdout
    done = loshu(*words, *plugins("hangs-when-asked"), input=squares, status=status)
    assert sum("hangs-when-asked" in line for line in done.stderr.splitlines()) == 1


@unsanitized
@pytest.mark.parametrize("memory", [64, 256])
def test_a_leak_does_not_add_up_over_jobs(memory):
    jobs = records("compare", "3..99:2", "-m", "leaks", *plugins("leaks"),
                   "--memory", f"{memory}MiB")
    assert statuses(jobs) == {"pass"}
    assert max(job["peak_bytes"] for job in jobs) < (memory // 8 + 24) << 20


@unsanitized
def test_idle_workers_together_hold_little():
    for k in range(12):  # each copy is a method of its own, by another name
        Path(f"{k}.so").write_bytes(
            library("leaks").read_bytes().replace(b"leaks\0", f"lk{k:03}\0".encode()))
    process = start("compare", "3..9:2", *plugins("waits"), "--plugin-dir", ".",
                    "--memory", "64MiB")
    wait_until(lambda: size_of("steps"))
    fields = [text.split() for text in process_files("statm", started_processes()).values()]
    Path("go").touch()
    private_pages = sum(int(resident) - int(shared) for _, resident, shared, *_ in fields)
    assert process.wait() == 0 and private_pages * resource.getpagesize() < 64 << 20


def test_a_thread_left_running_has_gone_when_the_next_job_runs():
    process = start("compare", 9, "-m", "leaves-thread,hangs", *plugins("leaves-thread", "hangs"),
                    "-o", "r")
    try:
        wait_until(lambda: size_of("r/records.jsonl"))
        time.sleep(0.1)
        assert not is_stepping()
    finally:
        process.terminate()


def count_workers(name, orders):
    jobs = records("compare", orders, "-m", name, *plugins(name), "--threads", 1,
                   "--properties", "none", env={**os.environ, "LOG_PIDS": "1"})
    assert statuses(jobs) == {"pass"}
    return len(set(Path("pids").read_text().split()))


@pytest.mark.parametrize("name, workers", [
    ("crashes-if-told", 1), ("leaks-files", 3), ("leaves-thread", 3), ("starts-daemon", 3),
    ("keeps-log", 3)])
def test_a_worker_that_leaks_is_replaced_and_any_other_is_kept(name, workers):
    assert count_workers(name, "3..7:2") == workers


@pytest.mark.parametrize("name, least, most", [
    ("crashes-if-told", 1, 1), ("leaks-files", 100, 200), ("leaves-thread", 60, 200),
    pytest.param("keeps-log", 1, 59, marks=unsanitized)])
def test_a_batch_goes_on_unless_the_leak_grows(name, least, most):
    assert least <= count_workers(name, "11..409:2") <= most


def test_a_repeat_in_a_new_worker_is_warmed_up_first():
    [job] = records("compare", 5, "-m", "keeps-log", *plugins("keeps-log"), "--repeats", 3,
                    env={**os.environ, "SLOW_START": "1"})
    assert job["build_seconds_min"] < 0.3  # which is how long it sleeps once in each process


def test_leaked_files_do_not_add_up_over_jobs():
    assert statuses(records("compare", "3..199:2", "-m", "leaks-files", *plugins("leaks-files"),
                            preexec_fn=limited(resource.RLIMIT_NOFILE, 64))) == {"pass"}


@unsanitized
def test_processor_time_does_not_add_up_over_jobs():
    jobs = records("compare", "4001..4199:2", "-m", "siamese", "--threads", 1,
                   preexec_fn=limited(resource.RLIMIT_CPU, 2))
    assert statuses(jobs) == {"pass"}


@pytest.mark.parametrize("most", [16, 32])
def test_few_open_files_are_enough(most):
    jobs = records("compare", "3..12", "-o", "r", preexec_fn=limited(resource.RLIMIT_NOFILE, most))
    assert statuses(jobs) == {"pass"}


@pytest.fixture
def as_lone_user():
    """Options that run loshu as a user who has no other processes."""
    if os.geteuid() != 0:
        pytest.skip("only root can become such a user")
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        for part in "bin", BUNDLED.parents[1].name:
            shutil.copytree(BUILD / part, Path(folder, part))
        yield {"program": Path(folder, "bin/loshu"), "cwd": folder, "user": 61_234}


@unsanitized
@pytest.mark.parametrize("most", [3, 6, 40])
def test_few_processes_are_enough(most, as_lone_user):
    options = as_lone_user | {"preexec_fn": limited(resource.RLIMIT_NPROC, most)}
    assert statuses(records("compare", "5,2001", "--threads", 64, **options)) == {"pass"}
    square = loshu("generate", 1001, "--threads", 64, **options).stdout
    assert records("verify", input=square, **options)[0]["matches"][0]["method"] == "siamese"


@unsanitized
@pytest.mark.parametrize("others", [1, 2], ids=["worker", "supervisor"])
def test_a_process_that_is_refused_for_a_moment_is_started_again(others, as_lone_user):
    for _ in range(others):
        other = subprocess.Popen(["sleep", "0.3"], user=as_lone_user["user"])
        threading.Thread(target=other.wait).start()
    jobs = records("compare", 5, preexec_fn=limited(resource.RLIMIT_NPROC, 3), **as_lone_user)
    assert statuses(jobs) == {"pass"}


@unsanitized
def test_too_few_processes_is_an_error_that_names_the_limit(as_lone_user):
    done = loshu("compare", 5, status=2, preexec_fn=limited(resource.RLIMIT_NPROC, 2),
                 **as_lone_user)
    assert "cannot start a worker" in done.stderr and "ulimit" in done.stderr
