import re
from pathlib import Path

import pytest

from harness import DATA, loshu, numbers, one_line, records, square

SQUARES = DATA / "squares"
READING = DATA / "reading"


def test_the_verdict_comes_first():
    assert loshu("verify", SQUARES / "famous/durer.txt").stdout.startswith(
        "normal magic square of order 4, sum 34: associative")
    assert "likely typo: row 1, column 3 holds 15 and should hold 16" in loshu(
        "verify", SQUARES / "flawed/one-typo.txt", status=1).stdout


def test_a_square_that_is_not_normal_is_told_how_to_pass():
    path = SQUARES / "flawed/wrong-offsets-8.txt"
    text = loshu("verify", path, status=1).stdout
    assert text.startswith("magic (sum 844), but not normal: 2..209, not 1..64")
    assert "--require magic" in text
    loshu("verify", path, "--require", "magic")
    loshu("verify", path, "--require", "magic,pandiagonal", "--properties", "none", status=1)


def test_the_method_and_its_turn_are_named():
    rows = numbers((SQUARES / "methods/lux.10.txt").read_text())
    turned = "\n".join(" ".join(map(str, row)) for row in zip(*rows[::-1]))
    assert "from lux, rotated 90° clockwise" in loshu("verify", input=turned).stdout
    [record] = records("verify", "-", input=turned)
    assert record["matches"] == [{"method": "lux", "transform": "rotate-90"}]


def test_a_square_with_the_same_corners_is_not_mistaken_for_it():
    rows = numbers(loshu("generate", 9).stdout)
    places = 0, 1, 3, 2, 4, 6, 5, 7, 8
    text = "\n".join(" ".join(str(rows[i][j]) for j in places) for i in places)
    assert records("verify", input=text)[0]["matches"] == []


def test_a_large_file_reads_back_whole():
    loshu("generate", 1301, "-o", "x.csv")
    [record] = records("verify", "x.csv")
    assert {"method": "siamese", "transform": "identity"} in record["matches"]


def test_many_squares_get_a_tally():
    text = loshu("verify", input="4 9 2 3 5 7 8 1 6\n2 9 4 7 5 3 6 1 8\n" * 20
                 + "1 2 3 4 5 6 7 8 9\n", status=1).stdout
    assert text.startswith("41 squares: 40 pass, 1 fail; 2 distinct")
    assert "associative 40" in one_line(text) and "#41: not magic" in text


def test_an_unreadable_file_does_not_stop_the_others():
    files = DATA / "layouts/ragged.txt", DATA / "layouts/several.txt"
    found = records("verify", *files, status=2)
    assert [(r["index"], r["order"], r["status"]) for r in found] == [
        (1, None, "unreadable"), (1, 3, "pass"), (2, 4, "pass"), (3, 5, "pass")]
    assert "ragged.txt:2:" in loshu("verify", *files, status=2).stderr


@pytest.mark.parametrize("line_end, separator", [("\n", None), ("\r\n", ";"), ("\r", "\t")])
@pytest.mark.parametrize("name, status, blocks, said", [
    ("antimagic.csv", 1, "fail 4", "antimagic (sums 29..38)"),
    ("blank-cells.md", 1, "incomplete 4", "with 8 blanks"),
    ("blanks-underscore.txt", 1, "incomplete 3", "with 4 blanks; nothing is wrong so far"),
    ("class.csv", 1, "pass 3, incomplete 3, fail 3", "8 (row 3, column 2) and 3 (row 3, column 3)"),
    ("dot-padded.txt", 2, "", ':1: ".1..8.13.12"'),
    ("fragments-between.txt", 2, "pass 4, unreadable None, pass 4", "0 fail, 1 unreadable"),
    ("index-value-list.txt", 2, "unreadable None", "an index and a value"),
    ("log-with-pair.txt", 0, "pass 3, pass 3", "line 6: skipped"),
    ("long-suffix.txt", 2, "unreadable None", "'2L', in A1"),
    ("powers-after-square.txt", 1, "pass 3, fail 3", "row 2 sums to 149"),
    ("powers-superscript.txt", 1, "fail 3", "magic (sum 75)"),
    ("prime-typo.txt", 1, "fail 3", "holds 103 and should hold 101"),
    ("product.txt", 1, "fail 3", "multiplicative every line has the product 531441"),
    ("rectangle.txt", 2, "unreadable None", "4 rows of 2"),
    ("remark-on-row.txt", 0, "pass 4", "text beside it"),
    ("settings-only.csv", 2, "", "no square found"),
    ("side-by-side.txt", 0, "pass 3, pass 3", "2 pass"),
    ("starts-at-b2.csv", 0, "pass 3", "normal magic"),
    ("table.html", 2, "", "this is HTML"),
    ("unfinished.csv", 1, "incomplete 4", "with 7 blanks")])
