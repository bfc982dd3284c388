"""`puzzle --count`, on any numbers and in each format. test_printing.py prints the pages."""

import json
import re
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

import oracle
from harness import loshu, mentions, one_line, records


def puzzles(*flags):
    lines = loshu("puzzle", *flags, "-f", "json").stdout.splitlines()
    return [json.loads(line, parse_float=Fraction) for line in lines]


def exact(rows):
    return [[None if cell is None else Fraction(cell) for cell in row] for row in rows]


@pytest.mark.parametrize("order, count, answers", [(3, 8, 8), (3, 20, 8), (4, 200, 200)])
def test_puzzles_differ_and_so_do_their_answers_while_there_are_enough(order, count, answers):
    found = puzzles(order, "--count", count, "--seed", 1)
    assert len({str(one["puzzle"]) for one in found}) == len(found) == count
    assert len({str(one["answer"]) for one in found}) == answers
    assert found == puzzles(order, "--count", count, "--seed", 1)


@pytest.mark.parametrize("first, step", [("-4", "3"), ("1/4", "1/6"), ("2.5", "-0.1")])
def test_a_puzzle_on_other_numbers_has_just_its_answer_among_them(first, step):
    values = [Fraction(first) + k * Fraction(step) for k in range(9)]
    squares = [[[values[v - 1] for v in row] for row in rows] for _, rows in oracle.all_walks(3)
               if rows and oracle.is_magic(rows)]
    assert len({str(rows) for rows in squares}) == 8
    for one in puzzles(3, "--count", 6, "--seed", 2, "--from", first, "--by", step):
        clues = sum(exact(one["puzzle"]), [])
        fitting = [rows for rows in squares
                   if all(clue in (None, cell) for clue, cell in zip(clues, sum(rows, [])))]
        assert fitting and all(rows == exact(one["answer"]) for rows in fitting)
        assert Fraction(one["sum"]) == sum(values) / 3


@pytest.mark.parametrize("flags, words", [
    ("3 --from 5", "each number from 5 to 13 appears once"),
    ("3 --from 9/2 --by -1/2", "1/2, 1, 3/2, 2, 5/2, 3, 7/2, 4 and 9/2 appears"),
    ("5 --from 0,5 --by 0,5", "0,5; 1; 1,5 and so on up to 12,5 appears")])
def test_the_task_names_the_numbers(flags, words):
    assert words in one_line(loshu("puzzle", *flags.split()).stdout)


def test_an_svg_holds_the_clues_and_no_answer():
    flags = 4, "--count", 3, "--seed", 5
    clues = [str(cell) for one in puzzles(*flags) for row in one["puzzle"] for cell in row if cell]
    assert re.findall(r">(\d+)</text>", loshu("puzzle", *flags, "-f", "svg").stdout) == clues


@pytest.mark.parametrize("by", ["1", "1/3", "0,5"])
def test_a_csv_of_several_reads_back(by):
    loshu("puzzle", 4, "--count", 3, "--by", by, "--seed", 1, "-o", "p.csv")
    blanks = [sum(one["puzzle"], []).count(None) for one in puzzles(4, "--count", 3, "--seed", 1)]
    assert [block["blanks"] for block in records("verify", "p.csv", status=1)] == blanks


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex on PATH")
@pytest.mark.parametrize("flags", [
    ["4", "--count", "10"], ["3", "--count", "5", "--from", "-1 1/2", "--by", "3/4"], ["20"],
    ["5", "--by", "0,25", "--title", r"100% \fun & {more}"]])
def test_latex_compiles_whole_and_as_a_fragment_with_the_key_on_its_own_page(flags):
    loshu("puzzle", *flags, "--seed", 1, "-o", "whole.tex")
    loshu("puzzle", *flags, "--seed", 1, "--fragment", "-o", "part.tex")
    Path("main.tex").write_text(
        r"\documentclass{article}\begin{document}\input{part}\end{document}")
    for name in "whole", "main":
        log = subprocess.check_output(["pdflatex", "-interaction=nonstopmode", name], text=True)
        assert "Overfull" not in log
        *sheet, key, _ = subprocess.check_output(["pdftotext", f"{name}.pdf", "-"],
                                                 text=True).split("\f")
        code = re.search(r"\(sheet (\w+)\)", sheet[0])[1]
        assert "Name:" in sheet[0] and "Answer" not in "".join(sheet) and f"to sheet {code}" in key


@pytest.mark.parametrize("flags, facts", [
    ("--fragment -f html", "--fragment latex"), ("--title T", "--title html"), ("--by 0", "step"),
    ("--count 0", "--count"), ("-f png", "png html"), ("--from 1.000", "--from thousands")])
def test_a_sheet_that_cannot_be_made_is_refused(flags, facts):
    assert mentions(loshu("puzzle", 4, *flags.split(), status=2).stderr, facts)
