"""The module takes functions, dicts and stacks, and reaches queries and puzzles."""

import copy
import functools
import gc
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import numpy as np
import pytest

import harness
from harness import BUILD, known_square, mentions, records, stored

sys.path.insert(0, str(BUILD / "python"))
import loshu  # noqa: E402

DURER = known_square("famous/durer")
LO_SHU = known_square("famous/lo-shu")


@pytest.fixture
def walk():
    """Like a notebook's function, it cannot be imported, and uses a variable from outside."""
    offset = 1

    def walk(n, step=2):
        i, j = np.indices((n, n))
        return n * ((i + step * j) % n) + (i + 3 * j) % n + offset
    return walk


@pytest.fixture
def corner():
    def corner(square):
        return square[0, -1]
    return corner


def test_functions_are_swept_filtered_and_tabulated(walk, corner):
    jobs = loshu.compare([7, 11], [{"method": walk, "params": {"step": range(2, 6)}}, "siamese"],
                         measure=["rank", corner], output="r")
    swept = [job for job in jobs if job["method"] == "walk"]
    values = [walk(n, step)[0, -1] for n in (7, 11) for step in range(2, 6)]
    assert [job["measures"]["corner"] for job in swept] == values
    assert [job["status"] == "pass" for job in swept] == [True, False, True, True] * 2
    table = loshu.query("r", method=walk, where="corner>30", columns=["order", "step", "corner"],
                        format="latex")
    assert [line for line in table.splitlines() if line[0].isdigit()] == [
        f"{n} & {step} & {walk(n, step)[0, -1]} \\\\" for n in (7, 11) for step in (2, 4, 5)
        if walk(n, step)[0, -1] > 30]


@pytest.mark.filterwarnings("error")
def test_a_stored_function_serves_later_queries_and_the_command(walk, corner):
    loshu.compare(7, walk, measure=corner, output="r")
    gc.collect()
    [job] = loshu.query("r", measure=[corner, np.trace], method=walk)
    os.rename("r", "moved")
    assert job["measures"] == {"corner": walk(7)[0, -1], "trace": 175}
    assert harness.parse(harness.loshu("query", "moved", "--squares", "-", "-f", "json").stdout
                         .replace("\n", "")) == [[walk(7).tolist()]]


@pytest.mark.filterwarnings("error")
def test_a_query_uses_the_function_that_it_is_given_and_not_the_stored_one():
    loshu.compare(3, "siamese", measure=lambda square: 1, output="r")
    assert loshu.query("r", group_by=lambda square: 2)[0]["lambda"] == 2
    assert loshu.query("r", group_by="lambda")[0]["lambda"] == 1


