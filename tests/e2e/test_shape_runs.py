"""Other shapes in experiments, reports and plugins."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest

import shape_oracle as oracle
from harness import (PYTHON_PLUGINS, loshu, mentions, one_line, plugins, python_method, records,
                     results, stored)

CONFIG = """
defaults: {dimensions: 3}
experiments:
  - {name: cubes, orders: 3..8, methods: all}
  - {name: mixed, orders: [4, 3x5, 4x6], dimensions: [2, 4], methods: all}
  - name: seeds
    orders: 3x5..9:2
    dimensions: 2
    methods: [{method: odd-rectangle, params: {seed: 1..n}}]
"""


def passed(jobs):
    return [job for job in jobs if job["status"] == "pass"]


def run_config(*flags):
    Path("c.yaml").write_text(CONFIG)
    return records("run", "c.yaml", *flags)


def test_all_means_the_methods_for_those_kinds_of_shape():
    def methods(*words):
        return {job["method"] for job in records("compare", *words)}

    assert methods("3x5") == {"even-rectangle", "odd-rectangle"}
    assert methods(3, "--dimensions", 4) == {"trenkler", "cube-swap", "cube-blocks"}
    assert methods("3x3x3") == methods("3x3x3x3") | {"pantriagonal", "nasik"}
    assert not methods(5) & (methods("3x5") | methods("3x3x3"))
    assert len(records("compare", "3x5,3x3x3x3")) == 2 + 3
    assert results(records("compare", "5x5")) == results(records("compare", 5))


def test_a_plugin_for_squares_is_never_asked_for_another_shape():
    mine = python_method("""
        def supports(n):
            open("asked", "w").close()
            return False

        def build(n):
            pass
        """)
    jobs = records("compare", "3x5,3x3x3", *mine, "-m", "trenkler,frozen-1-1",
                   *plugins("frozen-1-1"))
    assert {job["reason"] for job in jobs if job["method"] != "trenkler"} == {
        "it builds only squares"}
    assert not Path("asked").exists()
    records("compare", 3, *mine, "-m", "siamese")
    assert Path("asked").exists()


def test_a_config_takes_shapes_and_dimensions():
    jobs = passed(run_config())
    shapes = {name: {tuple(job["shape"]) for job in jobs if job["experiment"] == name}
              for name in ("cubes", "mixed")}
    assert shapes == {"cubes": {(n, n, n) for n in range(3, 9)},
                      "mixed": {(4, 4), (4, 4, 4, 4), (3, 5), (4, 6)}}
    assert len([job for job in jobs if job["experiment"] == "seeds"]) == 5 + 7 + 9
    assert mentions(loshu("run", "c.yaml", "--dimensions", 3, "--dry-run", status=2).stderr,
                    "c.yaml 3x5 not 3")


def test_shards_merge_and_resume_with_shapes():
    whole = run_config("-o", "whole")
    for shard in "1/3", "2/3", "3/3":
        run_config("-o", "parts", "--shard", shard)
    loshu("merge", "parts", "-o", "merged")
    assert [job["shape"] for job in stored("merged")] == [job["shape"] for job in whole]
    assert results(stored("merged")) == results(whole)
    assert run_config("-o", "whole", "--resume") == whole
    loshu("diff", "whole", "merged")


def test_query_picks_groups_and_writes_shapes():
    run_config("-o", "r")

    def shapes(*flags):
        return {tuple(job["shape"]) for job in records("query", "r", *flags)}

    assert shapes("--order", 4) == {(4, 4), (4, 4, 4), (4, 4, 4, 4)}
    assert shapes("--order", "4x4") == {(4, 4)}
    assert shapes("--order", 4, "--dimensions", 3) == shapes("--order", "4x4x4") == {(4, 4, 4)}
    assert shapes("--require", "nasik") == {(8, 8, 8)}
    groups = {group["shape"]: group for group in records("query", "r", "--group-by", "shape")}
    assert groups["8x8x8"]["properties"]["pantriagonal"] == 2
    assert "nasik" not in groups["4x4"]["properties"]
    loshu("query", "r", "--order", "8x8x8", "--squares", "stack.npy")
    stack = np.load("stack.npy")
    assert stack.shape == (3, 8, 8, 8) and (stack[0] == oracle.cube_swap(8, 3)).all()
    rows = {(row["shape"], row["method"]): row for row in csv.DictReader(open("r/summary.csv"))}
    names = "order", "nasik", "bimagic"
    assert [rows["8x8x8", "nasik"][name] for name in names] == ["8", "1", ""]
    assert [rows["4x4", "swap"][name] for name in names] == ["4", "", "0"]
    assert rows["4x6", "even-rectangle"]["order"] == ""


def test_a_report_draws_a_cube_as_its_layers():
    shown = loshu("compare", "3x3x3", "-o", "r").stdout
    assert "Shape 3x3x3: 1 cube passed" in shown and "layer 1 layer 2 layer 3" in one_line(shown)
    assert "8 15 19 12 25 5 22 2 18" in one_line(shown)
    values = re.search('class="values".*?</g>', Path("r/report.html").read_text())[0]
    cells = sorted((int(y), int(x), int(value)) for x, y, value in
                   re.findall(r'x="(\d+)" y="(\d+)">(\d+)', values))
    assert [value for *_, value in cells] == np.hstack(oracle.trenkler(3, 3)).ravel().tolist()


def test_a_picture_that_leaves_out_layers_says_so():
    loshu("compare", "21x21x21", "-m", "trenkler", "-o", "r")
    assert "Only the first 5 of 21 layers" in Path("r/report.html").read_text()
    assert "of its 131 layers" in loshu("generate", "131x131x131", "-o", "a.png").stderr


FORMULA = """
    "A cube"
    shapes = "cubes"
    orders = "odd"

    def supports(n):
        return n % 2 == 1

    def cell(n, x, y, z):
        return (x - y + z) % n * n * n + (x - y - z - 1) % n * n + (x + y + z + 1) % n + 1
    """


def test_a_python_formula_gets_a_coordinate_for_each_axis():
    mine, theirs = records("compare", "135x135x135", *python_method(FORMULA), "-m", "trenkler")
    assert mine["digest"] == theirs["digest"]


@pytest.mark.parametrize("change, check, facts", [
    ("% n + 1", None, ""),
    ("% n + 1 + (n == 9) * (x == 2) * (y == 3) * (z == 4)", "orders", "9x9x9 row 4 of layer 3"),
    ("% n + 1 - (n > 1700) * (x > 0)", "large-orders", "1701x1701x1701 --window")])
def test_plugin_check_tries_a_methods_own_shapes(change, check, facts):
    python_method(FORMULA.replace("% n + 1", change))
    shown = loshu("plugin", "check", "methods/mine.loshu.py", status=int(bool(check))).stdout
    assert re.findall(r"FAIL +(\S+)", shown) == [check] * bool(check)
    assert mentions(shown, facts or "pantriagonal 23 dimensions kinship only squares")


def test_a_mistyped_kind_of_shape_is_refused():
    mine = python_method(FORMULA.replace('"cubes"', '"cubs"'))
    assert mentions(loshu("generate", "3x3x3", *mine, status=2).stderr, "cubs choose cubes")


def test_a_measure_may_take_other_shapes():
    python_method("""
        "The last cell"
        shapes = "cubes, rectangles"

        def measure(array):
            return int(array.ravel()[-1]) + 1000 * array.shape[0]
        """, "last")
    jobs = passed(records("compare", "3,3x3x3,4x6", "-m", "siamese,trenkler,even-rectangle",
                          "--measure", "last", *PYTHON_PLUGINS))
    assert [job["measures"]["last"] for job in jobs] == [None, 3020, 4013]
    assert jobs[0]["measure_errors"]["last"]["reason"] == "it takes only rectangles and cubes"
    loshu("plugin", "check", "methods/last.loshu.py", "--up-to", 6)
