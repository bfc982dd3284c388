"""report.html, as a browser shows it. What it says is checked against the records."""

import base64
import math
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from harness import (SOURCE, loshu, mentions, one_line, plugins, square, stored, unsanitized,
                     with_loshu_on_path, write_records)

SECONDS = {"µs": 1e-6, "ms": 1e-3, "s": 1}
RULES = {"odd orders and multiples of 4": lambda n: n % 4 != 2,
         "orders not divisible by 2 or 3": lambda n: math.gcd(n, 6) == 1}


@pytest.fixture
def report_of(one_browser):
    """Runs loshu, and gives the browser with the report open, and the records."""
    def run(*words, width=1280, **options):
        loshu(*words, "-o", "r", "--overwrite", **options)
        one_browser.open(Path("r/report.html"), width, "light")
        return one_browser, stored("r")
    return run


def number(text):
    return int(text.replace(",", "") or 0)


def orders_meant_by(words):
    if rule := re.fullmatch(r"(.*) from (\d+) to (\d+)", words):
        return [n for n in range(int(rule[2]), int(rule[3]) + 1) if RULES[rule[1]](n)]
    orders = []
    for first, second, last, end in re.findall(
            r"(-?\d+)(?:, (\d+), \.\.\., (\d+)| to (-?\d+))?", words):
        step = int(second) - int(first) if second else 1
        orders += range(int(first), int(last or end or first) + 1, step)
    return orders


def tables(page, heading):
    """The rows of each table that has such a column, as dicts by heading."""
    found = page.each("table", """[...e.tBodies[0].rows].map(row => [...row.cells].map(cell =>
        [cell.dataset.heading, [...cell.childNodes].filter(node => node.tagName != 'DIV')
                                                   .map(node => node.textContent).join('')]))""")
    return [list(map(dict, rows)) for rows in found if heading in dict(rows[0])]


def unfold(page):
    page.each("details", "e.open = true")


def overlaps(boxes):
    return [(a, b) for k, a in enumerate(boxes) for b in boxes[:k]
            if a["left"] < b["right"] - 0.5 and b["left"] < a["right"] - 0.5
            and a["top"] < b["bottom"] - 0.5 and b["top"] < a["bottom"] - 0.5]


