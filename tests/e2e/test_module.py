"""`import loshu` gives the command line's answers, and is safe in a long-lived interpreter."""

import ast
import concurrent.futures
import itertools
import multiprocessing
import os
import signal
import sys
import threading
from pathlib import Path

import numpy as np
import pandas
import pytest

import harness
import oracle
from harness import (BUILD, DATA, SOURCE, known_square, library, mentions, python_method, records,
                     results, started_processes, stored, unsanitized)

sys.path.insert(0, str(BUILD / "python"))
import loshu  # noqa: E402

DURER = known_square("famous/durer")
LO_SHU = known_square("famous/lo-shu")


def siamese(n):
    return oracle.siamese_cell(n, *np.ogrid[:n, :n])


def said_by_command(*words, status=2):
    return harness.loshu(*words, status=status).stderr.removeprefix("loshu: ").strip()


def test_generate_gives_the_known_square_as_an_array_of_its_own():
    square = loshu.generate(np.int8(10), "lux", base="ij-latin")
    assert square.tolist() == known_square("methods/lux.base-ij-latin.10")
    assert square.dtype == np.int64 and square.flags.writeable


@pytest.mark.parametrize("arguments, keywords, words", [
    ((9, "shuffle"), {"seed": 7, "base": "lozenge"}, "9 -m shuffle:seed=7,base=lozenge"),
    ((10, "lux:base=shuffle"), {"base.seed": 3}, "10 -m lux:base=shuffle,base.seed=3"),
    ((10, "lux"), {"base": "shuffle:seed=3"}, "10 -m lux:base=shuffle,base.seed=3"),
    ((5, "uniform-step"), {"step_row": -2}, "5 -m uniform-step:step-row=-2"),
    ((8,), {"require": ["pandiagonal", "associative"]}, "8 --require ultramagic"),
    ((3,), {"from_": -5, "by": 210}, "3 --from -5 --by 210"),
    ((2**32 - 1,), {"window": "1..2,1..3"}, "4294967295 --window 1..2,1..3")])
def test_keywords_mean_what_the_flags_do(arguments, keywords, words):
    assert loshu.generate(*arguments, **keywords).tolist() == harness.numbers(
        harness.loshu("generate", *words.split()).stdout)


@pytest.mark.parametrize("window", [np.s_[:2, -3:], np.s_[4:99, :], (range(1, 3), range(2))])
def test_a_window_is_cut_as_numpy_would(window):
    assert np.array_equal(loshu.generate(9, window=window),
                          siamese(9)[tuple(slice(part.start, part.stop) for part in window)])


@pytest.mark.parametrize("call, words", [
    (lambda: loshu.generate(8, "lux"), "generate 8 -m lux"),
    (lambda: loshu.generate(5, "siamse"), "generate 5 -m siamse"),
    (lambda: loshu.generate(5.5), "generate 5.5"),
    (lambda: loshu.generate(6, "lux", bsae="x"), "generate 6 -m lux:bsae=x"),
    (lambda: loshu.generate(6, require="associative"), "generate 6 --require associative"),
    (lambda: loshu.compare(range(3, 10**7)), "compare 3..9999999"),
    (lambda: loshu.run("none.yaml"), "run none.yaml"),
    (lambda: loshu.load("none"), "query none"),
    (lambda: loshu.methods(2), "list --order 2")])
def test_errors_have_the_command_lines_words(call, words):
    with pytest.raises(loshu.InputError) as raised:
        call()
    assert str(raised.value) == said_by_command(*words.split())


