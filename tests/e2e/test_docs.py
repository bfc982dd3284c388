"""Every `console` and `pycon` block in the docs is run, and must print what it shows.

A line of `...` stands for any lines, ` ...` for the rest of a line, and a time for any time. A
command must succeed, unless its comment says `exit status N`. Another block is saved as a file
if its first line is a comment that names one.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from harness import SOURCE, unsanitized, with_loshu_on_path

PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]
TIME = re.compile(r"[\d.]+ (µs|ms|s)\b")


def plain(text):
    return "".join(" ".join(TIME.sub("TIME", line).split()) + "\n" for line in text.splitlines())


def check_example(command, shown):
    done = subprocess.run(["bash", "-o", "pipefail", "-c", command], stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, env=with_loshu_on_path())
    stated = re.search(r"# exit status (\d)", command)
    assert done.returncode == (int(stated[1]) if stated else 0), f"{command}\n{done.stdout}"
    pattern = "(.*\n)*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", plain(shown))))
    pattern = pattern.replace(re.escape(" ...\n"), " .*\n")
    assert not shown or re.fullmatch(pattern, plain(done.stdout)), f"{command}\n{done.stdout}"


def check_session(session):
    Path("session.txt").write_text(session)
    done = subprocess.run([sys.executable, "-W", "error::UserWarning", "-m", "doctest", "-o",
                           "ELLIPSIS", "session.txt"],
                          capture_output=True, text=True, env=with_loshu_on_path())
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_wrong_session_is_caught():
    with pytest.raises(AssertionError):
        check_session(">>> 1 + 1\n3\n")


@pytest.mark.parametrize("command, shown", [
    ("echo a; false", "a\n"), ("echo a  # exit status 1", "a\n"), ("echo a", "b\n")])
def test_a_wrong_example_is_caught(command, shown):
    with pytest.raises(AssertionError):
        check_example(command, shown)


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def anchors_of(page):
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"(?m)^#+ (.*)", prose_of(page))}


def dead_links(page):
    links = re.findall(r'(?:\]\(|src=")([^)#:"]*)(?:#([^)]*))?[)"]', prose_of(page))
    targets = [(page.parent / path if path else page, anchor) for path, anchor in links]
    return [f"{target.name}#{anchor}" for target, anchor in targets
            if not target.exists() or anchor and anchor not in anchors_of(target)]


def test_a_dead_link_is_caught():
    Path("a.md").write_text("# A pupil's page\n[a](#a-pupils-page) [b](a.md#b) [c](c.md)")
    assert dead_links(Path("a.md")) == ["a.md#b", "c.md#"]


@pytest.mark.parametrize("page", [*PAGES, SOURCE / "CHANGELOG.md"], ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    assert dead_links(page) == []


@unsanitized
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page):
    os.symlink(SOURCE / "configs", "configs")
    blocks = re.findall(r"(?s)```(\w+)\n(.*?)```", page.read_text())
    for language, block in blocks:
        if language == "console":
            for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
                check_example(command, shown)
        elif named := re.match(r"(?:#|//) (\S+\.\w+)\n", block):
            Path(named[1]).write_text(block)
    if sessions := [block for language, block in blocks if language == "pycon"]:
        check_session("\n".join(sessions))
    if page.name == "methods.md":
        assert open("six.svg").read() == (SOURCE / "docs/core-methods.svg").read_text()