def test_a_failed_measure_is_warned_of():
    with pytest.warns(UserWarning, match="ZeroDivisionError"):
        loshu.compare(3, "siamese", measure=lambda square: 1 // 0)


CELL = """
import functools
@functools.cache
def depth(k): return depth(k - 1) + 1 if k else 0
def own(square): return sum(depth(k) for k in square[0].tolist())
"""


@harness.unsanitized
def test_a_notebooks_function_may_use_a_cached_helper_and_is_resumed_in_a_new_kernel():
    for kernel, blank_lines in (1, ""), (2, "\n\n"):
        Path("kernel.py").write_text(f"""
import loshu
exec(compile({blank_lines + CELL!r}, "/kernel-{kernel}/cell.py", "exec"))
assert loshu.compare(3, "siamese", measure=own, output="r", resume=True)[0]["measures"]["own"] == 15
""")
        subprocess.run([sys.executable, "-c", open("kernel.py").read()], check=True,
                       env=harness.with_loshu_on_path())
    assert not Path("r/superseded.jsonl").exists()


@harness.unsanitized
def test_a_function_serves_in_a_spawned_process_which_returns_its_verdict():
    Path("script.py").write_text("""
import loshu, multiprocessing
def first(square): return square[0, 0]
def work(n): return loshu.verify(loshu.generate(n), measure=first)
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(work, [3])[0].measures == {"first": 8}
""")
    subprocess.run([sys.executable, "script.py"], check=True, env=harness.with_loshu_on_path())


def test_a_refused_run_leaves_the_stored_function_alone(walk):
    loshu.compare(7, walk, output="r")
    other = functools.partial(walk, step=4)
    with pytest.raises(loshu.InputError):
        loshu.compare(7, other, output="r")
    assert loshu.query("r", measure="rank")[0]["measure_errors"] == {}
    [job] = loshu.compare(7, other, output="r", resume=True)
    assert job["params"] == {"step": 4}


def test_resume_keeps_a_functions_jobs_until_it_changes(walk):
    first = loshu.compare(7, walk, measure=lambda square: 1, output="r")
    assert loshu.compare(7, walk, measure=lambda square: 2, output="r", resume=True
                         )[0]["measures"] == {"lambda": 2} != first[0]["measures"]
    assert loshu.compare(7, walk, output="s") == loshu.compare(7, walk, output="s", resume=True)


def test_a_formula_its_attributes_and_a_function_as_a_base():
    def slant(n, i, j):
        return n * ((i + j + (n + 1) // 2) % n) + (i + 2 * j + 1) % n + 1
    slant.supports = lambda n: n % 2 == 1
    assert [job["status"] for job in loshu.compare([3, 4], slant)] == ["pass", "unsupported"]
    assert np.array_equal(loshu.generate(10, "lux", base=slant), loshu.generate(10, "lux"))


def test_temporary_files_go_and_an_iterator_keeps_its_own(corner, monkeypatch):
    os.mkdir("scratch")
    monkeypatch.setattr(tempfile, "tempdir", os.path.abspath("scratch"))
    squares = loshu.enumerate(4, where="corner=16", measure=corner)
    gc.collect()
    assert [one.tolist() for one in squares] == [
        one.tolist() for one in loshu.enumerate(4) if one[0, -1] == 16] != []
    assert os.listdir("scratch") == []


def test_two_lambdas_get_two_names_and_a_crash_harms_nothing():
    with pytest.warns(UserWarning, match="lambda has no value"):
        verdict = loshu.verify(DURER, measure=[lambda a: os.abort(), lambda a: -10**5000])
    assert verdict and verdict.measures == {"lambda": None, "lambda-2": -10**5000}
    assert verdict["measure_errors"]["lambda"]["status"] == "crash"


def test_run_takes_a_dict_and_stores_it_only_when_asked(corner):
    config = {"defaults": {"timeout": "30s"}, "experiments": [
        {"name": "é \U0001f600", "orders": np.arange(3, 6), "methods": ["matlab"],
         "measures": ("determinant", corner), "repeats": None}]}
    jobs = loshu.run(config)
    assert [job["measures"] for job in jobs] == [
        {"determinant": "-360", "corner": 6}, {"determinant": "0", "corner": 13},
        {"determinant": "5070000", "corner": 15}]
    assert os.listdir() == [] and jobs[0]["experiment"] == "é \U0001f600"
    assert loshu.run(config, output="r") == stored("r")


def test_query_gives_what_the_command_does():
    loshu.compare(range(3, 12), "matlab", output="r")
    assert loshu.query("r", where=["rank=3"], order=range(4, 12)) == records(
        "query", "r", "--where", "rank=3", "--order", "4..11")
    assert loshu.query("r", group_by="rank") == records("query", "r", "--group-by", "rank")
    assert loshu.query("r", count=True, output="t.csv") is None
    assert open("t.csv").read() == harness.loshu("query", "r", "--count", "-f", "csv").stdout
    assert len(loshu.query("r", order=5, squares="five.npy")) == 1
    assert np.load("five.npy")[0, 0] == 17


def test_puzzles_differ_and_each_has_its_one_answer():
    puzzles = loshu.puzzle(3, count=60, seed=1)
    assert len({str(one["puzzle"]) for one in puzzles}) == 60
    for one in puzzles[:5] + [loshu.puzzle(4, clues=8)]:
        assert [found.tolist() for found in loshu.solutions(one["puzzle"], values=range(
            1, one["order"]**2 + 1))] == [one["answer"]]
    assert loshu.puzzle(4, seed=7) == harness.parse(
        harness.loshu("puzzle", 4, "--seed", 7, "-f", "json").stdout)[0]


@pytest.mark.parametrize("form", [np.array, list, iter, lambda rows: list(map(np.array, rows))])
def test_a_stack_gives_a_verdict_for_each_and_is_true_only_if_all_pass(form):
    wrong = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    verdicts = loshu.verify(form([LO_SHU, wrong]), measure="rank")
    assert [(one.passed, one.measures["rank"]) for one in verdicts] == [(True, 3), (False, 2)]
    assert not verdicts and loshu.verify(form([LO_SHU, LO_SHU]))
    assert verdicts[:1].passed and not any([verdicts[1:], verdicts.copy(), verdicts + verdicts])


@pytest.mark.parametrize("square, require", [
    (DURER, None), ([[4, 9, 2], [3, 5, 7], [8, 7, 6]], None), ([[8, None, 6]] * 3, None),
    (np.array(DURER) * 3, "magic,pandiagonal")])
def test_a_verdict_is_whole_after_pickling(square, require):
    verdict = loshu.verify(square, require, measure="determinant")
    for again in pickle.loads(pickle.dumps(verdict)), copy.deepcopy(verdict):
        for view in dict, repr, str, bool, loshu.Verdict._repr_html_, lambda one: one.matches:
            assert view(again) == view(verdict)


def test_a_pickle_of_another_release_is_refused():
    saved = pickle.dumps(loshu.verify(DURER)).replace(loshu.__version__.encode(), b"0.0.9")
    with pytest.raises(loshu.InputError, match="0.0.9"):
        pickle.loads(saved)


@pytest.mark.parametrize("call, facts", [
    (lambda: loshu.compare(5, timeout="soon"), "timeout soon"),
    (lambda: loshu.compare(5, resume=True), "resume output"),
    (lambda: loshu.verify(DURER, "magik"), "require magik magic"),
    (lambda: loshu.solve(), "order top_row"), (lambda: loshu.generate(3, from_=2**0.5), "from_"),
    (lambda: loshu.solve([[8, 1, None], [None, 9, None], [None] * 3]), "values integers"),
    (lambda: loshu.enumerate(4, where="rank"), "where number"),
    (lambda: loshu.enumerate(4, measure="rank"), "where verify"),
    (lambda: loshu.count(4, where="rank=4"), "unknown keyword where"),
    (lambda: loshu.query("r", squares=True), "squares path"),
    (lambda: loshu.puzzle(3, count=5000), "different fewer"),
    (lambda: loshu.run({"experiments": [{"name": "a", "orders": 0}]}), "config orders 0"),
    (lambda: loshu.compare(5, lambda n, step: 1), "default"),
    (lambda: loshu.verify([LO_SHU, [[1, 2]]]), "index 1"),
    (lambda: loshu.verify(DURER, measure=lambda square, lock=threading.Lock(): 1), "process lock")])
def test_an_error_names_keywords_and_no_flag(call, facts):
    with pytest.raises(loshu.Error) as raised:
        call()
    assert mentions(str(raised.value), facts) and " -" not in " " + str(raised.value)


def test_the_users_own_words_stay_in_an_error():
    with pytest.raises(loshu.InputError, match="'a --memory b'"):
        loshu.generate(5, "a --memory b")


def test_dir_shows_only_loshus_names():
    assert {name for name in dir(loshu) if not name.startswith("__")} == set(loshu.__all__)
    assert all(getattr(loshu, name).__module__.startswith("loshu") for name in loshu.__all__)