def test_files_that_are_easy_to_misread(name, status, blocks, said, line_end, separator):
    text = (READING / name).read_text()
    if separator:
        text = text.replace("," if name.endswith("csv") else "|" if "|" in text else " ", separator)
    Path(name).write_bytes(text.replace("\n", line_end).encode())
    found = records("verify", name, status=status)
    assert ", ".join(f"{block['status']} {block['order']}" for block in found) == blocks
    shown = loshu("verify", name, status=status)
    assert said in one_line(shown.stdout + shown.stderr)


@pytest.mark.parametrize("name, status, blocks, said", [
    ("blank-answer.csv", 1, "pass 3, incomplete 3, pass 3", "(second)"),
    ("call-between.txt", 0, "pass 3", ""),
    ("clue-triples.dat", 2, "unreadable None", "CSPLib"),
    ("coloured.txt", 0, "pass 3", ""),
    ("domains-log.txt", 2, "", "no square"),
    ("empty-line-inside.csv", 1, "incomplete 4", "10 blanks"),
    ("header-last-row-empty.csv", 1, "incomplete 3", "3 blanks"),
    ("letter-header.csv", 1, "incomplete 4", "A2:D5, order 4"),
    ("matlab-wrapped.txt", 0, "pass 4", ""),
    ("notebook.ipynb", 2, "", "notebook"),
    ("numpy-abbreviated.txt", 2, "unreadable None", "numpy.savetxt"),
    ("order-line.txt", 0, "pass 3", "line 1: skipped"),
    ("pre-code.html", 0, "pass 3", ""),
    ("prefix-open-bracket.txt", 0, "pass 3", "%e A000000"),
    ("prefix-rules.txt", 0, "pass 3", "%e A000000"),
    ("puzzle-at-b2.csv", 2, "unreadable None", "--order"),
    ("r-wrapped.txt", 0, "pass 5", ""),
    ("remark-beside.txt", 2, "pass 3, unreadable None", "Two only."),
    ("row-labels.md", 0, "pass 3", "B3:D5, order 3"),
    ("thousands-point.csv", 2, "unreadable None", "decimals or thousands"),
    ("two-unfinished.csv", 1, "incomplete 3, incomplete 3", ""),
    ("two-values.json", 1, "fail 4", "magic (sum 2)"),
    ("wrapped-terms.txt", 2, "unreadable None", "wrapped"),
    ("wrong-printed-sums.txt", 1, "fail 3", "given as 10"),
    ("year-as-title.csv", 0, "pass 3", "A2:C4, order 3"),
    ("zeros.txt", 1, "fail 3", "zeros may be blanks")])
def test_files_that_invite_a_guess(name, status, blocks, said):
    found = records("verify", READING / name, status=status)
    assert ", ".join(f"{block['status']} {block['order']}" for block in found) == blocks
    shown = loshu("verify", READING / name, status=status)
    assert said in one_line(shown.stdout + shown.stderr)


def test_a_range_picks_a_square_out_of_a_busy_sheet():
    path = READING / "sheet-notes.csv"
    assert "--range" in loshu("verify", path, status=2).stderr
    [block] = records("verify", path, "--range", "C2:E4", "--require", "magic")
    assert (block["constant"], block["range"]) == ("45", "C2:E4")
    for wrong in "C2", "E4:C2", "C0:E2", "C2:E3", "C20:E22", "Sheet1!C2:E4":
        loshu("verify", path, "--range", wrong, status=2)


def test_a_wrong_stated_sum_is_a_problem_in_the_record():
    [block] = records("verify", input="2,7,6,15\n9,5,1,16\n4,3,8,15\n", status=1)
    assert block["status"] == "fail" and "magic" in block["properties"]
    assert [(problem["kind"], problem["value"]) for problem in block["problems"]] == [
        ("stated-sum", "16")]


