"""Signals and terminals: loshu ends when it is told to, and nothing outlives it."""

import fcntl
import os
import pty
import signal
import subprocess
import termios
import time
from pathlib import Path

import pytest

from harness import (all_shown, external, plugins, process_files, size_of, start, started_processes,
                     wait_until)

ENDINGS = pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])


def assert_ends_with_all_it_started(process, how):
    process.send_signal(how)
    try:
        assert process.wait(30) == -how
        wait_until(lambda: not started_processes())
    finally:
        for pid in started_processes():
            os.kill(pid, signal.SIGKILL)


@ENDINGS
@pytest.mark.parametrize("wrapper", ["", "timeout 100", "setsid"])
def test_no_external_program_outlives_the_main_process(wrapper, how):
    process = start(*external(f"{wrapper} sh -c 'touch begun; sleep 100'; true"))
    wait_until(Path("sub/begun").exists)
    assert_ends_with_all_it_started(process, how)


@ENDINGS
@pytest.mark.parametrize("name", ["starts-daemon", "blocks-signals"])
def test_no_worker_or_child_of_one_outlives_the_main_process(name, how):
    process = start("compare", 9, "-m", name, *plugins(name))
    wait_until(lambda: size_of("steps"))
    assert_ends_with_all_it_started(process, how)


def test_a_daemon_does_not_outlive_a_run_that_ends_well():
    assert start("compare", "3,5,7", *plugins("starts-daemon")).wait() == 0
    assert not started_processes()


def test_a_run_that_is_killed_while_suspended_leaves_nothing():
    process = start("compare", 9, "-m", "starts-daemon", *plugins("starts-daemon"))
    wait_until(lambda: size_of("steps"))
    process.send_signal(signal.SIGSTOP)
    time.sleep(0.2)
    assert_ends_with_all_it_started(process, signal.SIGKILL)


def test_only_the_main_process_has_the_arguments_that_pkill_would_match():
    process = start("compare", 9, "-m", "starts-daemon", *plugins("starts-daemon"))
    wait_until(lambda: size_of("steps"))
    assert [pid for pid, words in process_files("cmdline", started_processes()).items()
            if b"compare" in words] == [process.pid]
    assert_ends_with_all_it_started(process, signal.SIGKILL)


def test_waiting_for_a_fifos_reader_can_be_interrupted():
    os.mkfifo("unread.csv")
    process = start("generate", 5, "-o", "unread.csv")
    wait_until(lambda: len(started_processes()) > 1)
    time.sleep(0.5)
    assert_ends_with_all_it_started(process, signal.SIGTERM)


def start_in_a_terminal(*words, local_modes=0, **options):
    ours, theirs = pty.openpty()
    modes = termios.tcgetattr(theirs)
    modes[3] |= local_modes
    termios.tcsetattr(theirs, termios.TCSANOW, modes)
    process = start(*words, **{"stdout": theirs, "stderr": theirs, **options},
                    env={**os.environ, "TERM": "xterm", "NO_COLOR": ""}, start_new_session=True,
                    preexec_fn=lambda: fcntl.ioctl(2, termios.TIOCSCTTY, 0))
    os.close(theirs)
    return process, ours


def test_a_terminal_that_stops_background_writers_gets_the_square():
    process, terminal = start_in_a_terminal("generate", 3, local_modes=termios.TOSTOP)
    try:
        assert process.wait(30) == 0 and "8 1 6" in all_shown(terminal)
    finally:
        process.kill()


@pytest.mark.parametrize("waits_for", ["a worker", "its reader"])
def test_ctrl_c_clears_the_bar_and_says_how_to_go_on(waits_for):
    orders = "1000001" if waits_for == "a worker" else "3..9999:2"
    process, terminal = start_in_a_terminal("compare", orders, "-m", "siamese", "-o", "r", "--json",
                                            stdout=subprocess.PIPE)
    wait_until(Path("r/records.jsonl").exists)
    time.sleep(1)
    os.write(terminal, b"\x03")
    assert process.wait(30) == -signal.SIGINT
    shown = all_shown(terminal).replace("^C", "")
    [last] = shown.split("\r\x1b[K")[-1].splitlines()
    assert last.startswith("loshu: ") and "--resume" in last


def test_resuming_a_finished_sweep_draws_its_bar_in_a_terminal():
    run = "compare", 8, "-m", "shuffle:seed=1..300", "-o", "r", "--resume", "--json"
    assert start(*run).wait() == 0
    process, terminal = start_in_a_terminal(*run, stdout=subprocess.PIPE)
    time.sleep(0.6)  # the pipe fills, so the bar is due once the last record is out
    assert len(process.stdout.readlines()) == 300 and process.wait() == 0
    assert "%" in all_shown(terminal)
