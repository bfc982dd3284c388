"""`generate --explain`, and LaTeX."""

import os
import pty
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from harness import (BUILD, all_shown, library, loshu, mentions, one_line, plugins, records, square,
                     python_method, start, stored, unsanitized)

SVG = "{http://www.w3.org/2000/svg}"


def stages(n, method):
    """Each is rows of cells, which keep their stars."""
    shown = loshu("generate", n, "-m", method, "--explain").stdout
    return [[row.replace("|", "").split() for row in grid.splitlines() if "--" not in row]
            for grid in shown.split("\n\n")[1::2]]


def values(stage):
    return [[None if cell == "." else int(cell.rstrip("*")) for cell in row] for row in stage]


def marked(stage):
    return {(i, j) for i, row in enumerate(stage) for j, cell in enumerate(row) if "*" in cell}


def changed(before, after):
    return {(i, j) for i, row in enumerate(values(before)) for j, value in enumerate(row)
            if value != values(after)[i][j]}


@pytest.mark.parametrize("method", ["siamese", "uniform-step:step-row=-2,start-row=3"])
def test_a_walk_shows_its_first_cycles_and_its_break_move(method):
    shown, rows = stages(5, method), square(5, method)
    for stage, last in zip(shown, [5, 10, 25], strict=True):
        assert values(stage) == [[v if v <= last else None for v in row] for row in rows]
        assert {rows[i][j] for i, j in marked(stage)} == set(range(6, last + 1, 5))


def test_ij_latin_shows_both_latin_squares():
    first, second, both = map(values, stages(5, "ij-latin"))
    assert first[:2] == [[3, 4, 5, 1, 2], [2, 3, 4, 5, 1]]
    assert second == [row[::-1] for row in first]
    assert both == [[5 * (a - 1) + b for a, b in zip(*rows)] for rows in zip(first, second)]


def test_lux_shows_the_base_the_letters_and_the_blocks():
    base, before, letters, blocks, last = stages(10, "lux:base=ij-latin")
    assert values(base) == square(5, "ij-latin") and values(last) == square(10, "lux:base=ij-latin")
    assert ["".join(row) for row in before] == ["LLLLL", "LLLLL", "LLL*LL", "UUU*UU", "XXXXX"]
    assert ["".join(row) for row in letters] == ["LLLLL", "LLLLL", "LLU*LL", "UUL*UU", "XXXXX"]
    assert values(blocks) == [[(v - 1) % 4 + 1 for v in row] for row in values(last)]


@pytest.mark.parametrize("n, method", [
    (6, "strachey"), (14, "strachey"), (14, "strachey:columns=edge"), (8, "strachey-recursive"),
    (16, "strachey-recursive:columns=outer"), (12, "strachey-recursive:base=lux")])
