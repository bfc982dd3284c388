import re
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, BUNDLED, library, loshu, mentions, numbers, stored, unsanitized
from oracle import siamese_cell


def failure_of(fault, *flags, up_to=9):
    return loshu("plugin", "check", library(fault), "--up-to", up_to, *flags, status=1).stdout


def marked(text, mark):
    """Maps the name of each check that has this mark to what is said of it."""
    return dict(re.findall(rf"(?m)^{mark} +(\S+)(.*(?:\n {{10,}}.*)*)", text))


@unsanitized
@pytest.mark.parametrize("name", sorted({p.stem for p in BUNDLED.glob("*.so")} - {"external"}))
def test_plugin_check_passes_the_bundled_plugins(name):
    text = loshu("plugin", "check", BUNDLED / f"{name}.so", "--up-to", 32).stdout
    assert {"orders", "claims", "same-cells", "bounds"} <= set(marked(text, "ok"))


@pytest.mark.parametrize("fault, name, order, facts", [
    ("wrong-abi", "load", None, "ABI 2"), ("crashes-loading", "load", None, "SIGSEGV"),
    ("crashes", "orders", 3, "crash"), ("exits", "orders", 3, "crash"),
    ("throws", "orders", 1, "error"), ("hangs", "orders", 3, "timeout"),
    ("prints-forever", "orders", 3, "timeout"), ("eats-memory", "orders", 3, "out-of-memory"),
    ("repeats-value", "orders", 3, "fail"), ("breaks-diagonal", "orders", 3, "fail"),
    ("wrong-from-50", "orders", 51, "fail"), ("false-claim", "claims", 3, "fail"),
    ("keeps-state", "same-cells", 3, ""), ("changes-each-time", "same-cells", 3, ""),
    ("overruns", "bounds", 3, ""), ("writes-nothing", "bounds", None, ""),
    ("overflows", "large-orders", 65537, ""), ("hostile", "description", None, "name"),
    ("wrong-when-wide", "same-cells", 4097, "fail row 1 column 2049"),
    ("needs-first-job", "same-cells", 5, "fail"), ("shares-order", "same-cells", 3, "fail"),
    ("crossed", "same-cells", 3, "fail fill_crossing"),
    ("past-base", "orders", 1, "error base siamese"),
])
def test_plugin_check_fails_each_fault_for_its_reason(fault, name, order, facts):
    text = failure_of(fault, "--timeout", "0.5s" if facts == "timeout" else "60s",
                      "--memory", "600MiB", up_to=51 if fault == "wrong-from-50" else 9)
    said = marked(text, "FAIL")[name]
    assert mentions(said, facts) and "$ gdb " in text
    assert order is None or int(re.search(r"order\s+(\d+)", said)[1]) == order


def test_a_read_outside_a_base_is_not_taken_for_impurity():
    failed = marked(failure_of("past-base"), "FAIL")
    assert mentions(failed["orders"], "column 1 0") and "same-cells" not in failed


def test_values_from_0_are_not_taken_for_cells_left_unwritten():
    text = failure_of("starts-at-zero")
    assert mentions(marked(text, "FAIL")["orders"], "0 add 1") and "bounds" in marked(text, "ok")


@pytest.mark.parametrize("fault, name, rule", [
    ("wrong-at-threes", "orders", "multiples 3"), ("breaks-diagonal", "orders", "all"),
    ("crashes-at-threes", "orders", "multiples 3"), ("false-claim", "claims", "all")])
def test_the_rule_of_the_failing_orders_is_given(fault, name, rule):
    # Each covers the 10 odd orders from 3 to 21.
    assert mentions(marked(failure_of(fault, up_to=22), "FAIL")[name], f"10 21 {rule}")


def test_orders_up_to_128_are_tried_by_default():
    text = loshu("plugin", "check", library("wrong-from-50"), status=1).stdout
    assert mentions(marked(text, "FAIL")["orders"], "63 127 from 51")


def test_an_overflow_is_shown_by_a_window():
    [command] = re.findall(r"\$ gdb --args (.*)", failure_of("overflows"))
    n, top, bottom, left, right = map(int, re.search(
        r"generate (\d+) .*--window (\d+)\.\.(\d+),(\d+)\.\.(\d+)", command).groups())
    true = [[siamese_cell(n, i, j) for j in range(left - 1, right)] for i in range(top - 1, bottom)]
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
