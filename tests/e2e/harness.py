"""Runs the built program as a user would."""

import json
import os
import re
import resource
import subprocess
import sys
import textwrap
import time
import uuid
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
DATA = SOURCE / "tests/data"
BUILD = Path(os.environ.get("LOSHU_BUILD", SOURCE / "build"))
LOSHU = BUILD / "bin/loshu"
BUNDLED = BUILD / "lib/loshu/plugins"
PYTHON_PLUGINS = "--plugin-dir", "methods"  # the folder in which python_method saves
CORE = "siamese,ij-latin,lux,strachey,strachey-recursive,swap"

unsanitized = pytest.mark.skipif(bool(os.environ.get("LOSHU_SANITIZED")),
                                 reason="too slow, or not meaningful, under sanitizers")

# Every process that a test starts inherits this, so that one left behind can be found.
MARK = os.environ["LOSHU_TEST_MARK"] = uuid.uuid4().hex
os.environ["ASAN_OPTIONS"] = "handle_segv=0:exitcode=99"
os.environ.pop("LD_PRELOAD", None)  # it is for this process, which may import the module
os.environ["UBSAN_OPTIONS"] = "exitcode=99"
os.environ.pop("LOSHU_PLUGIN_PATH", None)
os.environ["LOSHU_PYTHON"] = sys.executable  # the one that is known to have NumPy


def loshu(*words, status=0, program=LOSHU, **options):
    done = subprocess.run([program, *map(str, words)], capture_output=True, timeout=300,
                          errors="surrogateescape", **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def start(*words, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen([LOSHU, *map(str, words)], **{**quiet, **options})


def limited(kind, most):
    """A preexec_fn that sets this resource limit."""
    return lambda: resource.setrlimit(kind, (most, most))


def size_of(path):
    return os.path.getsize(path) if os.path.exists(path) else 0


def all_shown(terminal):
    """Reads a terminal until every program has closed it."""
    shown = b""
    try:
        while more := os.read(terminal, 1 << 16):
            shown += more
    except OSError:
        pass
    return shown.decode()


def one_line(text):
    return " ".join(text.split())


def logical_lines(text):
    """A line that was wrapped stays whole."""
    return re.split(r"\n(?!  )", text)


def table_in(text, first_heading):
    """The rows of a terminal's table that has one line for each, as dicts by heading."""
    head, *lines = re.search(rf"(?m)^ *{first_heading}  .*\n(.+\n)*", text)[0].splitlines()
    return [dict(zip(*(re.split("  +", one.strip()) for one in (head, line)))) for line in lines]


def mentions(text, facts):
    """Whether the text has each name, number and flag of `facts` as a whole word, in any order."""
    found, wanted = (set(re.findall(r"-*\w+(?:[-.]\w+)*", one.lower())) for one in (text, facts))
    return wanted <= found


def config(*methods, orders=5, path="c.yaml", **keys):
    """Saves a config with one experiment, and returns the arguments that run it."""
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(json.dumps(
        {"experiments": [{"name": "e", "orders": orders, "methods": methods, **keys}]}))
    return "run", path


def external(script, **params):
    """As config does, for a shell script that runs in the folder sub/."""
    method = {"method": "external", "params": {"command": ["sh", "-c", script], **params}}
    return config(method, orders=[3, 4], path="sub/c.yaml")


def with_loshu_on_path():
    return {**os.environ, "PATH": f"{LOSHU.parent}:{os.environ['PATH']}",
            "PYTHONPATH": str(BUILD / "python")}


def parse(text):
    return [json.loads(line) for line in text.splitlines()]


def records(*words, **options):
    return parse(loshu(*words, "--json", **options).stdout)


def stored(folder):
    return parse(Path(folder, "records.jsonl").read_text())


def write_records(jobs, path="r/records.jsonl"):
    Path(path).write_text("".join(json.dumps(job) + "\n" for job in jobs))


def results(jobs):
    """What must be the same however the jobs were run."""
    keys = "experiment", "label", "method", "params", "order", "status", "digest", "properties"
    return [[job[key] for key in keys] for job in jobs]


def numbers(text):
    return [[int(cell) for cell in line.split()] for line in text.splitlines()]


def text_of(rows, write=str, separator=" "):
    """None is a blank."""
    return "".join(separator.join("_" if cell is None else write(cell) for cell in row) + "\n"
                   for row in rows)


def square(order, method):
    return numbers(loshu("generate", order, "-m", method).stdout)


def library(name):
    return BUILD / "tests/plugins" / name / f"{name}.so"


def plugins(*names):
    return [word for name in names for word in ("--plugin-dir", library(name).parent)]


def python_method(source, name="mine"):
    """Saves it in the folder methods/, and returns the flags that choose it."""
    Path("methods").mkdir(exist_ok=True)
    Path(f"methods/{name}.loshu.py").write_text(textwrap.dedent(source).lstrip("\n"))
    return "-m", name, *PYTHON_PLUGINS


def known_square(name):
    return numbers((DATA / f"squares/{name}.txt").read_text())


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def process_files(name, pids):
    """Maps each process to that file of its own, but for those that end before it is read."""
    found = {}
    for pid in pids:
        try:
            found[pid] = Path(f"/proc/{pid}/{name}").read_bytes()
        except OSError:
            pass
    return found


def started_processes():
    every = map(int, filter(str.isdigit, os.listdir("/proc")))
    return [pid for pid, text in process_files("environ", every).items() if MARK.encode() in text]
