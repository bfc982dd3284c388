"""Every `console` and `pycon` block in the docs is run, and must print what it shows.

A line of `...` stands for any lines, ` ...` for the rest of a line, and a time for any time. A
command must succeed, unless its comment says `exit status N`. A `python` block is the file that its
first line names.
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


@unsanitized
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_and_the_links_lead_somewhere(page):
    text = page.read_text()
    prose = re.sub(r"(?s)```.*?```", "", text)
    for target in re.findall(r"\]\(([^)#:]+)[)#]", prose):
        assert (page.parent / target).exists(), target
    os.symlink(SOURCE / "configs", "configs")
    for source in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        Path(re.match(r"# (\S+\.py)\n", source)[1]).write_text(source)
    if sessions := re.findall(r"```pycon\n(.*?)```", text, re.DOTALL):
        check_session("\n".join(sessions))
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            check_example(command, shown)
    if page.name == "README.md":
        assert open("six.svg").read() == (SOURCE / "docs/core-methods.svg").read_text()