@pytest.mark.parametrize("order", [8, 9])
def test_nodes_console_table(order):
    rows = [["(index)", *range(order)]]
    rows += [[k, *row] for k, row in enumerate(square(order, "matlab"))]
    lines = ["│" + "│".join(f"{cell:^9}" for cell in row) + "│" for row in rows]
    rule = "├" + "┼".join(["─" * 9] * (order + 1)) + "┤"
    [block] = records("verify", input="\n".join([rule, lines[0], rule, *lines[1:], rule]))
    assert block["order"] == order


def test_each_kind_of_block_has_the_same_fields():
    text = (READING / "class.csv").read_text() + "\nFourth \x1b]0\n8,1\n3,5,7\n4,9,2\n"
    found = records("verify", input=text, status=2)
    assert len({tuple(block) for block in found}) == 1
    assert [(block["title"], block["line"], block["blanks"]) for block in found] == [
        ("First pupil", 2, 0), ("Second pupil", 7, 1), ("Third pupil", 12, 0),
        ("Fourth \x1b]0", 17, None)]
    assert found[2]["reason"] == "not magic: the columns have different sums"
    assert ':17: "8,1"' in found[3]["reason"]
    shown = loshu("verify", input=text, status=2).stdout
    assert "#2 (Second pupil): incomplete" in shown and "\x1b" not in shown


def test_every_pupil_of_a_class_gets_a_line():
    sheet = "".join(f"Pupil {k}\n4,9,2\n3,5,7\n8,1,6\n" for k in range(30))
    shown = loshu("verify", input=sheet).stdout
    assert re.findall(r"\(Pupil (\d+)\): normal", shown) == [str(k) for k in range(30)]


@pytest.mark.parametrize("rows, required, messages", [
    ("4 9 2/3 _ 7/8 1 6", "magic,normal", []),
    ("4 9 1/3 _ 7/8 1 _", "magic,normal", ["row 1 sums to 14, 1 less than 15",
                                           "1 appears more than once"]),
    ("40 90 20/30 _ 70/80 10 _", "magic", []),
    ("4 _ 1/_ 5 _/8 _ 7", "magic,normal", ["the diagonal sums to 16, 1 more than 15",
                                           "the antidiagonal sums to 14, 1 less than 15"]),
    ("5 5 5/5 _ 5/5 6 _", "magic", []),
    ("40 90 20/30 _ 70/80 10 61", "magic", ["row 3 sums to 151, 1 more than 150",
                                            "column 3 sums to 151, 1 more than 150"]),
    ("4 _ _/_ 10 _/_ _ 6", "normal", ["row 2, column 2 holds 10, outside 1..9"])])
def test_what_is_wrong_already_in_an_incomplete_square(rows, required, messages):
    [block] = records("verify", "--require", required, input=rows.replace("/", "\n"), status=1)
    assert [problem["message"] for problem in block["problems"]] == messages
    assert ("nothing is wrong" in block["reason"]) == (not messages)


@pytest.mark.parametrize("path, required, status, unsaid", [
    (READING / "prime-typo.txt", "magic", 1, r"1\.\.9|missing|normal\b"),
    (SQUARES / "famous/ondrejka-prime-3.txt", "magic,prime", 0, r"1\.\.9|missing|normal\b"),
    (READING / "product.txt", "magic,normal", 1, r"\b15\b"),
    (READING / "product.txt", "multiplicative", 0, "sums|not |missing"),
    (READING / "antimagic.csv", "antimagic", 0, "sums to|not "),
    (SQUARES / "famous/franklin-8.txt", "franklin", 0, "diagonals? sum")])
def test_only_what_was_required_is_complained_of(path, required, status, unsaid):
    assert not re.search(unsaid, loshu("verify", path, "--require", required, status=status).stdout)
    [block] = records("verify", path, "--require", required, status=status)
    assert not any(re.search(unsaid, problem["message"]) for problem in block["problems"])


def test_a_required_property_that_fails_has_a_witness():
    shown = loshu("verify", "--require", "prime", input="2 3 5\n7 9 11\n13 17 19", status=1).stdout
    assert "'prime' was required, and does not hold: row 2, column 2 holds 9" in shown


def test_the_methods_of_a_square_take_one_line():
    _, methods, _ = loshu("verify", SQUARES / "methods/siamese.3.txt").stdout.splitlines()
    named = len(re.findall(", | or ", methods))
    [record] = records("verify", SQUARES / "methods/siamese.3.txt")
    assert len(methods) <= 80 and f"{len(record['matches']) - named} more" in methods
