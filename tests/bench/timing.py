"""Runs commands in interleaved rounds, and gives their medians."""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    times_itself: bool = False  # it prints its own seconds, which leave out its start-up
    status: int = 0  # its exit status


@dataclass(frozen=True)
class Figure:
    seconds: float
    mebibytes: float  # the peak of its largest process, which Linux starts at this script's own

    def __str__(self) -> str:
        shown = f"{self.seconds:.2f} s" if self.seconds >= 1 else f"{self.seconds * 1e3:.0f} ms"
        return f"{shown}, {self.mebibytes:,.0f} MiB"


def run_once(command: Command) -> Figure:
    start = time.perf_counter()
    with subprocess.Popen(command.words, stderr=subprocess.DEVNULL,
                          stdout=subprocess.PIPE if command.times_itself else subprocess.DEVNULL
                          ) as child:
        output = child.stdout.read() if child.stdout else b""
        _, child.returncode, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(child.returncode) != command.status:
        raise SystemExit(f"failed: {' '.join(command.words)}")
    return Figure(float(output) if command.times_itself else seconds, usage.ru_maxrss / 1024)


def race(commands: list[Command], rounds: int) -> list[Figure]:
    runs = [[run_once(command) for command in commands] for _ in range(rounds)]
    return [
        Figure(statistics.median(run.seconds for run in own), max(run.mebibytes for run in own))
        for own in zip(*runs)
    ]