@pytest.mark.parametrize("call, facts", [
    (lambda: loshu.generate(10**6), "7.28 TiB"),
    (lambda: loshu.generate(6, seed=1), "method"),
    (lambda: loshu.generate(9, window=np.s_[::2, :]), "slices step"),
    (lambda: loshu.generate(9, window=((1, 2), (1, 2))), "slices step"),
    (lambda: loshu.compare(5, plugin_dirs="."), "plugin_dirs plugin_dir"),
    (lambda: loshu.compare(5, []), "methods empty"),
    (lambda: loshu.compare([]), "orders empty"), (lambda: loshu.run(5), "path"),
    (lambda: loshu.compare(5, output=""), "output empty"),
    (lambda: loshu.load("a\0b"), "NUL"),
    (lambda: loshu.verify([]), "rows"),
    (lambda: loshu.verify("square.csv"), "str"),
    (lambda: loshu.verify([1, 2, 3, 4]), "row 1 int"),
    (lambda: loshu.verify([[1, 2], {3, 4}]), "row 2 set"),
    (lambda: loshu.verify([[1, 2], [3]]), "row 2 1"),
    (lambda: loshu.verify([[1, 2], [3, 2**0.5]]), "row 2 column rounded"),
    (lambda: loshu.verify(np.array([[1, 2], [np.inf, 4]])), "row 2 column 1 inf"),
    (lambda: loshu.verify([[1, "2"], [3, 4]]), "row 1 column 2 number"),
    (lambda: loshu.verify([[2**63]]), "signed 64"),
    (lambda: loshu.verify(np.float32([[2**24]])), "exact"),
    (lambda: loshu.verify([[np.float16(-2048)]]), "exact"),
    (lambda: loshu.verify(np.array(LO_SHU, float) + 2**60), "exact"),
    (lambda: loshu.verify(np.array(LO_SHU, "M8[D]")), "number"),
    (lambda: loshu.verify(np.ones((3, 4), int)), "shape (3, 4)"),
    (lambda: loshu.verify(np.ones((3, 3, 4), int)), "index 0 shape (3, 4)"),
    (lambda: loshu.verify([[0] * 10**5] * 10**5), "raise memory")])
def test_bad_input_is_named(call, facts):
    with pytest.raises(ValueError) as raised:
        call()
    assert mentions(str(raised.value), facts) and isinstance(raised.value, loshu.Error)


@pytest.mark.parametrize("path", sorted(DATA.glob("squares/f*/*.txt")), ids=lambda path: path.stem)
def test_a_verdict_is_the_commands(path):
    verdict = loshu.verify(harness.numbers(path.read_text()))
    status = 0 if verdict.passed else 1
    [record] = records("verify", path, status=status)
    assert dict(verdict).items() <= record.items() and bool(verdict) == (record["status"] == "pass")
    for name in "status", "reason", "order", "properties", "problems", "likely_typo", "matches":
        assert getattr(verdict, name) == record[name]
    assert verdict.relatives == record["relatives"]
    assert str(verdict).split("\n")[0] == harness.loshu(
        "verify", path, status=status).stdout.split("\n")[0]


def layouts(array):
    yield array
    yield np.asfortranarray(array)
    yield array[::-1, ::-1].copy()[::-1, ::-1]
    yield array.repeat(2, 0).repeat(3, 1)[::2, 1::3]
    yield np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("kind", map("".join, itertools.product("<>", "iu", "1248")))
def test_every_integer_type_and_layout_gives_the_digest_of_its_numbers(kind):
    limits = np.iinfo(kind)
    array = np.random.default_rng(1).integers(
        limits.min, min(limits.max, 2**63 - 1), (131, 131), endpoint=True).astype(kind)
    np.savetxt("x.txt", array, fmt="%d")
    [record] = records("verify", "x.txt", status=1)
    assert {loshu.verify(given)["digest"] for given in layouts(array)} == {record["digest"]}


@pytest.mark.parametrize("make", [
    lambda rows: tuple(map(tuple, rows)), lambda rows: map(iter, rows), pandas.DataFrame,
    lambda rows: np.array(rows, float), lambda rows: np.array(rows, object), np.ma.array,
    lambda rows: list(np.array(rows)), lambda rows: pandas.DataFrame(rows, dtype="Int64"),
    lambda rows: memoryview(np.array(rows)), lambda rows: np.array(rows).view(np.matrix)])
def test_other_containers_hold_the_same_square(make):
    assert dict(loshu.verify(make(DURER))) == dict(loshu.verify(DURER))
    assert loshu.verify(make(DURER)).constant == 34


def test_a_verdict_that_fails_says_why_in_brief():
    shown = repr(loshu.verify(LO_SHU, "pandiagonal"))
    assert mentions(shown, "Verdict fail pandiagonal") and len(shown) < 80


def test_cells_past_signed_64_bits_are_not_wrapped():
    square = np.array(LO_SHU, np.uint64) + np.uint64(2**63)
    assert loshu.verify(square, "magic").constant == 3 * 2**63 + 15


@pytest.mark.parametrize("square", [
    [[None, 9, 2], *LO_SHU[1:]], np.array([[np.nan, 9, 2], *LO_SHU[1:]]),
    np.ma.masked_equal(LO_SHU, 4), pandas.DataFrame([[None, 9, 2], *LO_SHU[1:]], dtype="Int64")])
