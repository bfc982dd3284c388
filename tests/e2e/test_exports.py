"""Tables, stacks and pictures, as they would go into a paper."""

import csv
import io
import re
import shutil
import struct
import subprocess
import xml.etree.ElementTree as xml
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from harness import LOSHU, loshu, mentions, python_method, records, square, unsanitized
from oracle import form_of, is_associative, is_magic, is_pandiagonal, walk

LABEL = "=w_1 & [50%]|"
WALKS = [(n, a, b, walk(n, 1, n // 2 + 1, a, b, 1, 0))
         for n in (5, 7) for a in range(n) for b in range(1, 4)]
MAGIC = [(n, a, b, rows) for n, a, b, rows in WALKS if rows and is_magic(rows)]


@pytest.fixture
def study():
    Path("c.yaml").write_text(f"""experiments:
      - name: walks
        orders: [5, 7]
        allow: [fail]
        methods:
          - {{method: uniform-step, label: "{LABEL}", params: {{step-row: 0..n-1, step-col: 1..3}}}}
    """)
    loshu("run", "c.yaml", "-o", "r")


def table(form, *flags):
    text = loshu("query", "r", "-f", form, *flags).stdout
    if form == "csv":
        return list(csv.DictReader(io.StringIO(text)))
    if form == "table":
        rows = [re.split("  +", line.strip()) for line in text.splitlines()]
    elif form == "markdown":
        rows = [line[2:-2].split(" | ") for line in text.splitlines() if line.startswith("| ")]
    else:
        rows = [line[:-3].split(" & ") for line in text.splitlines() if line.endswith(r" \\")]
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


@pytest.mark.parametrize("form", ["table", "csv", "markdown", "latex"])
def test_a_table_of_groups_has_a_column_for_each_property(study, form):
    expected = []
    for order in 5, 7:
        own = [rows for n, _, _, rows in MAGIC if n == order]
        expected.append([order, 3 * order, len(own), len(set(map(form_of, own))),
                         sum(map(is_pandiagonal, own)), sum(map(is_associative, own))])
    keys = "order", "jobs", "passed", "distinct", "pandiagonal", "associative"
    rows = table(form, "--group-by", "order")
    assert [[int(row[key]) for key in keys] for row in rows] == expected
    assert ("bimagic" in rows[0]) == (form == "csv")


@pytest.mark.parametrize("form, yes", [("csv", "1"), ("markdown", "yes"), ("latex", "yes")])
def test_a_table_of_jobs_has_a_column_for_each_property_and_parameter(study, form, yes):
    assert [(int(row["order"]), int(row["step-row"]), int(row["step-col"]),
             row["pandiagonal"] == yes) for row in table(form, "--status", "pass")] == [
        (n, a, b, is_pandiagonal(rows)) for n, a, b, rows in MAGIC]


@pytest.mark.parametrize("form", ["table", "csv", "markdown", "latex"])
def test_what_was_not_tested_is_no_zero_in_a_table(form):
    loshu("compare", 5, "-m", "siamese,ultramagic", "--properties", "associative", "-o", "r")
    siamese, ultramagic = table(form, "--group-by", "method")
    assert not siamese["pandiagonal"].isdigit() and ultramagic["pandiagonal"] == "1"
    assert "not tested" in siamese["untested"]


@pytest.mark.parametrize("form", ["table", "csv", "markdown", "latex"])
def test_columns_can_be_chosen_and_numbers_rise(study, form):
    rows = table(form, "--status", "pass", "--group-by", "step-row", "--columns", "passed,Step-Row")
    assert [list(row.items()) for row in rows] == [
        [("passed", str(count)), ("step-row", str(a))]
        for a, count in sorted(Counter(a for _, a, _, _ in MAGIC).items())]
    said = loshu("query", "r", "-f", form, "--columns", "pandiagonl", status=2).stderr
    assert mentions(said, "pandiagonl pandiagonal")


def test_a_label_stays_text_and_the_extension_picks_the_format(study):
    for name in "t.csv", "t.md", "t.tex":
        assert loshu("query", "r", "--group-by", "label", "-o", name).stdout == ""
    assert next(csv.DictReader(open("t.csv")))["label"] == "'" + LABEL
    assert r"| \=w\_1 &amp; \[50%\]\| |" in Path("t.md").read_text()
    before = Path("t.md").read_text()
    assert "t.md" in loshu("query", "r", "--order", 99, "-o", "t.md").stderr
    assert Path("t.md").read_text() == before


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex")
@pytest.mark.parametrize("flags", [["--group-by", "label,order"], ["--order", 5]])
def test_a_table_and_its_squares_compile_with_no_package(study, flags):
    loshu("query", "r", *flags, "-o", "t.tex")
    loshu("query", "r", "--order", 5, "--squares", "s.tex")
    Path("p.tex").write_text(
        r"\documentclass{article}\begin{document}\tiny\input{t}\[\input{s}\]\end{document}")
    subprocess.run(["pdflatex", "-halt-on-error", "p"], check=True, capture_output=True)
    assert "& [50%]" in subprocess.check_output(["pdftotext", "p.pdf", "-"], text=True)


def test_squares_go_into_a_stack_in_a_file_or_a_pipe(study):
    expected = [rows for n, _, _, rows in MAGIC if n == 7]
    loshu("query", "r", "--order", 7, "--squares", "s.npy")
    assert np.load("s.npy").tolist() == expected and np.load("s.npy").dtype == np.int64
    piped = subprocess.check_output([LOSHU, "query", "r", "--order", "7", "--squares", "-", "-f",
                                     "npy", "-q"])
    assert piped == Path("s.npy").read_bytes()
    assert len(records("verify", "s.npy")) == len(expected)

    loshu("compare", 5, "-m", "siamese", "-o", "one")
    loshu("query", "one", "--squares", "s.npy")
    assert np.load("s.npy").tolist() == square(5, "siamese")


def test_a_value_that_a_stack_cannot_hold_is_refused():
    method = python_method("def build(n): return [[2**63] * n] * n")
    loshu("compare", 3, "-m", "siamese", *method, "-o", "r", status=1)
    said = loshu("query", "r", "--status", "pass,fail", "--squares", "s.npy", status=1).stderr
    assert mentions(said, f"{2**63} int64") and not Path("s.npy").exists()


def test_a_listing_goes_into_a_stack():
    loshu("enumerate", 4, "-o", "all.npy")
    stack = np.load("all.npy")
    assert stack.shape == (880, 4, 4) and len(set(map(form_of, stack.tolist()))) == 880
    assert all(map(is_magic, stack.tolist()))
    assert "-o" in loshu("enumerate", 4, "-f", "npy", status=2).stderr


@pytest.mark.parametrize("name", ["s.txt", "s.csv", "s.tsv", "s.md"])
def test_each_square_is_written_under_its_job_and_reads_back(study, name):
    loshu("query", "r", "--squares", name)
    titles = re.findall(r"step-row=(\d).step-col=(\d) at order (\d)\n", Path(name).read_text())
    assert titles == [(str(a), str(b), str(n)) for n, a, b, _ in MAGIC]
    assert [block["digest"] for block in records("verify", name)] == [
        job["digest"] for job in records("query", "r", "--status", "pass")]
    if name == "s.csv":
        assert {line[0] for line in open(name)} <= set("#\n0123456789")
        loshu("query", "r", "--order", 5, "--squares", name)
        assert np.loadtxt(name, delimiter=",").reshape(-1, 5, 5).tolist() == [
            rows for n, _, _, rows in MAGIC if n == 5]


PICTURE = "compare", "5,7,8", "-m", "siamese,matlab", "-m", (
    "uniform-step:start-row=1,start-col=1..2,step-row=1,step-col=2,break-row=2,break-col=0")


def test_a_picture_has_a_row_for_each_order_and_captions_that_keep_apart():
    loshu(*PICTURE, "--picture", "p.svg")
    svg = xml.parse("p.svg").getroot()
    maps = [(int(one.get("y")), one.get("viewBox")) for one in svg.findall("{*}svg")]
    assert [box.split()[-1] for _, box in maps] == list("555577778")
    assert len(set(maps)) == len({y for y, _ in maps}) == 3
    boxes = [(int(one.get("x")), int(one.get("y")) - 14, len(one.text) * 14 * 0.62, 16)
             for one in svg.findall("{*}text")]
    boxes += [(int(one.get("x")), int(one.get("y")), 240, 240) for one in svg.findall("{*}svg")]
    for k, (x, y, width, height) in enumerate(boxes):
        assert x + width <= int(svg.get("width")) and y + height <= int(svg.get("height"))
        assert not any(x < u + w and u < x + width and y < v + h and v < y + height
                       for u, v, w, h in boxes[:k])
    captions = "".join(one.text for one in svg.findall("{*}text"))
    assert "start-col=2,step-row=1,step-col=2,break-row=2,break-col=0" in captions


def test_a_picture_has_more_orders_than_the_records_keep():
    words = "compare", "3..20", "-m", "matlab"
    jobs = records(*words, "--picture", "p.svg")
    assert len(xml.parse("p.svg").getroot().findall("{*}svg")) == 18
    assert [job["picture"] for job in jobs] == [job["picture"] for job in records(*words)]


def pixels_of(path):
    data = Path(path).read_bytes()
    width, height = struct.unpack(">II", data[16:24])
    packed, place = b"", 8
    while place < len(data):
        size, kind = struct.unpack(">I4s", data[place:place + 8])
        packed += data[place + 8:place + 8 + size] if kind == b"IDAT" else b""
        place += size + 12
    rows = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(height, -1).tolist()
    above, lines = [0] * (3 * width + 3), []
    for kind, *row in rows:
        line = [0, 0, 0]
        for k, byte in enumerate(row):
            a, b, c = line[k], above[k + 3], above[k]
            paeth = min((a, b, c), key=lambda near: abs(a + b - c - near)) if kind == 4 else 0
            line.append((byte + (0, a, b, (a + b) // 2, paeth)[kind]) % 256)
        lines.append((above := line)[3:])
    return np.array(lines).reshape(height, width, 3)


@unsanitized  # the font library keeps its memory
def test_a_png_is_the_same_picture_at_twice_the_size():
    for name in "p.svg", "p.PNG":
        loshu("compare", 3, "-m", "siamese", "--picture", name)
    svg, pixels = xml.parse("p.svg").getroot(), pixels_of("p.PNG")
    assert pixels.shape[:2] == (2 * int(svg.get("height")), 2 * int(svg.get("width")))
    x, y = (2 * int(svg.find("{*}svg").get(axis)) for axis in "xy")
    lightness = pixels[y + 5:y + 480:160, x + 5:x + 480:160] @ [0.2, 0.7, 0.1]
    assert (lightness.argsort(None).argsort() + 1).tolist() == [8, 1, 6, 3, 5, 7, 4, 9, 2]
    assert pixels[y + 485:].min() < 100  # its caption
    assert mentions(loshu("compare", 3, "--picture", "p.jpg", status=2).stderr, "svg png")