def test_the_stracheys_mark_just_the_cells_that_are_exchanged(n, method):
    (base, before, after), h = stages(n, method), n // 2
    assert values(before) == [[values(base)[i % h][j % h] + [[0, 2], [3, 1]][i // h][j // h] * h * h
                               for j in range(n)] for i in range(n)]
    assert marked(before) == marked(after) == changed(before, after)
    assert values(after) == square(n, method)


def test_swap_marks_just_the_cells_that_move():
    counted, before, after = stages(8, "swap")
    assert sum(values(counted), []) == sum(values(before), []) == list(range(1, 65))
    assert marked(before) == marked(after) == changed(before, after)


def test_every_format_has_the_same_cells_and_marks():
    cells = [cell for stage in stages(6, "strachey") for row in stage for cell in row]
    for name in "s.md", "s.tex", "s.svg", "s.txt":
        assert loshu("generate", 6, "--explain", "-o", name).stdout == ""
    assert Path("s.txt").read_text() == loshu("generate", 6, "--explain").stdout
    assert cells == [number + bold[:1] for bold, number in
                     re.findall(r"\| (\*\*)?(\d+)", Path("s.md").read_text())]
    assert cells == [number + "*" * (kind == "textbf") for kind, number in
                     re.findall(r"\\(mbox|textbf)\{(\d+)\}", Path("s.tex").read_text())]
    assert cells == [text.text + "*" * ("font-weight" in text.attrib)
                     for text in ElementTree.parse("s.svg").findall(f"{SVG}g/{SVG}text")]


def test_a_terminal_gets_colour_as_well_as_stars():
    terminal, its_end = pty.openpty()
    start("generate", 3, "--explain", stdout=its_end, env={"TERM": "xterm"}).wait()
    os.close(its_end)
    assert "\x1b[7m4*\x1b[0m" in all_shown(terminal)


@pytest.mark.parametrize("method, flags", [("bordered", []), ("frozen", plugins("frozen"))])
def test_a_method_without_stages_says_so_and_shows_its_square(method, flags):
    done = loshu("generate", 3, "-m", method, *flags, "--explain")
    assert mentions(done.stderr, f"{method} stages") and "8 1 6" in one_line(done.stdout)
    assert records("list", method, *flags)[0]["has_stages"] is False


def test_a_method_that_shows_no_stage_is_not_said_to_have_some():
    done = loshu("generate", 3, "-m", "tells-nothing", *plugins("tells-nothing"), "--explain")
    assert mentions(done.stderr, "tells-nothing stages") and "8 1 6" in one_line(done.stdout)
    checked = loshu("plugin", "check", library("tells-nothing")).stdout
    assert "skip stages" in one_line(checked)


@unsanitized
def test_the_wrapper_takes_letters_and_refuses_an_explain_that_it_could_not_call():
    source = """#include <loshu/plugin.hpp>
        struct Mine {
          static constexpr loshu::About about{.name = "mine", .summary = "A test", .orders = "1"};
          static loshu::Support supports(const loshu::Request&) { return loshu::only_if(true, ""); }
          explicit Mine(const loshu::Request&) {}
          loshu::u64 cell(loshu::u64, loshu::u64) const { return 1; }
          void explain(loshu::Stages& stages) CONST {
            stages.show("A letter.", 1, [](auto, auto) { return 'L'; });
            stages.show("A number.", 1, [](auto, auto) { return 1; });
          }
        };
        LOSHU_EXPORT_METHOD(Mine);"""

    def build(const):
        return subprocess.run(["c++", "-std=c++20", "-shared", "-fPIC", "-I", BUILD / "include",
                               f"-DCONST={const}", "-o", "mine.so", "-xc++", "-"],
                              input=source, text=True, capture_output=True)
    refused = build("")
    assert refused.returncode != 0 and re.search("static.assert.*explain", refused.stderr)
    assert build("const").returncode == 0
    shown = loshu("generate", 1, "-m", "mine", "--plugin-dir", ".", "--explain").stdout
    assert one_line(shown) == "1. A letter. L 2. A number. 1"


@pytest.mark.parametrize("fault, check, facts", [
    ("wrong-ending", "stages", "row 2 column 3 70 7"), ("small-ending", "stages", "order 2"),
    ("huge-stage", "stages", "order 2147483648"), ("endless-stages", "stages", "101 100"),
    ("early-stage", "orders", "stage explain")])
def test_faulty_stages_fail_and_leave_no_file(fault, check, facts):
    done = loshu("generate", 3, "-m", fault, *plugins(fault), "--explain", "-o", "s.md", status=1)
    assert mentions(done.stderr, facts) and not Path("s.md").exists()
    checked = one_line(loshu("plugin", "check", library(fault), status=1).stdout)
    assert mentions(checked.split(f"FAIL {check} ")[1].split("$")[0], facts)


def test_a_plugins_words_stay_text():
    words = "generate", 3, "-m", "tells-tricks", *plugins("tells-tricks"), "--explain", "-f"
    shown = {name: loshu(*words, name).stdout for name in ("table", "markdown", "latex", "svg")}
    assert not any("\x1b" in text for text in shown.values())
    assert "<script>" in shown["table"] and "<script>" not in shown["markdown"]
    assert "\\input" not in shown["latex"] and "100\\%" in shown["latex"]
    assert "<script>" in "".join(ElementTree.fromstring(shown["svg"]).itertext())


@pytest.mark.parametrize("flags, facts", [
    ("65 --explain", "64"), ("5 --explain -f csv", "table markdown latex svg"),
    ("5 --explain --sums", "--explain --sums"), ("5 --explain --from 0", "--explain --from"),
    ("5 --explain -m lux", "lux 5"), ("5 --ruled", "--ruled latex"),
    ("5 --document -f svg", "--document latex"), ("65 --document -f latex", "64")])
def test_options_that_do_not_go_together_are_refused(flags, facts):
    done = loshu("generate", *flags.split(), status=2)
    assert mentions(done.stderr, facts) and done.stdout == ""


def test_latex_mathematics_has_no_blank_line_and_no_label_in_a_column():
    text = loshu("generate", 5, "-f", "latex", "--components", "--sums").stdout
    assert "\n\n" not in text and len(re.findall(r"\\multicolumn\{5\}.*diagonal sum", text)) == 2


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex on PATH")
@pytest.mark.parametrize("ruled", [[], ["--ruled"]])
@pytest.mark.parametrize("flags", [
    ["5", "--components", "--sums"], ["4", "--from", "-9", "--sums"],
    ["6", "-m", "lux", "--explain"],
    ["3", "--explain", "-m", "tells-tricks", *plugins("tells-tricks")]])
def test_latex_compiles_as_a_part_and_as_a_document(flags, ruled):
    part = loshu("generate", *flags, *ruled, "-f", "latex").stdout
    body = part if "--explain" in flags else f"\\[\n{part}\\]"
    Path("a.tex").write_text(
        f"\\documentclass{{article}}\\begin{{document}}{body}\\end{{document}}")
    loshu("generate", *flags, *ruled, "--document", "-o", "b.tex")
    for name in "a", "b":
        log = subprocess.check_output(["pdflatex", "-interaction=nonstopmode", name], text=True)
        assert "Overfull" not in log and Path(f"{name}.pdf").exists()


def test_an_experiment_keeps_the_stages_that_explain_shows():
    said = loshu("compare", "5,6", "-m", "siamese,lux,matlab", "--stages", "-o", "r").stdout
    assert mentions(said, "2 constructions") and "matlab has no stages" in said
    for job in stored("r"):
        if job["status"] != "pass" or job["method"] == "matlab":
            assert not job["stages"]
            continue
        kept = [[(cell["text"] or ".") + "*" * cell["marked"] for cell in stage["cells"]]
                for stage in job["stages"]]
        assert kept == [sum(stage, []) for stage in stages(job["order"], job["method"])]
    Path("r/report.html").unlink()
    assert "lux at order 6, stage by stage" in loshu("report", "r", "--details").stdout
    assert Path("r/report.html").read_text().count("<figure style") >= 3 + 5


def test_stages_are_kept_only_when_asked_for_and_say_what_is_left_out():
    assert records("compare", 5, "-m", "siamese")[0]["stages"] is None
    said = loshu("compare", "5,65", "-m", "uniform-step:start-row=1..n,start-col=1..3", "-m",
                 "shuffle:base=siamese,seed=1..2", "--stages", "-o", "r", status=1).stdout
    passed = [job for job in stored("r") if job["status"] == "pass"]
    large = [job for job in passed if job["order"] == 65 and job["method"] == "uniform-step"]
    assert large and not any(job["stages"] for job in large)
    assert f"Not shown: {len(large)} more construction" in said


def test_a_last_stage_that_is_not_the_square_fails_the_job():
    method = python_method("""
        def build(n):
            return [[8, 1, 6], [3, 5, 7], [4, 9, 2]]

        def stages(n):
            yield "Count.", [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
        """)
    loshu("compare", 3, *method)
    said = loshu("compare", 3, *method, "--stages", "-o", "r", status=1).stdout
    assert "last stage is not its square" in one_line(said)
    assert "stage by stage" not in loshu("report", "r", "--details", status=1).stdout