def test_a_blank_is_never_taken_for_a_number(square):
    verdict = loshu.verify(square)
    assert (verdict.status, verdict["blanks"], verdict.passed) == ("incomplete", 1, False)


@unsanitized
@pytest.mark.parametrize("change", [lambda array: array, np.transpose, np.int32])
def test_a_large_array_is_not_copied(change):
    def peak():
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024

    square = change(siamese(3001))
    Path("/proc/self/clear_refs").write_text("5")
    before = peak()
    assert "associative" in loshu.verify(square).properties
    assert peak() - before < square.nbytes / 3


def test_a_notebook_is_shown_the_cells_as_they_were_with_the_wrong_sums_marked():
    square = np.array(DURER)
    square[1, 2] += 100
    python_method(f"def build(n): return {DURER} if n == 4 else 1 / 0", "a<b>")
    wrong, right = loshu.verify(square), loshu.verify(DURER, plugin_dir="methods")
    square[:] = 0
    page = wrong._repr_html_()
    assert page.count("134&nbsp;✗") == 3 == page.count("✗") and ">111<" in page
    assert mentions(wrong.likely_typo, "111 11") and wrong.likely_typo in page
    assert "a&lt;b&gt;" in right._repr_html_() and "✗" not in right._repr_html_()
    related = loshu.verify(DURER)._repr_html_()
    assert mentions(related, "swap reordered") and ".relatives" in related
    large = loshu.verify(siamese(25))._repr_html_()
    assert "<td" in page and "<td" not in large and "order 24" in large


def test_a_comparison_takes_what_it_expects():
    jobs = loshu.compare([5, 6], ["siamese"], require=["pandiagonal"], unsupported="fail",
                         output="r")
    assert [job["status"] for job in jobs] == ["fail", "unsupported"]
    assert "2 of 2 jobs failed" in Path("r/summary.md").read_text()


def test_results_are_the_commands_and_go_into_pandas():
    jobs = loshu.compare(range(3, 11), ["lux", "shuffle:seed=1..2"], output=Path("r"), repeats=2)
    assert results(jobs) == results(records("compare", "3..10", "-m", "lux", "-m",
                                            "shuffle:seed=1..2"))
    assert jobs == stored("r") == loshu.load("r") and Path("r/report.html").exists()
    table = pandas.DataFrame(jobs).query("status == 'pass' and method == 'lux'")
    assert list(table.order) == [6, 10] and list(table.repeats) == [2, 2]
    assert list(pandas.DataFrame(map(loshu.verify, [LO_SHU, DURER])).order) == [3, 4]
    assert loshu.methods() == records("list") and loshu.methods(8) == records("list", "--order", 8)


@pytest.mark.parametrize("orders, expected", [
    (7, [7]), ("3..7:2", [3, 5, 7]), (range(3, 9, 2), [3, 5, 7]), (range(7, 2, -2), [7, 5, 3]),
    (np.array([9, 3]), [9, 3]), (np.int64(5), [5]), (np.array(5), [5]), (iter([5]), [5])])
def test_orders_may_be_given_in_any_form(orders, expected):
    assert [job["order"] for job in loshu.compare(orders, "siamese")] == expected


def test_run_stores_resumes_and_refuses_to_overwrite_unasked():
    config = Path("study.yaml")
    config.write_text("experiments: [{name: e, orders: [5, 7], methods: [siamese, bachet]}]")
    jobs = loshu.run(config)
    assert jobs == stored("results/study") == loshu.run(config, resume=True)
    assert [job["status"] for job in jobs] == ["pass"] * 4
    for off in False, 0, np.False_:
        with pytest.raises(loshu.InputError, match="overwrite=True"):
            loshu.run(config, overwrite=off)


def test_a_child_forked_during_a_run_does_not_keep_its_folder_locked():
    python_method(f"""
        import os, time
        def build(n):
            open("begun", "w")
            while not os.path.exists("forked"): time.sleep(0.01)
            return {LO_SHU}
    """)
    with concurrent.futures.ThreadPoolExecutor() as pool:
        running = pool.submit(loshu.compare, 3, "mine", plugin_dir="methods", output="r")
        harness.wait_until(Path("begun").exists)
        child = multiprocessing.get_context("fork").Process(target=signal.pause, daemon=True)
        child.start()
        Path("forked").touch()
        assert running.result()[0]["status"] == "pass"
    assert loshu.compare(5, "siamese", output="r", overwrite=True) == stored("r")
    child.kill()


