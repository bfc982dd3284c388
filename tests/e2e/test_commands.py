import errno
import json
import os
import pty
import re
import resource
import struct
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest

from harness import (DATA, LOSHU, all_shown, limited, logical_lines, loshu, mentions, numbers,
                     one_line, plugins, records, square, unsanitized)

FIVE = (DATA / "squares/methods/siamese.5.txt").read_text()
UNVERIFIED = re.compile("(not |un)verified")


@pytest.mark.parametrize("words, facts", [
    ("compare 5 -o -", "folder --json"),
    ("generate 0", "order 0"), ("generate -3", "order -3"), ("generate 4.5", "order 4.5"),
    ("generate 4294967296", "4294967296 4294967295"),
    ("generate 2", "order 2 1 3"), ("compare 2", "order 2"), ("generate 8 -m lux", "lux 8 4k+2"),
    ("compare 8 -m lux", "swap strachey-recursive"), ("compare 3..5 -m lux", "lux 3 5"),
    ("generate 6 -m lux:base=swap", "base swap 3"),
    ("generate 5 -m siamse", "siamse siamese"), ("genrate 5", "genrate generate"),
    ("generate 5 --sum", "--sum --sums"), ("generate 5 6", "6"),
    ("generate 5 --output --sums", "--output"), ("generate 5 --threads -1", "--threads"),
    ("generate 5 -o x.xlsx", "x.xlsx -f"), ("generate 5 --window 1..6,1..2", "window 1..5"),
    ("generate 5 --window 0..2,1..2", "--window 0..2"), ("generate 999 -f svg", "svg 256"),
    ("generate 5 -o no/such.csv", "no/such.csv " + os.strerror(errno.ENOENT)),
    ("compare 5 --resume", "--resume -o"), ("compare 1..999999", "1,000,000 jobs"),
    ("run none.yaml", "none.yaml"), ("list --plugin-dir none", "plugin none"),
    ("verify none.txt", "none.txt"),
])
def test_bad_input_is_named_and_nothing_is_printed(words, facts):
    done = loshu(*words.split(), status=2)
    assert mentions(done.stderr, facts) and done.stdout == ""


def test_a_piped_table_is_only_the_numbers():
    assert loshu("generate", 5).stdout == FIVE
    assert json.loads(loshu("generate", 5, "-f", "JSON").stdout) == numbers(FIVE)


def test_sums_are_those_of_the_square_even_when_it_fails():
    done = loshu("generate", 3, "-m", "breaks-diagonal", *plugins("breaks-diagonal"), "--sums",
                 "-f", "json", status=1)
    shown = json.loads(done.stdout)
    assert shown["row_sums"] == shown["column_sums"] == [15, 15, 15]
    assert shown["diagonal_sum"] == sum(shown["square"][i][i] for i in range(3)) == 18
    assert mentions(done.stderr, "diagonal 18")


