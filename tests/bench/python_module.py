"""Prints the benchmark's rows for loshu.verify, which takes turns with NumPy in one process."""

import statistics
import timeit
from collections.abc import Callable
from pathlib import Path

import loshu
from numpy_peer import build, is_normal_magic

ROUNDS = 15


def peak_mebibytes() -> float:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def race(order: int, calls: int, unit: str, scale: float, properties: str | None = None) -> None:
    square = build(order)
    checks: list[Callable[[], bool]] = [
        lambda: bool(loshu.verify(square, properties=properties)), lambda: is_normal_magic(square)]
    assert all(check() for check in checks)
    rounds = [[timeit.timeit(check, number=calls) for check in checks] for _ in range(ROUNDS)]
    own, rival = (statistics.median(times) / calls * scale for times in zip(*rounds))
    print(f"| verify, order {order}, properties {properties or 'all'} | {own:.3g} {unit} "
          f"| {rival:.3g} {unit} | {rival / own:.1f}x |")


def memory_added(order: int) -> float:
    square = build(order)
    Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
    before = peak_mebibytes()
    loshu.verify(square)
    return peak_mebibytes() - before


added = memory_added(8192)
race(8192, 1, "ms", 1e3)
race(8192, 1, "ms", 1e3, "none")
race(4, 2000, "µs", 1e6)
print(f"\nVerifying the array of 512 MiB adds {added:.0f} MiB to the process's peak.")
