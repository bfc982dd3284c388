""".xlsx and .ods files, as LibreOffice, openpyxl and odfpy write them."""

import os
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from harness import DATA, known_square, loshu, numbers, records

SAVED = DATA / "workbooks"
LO_SHU = [[4, 9, 2], [3, 5, 7], [8, 1, 6]]
both_formats = pytest.mark.parametrize("kind", ["xlsx", "ods"])


def save(kind, sheets):
    """`sheets` maps each name to its rows, with None for an empty cell."""
    book = openpyxl.Workbook() if kind == "xlsx" else OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        if kind == "xlsx":
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
            continue
        book.spreadsheet.addElement(sheet := Table(name=name))
        for row in rows:
            sheet.addElement(line := TableRow())
            for value in row:
                is_number = isinstance(value, (int, float))
                cell = TableCell(valuetype="float", value=value) if is_number else TableCell()
                if value is not None:
                    cell.addElement(P(text=str(value)))
                line.addElement(cell)
    if kind == "xlsx":
        book.remove(book.worksheets[0])
    book.save(f"book.{kind}")
    return f"book.{kind}"


def ods_with(rows):
    with zipfile.ZipFile("book.ods", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("content.xml", "<office:document-content><office:body><office:spreadsheet>"
                      f'<table:table table:name="S">{rows}</table:table>'
                      "</office:spreadsheet></office:body></office:document-content>")
    return "book.ods"


def ods_row(values, rows=1, columns=1):
    return f'<table:table-row table:number-rows-repeated="{rows}">' + "".join(
        f'<table:table-cell office:value-type="float" office:value="{value}" '
        f'table:number-columns-repeated="{columns}"/>' for value in values) + "</table:table-row>"


@both_formats
def test_a_class_with_merged_names_formulas_a_comment_and_several_sheets(kind):
    found = records("verify", SAVED / f"class.{kind}", status=1)
    assert [(block["title"], block["status"], block["blanks"], block["range"])
            for block in found] == [
        ("Class 7, Ann", "pass", 0, "Class 7!B4:D6"), ("Class 7, Bob", "fail", 0, "Class 7!B9:D11"),
        ("Class 7, Cy", "incomplete", 5, "Class 7!B14:D16"),
        ("Class 7, Dee", "incomplete", 9, "Class 7!B19:D21"),
        ("Dürer", "pass", 0, "Dürer!B2:E5")]
    assert "Sheet3" in loshu("verify", SAVED / f"class.{kind}", status=1).stderr


@both_formats
def test_borders_show_where_a_puzzle_is(kind):
    rows = numbers(loshu("solve", SAVED / f"puzzle.{kind}").stdout)
    assert [rows[1][1:], rows[2][1:3]] == [[10, 11, 8], [6, 7]]


@both_formats
def test_a_range_may_name_its_sheet(kind):
    rows = numbers(loshu("solve", SAVED / f"class.{kind}", "--range", "Class 7!B14:D16").stdout)
    assert rows == [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
    loshu("solve", SAVED / f"class.{kind}", "--range", "Other!B14:D16", status=2)


@both_formats
def test_an_empty_sheet_with_a_name_is_a_blank_answer(kind):
    book = save(kind, {"Ann": [], "Bob": LO_SHU, "Cy": [], "Sheet4": []})
    assert [(block["title"], block["status"]) for block in records("verify", book, status=1)] == [
        ("Ann", "incomplete"), ("Bob", "pass"), ("Cy", "incomplete")]


@both_formats
def test_no_name_is_lost_whether_sheets_are_pupils_or_weeks(kind):
    def titles(sheets):
        return [block["title"] for block in records("verify", save(kind, sheets))]

    form, week = [["Class:", "6C"]] + LO_SHU, [["Ann"]] + LO_SHU
    assert titles({"Ann": form, "Bob": form}) == ["Ann, Class: 6C", "Bob, Class: 6C"]
    assert titles({"Week 1": week, "Week 2": week}) == ["Week 1, Ann", "Week 2, Ann"]
    assert titles({"Answers": week, "Sheet2": []}) == ["Ann"]


def dressed(rows, chance):
    """The sheet, and the range of its cells."""
    n = len(rows)
    sheet, top, left = [list(row) for row in rows], 0, 0
    if chance.random() < 0.4:
        total = n * (n * n + 1) // 2
        sheet = [row + [total] for row in sheet] + [[total] * n]
    if chance.random() < 0.4:
        sheet, top = [chance.choice([list(range(n)), list("ABCDEFG"[:n])])] + sheet, 1
    if chance.random() < 0.4:
        labels = [None] * top + chance.choice([list(range(1, n + 1)), list("abcdefg"[:n])]) + [None]
        sheet, left = [[label] + row for label, row in zip(labels, sheet)], 1
    above, before = chance.choice([[], [[]], [["Homework"], []]]), chance.randrange(3)
    top, left = top + len(above), left + before
    return (above + [[None] * before + row for row in sheet],
            f"{chr(65 + left)}{top + 1}:{chr(64 + left + n)}{top + n}")


@both_formats
def test_a_planted_grid_is_read_as_planted_or_is_ambiguous(kind):
    chance, sheets, planted = random.Random(1), {}, []
    for case in range(150):
        name = chance.choice(["methods/siamese.3", "famous/durer", "methods/siamese.5"])
        rows = known_square(name)
        n = len(rows)
        if case % 3 == 1:
            rows[0][0], rows[1][2] = rows[1][2], rows[0][0]
        # The last cell stays, since a workbook has no trace of empty rows at its end.
        blanks = chance.sample(range(n * n - 1), chance.randrange(1, n * n - 2) * (case % 3 == 2))
        for k in blanks:
            rows[k // n][k % n] = None
        sheets[f"case{case}"], cells = dressed(rows, chance)
        status = ["pass", "fail", "incomplete"][case % 3]
        planted.append((f"case{case}!{cells}", len(blanks), status))
    found = records("verify", save(kind, sheets), status=2)
    read = [((block["range"], block["blanks"], block["status"]), expected)
            for block, expected in zip(found, planted, strict=True)
            if block["status"] != "unreadable" or "--range" not in block["reason"]]
    assert all(got == expected for got, expected in read) and len(read) > 135


@both_formats
@pytest.mark.parametrize("value, cause", [(2 ** 0.5, "rounded"), (1e15, "exact"),
                                          ("five", "number"), ("5 7", "number")])
def test_a_cell_that_is_no_exact_number_is_refused(kind, value, cause):
    book = save(kind, {"S": [[4, 9, 2], [3, value, 7], [8, 1, 6]]})
    said = loshu("verify", book, status=2).stderr
    assert "B2" in said and cause in said


@both_formats
@pytest.mark.parametrize("cell, constant", [
    (lambda v: v * 0.1, "1.5"), (lambda v: v / 7, "15/7"), (lambda v: f"1 {v}/11", "48/11")])
def test_decimals_and_fractions_are_read_as_they_are_shown(kind, cell, constant):
    book = save(kind, {"S": [[cell(value) for value in row] for row in LO_SHU]})
    assert records("verify", book, "--require", "magic")[0]["constant"] == constant


@both_formats
@pytest.mark.parametrize("remark", ["8/10", "8 / 10", "Mark: 7", "1 2 3"])
def test_a_cell_of_several_words_moves_no_other(kind, remark):
    rows = [[remark, 4, 9, 2, None, remark], [None, 3, 5, 7], [None, 8, 1, 6]]
    [block] = records("verify", save(kind, {"S": rows}))
    assert (block["status"], block["range"]) == ("pass", "S!B1:D3")


def test_a_formula_with_no_stored_value_is_no_blank():
    book = save("xlsx", {"S": [[4, 9, 2], [3, "=2+3", 7], [8, 1, 6]]})
    said = loshu("verify", book, status=2).stderr
    assert "B2" in said and "formula" in said


def test_repeated_rows_and_columns_are_all_there():
    [block] = records("verify", ods_with(ods_row([7], 3, 3)), "--require", "magic")
    assert (block["order"], block["constant"]) == (3, "21")


@pytest.mark.parametrize("rows, limit", [
    (lambda: ods_row([1], 10**6, 10**4), "4 million"),
    (lambda: ods_row([], 2**63) + ods_row([1]), "4 million"),
    (lambda: " " * (257 << 20), "256 MiB")])
def test_a_workbook_that_expands_past_a_limit_is_refused(rows, limit):
    assert limit in loshu("verify", ods_with(rows()), status=2).stderr


@both_formats
def test_a_damaged_workbook_is_refused(kind):
    whole = (SAVED / f"class.{kind}").read_bytes()
    member = "content.xml" if kind == "ods" else "xl/worksheets/sheet1.xml"
    inside = zipfile.ZipFile(SAVED / f"class.{kind}").getinfo(member).header_offset + 300
    for damaged in whole[:len(whole) // 2], whole[:inside] + b"damage" + whole[inside + 6:]:
        Path("book").write_bytes(damaged)
        assert "damaged" in loshu("verify", "book", status=2).stderr


def test_another_archive_is_refused():
    with zipfile.ZipFile("other.zip", "w") as archive:
        archive.writestr("square.csv", "1")
    assert ".xlsx" in loshu("verify", "other.zip", status=2).stderr


def test_only_a_workbook_loads_its_libraries():
    def loads(path):
        return "libzip" in loshu("verify", path, env={**os.environ, "LD_DEBUG": "files"}).stderr

    assert loads(save("xlsx", {"S": LO_SHU})) and not loads(DATA / "layouts/excel.csv")
