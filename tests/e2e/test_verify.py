import re
from pathlib import Path

import pytest

from harness import DATA, loshu, mentions, numbers, one_line, records, square

SQUARES = DATA / "squares"
READING = DATA / "reading"


def test_the_verdict_comes_first():
    first, *_ = loshu("verify", SQUARES / "famous/durer.txt").stdout.splitlines()
    assert mentions(first, "normal magic 4 34 associative")


def test_a_likely_typo_is_given_with_its_place_and_its_cure():
    path = SQUARES / "flawed/one-typo.txt"
    [record] = records("verify", path, status=1)
    assert mentions(record["likely_typo"], "row 1 column 3 15 16")
    assert record["likely_typo"] in one_line(loshu("verify", path, status=1).stdout)


def test_a_typo_among_other_values_is_named_when_only_magic_is_required():
    path = READING / "prime-typo.txt"
    assert records("verify", path, status=1)[0]["likely_typo"] is None
    [record] = records("verify", path, "--require", "magic", status=1)
    assert mentions(record["likely_typo"], "103 101")


def test_a_square_that_is_not_normal_is_told_how_to_pass():
    path = SQUARES / "flawed/wrong-offsets-8.txt"
    text = loshu("verify", path, status=1).stdout
    assert mentions(text.splitlines()[0], "magic 844 normal 2..209 1..64")
    assert "--require magic" in text
    loshu("verify", path, "--require", "magic")
    loshu("verify", path, "--require", "magic,pandiagonal", "--properties", "none", status=1)


def test_the_method_and_its_turn_are_named():
    rows = numbers((SQUARES / "methods/lux.10.txt").read_text())
    turned = "\n".join(" ".join(map(str, row)) for row in zip(*rows[::-1]))
    assert mentions(loshu("verify", input=turned).stdout, "lux 90")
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
    assert mentions(text.splitlines()[0], "41 40 1 2")
    assert "associative 40" in one_line(text) and re.findall(r"#\d+", text) == ["#41"]


def test_an_unreadable_file_does_not_stop_the_others():
    files = DATA / "layouts/ragged.txt", DATA / "layouts/several.txt"
    found = records("verify", *files, status=2)
    assert [(r["index"], r["order"], r["status"]) for r in found] == [
        (1, None, "unreadable"), (1, 3, "pass"), (2, 4, "pass"), (3, 5, "pass")]
    assert "ragged.txt:2:" in loshu("verify", *files, status=2).stderr


def check_reading(path, status, blocks, expected):
    """`expected` maps fields to their values in each block, or is what the user must be told."""
    found = records("verify", path, status=status)
    assert ", ".join(f"{block['status']} {block['order']}" for block in found) == blocks
    shown = loshu("verify", path, status=status)
    if isinstance(expected, dict):
        assert {field: [block[field] for block in found] for field in expected} == expected
    else:  # a failure is a result; all else that is worth saying is a note or an error
        assert mentions(shown.stdout if status == 1 else shown.stderr, expected)