def test_results_of_release_1_0_load_and_an_unfinished_run_warns():
    assert results(loshu.load(DATA / "results-1")) == results(stored(DATA / "results-1"))
    with pytest.warns(UserWarning, match=r"shard 1\D+2") as warned:
        loshu.load(DATA / "shards-1/shard-1-of-2")
    assert warned[0].filename == __file__


@pytest.mark.parametrize("fault, facts", [
    ("crashes", "crash SIGSEGV"), ("exits", "crash status"), ("hangs", "timeout"),
    ("repeats-value", "fail 11")])
def test_a_faulty_plugin_raises_and_leaves_nothing(fault, facts):
    descriptors = os.listdir("/proc/self/fd")
    with pytest.raises(loshu.JobError) as raised:
        loshu.generate(5, fault, plugin_dir=library(fault).parent, timeout=0.5)
    assert mentions(str(raised.value), f"{fault} 5 {facts}")
    assert not started_processes() and os.listdir("/proc/self/fd") == descriptors


def test_methods_run_in_this_python_and_an_edit_is_seen_at_once(monkeypatch):
    monkeypatch.delenv("LOSHU_PYTHON")
    monkeypatch.setenv("PATH", "")
    for rows in LO_SHU, LO_SHU[::-1]:
        python_method(f"def build(n): return {rows}")
        assert loshu.generate(3, "mine", plugin_dir="methods").tolist() == rows
    python_method("def build(n) oops")
    with pytest.warns(UserWarning, match="mine.loshu.py"):
        with pytest.raises(loshu.Error, match="mine.loshu.py:1: SyntaxError"):
            loshu.generate(3, "mine", plugin_dir="methods")


@pytest.mark.parametrize("call", [
    lambda: loshu.compare(10**6 + 1, "siamese"),
    lambda: loshu.compare(5, "shuffle:seed=1..1000000"),
    lambda: loshu.generate(5, "hangs", plugin_dir=library("hangs").parent),
    lambda: loshu.verify(np.broadcast_to(np.int8(1), (10**6, 10**6))),
    lambda: loshu.verify(np.broadcast_to(1.0, (20000, 20000)))])
def test_another_thread_runs_during_a_long_call_and_ctrl_c_ends_it(call):
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt) as raised:
        timer.start()
        call()
    signal.signal(signal.SIGINT, previous)
    assert "loshu" in raised.traceback[-1].path.parts and not started_processes()
    assert loshu.generate(3).shape == (3, 3)


def test_calls_from_several_threads_keep_apart():
    def work(n):
        return np.array_equal(square := loshu.generate(n), siamese(n)) and loshu.verify(square)

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(251, 275, 2)))


def test_the_stub_and_the_docstrings_cover_the_module():
    stub = ast.parse((SOURCE / "host/python/loshu/_native.pyi").read_text())
    declared = {node.name for node in ast.walk(stub) if hasattr(node, "body") and node is not stub}
    present = {*vars(loshu._native), *vars(loshu._native.Verification),
               *vars(loshu._native.Squares)} - {"version"}
    assert declared - {"__init__"} == {name for name in present if not name.startswith("_")}
    assert all(getattr(loshu, name).__doc__ for name in loshu.__all__)


def test_the_package_has_the_programs_version():
    assert harness.loshu("--version").stdout.split()[1] == loshu.__version__
    assert f'\nversion = "{loshu.__version__}"\n' in (SOURCE / "pyproject.toml").read_text()


def test_solve_takes_blanks_as_python_has_them():
    rows = [[16, None, None, 13], [None] * 4, [None, 6, 7, None], [4, None, None, 1]]
    floats = np.array(rows, float)
    for clues in rows, floats, np.ma.masked_invalid(floats), np.nan_to_num(floats).astype(int):
        assert loshu.solve(clues).tolist() == DURER
    date = np.array([22, np.nan, 18, 87])
    assert loshu.solve(top_row=date, sum=139)[0].tolist() == [22, 12, 18, 87]
    with pytest.warns(UserWarning, match="zero"):
        loshu.solve([[2, 7, 6], [9, 0, 1], [4, 3, 8]])
    assert sorted(loshu.solve(order=3, values=range(0, 18, 2)).flat) == list(range(0, 18, 2))
    assert loshu.solve(order=5, seed=3).tolist() == harness.numbers(
        harness.loshu("solve", "--order", 5, "--seed", 3).stdout)


