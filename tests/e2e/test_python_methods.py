"""A method in Python is a method like any other."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import oracle
from harness import (PYTHON_PLUGINS, SOURCE, known_square, loshu, mentions, numbers, one_line,
                     python_method, records, results, stored, unsanitized)

EXAMPLES = "--plugin-dir", SOURCE / "configs/methods"
ODD = '''
    """Siamese."""
    orders = "odd"
    def supports(n): return n % 2 == 1
'''
FORMULA = "n * ((i + j + n // 2 + 1) % n) + (i + 2 * j + 1) % n + 1"
BY_CELL = ODD + f"    def cell(n, i, j): return {FORMULA}\n"
BY_ROWS = ODD + f"    def build(n): return [[{FORMULA} for j in range(n)] for i in range(n)]\n"


def generated(order, *flags, **options):
    return numbers(loshu("generate", order, *flags, **options).stdout)


def siamese_part(n, rows, cols):
    return [[oracle.siamese_cell(n, i, j) for j in cols] for i in rows]


@pytest.mark.parametrize("source", [BY_CELL, BY_ROWS], ids=["cell", "build"])
def test_both_forms_give_the_known_square_and_its_digest(source):
    flags = python_method(source)
    assert generated(9, *flags) == known_square("methods/siamese.9")
    jobs = records("compare", "1,3,4,1031", "-m", "siamese", *flags)
    found = [(job["order"], job["status"], job["digest"], job["properties"]) for job in jobs]
    assert found[1::2] == found[::2]
    assert jobs[5]["status"] == "unsupported" and mentions(jobs[5]["reason"], "odd")


@pytest.mark.parametrize("n", [65537, 3_037_000_499, 3_037_000_501, 2**32 - 1])
def test_the_cell_form_is_exact_at_any_order(n):
    window = f"{n // 2}..{n // 2 + 2},{n - 2}..{n}"
    assert generated(n, *python_method(BY_CELL), "--window", window) == siamese_part(
        n, range(n // 2 - 1, n // 2 + 2), range(n - 3, n))


CONTAINERS = [
    "tuple(map(tuple, rows))", "(iter(row) for row in rows)", "np.array(rows, dtype='>u2')",
    "np.array(rows, dtype=float)", "np.array(rows, dtype=object)", "np.array(rows, order='F')",
    "np.matrix(rows)", "[np.array(row, dtype='i1') for row in rows]",
    "[[float(value) for value in row] for row in rows]", "np.array(rows[::-1])[::-1]"]


def test_build_may_return_its_rows_in_any_container():
    rows = known_square("famous/durer")
    python_method(f"""
        import numpy as np
        parameters = {{"k": 0}}
        rows = {rows}
        def build(n, k): return [{", ".join(CONTAINERS)}][k]
    """)
    jobs = records("compare", 4, *PYTHON_PLUGINS, "-m", f"mine:k=0..{len(CONTAINERS) - 1}")
    for job, container in zip(jobs, CONTAINERS, strict=True):
        assert job["picture"]["cells"] == sum(rows, []), container


def test_parameters_have_the_types_of_their_defaults():
    python_method('''
        """Echoes."""
        parameters = {"step-row": 2, "word": "a b", "side": ["left", "right"], "flip": False,
                      "share": 0.5,
                      "size": {"default": 3, "least": 1, "greatest": 9, "help": "how big"}}
        def supports(n, **given): return repr(given)
        def build(n): pass
    ''')
    [listed] = records("list", "mine", *PYTHON_PLUGINS)
    assert [(one["name"], one["type"], one["default"], one["choices"])
            for one in listed["parameters"]] == [
        ("step-row", "integer", "2", None), ("word", "text", "a b", None),
        ("side", "choice", "left", ["left", "right"]),
        ("flip", "choice", "false", ["false", "true"]),
        ("share", "text", "0.5", None), ("size", "integer", "3", None)]
    assert (listed["summary"], listed["parameters"][5]["help"]) == ("Echoes.", "how big")
    given = {"step_row": -7, "word": "é", "side": "right", "flip": True, "share": 1e-3, "size": 3}
    assert repr(given) in loshu("generate", 3, *PYTHON_PLUGINS, "-m",
                                "mine:step-row=-7,word=é,side=RIGHT,flip=True,share=1e-3",
                                status=2).stderr
    said = loshu("generate", 3, *PYTHON_PLUGINS, "-m", "mine:size=10", status=2).stderr
    assert mentions(said, "size 1 9")


def test_choices_may_be_numbers():
    python_method("parameters = {'k': [1, 2, 3]}\ndef build(n, k): return [[k - 1]]")
    assert generated(1, *PYTHON_PLUGINS, "-m", "mine:k=2") == [[1]]
    said = loshu("generate", 1, *PYTHON_PLUGINS, "-m", "mine:k=5", status=2).stderr
    assert mentions(said, "k 1 2 3")


def test_a_sweep_finds_what_the_definition_gives():
    jobs = records("compare", 5, *EXAMPLES, "-m", "py-walk:up=0..n-1,right=0..n-1", status=1)
    assert len(jobs) == 25
    for job in jobs:
        rows = oracle.walk(5, 1, 3, -job["params"]["up"], job["params"]["right"], 1, 0)
        assert job["status"] == (
            "unsupported" if not rows else "pass" if oracle.is_magic(rows) else "fail")


def test_claims_are_tested_and_pick_the_method():
    flags = python_method(BY_ROWS + '    def claims(n): return ["associative", "pandiagonal"]')
    [job] = records("compare", 5, *flags, status=1)
    [problem] = job["problems"]
    assert problem["kind"] == "claim" and mentions(problem["message"], "pandiagonal")
    assert "ultramagic" in records("list", "mine", "--order", 5, *PYTHON_PLUGINS)[0]["claims"]


@pytest.mark.parametrize("method", [
    "py-lux", pytest.param("py-lux:base=py-walk", marks=unsanitized), "lux:base=py-walk"])
def test_it_can_use_a_base_and_be_one(method):
    small, _, own, bundled = records("compare", "14,1102", *EXAMPLES, "-m", method, "-m", "lux")
    assert small["picture"]["cells"] == sum(known_square("methods/lux.14"), [])
    assert own["digest"] == bundled["digest"]
    assert {used["name"] for used in own["libraries"]} >= set(method.split(":base="))


def test_a_base_takes_parameters_and_gives_its_reason_and_its_claims():
    python_method("""
        parameters = {"inner": {"default": "siamese", "method": True}}
        def supports(n, inner): return inner.supports(n)
        def claims(n, inner): return ["associative"] if inner.claims(n, "associative") else []
        def build(n, inner):
            assert inner.cell(n, 0, 1) == inner.build(n)[0][1]
            return inner.build(n)
    """)
    rows = generated(10, *PYTHON_PLUGINS, "-m", "mine:inner=lux,inner.base=ij-latin")
    assert rows == known_square("methods/lux.base-ij-latin.10")
    passed, declined = records("compare", "5,6", *PYTHON_PLUGINS, "-m", "mine")
    assert passed["claims"] == ["associative"]
    assert declined["status"] == "unsupported" and mentions(declined["reason"], "siamese 6")


def test_scattered_cells_of_a_large_base_are_read_in_little_memory():
    n = 1_000_003
    flags = python_method("""
        parameters = {"base": "siamese"}
        def cell(n, i, j, base): return base.cell(n, (77777 * i + j) % n, 99991 * j % n)
    """)
    assert generated(n, *flags, "--window", "1..30,1..30", "--memory", "200MiB") == [
        [oracle.siamese_cell(n, (77777 * i + j) % n, 99991 * j % n) for j in range(30)]
        for i in range(30)]


def test_stages_are_shown_and_must_end_in_the_square():
    shown = loshu("generate", 3, *EXAMPLES, "-m", "py-walk", "--explain").stdout
    assert ". 1 . 3 . . . . 2" in one_line(shown) and "8 1 6* 3* 5 7 4 9* 2" in one_line(shown)
    flags = python_method(BY_ROWS + '    def stages(n): return [("Letters.", ["QRS"] * 3)]')
    assert mentions(loshu("generate", 3, *flags, "--explain", status=1).stderr, "stage Q 8")


def test_resuming_runs_it_again_only_when_its_file_has_changed():
    words = "compare", "3,5", *python_method(BY_ROWS), "-o", "r"
    loshu(*words)
    first = stored("r")
    loshu(*words, "--resume")
    assert stored("r") == first
    python_method(BY_ROWS.replace("for j in range(n)", "for j in range(n)[::-1]"))
    loshu(*words, "--resume")
    assert [job["digest"] for job in stored("r")] != [job["digest"] for job in first]
    assert results(records("query", "r")) == results(stored("r"))


def test_verify_names_it_and_a_race_times_it():
    Path("x.txt").write_text("8 1 6\n3 5 7\n4 9 2\n")
    flags = python_method(BY_CELL)
    assert {"method": "mine", "transform": "identity"} in records(
        "verify", "x.txt", *PYTHON_PLUGINS)[0]["matches"]
    [job] = records("compare", 101, *flags, "--repeats", 3)
    assert job["repeats"] == 3 and job["build_seconds"] > 0 and "Python" in job["timing_note"]


@unsanitized
@pytest.mark.parametrize("name", ["py-walk", "py-lux"])
def test_plugin_check_passes_the_examples(name):
    text = loshu("plugin", "check", EXAMPLES[1] / f"{name}.loshu.py", "--up-to", 14).stdout
    assert "ok orders" in one_line(text) and "ok same-cells" in one_line(text)


def test_plugin_check_catches_a_cell_that_depends_on_its_tile():
    python_method(BY_CELL.replace("return n *", "return (i.size * j.size == 15) + n *"))
    text = loshu("plugin", "check", "methods/mine.loshu.py", "--up-to", 9, status=1).stdout
    assert "FAIL" in text and "gdb" not in text


@unsanitized
def test_plugin_check_says_when_slow_errors_cut_it_short():
    python_method("import time\ndef build(n): time.sleep(0.5); raise ValueError")
    text = loshu("plugin", "check", "methods/mine.loshu.py", status=1).stdout
    assert mentions(text, "slow") and not mentions(text, "128")


@pytest.mark.parametrize("orders, is_starred", [("3", False), ("3..21", False), ("3..9,513", True)])
def test_the_note_on_its_times_is_shown_only_with_a_time(orders, is_starred):
    text = loshu("compare", orders, *python_method(BY_ROWS)).stdout
    assert ("s* " in text) == ("Python" in text) == is_starred


def test_a_file_that_lacks_the_mark_is_told_its_name():
    Path("my.py").write_text("open('ran', 'w')")
    assert "my.loshu.py" in loshu("plugin", "check", "my.py", status=2).stderr
    assert ".loshu.py" in loshu("list", "--plugin-dir", ".").stderr
    assert not Path("ran").exists()


def test_no_other_file_is_run_unless_the_method_imports_it():
    python_method(BY_CELL + "    import helper")
    for name in "numpy.py", "array.py", "other.py", ".#mine.loshu.py", "mine.loshu.py~":
        for folder in ".", "methods":
            Path(folder, name).write_text("open('ran', 'w')")
    Path("methods/helper.py").write_text("open('helped', 'w')")
    assert loshu("compare", 3, *PYTHON_PLUGINS).stderr == ""
    assert Path("helped").exists() and not Path("ran").exists()


def test_the_python3_on_the_path_runs_it_with_its_own_packages():
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "env"], check=True)
    [packages] = Path("env").glob("lib/*/site-packages")
    (packages / "only_here.py").write_text(f"rows = {known_square('famous/lo-shu')}")
    flags = python_method("from only_here import rows\ndef build(n): return rows")
    active = {**os.environ, "PATH": str(Path("env/bin").resolve()), "LOSHU_PYTHON": ""}
    assert generated(3, *flags, env=active) == known_square("famous/lo-shu")
    said = loshu("generate", 3, *flags, status=2).stderr
    assert mentions(said, "only_here install") and sys.executable in said


def test_python_is_not_started_unless_a_method_needs_it():
    Path("spy").write_text(f'#!/bin/sh\necho >> started\nexec "{sys.executable}" "$@"')
    Path("spy").chmod(0o755)
    spied = {**os.environ, "LOSHU_PYTHON": os.path.abspath("spy"), "LD_DEBUG": "files",
             "LD_DEBUG_OUTPUT": "loaded"}
    loshu("compare", 5, env=spied)
    loaded = "".join(path.read_text() for path in Path().glob("loaded.*"))
    assert "siamese.so" in loaded and "bridge.so" not in loaded and not Path("started").exists()
    for name in "abc":
        python_method(BY_ROWS, name)
    loshu("list", *PYTHON_PLUGINS, env=spied)
    assert Path("started").read_text() == "\n"


@pytest.mark.parametrize("encoding, end", [("utf-8-sig", "\r\n"), ("utf-8", "\r")])
def test_a_file_from_another_system_works_in_a_folder_of_any_name(encoding, end):
    python_method(BY_ROWS.replace("Siamese", "Loubère"))
    text = Path("methods/mine.loshu.py").read_text()
    shutil.rmtree("methods")
    Path("my méthodes").mkdir()
    Path("my méthodes/Mine.Loshu.PY").write_bytes(text.replace("\n", end).encode(encoding))
    assert records("list", "mine", "--plugin-dir", "my méthodes")[0]["summary"] == "Loubère."
    assert generated(5, "-m", "mine", "--plugin-dir", "my méthodes") == known_square(
        "methods/siamese.5")


def test_it_runs_in_the_folder_of_its_config():
    python_method("def build(n): return eval(open('rows.txt').read())")
    Path("methods/rows.txt").write_text(str(known_square("famous/lo-shu")))
    Path("methods/c.yaml").write_text(
        "{plugin-dirs: [.], experiments: [{name: e, orders: 3, methods: [mine]}]}")
    loshu("run", "methods/c.yaml")


def test_a_base_can_be_asked_for_no_cell_and_be_part_of_a_cached_call():
    flags = python_method("""
        import functools
        parameters = {"base": "siamese"}
        @functools.cache
        def note(n, base): print(end="x", file=open("set-ups", "a"))
        def cell(n, i, j, base):
            note(n, base)
            assert base.cell(n, i[i < 0], 0).shape == (0,)
            return base.cell(n, i, j)
    """)
    assert generated(5, *flags) == known_square("methods/siamese.5")
    assert Path("set-ups").read_text() == "x"


def test_a_bases_values_do_not_wrap_at_a_huge_order():
    n = 2**32 - 2
    window = "--window", f"{n}..{n},{n // 2 - 1}..{n // 2 + 2}"
    flags = python_method("""
        parameters = {"base": "siamese"}
        def cell(n, i, j, base): return 4 * base.cell(n // 2, i // 2, j // 2)
    """)
    assert generated(n, *flags, *window) == [
        [(value + 3) // 4 * 4 for value in row] for row in generated(n, "-m", "lux", *window)]


def test_methods_in_two_folders_each_import_their_own_helper():
    rows = known_square("famous/lo-shu")
    for folder, own, source in [
            ("a", rows, "parameters = {'base': 'b'}\ndef build(n, base): return base.build(n)"),
            ("b", rows[::-1], "def build(n): return helper.rows")]:
        Path(folder).mkdir()
        Path(folder, "helper.py").write_text(f"rows = {own}")
        Path(folder, f"{folder}.loshu.py").write_text(f"import helper\n{source}")
    assert generated(3, "-m", "a", "--plugin-dir", "a", "--plugin-dir", "b") == rows[::-1]


@unsanitized
@pytest.mark.parametrize("how", ["fork", "spawn", "forkserver"])
def test_it_can_use_multiprocessing(how):
    flags = python_method(f"""
        import multiprocessing
        def row(n, i): return [{FORMULA} for j in range(n)]
        def build(n):
            with multiprocessing.get_context("{how}").Pool(2) as pool:
                return pool.starmap(row, [(n, i) for i in range(n)])
    """)
    assert generated(5, *flags, "--timeout", "30s") == known_square("methods/siamese.5")