@pytest.mark.parametrize("line_end, separator", [("\n", None), ("\r\n", ";"), ("\r", "\t")])
@pytest.mark.parametrize("name, status, blocks, expected", [
    ("antimagic.csv", 1, "fail 4", "antimagic 29..38"),
    ("blank-cells.md", 1, "incomplete 4", {"blanks": [8]}),
    ("blanks-underscore.txt", 1, "incomplete 3", {"blanks": [4], "problems": [[]]}),
    ("class.csv", 1, "pass 3, incomplete 3, fail 3", "typo"),
    ("dot-padded.txt", 2, "", "dot-padded.txt:1 .1..8.13.12"),
    ("fragments-between.txt", 2, "pass 4, unreadable None, pass 4", "fragments-between.txt:7"),
    ("index-value-list.txt", 2, "unreadable None", "index"),
    ("log-with-pair.txt", 0, "pass 3, pass 3", "log-with-pair.txt:6"),
    ("long-suffix.txt", 2, "unreadable None", "2L A1"),
    ("powers-after-square.txt", 1, "pass 3, fail 3", "149"),
    ("powers-superscript.txt", 1, "fail 3", {"constant": ["75"]}),
    ("prime-typo.txt", 1, "fail 3", "prime 179 177"),
    ("product.txt", 1, "fail 3", "multiplicative 531441"),
    ("rectangle.txt", 0, "pass None", "A1:B4 rectangle"),
    ("remark-on-row.txt", 0, "pass 4", "A1:D4 text"),
    ("settings-only.csv", 2, "", "settings-only.csv"),
    ("side-by-side.txt", 0, "pass 3, pass 3", {"range": ["A1:C3", "D1:F3"]}),
    ("starts-at-b2.csv", 0, "pass 3", {"range": ["B2:D4"]}),
    ("table.html", 2, "", "HTML"),
    ("unfinished.csv", 1, "incomplete 4", {"blanks": [7]})])
def test_files_that_are_easy_to_misread(name, status, blocks, expected, line_end, separator):
    text = (READING / name).read_text()
    if separator:
        text = text.replace("," if name.endswith("csv") else "|" if "|" in text else " ", separator)
    Path(name).write_bytes(text.replace("\n", line_end).encode())
    check_reading(name, status, blocks, expected)


@pytest.mark.parametrize("name, status, blocks, expected", [
    ("blank-answer.csv", 1, "pass 3, incomplete 3, pass 3",
     {"title": ["first", "second", "third"]}),
    ("call-between.txt", 0, "pass 3", ""),
    ("clue-triples.dat", 2, "unreadable None", "CSPLib"),
    ("coloured.txt", 0, "pass 3", ""),
    ("domains-log.txt", 2, "", "domains-log.txt"),
    ("empty-line-inside.csv", 1, "incomplete 4", {"blanks": [10]}),
    ("header-last-row-empty.csv", 1, "incomplete 3", {"blanks": [3]}),
    ("letter-header.csv", 1, "incomplete 4", {"range": ["A2:D5"]}),
    ("matlab-wrapped.txt", 0, "pass 4", ""),
    ("notebook.ipynb", 2, "", "notebook"),
    ("numpy-abbreviated.txt", 2, "unreadable None", "numpy.savetxt"),
    ("order-line.txt", 0, "pass 3", "order-line.txt:1"),
    ("pre-code.html", 0, "pass 3", ""),
    ("prefix-open-bracket.txt", 0, "pass 3", "%e A000000"),
    ("prefix-rules.txt", 0, "pass 3", "%e A000000"),
    ("puzzle-at-b2.csv", 2, "unreadable None", "--order"),
    ("r-wrapped.txt", 0, "pass 5", ""),
    ("remark-beside.txt", 2, "pass 3, unreadable None", "Two only."),
    ("row-labels.md", 0, "pass 3", "B3:D5"),
    ("thousands-point.csv", 2, "unreadable None", "1.000 thousands"),
    ("two-unfinished.csv", 1, "incomplete 3, incomplete 3", ""),
    ("two-values.json", 1, "fail 4", {"constant": ["2"]}),
    ("wrapped-terms.txt", 2, "unreadable None", "wrapped"),
    ("wrong-printed-sums.txt", 1, "fail 3", "10 15"),
    ("year-as-title.csv", 0, "pass 3", {"range": ["A2:C4"]}),
    ("zeros.txt", 1, "fail 3", "blanks")])
def test_files_that_invite_a_guess(name, status, blocks, expected):
    check_reading(READING / name, status, blocks, expected)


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
    assert len({frozenset(block) for block in found}) == 1
    assert [(block["title"], block["line"], block["blanks"]) for block in found] == [
        ("First pupil", 2, 0), ("Second pupil", 7, 1), ("Third pupil", 12, 0),
        ("Fourth \x1b]0", 17, None)]
    assert mentions(found[2]["reason"], "columns") and mentions(found[2]["likely_typo"], "8 3 2")
    assert mentions(found[3]["reason"], "17") and "8,1" in found[3]["reason"]
    shown = loshu("verify", input=text, status=2).stdout
    assert mentions(shown.splitlines()[0], "4 pass fail incomplete unreadable")
    assert re.search("Second pupil.*incomplete", shown) and "\x1b" not in shown


