"""`generate --from K --by D`."""

import json
import re
import struct
from pathlib import Path

import pytest

from harness import loshu, mentions, numbers, plugins, records, square, unsanitized


@pytest.mark.parametrize("n, first, step", [
    (1, 7, 3), (3, 0, 1), (4, -7, 1), (5, 100, -3), (6, 2, 2), (4, 16, -1), (3, 2**64 - 9, 1),
    (3, -2**63, (2**64 - 1) // 8), (3, 0, (2**64 - 1) // 8), (3, 2**63 - 1, -2**60)])
def test_the_square_is_on_the_progression_with_exact_sums(n, first, step):
    expected = [[first + (v - 1) * step for v in row] for row in square(n, "matlab")]
    words = "generate", n, "-m", "matlab", "--from", first, "--by", step
    done = loshu(*words)
    assert numbers(done.stdout) == expected
    assert mentions(done.stderr, f"verified distinct {sum(expected[0])}")
    sums = json.loads(loshu(*words, "--sums", "-f", "json").stdout)
    assert sums["column_sums"] == [sum(expected[0])] * n == [sums["diagonal_sum"]] * n

    assert numbers(loshu(*words, "--window", f"{n},1..{n}").stdout) == expected[-1:]
    shown = re.findall(r">(-?\d+)</text>", loshu(*words, "-f", "svg").stdout)
    assert list(map(int, shown)) == sum(expected, [])
    loshu(*words, "-o", "x.npy")
    saved = Path("x.npy").read_bytes()
    kind = "Q" if b"u8" in saved[:128] else "q"
    assert list(struct.unpack(f"={n * n}{kind}", saved[128:])) == sum(expected, [])


@pytest.mark.parametrize("form", ["table", "csv", "markdown", "latex"])
@pytest.mark.parametrize("n, first, step", [(3, -4, 1), (4, -15, 2), (5, -30, 1)])
def test_a_square_with_its_sums_is_read_back_even_if_they_are_0(n, first, step, form):
    text = loshu("generate", n, "--from", first, "--by", step, "--sums", "-f", form).stdout
    [found] = records("verify", "--require", "magic", input=text)
    assert found["order"] == n


def test_a_heat_map_keeps_its_colours():
    loshu("generate", 8, "-o", "a.png")
    loshu("generate", 8, "-o", "b.png", "--from", -1000, "--by", 64)
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes()


def test_properties_are_those_of_the_values_written():
    assert "prime" in loshu("generate", 3, "--from", 199, "--by", 210, "--require", "prime").stderr
    said = loshu("generate", 7, "-m", "bordered", "--by", 2).stderr
    assert "concentric" in said and said.count("bordered") == 1  # as the method's name alone
    done = loshu("generate", 7, "--require", "bordered", "--by", 2, "-o", "x.csv", status=1)
    assert mentions(done.stderr, "bordered consecutive") and not Path("x.csv").exists()


def test_a_wrong_square_fails_on_any_values():
    said = loshu("generate", 5, "-m", "repeats-value", *plugins("repeats-value"), "--from", 0,
                 status=1).stderr
    assert mentions(said, "fail 11") and "verified" not in said


@unsanitized
@pytest.mark.parametrize("mode", ["exact", "fingerprint"])
def test_distinct_is_decided_where_the_values_could_not_be_sorted(mode):
    said = loshu("generate", 4001, "--from", -5, "--by", 1000, "--memory", "18MiB",
                 "--normality", mode, "-f", "npy", "-o", "/dev/null").stderr
    assert mentions(said, "verified distinct") and ("fingerprint" in said) == (mode != "exact")


@pytest.mark.parametrize("cells, distinct", [
    ("10 20 30 40 50 60 70 80 90", True), ("10 20 30 40 55 60 70 80 90", True),
    ("10 20 30 40 40 60 70 80 90", False), ("10 20 30 45 45 60 70 80 90", False)])
def test_values_that_only_span_a_progression_are_not_taken_for_one(cells, distinct):
    [found] = records("verify", "--require", "distinct", input=cells, status=int(not distinct))
    assert ("distinct" in found["properties"]) == distinct


@pytest.mark.parametrize("flags, facts", [
    ("3 --by 0", "step 0"), ("3 --from 1.500", "--from thousands"),
    (f"3 --from {2**64 - 8}", f"{2**64 - 8} 64"), (f"3 --from {2**64}", "--from 64-bit"),
    (f"3 --from -1 --by {2**60 + 1}", f"{2**60 + 1} 64"), (f"3 --from {-2**63} --by -1", "-1 64"),
    (f"4000000001 --by {2**64 - 1} --window 1,1", f"{2**64 - 1} 64"),
    ("3 --from 0 --components", "--components --from")])
def test_values_that_cannot_be_had_are_refused(flags, facts):
    done = loshu("generate", *flags.split(), status=2)
    assert mentions(done.stderr, facts) and done.stdout == ""
