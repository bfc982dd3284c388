"""A faulty method in Python ends only its own job, and is told what and where."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from harness import loshu, python_method, records, start, started_processes, wait_until

SOUND = "[[8, 1, 6], [3, 5, 7], [4, 9, 2]]"


def ending_of(source, *flags, **options):
    failed, after = records("compare", 3, *python_method(source), "-m", "siamese", *flags, status=1,
                            **options)
    assert after["status"] == "pass"
    return f"{failed['status']}: {failed['reason']}"


@pytest.mark.parametrize("source, words", [
    ("x = 1\ndef build(n)\n    pass", "mine.loshu.py:2: SyntaxError: "),
    ("def build(n):\npass", "mine.loshu.py:2: IndentationError: "),
    ("#\n\nundefined", "mine.loshu.py:3: NameError: name 'undefined' is not defined"),
    ("import absent", "mine.loshu.py:1: ModuleNotFoundError: No module named 'absent'; install"),
    ("import sys\nsys.exit()", "status 0 before it had answered; its last output: mine.loshu.py:2"),
    ("", "exactly one of the functions cell(n, i, j) and build(n)"),
    ("build = cell = print", "exactly one of the functions"),
    ("build = print\norders = [3, 5]", "orders is [3, 5]; it should be words"),
    ("build = print\nparameters = ['step']", "give a dict"),
    ("build = print\nparameters = {'step': None}", "its parameter 'step' has the default None"),
    ("build = print\nparameters = {'a.b': 1}", "its parameter 'a.b' needs a name"),
    ("build = print\nparameters = {'a': {'default': 1, 'min': 0}}", "cannot have 'min'"),
    ("def build(n, a): pass\nparameters = {'a': 2**70}", "not a whole number within 64 bits"),
    ("def build(n, a): pass\nparameters = {'a': {'default': 0, 'least': 1}}", "from 1 to"),
    ("def build(n, stpe=2): pass\nparameters = {'step': 1}", "takes the parameter step"),
    ("build = print\nclaims = ['pandiagonal']", "claims is ['pandiagonal']; it should be a func"),
    ("build = support = print", "support would never be called; name it supports"),
    ("def cell(i, j, n): pass", "must start with n, i, j"),
])
def test_a_file_that_will_not_load_says_why_and_the_others_still_load(source, words):
    python_method(f"def build(n): return {SOUND}", "other")
    flags = python_method(source)
    done = loshu("generate", 3, "-m", "other", *flags[2:])
    assert "cannot load" in done.stderr and words in done.stderr
    assert "the method 'mine' would not load" in loshu("generate", 3, *flags, status=2).stderr


def test_a_stage_with_no_caption_is_told_what_a_stage_is():
    flags = python_method(f"def build(n): return {SOUND}\ndef stages(n): yield build(n)")
    assert "a stage is (caption, rows)" in loshu("generate", 3, *flags, "--explain",
                                                 status=1).stderr


def test_a_method_whose_folder_was_not_named_is_told_the_flags():
    python_method("open('ran', 'w')")
    assert "give -m mine --plugin-dir methods" in loshu(
        "generate", 3, "-m", "methods/mine.loshu.py", status=2).stderr
    assert "give -m mine --plugin-dir ." in loshu(
        "generate", 3, "-m", "mine", cwd="methods", status=2).stderr
    assert not list(Path().rglob("ran"))


def test_a_file_in_utf_16_is_told_so():
    flags = python_method("")
    Path("methods/mine.loshu.py").write_text(f"def build(n): return {SOUND}", encoding="utf-16")
    assert "save the file as UTF-8" in loshu("generate", 3, *flags, status=2).stderr


def test_an_exception_gives_the_file_the_line_and_the_end_of_the_traceback():
    assert ending_of("""
        def share(n):
            return n / 0
        def build(n):
            return share(n)
    """) == ("error: mine.loshu.py:2: ZeroDivisionError: division by zero; "
             "traceback: line 4, in build: return share(n) | line 2, in share: return n / 0")


@pytest.mark.parametrize("value, words", [
    ("2.5", "is 2.5, which is not a whole number"), ("-1", "is -1, which is negative"),
    ("float('nan')", "is nan, which is not a whole number"),
    ("float('inf')", "is inf, which is not a whole number"),
    ("2**64 + 7", f"is {2**64 + 7}, which is too large"),
    ("10**5000", "is a number of 16610 bits, which is too large"),
    ("2.0**53 + 2", "is 9007199254740994.0, a float too large to be exact"),
    ("None", "is None, which is not a whole number")])
@pytest.mark.parametrize("form", [
    "def build(n): return rows", "def build(n): return np.array(rows)",
    "def cell(n, i, j): return np.array(rows)[i, j]"])
def test_a_value_that_is_no_cell_is_named_with_its_place(form, value, words):
    ending = ending_of(f"import numpy as np\nrows = {SOUND.replace('7', value)}\n{form}")
    assert ending.startswith(f"error: mine.loshu.py: row 2, column 3 {words}")


def test_the_largest_cell_arrives_whole():
    flags = python_method(f"def build(n): return {SOUND.replace('7', str(2**64 - 1))}")
    [job] = records("compare", 3, *flags, status=1)
    assert job["picture"]["cells"][5] == 2**64 - 1


@pytest.mark.parametrize("source, words", [
    ("def build(n): pass", "what build returned is None, where 3 rows are needed"),
    ("def build(n): return list(range(1, 10))", "wrong shape: its length is 9, where 3 rows"),
    ("def build(n): return [[1, 2, 3]] * 2", "its length is 2, where 3 rows"),
    ("def build(n): return [[1, 2, 3], [4, 5], [6, 7, 8]]", "row 2 has the wrong shape"),
    ("def build(n): return iter(lambda: [1, 2, 3], 0)", "its length is over 3"),
    ("def build(n): return ['816', '357', '492']", "row 1 is '816', where 3 cells"),
    ("def build(n): return [list('816')] * 3", "is '8', which is not a whole number"),
    ("def build(n): return np.ones((3, 4), int)", "has the shape (3, 4), and not (3, 3)"),
    ("def build(n): return np.ones((3, 3), complex) + 1j", "is (1+1j), which is not a whole"),
    (f"def cell(n, i, j): return np.array({SOUND})", "an array of shape (3, 3), but i and j"),
    ("def cell(n, i, j): i + j", "cell returned None"),
    ("def cell(n, i, j): return 1 if i == j else 2", "in cell, i and j are arrays"),
    ("def cell(i, j): return 1", "TypeError: cell() takes 2 positional arguments"),
    ("def build(n, step): pass", "it is given n, and then what the dict `parameters` declares"),
    ("def supports(n): n > 2\nbuild = print", "supports returned None"),
    ("def claims(n): return True\nbuild = print", "claims gave True"),
    ("def claims(n): return ['pandiagnoal']\nbuild = print", "did you mean 'pandiagonal'"),
    ("def build(n): return build(n)", "RecursionError"),
    ("def build(n): return input()", "EOFError"),
    ("def build(n): raise KeyboardInterrupt", "mine.loshu.py:2: KeyboardInterrupt"),
    ("def build(n): raise ValueError('a\\0b\\ud800')", "mine.loshu.py:2: ValueError: a"),
    ("parameters = {'base': 'lux'}\ndef build(n, base): return base.build(n)",
     "its base lux cannot build order 3"),
    ("parameters = {'base': 'siamese'}\ndef cell(n, i, j, base): return base.cell(n, i - 1, j)",
     "it read outside its base siamese: it asked for row -1"),
    ("parameters = {'base': 'siamese'}\ndef build(n, base): return base.build(n / 1)",
     "it asked its base for order 3.0"),
    ("parameters = {'base': 'siamese'}\n"
     "def cell(n, i, j, base): return base.cell(n, i.astype(object) + 0.5, j)",
     "rows or columns that are not whole numbers"),
    ("parameters = {'base': 'siamese'}\nfrom concurrent.futures import ThreadPoolExecutor as Pool\n"
     "def build(n, base): return Pool().submit(base.build, n).result()", "a thread or process"),
    (f"def build(n): return np.ma.masked_equal({SOUND}, 7)", "row 2, column 3 is None"),
    (f"def cell(n, i, j): return np.ma.masked_equal({SOUND}, 7)[i, j]", "row 2, column 3 is None"),
    ("def build(n): return [[np.float32(8.5)] * 3] * 3", "is 8.5, which is not a whole number"),
    ("parameters = {'base': 'mine'}\ndef build(n, base): return base.build(n)",
     "nested more than 64 deep"),
])
def test_a_broken_rule_is_named(source, words):
    ending = ending_of(f"import numpy as np\n{source}")
    assert ending.startswith("error: ") and words in ending


@pytest.mark.parametrize("body, flags, ending", [
    ("sys.exit(3)", [], "crash: it exited with status 3 before it had answered; its last output: "
                        "last words | mine.loshu.py:4: it called sys.exit(3)"),
    ("os._exit(0)", [], "crash: it exited with status 0 before it had answered; its last output: "
                        "last words"),
    ("os.fork() and os.abort(); time.sleep(100)", [], "crash: it crashed with signal SIGABRT"),
    ("os.kill(os.getpid(), 9)", [], "crash: it was killed by SIGKILL"),
    ("while True: pass", ["--timeout", "1s"], "timeout: it did not finish within the timeout"),
    ("while True: print('x' * 999)", ["--timeout", "1s"], "timeout: it did not finish"),
    ("subprocess.run(['setsid', 'sleep', '100'])", ["--timeout", "1s"], "timeout: "),
    ("kept = [b'x' * 10**7 for _ in range(200)]; time.sleep(100)", ["--memory", "300MiB"],
     "out-of-memory: it passed the memory limit of 300 MiB"),
    ("bytes(2**60)", [], "out-of-memory: mine.loshu.py:4: MemoryError"),
])
def test_it_ends_as_a_compiled_method_would(body, flags, ending):
    assert ending_of(f"""
        import os, subprocess, sys, time
        def build(n):
            print("last words")
            {body}
    """, *flags).startswith(ending)
    assert not started_processes()


def test_what_it_prints_is_discarded_and_a_forked_child_cannot_answer():
    flags = python_method(f"""
        import os, sys
        print("loading")
        def build(n):
            print("x" * 10**6, file=sys.stderr)
            os.write(1, b"raw")
            return {SOUND} if os.fork() and os.wait() else [[0] * 3] * 3
    """)
    assert loshu("generate", 3, *flags).stdout == "8 1 6\n3 5 7\n4 9 2\n"
    assert "loading" in loshu("generate", 3, *flags, "--in-process").stdout


def test_its_interpreters_memory_is_in_its_record():
    flags = python_method(f"def build(n):\n    b'x' * (200 << 20)\n    return {SOUND}")
    [job] = records("compare", 3, *flags)
    assert job["peak_bytes"] > 200 << 20


def test_a_file_that_hangs_while_loading_is_left_out():
    flags = python_method("while True: pass")
    assert "did not finish" in loshu("generate", 3, *flags[2:], "--timeout", "1s").stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_interpreter_outlives_loshu(how):
    process = start("compare", 3, *python_method("""
        import signal
        def build(n):
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
            open("begun", "w")
            while True: pass
    """))
    wait_until(Path("begun").exists)
    process.send_signal(how)
    assert process.wait(30) == -how
    wait_until(lambda: not started_processes())


@pytest.mark.parametrize("named, words", [
    ("", "there is no python3 on PATH; install one"),
    ("/no/python", "cannot start /no/python, which LOSHU_PYTHON names")])
def test_without_python_it_says_what_to_install_and_all_else_works(named, words):
    flags = python_method(f"def build(n): return {SOUND}")
    bare = {**os.environ, "PATH": os.getcwd(), "LOSHU_PYTHON": named}
    assert words in loshu("generate", 3, *flags[2:], env=bare).stderr


def test_without_numpy_it_says_what_to_install():
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "env"], check=True)
    python = os.path.abspath("env/bin/python3")
    assert f"install NumPy with `{python} -m pip install numpy`" in ending_of(
        "def cell(n, i, j): return 1", env={**os.environ, "LOSHU_PYTHON": python})