def test_every_pupil_of_a_class_gets_a_line():
    sheet = "".join(f"Pupil {k}\n4,9,2\n3,5,7\n8,1,6\n" for k in range(30))
    shown = loshu("verify", input=sheet).stdout
    assert re.findall(r"Pupil (\d+).*normal", shown) == [str(k) for k in range(30)]


@pytest.mark.parametrize("rows, required, problems", [
    ("4 9 2/3 _ 7/8 1 6", "magic,normal", {}),
    ("4 9 1/3 _ 7/8 1 _", "magic,normal", {"row": "1 14 15", "repeated": "1"}),
    ("40 90 20/30 _ 70/80 10 _", "magic", {}),
    ("4 _ 1/_ 5 _/8 _ 7", "magic,normal", {"diagonal": "16 15", "antidiagonal": "14 15"}),
    ("5 5 5/5 _ 5/5 6 _", "magic", {}),
    ("40 90 20/30 _ 70/80 10 61", "magic", {"row": "3 151 150", "column": "3 151 150"}),
    ("4 _ _/_ 10 _/_ _ 6", "normal", {"out-of-range": "2 10 1..9"})])
def test_what_is_wrong_already_in_an_incomplete_square(rows, required, problems):
    [block] = records("verify", "--require", required, input=rows.replace("/", "\n"), status=1)
    assert [problem["kind"] for problem in block["problems"]] == list(problems)
    assert all(mentions(one["message"], problems[one["kind"]]) for one in block["problems"])


def test_the_reason_tells_a_sound_incomplete_square_from_a_wrong_one():
    sound, wrong = records("verify", input="4 9 2\n3 _ 7\n8 1 6\n\n4 9 1\n3 _ 7\n8 2 6\n", status=1)
    assert sound["blanks"] == wrong["blanks"] and sound["reason"] != wrong["reason"]


@pytest.mark.parametrize("path, required, kinds, unsaid", [
    (READING / "prime-typo.txt", "magic", "row column diagonal", "1..9 missing normal"),
    (SQUARES / "famous/ondrejka-prime-3.txt", "magic,prime", "", "1..9 missing normal"),
    (READING / "product.txt", "magic,normal", "row out-of-range missing", "15"),
    (READING / "product.txt", "multiplicative", "", "row not missing"),
    (READING / "antimagic.csv", "antimagic", "", "row not"),
    (SQUARES / "famous/franklin-8.txt", "franklin", "", "diagonal diagonals")])
def test_only_what_was_required_is_complained_of(path, required, kinds, unsaid):
    words, status = ("verify", path, "--require", required), 1 if kinds else 0
    [block] = records(*words, status=status)
    assert {problem["kind"] for problem in block["problems"]} == set(kinds.split())
    shown = loshu(*words, status=status).stdout
    assert not any(mentions(shown, word) for word in unsaid.split())


def test_a_required_property_that_fails_has_a_witness():
    [block] = records("verify", "--require", "prime", input="2 3 5\n7 9 11\n13 17 19", status=1)
    [problem] = block["problems"]
    assert problem["kind"] == "required" and mentions(problem["message"], "prime row 2 column 9")


def test_the_methods_of_a_square_take_one_line():
    path = SQUARES / "methods/siamese.3.txt"
    methods = [match["method"] for match in records("verify", path)[0]["matches"]]
    [line] = [line for line in loshu("verify", path).stdout.splitlines()
              if any(mentions(line, method) for method in methods)]
    left_out = sum(not mentions(line, method) for method in methods)
    assert len(line) <= 80 and mentions(line, str(left_out))
