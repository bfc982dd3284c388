"""A faulty method in Python ends only its own job, and is told what and where."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from harness import (PYTHON_PLUGINS, loshu, mentions, one_line, python_method, records, start,
                     started_processes, unsanitized, wait_until)

SOUND = "[[8, 1, 6], [3, 5, 7], [4, 9, 2]]"


def failure_of(source, *flags, **options):
    failed, after = records("compare", 3, *python_method(source), "-m", "siamese", *flags, status=1,
                            **options)
    assert after["status"] == "pass"
    return failed["status"], failed["reason"]


def found_in_python(*cases):
    """Cases that the Python side detects. They run the same C++, so sanitizers skip them."""
    return [pytest.param(*case, marks=unsanitized) for case in cases]


@pytest.mark.parametrize("source, facts", [
    ("x = 1\ndef build(n)\n    pass", "mine.loshu.py:2 SyntaxError"),
    ("import sys\nsys.exit()", "mine.loshu.py:2 status 0"),
    ("def build(n, a): pass\nparameters = {'a': 2**70}", f"parameter {2**70} 64"),
    ("def build(n, a): pass\nparameters = {'a': {'default': 0, 'least': 1}}", "parameter 0 1"),
] + found_in_python(
    ("def build(n):\npass", "mine.loshu.py:2 IndentationError"),
    ("#\n\nundefined", "mine.loshu.py:3 NameError undefined"),
    ("import absent", "mine.loshu.py:1 ModuleNotFoundError absent install"),
    ("", "one cell build"), ("build = cell = print", "one cell build"),
    ("build = print\norders = [3, 5]", "orders [3, 5]"),
    ("build = print\nparameters = ['step']", "parameters dict"),
    ("build = print\nparameters = {'step': None}", "step default None"),
    ("build = print\nparameters = {'a.b': 1}", "a.b name"),
    ("build = print\nparameters = {'a': {'default': 1, 'min': 0}}", "min least"),
    ("def build(n, stpe=2): pass\nparameters = {'step': 1}", "parameter step"),
    ("build = print\nclaims = ['pandiagonal']", "claims function"),
    ("build = support = print", "support supports"), ("def cell(i, j, n): pass", "cell n i j"),
))
def test_a_file_that_will_not_load_says_why_and_the_others_still_load(source, facts):
    python_method(f"def build(n): return {SOUND}", "other")
    python_method(source)
    done = loshu("generate", 3, "-m", "other", *PYTHON_PLUGINS)
    assert mentions(done.stderr, f"warning mine.loshu.py {facts}")


def test_asking_for_a_method_that_will_not_load_is_an_error_that_says_why():
    said = loshu("generate", 3, *python_method("undefined"), status=2).stderr
    assert mentions(said.splitlines()[-1], "mine NameError")


def test_a_stage_with_no_caption_is_told_what_a_stage_is():
    flags = python_method(f"def build(n): return {SOUND}\ndef stages(n): yield build(n)")
    assert mentions(loshu("generate", 3, *flags, "--explain", status=1).stderr, "caption rows")


def test_a_method_whose_folder_was_not_named_is_told_the_flags():
    python_method("open('ran', 'w')")
    assert "-m mine --plugin-dir methods" in loshu(
        "generate", 3, "-m", "methods/mine.loshu.py", status=2).stderr
    assert "-m mine --plugin-dir ." in loshu(
        "generate", 3, "-m", "mine", cwd="methods", status=2).stderr
    assert not list(Path().rglob("ran"))


def test_a_file_in_utf_16_is_told_so():
    flags = python_method("")
    Path("methods/mine.loshu.py").write_text(f"def build(n): return {SOUND}", encoding="utf-16")
    assert "UTF-8" in loshu("generate", 3, *flags, status=2).stderr


def test_an_exception_gives_the_file_the_line_and_the_end_of_the_traceback():
    status, reason = failure_of("""
        def share(n):
            return n / 0
        def build(n):
            return share(n)
    """)
    assert status == "error" and "mine.loshu.py:2" in reason
    assert "ZeroDivisionError: division by zero" in reason
    assert re.search(r"4\b.*build.*return share\(n\).*2\b.*share.*return n / 0", one_line(reason))


NO_CELLS = {
    "2.5": "2.5 whole", "-1": "-1 negative", "float('nan')": "nan whole",
    "float('inf')": "inf whole", "2**64 + 7": f"{2**64 + 7} large", "10**5000": "16610 bits large",
    "2.0**53 + 2": "9007199254740994.0 exact", "None": "None whole"}


@unsanitized
@pytest.mark.parametrize("form", [
    "def build(n, k): return squares[k]", "def build(n, k): return np.array(squares[k])",
    "def cell(n, i, j, k): return np.array(squares[k])[i, j]"])
def test_a_value_that_is_no_cell_is_named_with_its_place(form):
    python_method(f"""
        import numpy as np
        parameters = {{"k": 0}}
        squares = [{", ".join(SOUND.replace("7", value) for value in NO_CELLS)}]
        {form}
    """)
    jobs = records("compare", 3, *PYTHON_PLUGINS, "-m", f"mine:k=0..{len(NO_CELLS) - 1}", status=1)
    for job, facts in zip(jobs, NO_CELLS.values(), strict=True):
        assert job["status"] == "error"
        assert mentions(job["reason"], f"mine.loshu.py row 2 column 3 {facts}")


def test_the_largest_cell_arrives_whole():
    flags = python_method(f"def build(n): return {SOUND.replace('7', str(2**64 - 1))}")
    [job] = records("compare", 3, *flags, status=1)
    assert job["picture"]["cells"][5] == str(2**64 - 1)


@pytest.mark.parametrize("source, facts", [
    ("def build(n): raise ValueError('a\\0b\\ud800')", "mine.loshu.py:1 ValueError a"),
    ("def claims(n): return ['pandiagnoal']\nbuild = print", "pandiagnoal pandiagonal"),
    ("parameters = {'base': 'lux'}\ndef build(n, base): return base.build(n)", "base lux order 3"),
    ("parameters = {'base': 'siamese'}\ndef cell(n, i, j, base): return base.cell(n, i - 1, j)",
     "base siamese row -1"),
    ("parameters = {'base': 'mine'}\ndef build(n, base): return base.build(n)", "nested 64"),
    ("def build(n): return input()", "EOFError"),
] + found_in_python(
    ("def build(n): pass", "build None 3 rows"),
    ("def build(n): return list(range(1, 10))", "9 3 rows"),
    ("def build(n): return [[1, 2, 3]] * 2", "2 3 rows"),
    ("def build(n): return [[1, 2, 3], [4, 5], [6, 7, 8]]", "row 2 3 cells"),
    ("def build(n): return iter(lambda: [1, 2, 3], 0)", "3 rows"),
    ("def build(n): return ['816', '357', '492']", "row 1 816 3 cells"),
    ("def build(n): return [list('816')] * 3", "8 whole"),
    ("def build(n): return np.ones((3, 4), int)", "shape (3, 4)"),
    ("def build(n): return np.ones((3, 3), complex) + 1j", "(1+1j) whole"),
    (f"def cell(n, i, j): return np.array({SOUND})", "shape (3, 3) i j"),
    ("def cell(n, i, j): i + j", "cell None"),
    ("def cell(n, i, j): return 1 if i == j else 2", "ValueError arrays"),
    ("def cell(i, j): return 1", "TypeError cell 2"),
    ("def build(n, step): pass", "step parameters"),
    ("def supports(n): n > 2\nbuild = print", "supports None"),
    ("def claims(n): return True\nbuild = print", "claims True"),
    ("def build(n): return build(n)", "RecursionError"),
    ("def build(n): raise KeyboardInterrupt", "mine.loshu.py:1 KeyboardInterrupt"),
    ("parameters = {'base': 'siamese'}\ndef build(n, base): return base.build(n / 1)", "order 3.0"),
    ("parameters = {'base': 'siamese'}\n"
     "def cell(n, i, j, base): return base.cell(n, i.astype(object) + 0.5, j)", "rows whole"),
    ("parameters = {'base': 'siamese'}\nfrom concurrent.futures import ThreadPoolExecutor as Pool\n"
     "def build(n, base): return Pool().submit(base.build, n).result()", "thread"),
    (f"def build(n): return np.ma.masked_equal({SOUND}, 7)", "row 2 column 3 None"),
    (f"def cell(n, i, j): return np.ma.masked_equal({SOUND}, 7)[i, j]", "row 2 column 3 None"),
    ("def build(n): return [[np.float32(8.5)] * 3] * 3", "8.5 whole"),
))
def test_a_broken_rule_is_named(source, facts):
    status, reason = failure_of("import numpy as np" * ("np." in source) + f"\n{source}")
    assert status == "error" and mentions(reason, facts)


@pytest.mark.parametrize("body, flags, expected, facts", [
    ("sys.exit(3)", [], "crash", "status 3 last words mine.loshu.py:4"),
    ("os._exit(0)", [], "crash", "status 0 last words"),
    ("os.fork() and os.abort(); time.sleep(100)", [], "crash", "SIGABRT"),
    ("os.kill(os.getpid(), 9)", [], "crash", "SIGKILL"),
    ("while True: pass", ["--timeout", "1s"], "timeout", "last words"),
    ("while True: print('x' * 999)", ["--timeout", "1s"], "timeout", ""),
    ("subprocess.run(['setsid', 'sleep', '100'])", ["--timeout", "1s"], "timeout", ""),
    ("kept = [b'x' * 10**7 for _ in range(200)]; time.sleep(100)", ["--memory", "300MiB"],
     "out-of-memory", "300 MiB"),
    ("bytes(2**60)", [], "out-of-memory", "mine.loshu.py:4 MemoryError"),
])
def test_it_ends_as_a_compiled_method_would(body, flags, expected, facts):
    status, reason = failure_of(f"""
        import os, subprocess, sys, time
        def build(n):
            print("last words")
            {body}
    """, *flags)
    assert status == expected and mentions(reason, facts)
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
    python_method("while True: pass")
    said = loshu("generate", 3, *PYTHON_PLUGINS, "--timeout", "1s").stderr
    assert mentions(said, "mine.loshu.py timeout")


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


@pytest.mark.parametrize("named, facts", [("", "python3 PATH install"),
                                          ("/no/python", "/no/python LOSHU_PYTHON")])
def test_without_python_it_says_what_to_install_and_all_else_works(named, facts):
    python_method(f"def build(n): return {SOUND}")
    bare = {**os.environ, "PATH": os.getcwd(), "LOSHU_PYTHON": named}
    assert mentions(loshu("generate", 3, *PYTHON_PLUGINS, env=bare).stderr, facts)


@unsanitized
@pytest.mark.parametrize("source, flag", [("def cell(n, i, j): return 1", "-m"),
                                          ("def measure(square): return 1", "--measure")])
def test_without_numpy_it_says_what_to_install_before_any_job(source, flag):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "env"], check=True)
    python = os.path.abspath("env/bin/python3")
    Path("mine.loshu.py").write_text(source)
    done = loshu("compare", "3..9", flag, "mine", "--plugin-dir", ".", status=2,
                 env={**os.environ, "LOSHU_PYTHON": python})
    assert f"{python} -m pip install numpy" in done.stderr and not done.stdout
