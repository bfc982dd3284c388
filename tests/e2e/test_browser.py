import shutil
from collections import Counter
from pathlib import Path

import pytest

from browser import Browser
from harness import loshu, plugins, stored, unsanitized

CHROMIUM = shutil.which("chromium")
SECONDS = {"µs": 1e-6, "ms": 1e-3, "s": 1}


@pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH, so report.html is not driven")
def test_the_report_is_quiet_fits_any_screen_and_matches_the_records(tmp_path):
    loshu("compare", "3..16", *plugins("hostile", "repeats-value"), "-o", "r", status=1)
    jobs = stored("r")
    counts = Counter(job["status"] for job in jobs)
    failed = [job for job in jobs if job["status"] in ("fail", "error")]
    browser, backgrounds = Browser(CHROMIUM, tmp_path / "profile"), set()
    try:
        for width, scheme in (1280, "light"), (375, "dark"):
            browser.open(Path("r/report.html"), width, scheme)
            assert browser.evaluate("document.documentElement.scrollWidth") <= width
            backgrounds.add(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
            assert len(browser.seen("Network.requestWillBeSent")) == 1
            for kind in "Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled":
                assert browser.seen(kind) == []
        assert len(backgrounds) == 2 and browser.texts("script") == []

        assert browser.texts(".totals dd") == [
            str(count) for count in (counts["pass"], len(failed), counts["unsupported"])]
        for outcome, status in ("pass", "pass"), ("fail", "fail"), ("fault", "error"):
            assert len(browser.texts(f".grid i.{outcome}")) == counts[status] > 0
        assert len(browser.texts(".failure pre")) == len(failed)
        assert any("<script>alert(1)</script>" in text for text in browser.texts(".failure p"))

        medians = [text.split() for text in browser.texts("[data-order='16'] td:nth-child(4)")]
        assert [float(value) * SECONDS[unit] for value, unit in medians] == pytest.approx(sorted(
            job["build_seconds"] for job in jobs if job["order"] == 16 and job["digest"]), rel=0.01)
        nine = next(job for job in jobs if job["order"] == 9)
        assert browser.texts(".shelf figure text")[:81] == list(map(str, nine["picture"]["cells"]))
    finally:
        browser.close()


@unsanitized
def test_the_report_of_ten_thousand_jobs_is_small():
    loshu("compare", "3..100", *(word for seed in range(103) for word in (
        "-m", f"uniform-step:step-row={seed}")), "--properties", "none", "-o", "r", status=1)
    assert len(stored("r")) > 10_000 and Path("r/report.html").stat().st_size < 5_000_000