def test_the_report_is_quiet_in_both_schemes_and_leads_with_its_failures(report_of):
    page, jobs = report_of("compare", "3..16", *plugins("hostile", "repeats-value"), status=1)
    backgrounds = set()
    for scheme in "light", "dark":
        page.open(Path("r/report.html"), 1280, scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert len(page.seen("Network.requestWillBeSent")) == 1
        for kind in "Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled":
            assert page.seen(kind) == []
    assert len(backgrounds) == 2 and page.texts("script") == []

    counts = Counter(job["status"] for job in jobs)
    failed = [job for job in jobs if job["status"] in ("fail", "error")]
    assert mentions(page.texts("h1.bad")[0],
                    f"{len(failed)} {counts['pass']} {counts['unsupported']}")
    assert [row["result"].split()[0] for row in tables(page, "result")[0][:3]] == [
        "error", "fail", "pass"]
    assert page.texts("h2")[0] == "Failures"
    assert any("<script>alert(1)</script>" in text for text in page.texts(".entry div"))


@pytest.mark.parametrize("words, status", [
    (("compare", "3..16", *plugins("wrong-at-threes", "repeats-value", "crashes")), 1),
    (("compare", "5..9", "-m", "siamese", "--require", "pandiagonal", "--unsupported", "fail"), 1),
    (("run", SOURCE / "configs/knights.yaml"), 0)])
def test_a_failing_chip_or_picture_links_to_its_reason(report_of, words, status):
    page, jobs = report_of(*words, status=status)
    reasons = {(job["name"], job["order"]): job["reason"] for job in jobs}
    target = "document.querySelector(e.hash).textContent"
    chips = page.each(".chips a:is(.bad, .warning)",
                      f"[e.closest('tr').cells[0].textContent, +e.textContent, {target}]")
    pictures = page.each("figcaption .bad a", f"""[e.closest('figcaption').firstChild.textContent,
        +e.closest('form').dataset.order, {target}]""")
    assert chips and len(pictures) == len(page.texts("figcaption .bad")) > 0
    for name, order, entry in chips + pictures:
        assert name in entry and reasons[name, order] in entry
    page.each(".chips a[href]", "e.click()")
    assert page.visible(".entry:target")


@pytest.mark.parametrize("words", [
    ("compare", "3..202", "-m", "siamese,lux,swap"), ("run", SOURCE / "configs/knights.yaml"),
    ("compare", "3..30", "-m", "bimagic,bordered,matlab,ultramagic")])
def test_each_methods_result_and_properties_mean_exactly_the_orders_recorded(report_of, words):
    page, jobs = report_of(*words)
    rows = [list(row.values()) for row in tables(page, "result")[0]]
    assert {name for name, *_ in rows} == {job["name"] for job in jobs}
    for k, (name, result, remarks) in enumerate(rows):
        if result == "same as above":
            _, result, remarks = rows[k] = rows[k - 1]
        own = [job for job in jobs if job["name"] == name and job["status"] != "unsupported"]
        said = dict(phrase.partition(" at ")[::2] for phrase in result.split("; "))
        assert set(said) == {job["status"] for job in own}
        for status, where in said.items():
            orders = [job["order"] for job in own if job["status"] == status]
            assert where == f"the other {len(orders)} orders" or orders == (
                orders_meant_by(where) if where else sorted({job["order"] for job in jobs}))
        passed, held, observed = [job for job in own if job["status"] == "pass"], {}, {}
        for job in passed:
            for found in job["properties"][5:]:
                held.setdefault(found, []).append(job["order"])
        for phrase in remarks.split("; ") if passed and remarks else []:
            where, _, names = phrase.removeprefix("at ").rpartition(": ")
            observed |= dict.fromkeys(names.split(", "), orders_meant_by(where) or [
                job["order"] for job in passed])
        assert observed == held


def test_a_property_explains_itself_when_pointed_at_and_again_at_the_end(report_of):
    page, jobs = report_of("run", SOURCE / "configs/every-method.yaml")
    meanings = dict(page.each("td abbr", "[e.textContent, e.title]"))
    glossary = dict(page.each("section:last-of-type tr", "[...e.cells].map(td => td.textContent)"))
    for found in {found for job in jobs for found in (job["properties"] or [])[5:]}:
        assert meanings[found] == glossary[found] and len(meanings[found].split()) > 3
    assert "wrap" in meanings["pandiagonal"]


@pytest.mark.parametrize("name", ["bases", "every-method"])
def test_no_row_is_said_many_times(report_of, name):
    page, _ = report_of("run", SOURCE / f"configs/{name}.yaml")
    shown = page.evaluate("document.body.innerText")
    assert shown.count("unsupported") <= 2 and shown.count("10, 14, ..., 50") <= 2


def counts_of(jobs):
    return [len(jobs), len({job["canonical_digest"] for job in jobs})]


@pytest.mark.parametrize("name", [pytest.param("walks", marks=unsanitized), "seeds", "knights"])
def test_a_sweeps_findings_are_on_the_first_screen_and_match_the_records(report_of, name):
    page, jobs = report_of("run", SOURCE / f"configs/{name}.yaml")
    passed, covered = [job for job in jobs if job["status"] == "pass"], []
    assert page.each("th:has([title^=different])", "e.getBoundingClientRect().top")[0] < 700
    for row in tables(page, "variants")[0]:
        for order in orders_meant_by(row["at"].removesuffix(" (each)")):
            assert [number(row["pass"]), number(row["distinct"])] == counts_of(
                [job for job in passed if job["order"] == order])
            assert [number(row.get(status, "")) for status in ("fail", "unsupported")] == [
                sum((job["order"], job["status"]) == (order, status) for job in jobs)
                for status in ("fail", "unsupported")]
            covered.append(order)
    assert sorted(covered) == sorted({job["order"] for job in jobs})
    assert {row["property"]: [number(row["squares"]), number(row["distinct"])]
            for row in tables(page, "property")[0]} == {
        found: counts_of([job for job in passed if found in job["properties"]])
        for job in passed for found in job["properties"][5:]}

    for row in sum(tables(page, "jobs"), []):
        title, values = next(iter(row.items()))
        key, values = values.split(" = ")
        for value in orders_meant_by(values.split("... (")[0]):
            own = [job for job in jobs if job["params"][key] == value
                   and re.search(f"order {job['order']}$|all orders", title)]
            assert [number(row["jobs"]), number(row["pass"])] == [
                len(own), sum(job["status"] == "pass" for job in own)]
            differing = row.get("properties that differ", "")
            for count, found in re.findall(r"(\d+) ([a-z-]+)", differing):
                assert int(count) == sum(
                    job["status"] == "pass" and found in job["properties"] for job in own)


def test_a_caption_counts_every_job_that_gave_its_square(report_of):
    page, jobs = report_of("compare", 4, "-m", "shuffle:seed=1..300")
    digests = {job["name"]: job["digest"] for job in jobs}
    counts = Counter(digests.values())
    captions = page.each("figcaption", "[e.children[0].textContent, e.children[1].textContent]")
    assert len(captions) > 9
    for name, duplicates in captions:
        others = counts[digests[name]] - 1
        assert duplicates == f"Also from {others} other jobs" or duplicates.count("=") == others


def test_what_was_not_tested_is_not_denied(report_of):
    page, _ = report_of("compare", "4,8", "-m", "most-perfect", "--properties", "none")
    assert [text for text in page.texts("p") if "propert" in text] == [
        "Further properties were not tested."]
    page, _ = report_of("compare", "6", "-m", "lux")
    assert "No square that passed has a further property" in " ".join(page.texts("p"))


def test_an_unfinished_run_has_no_tick_and_one_that_all_fails_no_empty_heading(report_of):
    page, jobs = report_of("compare", "5,7", "-m", "siamese")
    assert page.texts("h1.good")
    write_records(jobs[:1])
    loshu("report", "r")
    page.open(Path("r/report.html"), 1280, "light")
    assert page.texts("h1:not(.good)") == ["Unfinished: 1 square passed; 1 not yet run."]
    page, _ = report_of("compare", "5,7", "-m", "crashes", *plugins("crashes"), status=1)
    assert page.texts("h2") == ["Failures", "Terms"]


def test_what_is_cut_short_is_counted_and_its_command_gives_the_rest(report_of):
    page, jobs = report_of("compare", "5..21:2", "-m", "uniform-step:step-row=-9..9,step-col=1..2",
                           "--repeats", 2, "--properties", "none", status=1)
    omissions = dict(page.each(".omission:has(code)",
                               "[e.firstChild.textContent, e.lastChild.textContent]"))
    outputs = {command: subprocess.run(command, shell=True, cwd="r", env=with_loshu_on_path(),
                                       check=True, capture_output=True, text=True).stdout
               for command in set(omissions.values())}

    def left_out(pattern):
        [(count, command)] = [(number(found[1]), command) for sentence, command in omissions.items()
                              if (found := re.search(pattern, sentence))]
        return count, outputs[command]
    failed = [job for job in jobs if job["status"] == "fail"]
    count, listed = left_out(r"([\d,]+) more failures")
    told = sum(len(orders_meant_by(where)) for text in page.texts(".entry :is(b, div)")
               for where in re.findall(r" at (order.*?): ", text))
    assert count + told == len(failed) == listed.count(" fail ")
    count, listed = left_out(f"({9 - len(tables(page, 'ratio'))}) smaller orders")
    assert "µs" in listed
    assert left_out(f"({9 - (len(tables(page, 'time to build')[0][0]) - 1)}) smaller orders")
    count, _ = left_out(r"(\d+) more lines")
    assert count + len(page.texts(".legend li")) == len(
        {job["spec"] for job in jobs if job["status"] == "pass"})
    assert left_out(r"(\d+) more orders")[0] + len(page.texts("form")) == 9


@unsanitized
def test_a_command_that_would_write_gigabytes_says_so(report_of):
    page, _ = report_of("compare", "8,12000", "-m", "swap,matlab", "--properties", "none")
    [sentence] = page.texts(".omission")
    size = 2 * 12000**2 * len(f"{12000**2} ") / 2**30
    assert float(re.search(r"([\d.]+) GiB", sentence)[1]) == pytest.approx(size, rel=0.01)


@pytest.mark.parametrize("width", [1280, 320])
def test_a_race_leads_with_its_ratios_and_its_chart_names_the_orders_that_ran(report_of, width):
    page, jobs = report_of("compare", "12,64,256,512", "-m", "swap,matlab,bordered", "--repeats", 3,
                           "--properties", "none", width=width)
    times = {job["name"]: job["build_seconds"] for job in jobs if job["order"] == 512}
    *rows, fastest = tables(page, "order 512")[0]
    assert {row["time to build"]: float(row["order 512"][:-1]) for row in rows} == pytest.approx(
        {name: time / min(times.values()) for name, time in times.items()}, rel=0.01)
    value, unit = fastest["order 512"].split()
    assert float(value) * SECONDS[unit] == pytest.approx(min(times.values()), rel=0.01)
    assert page.each("table", "e.getBoundingClientRect().top")[0] < 200
    assert sorted(map(int, page.visible(".chart .order"))) == [12, 64, 256, 512]
    assert page.texts("details:not([open]) figure") == page.texts("figure")


def test_any_stored_square_can_be_read_and_compared_with_any_other(report_of):
    methods = "lux", "strachey", "strachey:columns=edge"
    page, _ = report_of("compare", 46, *(word for one in methods for word in ("-m", one)),
                        width=390)
    cells = [sum(square(46, method), []) for method in methods]
    assert page.visible("figure text, figure .against") == []
    page.each(".narrow input", "e.click()")
    assert page.visible(".values text") == [str(cell) for one in cells for cell in one]
    assert page.smallest_text() > 10.9
    for chosen, own in enumerate(cells):
        page.each(f".c{chosen}", "e.click()")
        others = [other for other in cells if other is not own]
        assert page.visible("figcaption .against") == [
            f"{sum(a != b for a, b in zip(own, other)):,} of 2,116 cells differ from "
            + methods[chosen] for other in others]
        for other, path in zip(others, page.each(f".a{chosen} .veil", "e.getAttribute('d')")):
            faded = [46 * int(i) + int(j) + k
                     for j, i, count in re.findall(r"M(\d+) (\d+)\.5h(\d+)", path)
                     for k in range(int(count))]
            assert faded == [k for k in range(46 * 46) if own[k] == other[k]]


def luminance(colour):
    return sum(weight * (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4)
               for weight, part in zip((0.2126, 0.7152, 0.0722), colour))


def test_two_numbered_squares_of_order_24_sit_side_by_side_and_every_digit_is_clear(report_of):
    page, _ = report_of("compare", 24, "-m", "swap,matlab")
    left, right = page.each("figure svg", "e.getBoundingClientRect().toJSON()")
    assert left["top"] == right["top"] and left["right"] < right["left"] < right["right"] < 1280
    assert len(page.visible(".values text")) == 2 * 576 and page.smallest_text() > 10.9
    assert page.visible(".headings text") == [str(k // 2 % 24 + 1) for k in range(96)]
    assert page.visible("figcaption .against") == ["288 of 576 cells differ from swap"]

    # Black digits are drawn last, over colours that are mixed with white.
    assert page.each(".values", "getComputedStyle(e).fill") == ["rgb(0, 0, 0)"] * 2
    assert page.each("figure svg", "e.lastChild.className.baseVal") == ["numbers"] * 2
    share = float(page.each(".colours", "getComputedStyle(e).opacity")[0])
    for stroke in page.each(".colours path", "e.getAttribute('stroke')"):
        mixed = [1 - share + share * part / 255 for part in bytes.fromhex(stroke[1:])]
        assert (luminance(mixed) + 0.05) / 0.05 >= 4.5


PAGES = [(("run", SOURCE / f"configs/{name}.yaml"), 0)
         for name in ("knights", "seeds", "lesson", "every-method", "bases", "rank-and-water")] + [
    (("compare", "3..40", "-m", "matlab", "-m", "random:seed=1..9", "--measure", "determinant"), 0),
    (("compare", "4,12,1000,1002,1004", "-m", "matlab,strachey-recursive", "--repeats", 3), 0),
    (("compare", "3..13", "-m", "siamese,repeats-value,crashes",
      *plugins("repeats-value", "crashes")), 1)]


@pytest.mark.parametrize("words, status", [*PAGES, (("run", SOURCE / "configs/grading.yaml"), 1)])
def test_at_320_pixels_nothing_is_cut_off_tiny_or_run_together(report_of, words, status):
    page, _ = report_of(*words, width=320, status=status)
    unfold(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.smallest_text() >= 9.9
    assert not any(page.each(".card, .entry, td, pre, .scroll, figcaption",
                             "e.scrollWidth > e.clientWidth + 1"))
    for group, parts, gap in (".card tr", "td", 4), (".chart", "text", 1), (".chips", "a", 1):
        for boxes in page.each(group, f"""[...e.querySelectorAll('{parts}')]
                .map(part => part.getBoundingClientRect().toJSON()).filter(box => box.width)"""):
            assert not overlaps([{**box, "right": box["right"] + gap} for box in boxes])


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="no pdftotext")
@pytest.mark.parametrize("words, status", [
    *PAGES[2:4], *PAGES[5:], (("compare", 24, "-m", "swap,matlab"), 0)])
def test_the_printed_page_has_all_that_is_open_within_its_margins(report_of, words, status):
    page, _ = report_of(*words, status=status)
    page.open(Path("r/report.html"), 1280, "dark")
    shown = page.visible("h1, :is(main, section) > :is(p, .entry), :not(details) > .card td abbr")
    numbers = page.each(".values", """e.closest('details') || !e.getBoundingClientRect().width
                                      ? '' : e.textContent""")
    Path("r.pdf").write_bytes(base64.b64decode(page.call("Page.printToPDF")["data"]))
    sheets = subprocess.check_output(["pdftotext", "-raw", "r.pdf", "-"], text=True).split("\f")
    sheets = [re.sub(r"[\s-]", "", sheet) for sheet in sheets[:-1]]
    assert all(sheets) and "Comparewiththis" not in "".join(sheets)
    for text in shown:
        assert re.sub(r"[\s-]", "", text) in "".join(sheets), one_line(text)
    for cells in numbers:
        assert any(cells in sheet for sheet in sheets)  # a square is not split between two
    assert ("Foldedsections" in "".join(sheets)) == bool(page.texts("details"))

    boxes = subprocess.check_output(["pdftotext", "-bbox", "r.pdf", "-"], text=True)
    width = float(re.search(r'page width="([\d.]+)', boxes)[1])
    assert max(map(float, re.findall(r'xMax="([\d.]+)', boxes))) < width - 25
    image = subprocess.check_output(["pdftoppm", "-gray", "-r", "20", "-l", "1", "r.pdf"])
    assert sorted(image)[len(image) // 2] > 200  # paper stays white, whatever the screen's scheme


@unsanitized
def test_the_report_of_ten_thousand_jobs_is_small():
    loshu("compare", "3..100", "-m", "uniform-step:step-row=0..102", "--properties", "none",
          "-o", "r", status=1)
    assert len(stored("r")) > 10_000 and Path("r/report.html").stat().st_size < 5_000_000
    loshu("compare", "43..48", "-m", "shuffle:seed=1..99", "-o", "large")
    assert Path("large/report.html").stat().st_size < 5_000_000
