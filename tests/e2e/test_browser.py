"""report.html, as a browser shows it. What it says is checked against the records."""

import json
import math
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from browser import Browser
from harness import SOURCE, loshu, plugins, square, stored, unsanitized, with_loshu_on_path

CHROMIUM = shutil.which("chromium")
SECONDS = {"µs": 1e-6, "ms": 1e-3, "s": 1}
RULES = {"all orders": lambda n: True, "odd orders": lambda n: n % 2, "even orders":
         lambda n: n % 2 == 0, "orders 4k+2": lambda n: n % 4 == 2,
         "orders other than 4k+2": lambda n: n % 4 != 2,
         "multiples of 4": lambda n: n % 4 == 0, "odd multiples of 3": lambda n: n % 6 == 3,
         "orders coprime to 6": lambda n: math.gcd(n, 6) == 1}


@pytest.fixture(scope="module")
def one_browser(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("no Chromium on PATH, so report.html is not driven")
    browser = Browser(CHROMIUM, tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def report_of(one_browser):
    """Runs loshu, and gives the browser with the report open, and the records."""
    def run(*words, width=1280, **options):
        loshu(*words, "-o", "r", "--overwrite", **options)
        one_browser.open(Path("r/report.html"), width, "light")
        return one_browser, stored("r")
    return run


def number(text):
    return int(text.replace(",", ""))


def orders_meant_by(words):
    if rule := re.fullmatch(r"(.*) from (\d+) to (\d+)", words):
        return [n for n in range(int(rule[2]), int(rule[3]) + 1) if RULES[rule[1]](n)]
    return [n for first, last, step in re.findall(r"(\d+)(?:\.\.(\d+)(?::(\d+))?)?", words)
            for n in range(int(first), int(last or first) + 1, int(step or 1))]


def rows_of(page, selector):
    return page.each(selector, "[...e.children].map(cell => cell.textContent)")


def test_the_report_is_quiet_in_both_schemes_and_its_totals_match_the_records(report_of):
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
    failed = counts["fail"] + counts["error"]
    assert list(map(number, page.texts(".totals dd"))) == [
        counts["pass"], failed, counts["unsupported"]]
    for outcome, status in ("pass", "pass"), ("fail", "fail"), ("fault", "error"):
        assert len(page.texts(f".chips i.{outcome}")) == counts[status] > 0
    assert len(page.texts(".failure pre")) == failed
    assert any("<script>alert(1)</script>" in text for text in page.texts(".failure p"))
    assert page.texts("h2") == ["Findings", "Failures", "Squares", "Kinship"]


@pytest.mark.parametrize("words", [
    ("compare", "3..202", "-m", "siamese,lux,swap"), ("run", SOURCE / "configs/knights.yaml"),
    ("compare", "3..30", "-m", "bimagic,bordered,matlab,ultramagic")])
def test_each_methods_coverage_and_properties_mean_exactly_the_orders_recorded(report_of, words):
    page, jobs = report_of(*words)
    variants = page.each(".facts > div", """[e.firstChild.firstChild.textContent,
        e.querySelector('.coverage').textContent,
        [...e.querySelectorAll('.observed b')].map(b => [b.textContent,
                                                        b.parentNode.lastChild.textContent])]""")
    assert {name for name, *_ in variants} == {job["name"] for job in jobs}
    for name, coverage, observed in variants:
        own = [job for job in jobs if job["name"] == name]
        said = dict(phrase.split(" at ") for phrase in coverage.split("; "))
        assert set(said) == {job["status"] for job in own}
        for status, where in said.items():
            orders = [job["order"] for job in own if job["status"] == status]
            assert where == f"the other {len(orders)} orders" or orders_meant_by(where) == orders
        held = {}
        for job in own:
            for found in job["properties"][5:] if job["status"] == "pass" else []:
                held.setdefault(found, []).append(job["order"])
        assert {found: orders_meant_by(where) for found, where in observed} == held


def tally_of(jobs):
    """The jobs and the distinct squares, for each outcome and property."""
    passed = [job for job in jobs if job["status"] == "pass"]
    groups = {"pass": passed}
    for job in passed:
        for found in job["properties"][5:]:
            groups.setdefault(found, []).append(job)
    others = Counter(job["status"] for job in jobs if job["status"] != "pass")
    return {**{status: [f"{count:,}", ""] for status, count in others.items()},
            **{name: [f"{len(group):,}", str(len({job["canonical_digest"] for job in group}))]
               for name, group in groups.items()}}


@pytest.mark.parametrize("name", [pytest.param("walks", marks=unsanitized), "seeds", "knights"])
def test_a_sweeps_findings_come_first_and_match_the_records(report_of, name):
    page, jobs = report_of("run", SOURCE / f"configs/{name}.yaml")
    assert page.texts("h2")[:3] == ["Findings", "Squares", "Kinship"] and not page.texts("#time")
    assert "0 failed" not in [" ".join(row) for row in rows_of(page, ".totals div")
                              if any(job["status"] == "fail" for job in jobs)]
    covered = []
    for (where, *_), *lines in page.each(
            ".tally", "[...e.rows].map(row => [...row.cells].map(cell => cell.textContent))"):
        for order in orders_meant_by(where.removesuffix(", at each")):
            assert {what: counts for what, *counts in lines} == tally_of(
                [job for job in jobs if job["order"] == order])
            covered.append(order)
    assert sorted(covered) == sorted({job["order"] for job in jobs})

    [title] = page.texts(".sweep h5")
    jobs = [job for job in jobs if re.search(f"order {job['order']}$|all the orders", title)]
    for key, values, *counts, properties in rows_of(page, ".effects tbody tr"):
        for first, last in re.findall(r"(-?\d+)(?:\.\.(-?\d+))?", values):
            for value in range(int(first), int(last or first) + 1):
                own = [job for job in jobs if job["params"][key] == value]
                statuses = Counter(job["status"] for job in own)
                assert list(map(number, counts)) == [len(own), statuses["pass"], statuses["fail"]]
                assert sorted(re.findall(r"([\d,]+) ([a-z-]+)", properties)) == sorted(
                    (count, found) for found, (count, _) in tally_of(own).items()
                    if found not in ("pass", "fail"))
    passes_first = ["pass at" in text for text in page.texts(".coverage")]
    assert passes_first == sorted(passes_first, reverse=True)


def test_a_caption_counts_every_job_that_gave_its_square(report_of):
    page, jobs = report_of("compare", 4, "-m", "shuffle:seed=1..300")
    digests = {job["name"]: job["digest"] for job in jobs}
    counts = Counter(digests.values())
    captions = page.each("figcaption", "[e.children[0].textContent, e.children[1].textContent]")
    assert len(captions) > 9
    for name, duplicates in captions:
        assert duplicates.startswith(f"= {counts[digests[name]] - 1} others")


def test_what_was_not_tested_is_not_denied(report_of):
    page, _ = report_of("compare", "4,8", "-m", "most-perfect", "--properties", "none")
    assert page.texts(".observed") == ["properties not tested"]
    page, _ = report_of("compare", "6", "-m", "lux")
    assert page.texts(".observed") == ["no property found beyond normal and magic"]


def test_an_unfinished_run_has_no_tick_and_one_that_all_fails_no_empty_heading(report_of):
    page, jobs = report_of("compare", "5,7", "-m", "siamese")
    assert page.texts("h1.good")
    Path("r/records.jsonl").write_text(json.dumps(jobs[0]) + "\n")
    loshu("report", "r")
    page.open(Path("r/report.html"), 1280, "light")
    assert page.texts("h1:not(.good)")[0].startswith("Unfinished")
    assert page.texts("#missing") == ["1"]
    page, _ = report_of("compare", "5,7", "-m", "crashes", *plugins("crashes"), status=1)
    assert page.texts("h2") == page.texts("nav a") == ["Findings", "Failures"]


def test_what_is_cut_short_is_counted_and_its_command_gives_the_rest(report_of):
    page, jobs = report_of("compare", "5..21:2", "-m", "uniform-step:step-row=-9..9,step-col=1..2",
                           "--repeats", 2, "--properties", "none", status=1)
    omissions = dict(page.each(".omission", "[e.firstChild.textContent, e.lastChild.textContent]"))
    outputs = {command: subprocess.run(command, shell=True, cwd="r", env=with_loshu_on_path(),
                                       check=True, capture_output=True, text=True).stdout
               for command in set(omissions.values())}

    def left_out(pattern):
        [(count, command)] = [(number(found[1]), command) for sentence, command in omissions.items()
                              if (found := re.search(pattern, sentence))]
        return count, outputs[command]
    failed = [job for job in jobs if job["status"] == "fail"]
    count, listed = left_out(r"([\d,]+) more failures")
    assert count + len(page.texts(".failure")) == len(failed) == listed.count(" fail ")
    count, listed = left_out(r"the times at (\d+) smaller orders")
    assert count + len(page.texts(".race")) == 9 and "µs" in listed
    count, _ = left_out(r"(\d+) more lines")
    assert count + len(page.texts(".legend li")) == len(
        {job["spec"] for job in jobs if job["status"] == "pass"})
    assert any("the squares at orders 5, 19, 21" in sentence for sentence in omissions)


def test_times_are_those_of_the_records_and_the_winners_are_on_the_page(report_of):
    page, jobs = report_of("compare", "8,16", "-m", "swap,matlab,bordered", "--repeats", 3)
    medians = [text.split() for text in page.texts(".race[data-order='16'] td:nth-child(4)")]
    assert [float(value) * SECONDS[unit] for value, unit in medians] == pytest.approx(
        sorted(job["build_seconds"] for job in jobs if job["order"] == 16), rel=0.01)
    winners = page.texts(".winners li")
    assert winners and all(f"- {line}\n" in Path("r/summary.md").read_text() for line in winners)


def test_any_stored_square_can_be_read_and_compared_with_any_other(report_of):
    methods = "lux", "strachey", "strachey:columns=edge"
    page, _ = report_of("compare", 46, *(word for one in methods for word in ("-m", one)),
                        width=390)
    cells = [sum(square(46, method), []) for method in methods]
    assert page.visible("figure text, figure .against") == []
    page.each("figure [type=checkbox]", "e.click()")
    assert page.visible("figure text") == [str(cell) for one in cells for cell in one]
    assert page.smallest_text() >= 11
    for chosen, own in enumerate(cells):
        page.each(f".c{chosen}", "e.click()")
        others = [other for other in cells if other is not own]
        assert page.visible("figcaption .against") == [
            f"{sum(a != b for a, b in zip(own, other)):,} of 2,116 cells differ"
            for other in others]
        for other, path in zip(others, page.each(f".a{chosen} .veil", "e.getAttribute('d')")):
            faded = [46 * int(i) + int(j) + k
                     for j, i, count in re.findall(r"M(\d+) (\d+)\.5h(\d+)", path)
                     for k in range(int(count))]
            assert faded == [k for k in range(46 * 46) if own[k] == other[k]]


@pytest.mark.parametrize("words", [
    ("run", SOURCE / "configs/knights.yaml"), ("run", SOURCE / "configs/seeds.yaml"),
    ("compare", "4,12,1000,1002,1004", "-m", "matlab,strachey-recursive", "--repeats", 3)])
def test_on_a_phone_nothing_is_cut_off_tiny_or_overprinted(report_of, words):
    page, _ = report_of(*words, width=390)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.smallest_text() >= 11
    assert not any(page.each(".card, td, th", "e.scrollWidth > e.clientWidth + 1"))
    boxes = page.each(".chart text, .chips i", "e.getBoundingClientRect().toJSON()")
    assert not [(a, b) for k, a in enumerate(boxes) for b in boxes[:k]
                if a["left"] < b["right"] and b["left"] < a["right"]
                and a["top"] < b["bottom"] and b["top"] < a["bottom"]]


@unsanitized
def test_the_report_of_ten_thousand_jobs_is_small():
    loshu("compare", "3..100", "-m", "uniform-step:step-row=0..102", "--properties", "none",
          "-o", "r", status=1)
    assert len(stored("r")) > 10_000 and Path("r/report.html").stat().st_size < 5_000_000
    loshu("compare", "43..48", "-m", "shuffle:seed=1..99", "-o", "large")
    assert Path("large/report.html").stat().st_size < 5_000_000