def test_none_and_out_of_time_are_different_errors():
    with pytest.raises(loshu.NoSolution, match="centre.*5"):
        loshu.solve([[None] * 3, [None, 4, None], [None] * 3])
    with pytest.raises(loshu.Stopped):
        loshu.count(6, timeout=0.1)
    with pytest.raises(loshu.InputError, match="odd"):
        loshu.enumerate(4, "odd")
    assert loshu.count_solutions(order=3, sum=16) == 0 and not list(loshu.solutions(order=2))


def test_count_and_enumerate():
    assert [loshu.count(1), loshu.count(4), loshu.count(5, "ultramagic")] == [1, 880, 16]
    squares = [rows.tolist() for rows in loshu.enumerate(4)]
    assert len(squares) == 880 and oracle.form_of(squares[174]) == oracle.form_of(DURER)
    assert oracle.is_magic(next(loshu.enumerate(6)).tolist())
    assert loshu.count_solutions(order=3) == len(list(loshu.solutions(order=3))) == 8


def test_repeats_estimates_and_samples():
    with pytest.warns(UserWarning, match="repeat"):
        assert len(set(loshu.solve(top_row=[12, 12, 19, 85]).flat)) == 15
    assert loshu.count_solutions(order=3, sum=15, allow_repeats=True) == 41
    assert loshu.count(3, "semi-magic") == 9
    assert 10**loshu.count(4, estimate=True, timeout=1)["log10_classes"] == pytest.approx(880, 0.5)
    first, other = ([rows.tolist() for rows in loshu.enumerate(5, sample=3, seed=seed)]
                    for seed in (1, 2))
    assert len(first) == 3 and first != other and all(map(oracle.is_magic, first))


def test_the_best_square_by_a_name_or_a_function_and_on_ctrl_c():
    assert oracle.water_in(loshu.solve(order=4, maximize="water").tolist()) == 15
    assert loshu.solve(order=3, minimize=lambda square: square[0, 1])[0, 1] == 1
    with pytest.raises(loshu.JobError, match="ZeroDivisionError"):
        loshu.solve(order=3, maximize=lambda square: 1 // 0)
    threading.Timer(3, os.kill, (os.getpid(), signal.SIGINT)).start()
    assert oracle.is_magic(loshu.solve(order=6, maximize="water", timeout=600).tolist())


def test_ctrl_c_ends_a_count():
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        loshu.count(6)


@pytest.mark.parametrize("row", [
    [16, pandas.NA, 2, 13], np.ma.masked_equal([16, 0, 2, 13], 0), [16, np.ma.masked, 2, 13],
    np.array([16, np.nan, 2, 13], np.float32), pandas.Series([16, None, 2, 13], dtype="Int64"),
    iter([np.float16(16), None, 2.0, "13"]), "16.0,NA,2,13"])
@pytest.mark.filterwarnings("error")
def test_a_top_row_takes_the_blanks_and_floats_that_a_square_does(row):
    assert loshu.solve(top_row=row)[0].tolist() == [16, 3, 2, 13]


@pytest.mark.parametrize("row", [[16, 2**0.5, 2, 13], np.array([1, 2**24, 2, 13], np.float32)])
def test_a_top_row_refuses_the_floats_that_a_square_does(row):
    with pytest.raises(loshu.InputError, match="item 2"):
        loshu.solve(top_row=row)


@unsanitized
@pytest.mark.parametrize("call", [
    "loshu.count(6)", "loshu.generate(5)", "loshu.verify(numpy.ones((2000, 2000), int))",
    "loshu.verify([[1] * 600] * 600)", "loshu.compare(range(3, 2000), 'siamese')"])
def test_python_may_exit_while_a_daemon_thread_is_inside(call):
    program = f"""if True:
        import loshu, multiprocessing.pool, numpy, time
        def work(_):
            while True:
                {call}
        pool = multiprocessing.pool.ThreadPool(3)
        pool.map_async(work, range(3))
        time.sleep(0.3)
        class Slow:
            def __del__(self, sleep=time.sleep): sleep(0.2)
        slow = Slow()  # so that the threads get a turn while Python shuts down"""
    done = harness.loshu("-c", program, program=sys.executable, env=harness.with_loshu_on_path())
    assert done.stderr == ""


def test_a_long_search_on_another_thread_says_that_it_is_working(caplog):
    with concurrent.futures.ThreadPoolExecutor() as pool:
        search = pool.submit(loshu.solve, order=12, require="trimagic", timeout="4s")
        harness.wait_until(lambda: "still searching" in caplog.text)
        assert not search.done()