def test_a_window_of_a_vast_square_is_given_and_marked():
    n = 4_000_000_001
    done = loshu("generate", n, "--window", "1..2,1..3")
    assert numbers(done.stdout) == [[n * (i + j + n // 2 + 1) + i + 2 * j + 2 for j in range(3)]
                                    for i in range(2)]
    assert UNVERIFIED.search(done.stderr)


def test_rows_longer_than_a_piece_are_written_whole():
    rows = numbers(loshu("generate", 70001, "--window", "1..2,1..70001").stdout)
    assert [sum(row) for row in rows] == [70001 * (70001**2 + 1) // 2] * 2


@pytest.mark.parametrize("order", [96, 192, 4800])
def test_a_sampled_picture_does_not_fall_in_step_with_its_square(order):
    for job in records("compare", order, "-m", "swap,matlab,franklin", "--properties", "none"):
        # Every line of these has as many large values as small ones.
        is_large = [2 * cell > order**2 for cell in job["picture"]["cells"]]
        for first in range(0, 48 * 48, 48 * 8):
            assert 0.35 < sum(is_large[first:first + 48 * 8]) / (48 * 8) < 0.65


def test_the_picture_says_what_is_sampled_or_left_out():
    said = loshu("compare", "3..85:2", "-m", "siamese", "--picture", "x.svg").stderr
    assert mentions(said, "40 42") and mentions(said, "17 sample")


def test_pictures():
    loshu("generate", 5, "--path", "-o", "x.svg")
    svg = xml.parse("x.svg")
    assert [text.text for text in svg.iterfind(".//{*}text")] == FIVE.split()
    assert svg.find(".//{*}polyline").get("points").startswith("2.5,0.5 3.5,4.5 4.5,3.5")
    assert UNVERIFIED.search(loshu("generate", 1_000_000_000, "-o", "x.png").stderr)
    assert struct.unpack(">8s8xII", Path("x.png").read_bytes()[:24]) == (
        b"\x89PNG\r\n\x1a\n", 1024, 1024)


def test_a_failed_write_leaves_the_earlier_file():
    Path("x.csv").write_text("earlier")
    for fault in "repeats-value", "crashes":
        loshu("generate", 5, "-m", fault, *plugins(fault), "-o", "x.csv", status=1)
    said = loshu("generate", 501, "-o", "x.csv", status=2,
                 preexec_fn=limited(resource.RLIMIT_FSIZE, 10_000)).stderr
    assert mentions(said, "x.csv " + os.strerror(errno.EFBIG))
    assert os.listdir() == ["x.csv"] and Path("x.csv").read_text() == "earlier"


def test_a_full_or_closed_output_is_no_success():
    with open("/dev/full", "w") as full:
        for words in ["generate", "5"], ["compare", "5"]:
            assert subprocess.run([LOSHU, *words], stdout=full).returncode == 2
    piped = subprocess.run(f"'{LOSHU}' generate 999 | head -c 1", shell=True, capture_output=True)
    assert piped.stderr == b""


def test_compare_says_which_squares_coincide():
    flags = "compare", 5, *plugins("mirrors-siamese")
    methods, text = {job["method"] for job in records(*flags)}, loshu(*flags).stdout
    lines = logical_lines(text)

    def groups(word):
        return [{one for one in methods if mentions(line, one)} for line in lines if word in line]

    assert groups("identical") == [{"siamese", "matlab", "uniform-step"}]
    assert {"siamese", "mirrors-siamese"} in groups("reflect")
    for method in "siamese", "bachet":
        assert " ".join(map(str, square(5, method)[0])) in one_line(
            loshu(*flags, "--details").stdout)


def test_a_plugin_folder_with_no_library_is_pointed_out():
    assert ".so" in loshu("list", "--plugin-dir", ".").stderr


def test_many_orders_are_summarised():
    text = loshu("compare", "3..60").stdout
    assert len(text.splitlines()) < 80 and "sometimes associative, concentric" in one_line(text)
    assert "at 5 to 60: concentric" in one_line(loshu("compare", "3..60", "--details").stdout)


def test_a_fingerprint_states_its_seed_and_bound():
    [job] = records("compare", 101, "-m", "siamese", "--normality", "fingerprint", "--seed", 7)
    assert (job["normality_check"], job["seed"], job["constant"]) == ("fingerprint", "7", "515201")
    assert job["false_pass_bound"] == pytest.approx(101**2 / 2**64, rel=1e-9, abs=0)


@unsanitized
@pytest.mark.parametrize("words, limit", [
    ("20001 -m siamese", 256), ("20001 -m siamese --threads 64 --memory 128MiB", 128),
    ("30001 -m siamese --normality fingerprint", 32)])
def test_memory_stays_small(words, limit):
    [job] = records("compare", *words.split(), "--properties", "none")
    assert job["peak_bytes"] < limit << 20
    assert (job["normality_check"] == "exact") == ("fingerprint" not in words)


@pytest.mark.parametrize("words, way_out", [
    ("1000001 -m siamese --normality exact", "--normality fingerprint"),
    ("100001 -m stepwise", "tiles")])
def test_what_will_not_fit_is_refused(words, way_out):
    [job] = records("compare", *words.split(), *plugins("stepwise"), status=1)
    assert job["status"] == "out-of-memory" and way_out in job["reason"]


@unsanitized
@pytest.mark.parametrize("order", [5001, 6001, 7001])
def test_the_need_that_a_refusal_names_is_enough(order):
    def attempt(memory, status):
        return records("compare", order, "-m", "siamese", "--normality", "exact",
                       "--properties", "none", "--memory", memory, status=status)[0]
    need = max(map(float, re.findall(r"([\d.]+) ?MiB", attempt("13MiB", 1)["reason"])))
    assert attempt(f"{need}MiB", 0)["normality_check"] == "exact"


def test_loshu_simd_picks_an_instruction_set_or_names_those_there_are():
    def with_simd(name):
        return {**os.environ, "LOSHU_SIMD": name}
    said = loshu("--version", env=with_simd("abacus"), status=2).stderr
    assert mentions(said, "LOSHU_SIMD abacus")
    names = re.findall(r"\b(?!LOSHU_SIMD|SIMD|CPU)[A-Z][A-Z\d_]+\b", said)
    assert mentions(loshu("--version", env=with_simd("")).stdout, names[0])
    for name in names:
        assert mentions(loshu("--version", env=with_simd(name.lower())).stdout, name)
        [job] = records("compare", 5, "-m", "siamese", "-o", name, env=with_simd(name))
        assert job["digest"] == "93699c403a8ab8c6"  # as in tests/data/results-1
        assert json.loads(Path(name, "manifest.json").read_text())["machines"][0]["simd"] == name
    # The workers read it too.
    assert "abacus" in loshu("generate", 5, env=with_simd("abacus"), status=1).stderr


def on_a_terminal(*words, then="", **variables):
    ours, theirs = pty.openpty()
    subprocess.run(["sh", "-c", f'"$@" {then}', "sh", LOSHU, *map(str, words)],
                   stdout=theirs, stderr=theirs,
                   env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables})
    os.close(theirs)
    return all_shown(ours)


def test_colour_and_progress_are_for_terminals():
    slow = "compare", 1000001, "-m", "siamese", "--timeout", "1s"
    shown = on_a_terminal(*slow)
    assert "\x1b[31m" in shown and " left " in shown
    assert "\x1b" not in on_a_terminal(*slow, NO_COLOR="1")
    refusal = on_a_terminal("generate", 5001)
    assert "terminal" in refusal and len(refusal) < 1000


def test_the_progress_bar_is_cleared_before_results_go_down_a_pipe():
    shown = on_a_terminal("compare", 1000001, "-m", "siamese", "--timeout", "1s", "--json",
                          then="| cat")
    assert " left " in shown and "\r\x1b[K{" in shown


def test_a_bad_plugin_folder_is_not_blamed_on_the_square():
    Path("x.txt").write_text(FIVE)
    said = loshu("verify", "x.txt", "--plugin-dir", "nope", status=2).stderr
    assert mentions(said, "plugin nope") and "x.txt" not in said


@unsanitized
@pytest.mark.parametrize("limit", [resource.RLIMIT_AS, resource.RLIMIT_DATA])
def test_the_default_memory_is_within_a_ulimit(limit):
    restrict = limited(limit, 160 << 20)
    # An exact check at this order takes 191 MiB.
    job = "compare", 40_001, "-m", "siamese", "--properties", "none", "--threads", 2
    assert records(*job, preexec_fn=restrict)[0]["normality_check"] == "fingerprint"
    assert records(*job, "--memory", "4GiB", preexec_fn=restrict, status=1)[0][
        "status"] == "out-of-memory"
