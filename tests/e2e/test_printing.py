"""Worksheets and stages, as Chromium prints them."""

import base64
import re
import subprocess
from pathlib import Path

import pytest

from harness import SOURCE, loshu, parse

A4, LETTER = (8.27, 11.69), (8.5, 11)


def printed(browser, file, paper=A4):
    """The words of each page."""
    browser.open(Path(file), 1280, "dark")
    pdf = browser.call("Page.printToPDF", paperWidth=paper[0], paperHeight=paper[1])["data"]
    Path("p.pdf").write_bytes(base64.b64decode(pdf))
    text = subprocess.check_output(["pdftotext", "-raw", "p.pdf", "-"], text=True)
    return ["".join(page.split()) for page in text.split("\f")[:-1]]


def figures(browser):
    return ["".join(text.split()) for text in browser.texts(".diagrams figure")]


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize("order, count, pages", [(4, 10, 3), (3, 6, 2), (9, 2, 3), (20, 1, 2)])
def test_a_worksheet_has_whole_puzzles_and_then_its_key(one_browser, paper, order, count, pages):
    flags = order, "--count", count, "--seed", 3
    loshu("puzzle", *flags, "-o", "s.html")
    *sheet, key = printed(one_browser, "s.html", paper)
    assert len(sheet) + 1 == pages and "Name:" in sheet[0] and "Answer" not in "".join(sheet)
    code = re.search(r"\(sheet(\w+)\)", sheet[0])[1]
    assert f"tosheet{code}" in key and all(code in page for page in sheet)
    for k, one in enumerate(parse(loshu("puzzle", *flags, "-f", "json").stdout), 1):
        clues, answer = (f"{k}." * (count > 1) + "".join(str(cell or "") for cell in sum(rows, []))
                         for rows in (one["puzzle"], one["answer"]))
        assert any(clues in page for page in sheet) and answer in key
        assert not any(answer in page for page in sheet)


def test_another_sheet_has_another_code():
    pages = [loshu("puzzle", 4, "--seed", 1, *flags, "-f", "html").stdout
             for flags in ([], ["--by", 2], ["--count", 2])]
    assert len({re.search(r"sheet (\w+)\)", page)[1] for page in pages}) == 3


def test_a_title_stays_text(one_browser):
    title = '</style><i>"a" \\ & b</i>'
    loshu("puzzle", 3, "--title", title, "--by", "1/2", "-o", "s.html")
    pages = printed(one_browser, "s.html")
    assert one_browser.texts("h1")[0].startswith(title) and not one_browser.texts("h1 i, body > i")
    assert all("".join(title.split()) in page for page in pages)


@pytest.mark.parametrize("order, method", [(10, "lux"), (15, "ij-latin"), (32, "swap")])
def test_no_page_ends_inside_a_stage(one_browser, order, method):
    loshu("generate", order, "-m", method, "--explain", "-o", "s.html")
    pages = printed(one_browser, "s.html")
    assert one_browser.evaluate("document.title") == f"{method} at order {order}"
    assert f"{method}atorder{order}1." in pages[0]
    stages = figures(one_browser)
    assert len(stages) >= 3 and all(any(stage in page for page in pages) for stage in stages)


def test_the_lesson_prints_its_constructions_whole(one_browser):
    loshu("run", SOURCE / "configs/lesson.yaml", "-o", "r")
    pages = printed(one_browser, "r/report.html")
    stages = figures(one_browser)
    assert len(stages) == 3 + 3 + 3 + 3 + 5 + 3
    assert all(any(stage in page for page in pages) for stage in stages)
