import re
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, BUNDLED, library, loshu, numbers, one_line, stored, unsanitized


@unsanitized
@pytest.mark.parametrize("name", sorted({p.stem for p in BUNDLED.glob("*.so")} - {"external"}))
def test_plugin_check_passes_the_bundled_plugins(name):
    assert "passes every check" in loshu("plugin", "check", BUNDLED / f"{name}.so").stdout


@pytest.mark.parametrize("fault, line", [
    ("wrong-abi", "load it was built for plugin ABI 2"), ("crashes-loading", "load it is trunc"),
    ("crashes", "orders crashes at order 3: crash"), ("exits", "orders exits at order 3: crash"),
    ("throws", "orders throws at order 1: error"), ("hangs", "orders hangs at order 3: timeout"),
    ("prints-forever", "orders prints-forever at order 3: timeout"),
    ("eats-memory", "orders eats-memory at order 3: out-of-memory"),
    ("repeats-value", "orders repeats-value at order 3"),
    ("breaks-diagonal", "orders breaks-diagonal at order 3"),
    ("wrong-from-50", "orders wrong-from-50 at order 51"),
    ("false-claim", "claims false-claim at order 3"),
    ("keeps-state", "same-cells keeps-state at order 3"),
    ("changes-each-time", "same-cells changes-each-time at order 3"),
    ("overruns", "bounds overruns at order 3"), ("writes-nothing", "bounds writes-nothing"),
    ("overflows", "large-orders overflows at order 65537"), ("hostile", "description its name"),
    ("wrong-when-wide", "same-cells wrong-when-wide at order 4097: fail: row 1, column 2049"),
    ("needs-first-job", "same-cells needs-first-job at order 5: fail"),
    ("shares-order", "same-cells shares-order at order 3: fail"),
    ("crossed", "same-cells crossed at order 3: fail: at row"),
    ("past-base", "orders past-base at order 1: error: it read outside its base siamese"),
])
def test_plugin_check_fails_each_fault_for_its_reason(fault, line):
    timeout = "1s" if "timeout" in line else "60s"
    text = loshu("plugin", "check", library(fault), "--timeout", timeout, "--memory", "600MiB",
                 status=1).stdout
    assert f"FAIL {line}" in one_line(text) and "$ gdb " in text


@unsanitized
def test_plugin_check_sees_through_a_reflection():
    text = one_line(loshu("plugin", "check", library("mirrors-siamese")).stdout)
    assert "it repeats siamese, rotated or reflected, at every order tried" in text


def failure_of(fault):
    return loshu("plugin", "check", library(fault), status=1).stdout


def test_a_read_outside_a_base_is_not_taken_for_impurity():
    text = one_line(failure_of("past-base"))
    assert "it asked for column 1, and they run from 0 to 0" in text
    assert "FAIL same-cells" not in text


def test_values_from_0_are_not_taken_for_cells_left_unwritten():
    text = one_line(failure_of("starts-at-zero"))
    assert "its values run from 0, so add 1 to each" in text and "ok bounds" in text


@pytest.mark.parametrize("fault, rule", [
    ("wrong-at-threes", "it fails at multiples of 3"), ("breaks-diagonal", "all fail"),
    ("crashes-at-threes", "it fails at multiples of 3"),
    ("false-claim", "all fail"), ("wrong-from-50", "it fails at all orders from 51")])
def test_the_rule_of_the_failing_orders_is_given(fault, rule):
    assert f"of its 63 orders up to 127, {rule}" in one_line(failure_of(fault))


def test_an_overflow_is_shown_by_a_window():
    [command] = re.findall(r"\$ gdb --args (.*)", failure_of("overflows"))
    n, top, bottom, left, right = map(int, re.search(
        r"generate (\d+) .*--window (\d+)\.\.(\d+),(\d+)\.\.(\d+)", command).groups())
    true = [[n * ((i + j + n // 2 + 1) % n) + (i + 2 * j + 1) % n + 1
             for j in range(left - 1, right)] for i in range(top - 1, bottom)]
    shown = numbers(subprocess.check_output(command, shell=True, text=True))
    assert shown != true and shown == [[value % 2**32 for value in row] for row in true]


@unsanitized
def test_the_scaffolds_config_runs_a_method_of_even_orders():
    loshu("plugin", "new", "mine", "--lang", "c")
    source = Path("mine/mine.c")
    assert "% 2 == 1" in source.read_text()
    source.write_text(source.read_text().replace("% 2 == 1", "% 2 == 0"))
    Path("mine/build").mkdir()
    subprocess.run(["cc", "-shared", "-fPIC", "-I", BUILD / "include", source,
                    "-o", "mine/build/mine.so"], check=True)
    loshu("run", "mine/compare.yaml", "-o", "r", status=1)  # its rule is still for odd orders
    assert {job["experiment"] for job in stored("r")
            if job["method"] == "mine" and job["digest"]} == {"small", "speed"}
