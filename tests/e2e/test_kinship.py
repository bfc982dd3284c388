"""What people are told of how squares are related, and whether one is new."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from digests import digest_of_cells, mix, split_mix
from harness import (BUILD, DATA, library, logical_lines, loshu, mentions, numbers, one_line,
                     plugins, python_method, records, square, stored, text_of, unsanitized,
                     write_records)


def relation_of(text, group, others):
    """The key word of the line that names all of the group, and none of the others."""
    def names(line, name):
        return re.search(rf"(?<![\w-]){name}(?![\w-])", line)

    [line] = [line for line in logical_lines(text) if all(names(line, one) for one in group.split())
              and not any(names(line, one) for one in others.split())
              and re.search("same square|related to", line)]
    return next(filter(line.__contains__, ["famil", "reorder", "cyclic"]), None)


def classes_in(text):
    """How many there are by torus, lines and family."""
    [line] = [line for line in logical_lines(text) if "families" in line]
    return [int(count) for count in re.findall(r"\d+", line)[-3:]]


def transposed(rows):
    return [list(line) for line in zip(*rows)]


def relabelled(rows, rule):
    return [[rule(value, len(rows)) for value in row] for row in rows]


def complement(value, n):
    return n * n + 1 - value


def digits_exchanged(value, n):
    return (value - 1) % n * n + (value - 1) // n + 1


def lines_digest(rows):
    """This and torus_digest follow the definitions in core/src/verify/kinship.cpp."""
    def side(lines):
        return split_mix(sum(split_mix(sum(mix(v * 0x9E3779B9 ^ split_mix(1)) for v in line))
                             for line in lines))
    return split_mix(split_mix(len(rows)) + side(rows) + side(transposed(rows)))


def torus_digest(rows):
    views = []
    for _ in range(4):
        rows = transposed(rows[::-1])
        for view in rows, transposed(rows):
            [(top, left)] = [(i, row.index(1)) for i, row in enumerate(view) if 1 in row]
            views.append([row[left:] + row[:left] for row in view[top:] + view[:top]])
    return digest_of_cells(min(views, key=lambda one: (one[0][1], one[1][0])))


@pytest.mark.parametrize("n, method", [(3, "siamese"), (10, "lux"), (13, "bordered")])
def test_the_digests_follow_their_definitions(n, method):
    rows = square(n, method)
    family = [rows, relabelled(rows, digits_exchanged)]
    family += [relabelled(one, complement) for one in family]
    expected = torus_digest(rows), lines_digest(rows), min(map(lines_digest, family))
    for record in records("compare", n, "-m", method) + records("verify", input=text_of(rows)):
        assert [record[f"{name}_digest"] for name in ("torus", "lines", "family")] == [
            f"{digest:016x}" for digest in expected]


def test_a_run_groups_the_methods_and_counts_the_classes():
    shown = loshu("compare", 8, "-o", "r", "--details").stdout
    loshu("report", "r")
    for text in shown, Path("r/summary.md").read_text(), Path("r/report.html").read_text():
        assert relation_of(text, "swap most-perfect ultramagic franklin", "matlab") == "reorder"
        assert relation_of(text, "matlab shuffle", "swap") == "reorder"
        assert classes_in(text) == [9, 5, 5]
    assert "famil" not in loshu("report", "r").stdout


def test_each_group_gets_its_closest_relation_and_no_wider():
    said = loshu("compare", 8, "-m", "ultramagic,swap,shifted-ultramagic,strachey-recursive",
                 *plugins("shifted-ultramagic"), "--details").stdout
    assert relation_of(said, "ultramagic shifted-ultramagic", "swap") == "cyclic"
    assert relation_of(said, "ultramagic swap shifted-ultramagic", "") == "reorder"
    assert relation_of(said, "strachey-recursive", "pass") is None


def test_kinship_that_was_looked_for_in_vain_is_denied():
    words = "compare", 10, "-m", "strachey,strachey:columns=edge"
    assert "unrelated" in loshu(*words, "--details").stdout


@pytest.mark.parametrize("flags, why", [([260], "256"), ([8, "--properties", "none"], "none")])
def test_kinship_that_was_not_looked_for_is_not_denied(flags, why):
    words = "compare", *flags, "-m", "swap,most-perfect"
    shown = loshu(*words, "--details").stdout
    assert mentions(shown, f"kinship {why}") and "unrelated" not in shown and "famil" not in shown
    assert {job["family_digest"] for job in records(*words)} == {None}


def test_verify_says_when_it_did_not_look_for_kinship():
    rows = relabelled(square(5, "siamese"), lambda value, n: value - 1)
    text = text_of(rows) + "\n" + text_of(rows[1:] + rows[:1])
    shown = loshu("verify", "--require", "distinct", "--details", input=text).stdout
    assert mentions(shown, "kinship normal") and "famil" not in shown


def test_a_folder_of_release_1_0_has_no_kinship_and_says_so():
    shutil.copytree(DATA / "results-1", "old")
    loshu("report", "old", status=1)
    summary = Path("old/summary.md").read_text()
    assert mentions(summary, "kinship 256") and "famil" not in summary


def test_verify_relates_the_squares_of_a_file():
    rows = square(7, "ultramagic")
    text = "\n".join(map(text_of, [rows, rows[1:] + rows[:1], square(7, "siamese"),
                                   relabelled(square(7, "siamese"), digits_exchanged)]))
    found = records("verify", input=text)
    shown = loshu("verify", "--details", input=text).stdout
    assert [len({one[f"{name}_digest"] for one in found})
            for name in ("canonical", "torus", "lines", "family")] == [4, 3, 3, 2]
    assert classes_in(shown) == [3, 3, 2]
    assert relation_of(shown, "#1 #2", "#3 #4") == "cyclic"
    assert relation_of(shown, "#3 #4", "#1 #2") == "famil"


@pytest.mark.parametrize("n, method, disguise, relation", [
    (9, "ultramagic", lambda rows: rows[2:] + rows[:2], "torus"),
    (10, "strachey:base=bordered,columns=edge", lambda rows: rows[1::-1] + rows[2:], "lines"),
    (12, "bordered", lambda rows: relabelled(rows, digits_exchanged), None),
    (7, "siamese", lambda rows: relabelled(rows, digits_exchanged), "family")])
def test_verify_names_a_relative(n, method, disguise, relation):
    [found] = records("verify", "--require", "normal", input=text_of(disguise(square(n, method))))
    assert found["matches"] == []
    if relation:
        assert {"method": method, "relation": relation} in found["relatives"]
    else:  # exchanging its digits leaves it not even semi-magic
        assert "semi-magic" not in found["properties"] and found["relatives"] == []


@pytest.mark.parametrize("n, method", [
    (10, "lux:base=ij-latin"), (12, "strachey-recursive:columns=outer"),
    (14, "strachey:base=bachet"), (20, "product:outer=bachet,inner=most-perfect"),
    (262, "lux:base=bordered")])
def test_verify_finds_a_choice_or_a_base(n, method):
    [found] = records("verify", input=text_of(transposed(square(n, method))))
    assert found["matches"] == [{"method": method, "transform": "transpose"}]


def test_a_linear_square_is_given_with_a_formula_that_makes_it():
    rows = square(11, "uniform-step:step-row=-2,break-row=3,start-col=2")
    assert "mod" not in loshu("verify", input=text_of(rows)).stdout
    shown = loshu("verify", "--details", input=text_of(rows)).stdout
    formula = re.search(r"11\(.* mod .*", shown)[0].replace("mod", "%")
    formula = re.sub(r"(\d)([ij(])", r"\1*\2", formula)
    assert [[eval(formula, {"i": i, "j": j}) for j in range(11)] for i in range(11)] == rows
    [found] = records("verify", input=text_of(rows))
    a, b, c, d, e, f = found["linear_form"]
    assert rows == [[11 * ((a * i + b * j + c) % 11) + (d * i + e * j + f) % 11 + 1
                     for j in range(11)] for i in range(11)]


def test_verify_says_what_it_looked_through():
    rows = loshu("generate", 10, "-m", "medjig", *plugins("medjig")).stdout
    [found] = records("verify", input=rows)
    assert found["matches"] == found["relatives"] == []
    # Nine methods cover order 5. lux takes each as its base, and strachey does with two choices.
    # Five cover order 10, and shuffle takes each of those; matlab and bordered have one square.
    assert "--details" in loshu("verify", input=rows).stdout
    assert mentions(loshu("verify", "--details", input=rows).stdout, "34 18")  # squares and methods
    [found] = records("verify", *plugins("medjig"), input=rows)
    assert found["matches"] == [{"method": "medjig", "transform": "identity"}]


def novelty_of(path):
    return one_line(loshu("plugin", "check", path, "--up-to", 20).stdout).split(" novelty ")[1]


@unsanitized
@pytest.mark.parametrize("base, cell, facts", [
    ("uniform-step:step-col=2", "rows[i][j]", "linear"),
    ("lux:base=ij-latin", "rows[j][i]", "lux:base=ij-latin reflected"),
    ("bordered", "n * n + 1 - rows[i][j]", "bordered"),
    ("ultramagic", "rows[i - 1][j - 2]", "ultramagic cyclically")])
def test_a_known_square_in_disguise_is_not_new(base, cell, facts):
    # A method that builds whole squares is spared the large orders, which take seconds to check.
    python_method(f"""
        "A disguise."
        orders = "coprime to 3, and those of its base"
        parameters = {{"base": {{"default": "{base}", "help": "what it disguises"}}}}
        def supports(n, base): return n % 3 != 0 and base.supports(n)
        def build(n, base):
            rows = base.build(n)
            return [[{cell} for j in range(n)] for i in range(n)]
    """)
    novelty = novelty_of("methods/mine.loshu.py")
    assert mentions(novelty, f"{facts} methods") and not mentions(novelty, "new")


@unsanitized
def test_the_scaffold_is_not_new_and_a_medjig_square_is():
    loshu("plugin", "new", "mine", "--lang", "c")
    subprocess.run(["cc", "-shared", "-fPIC", "-I", BUILD / "include", "mine/mine.c",
                    "-o", "mine.so"], check=True)
    novelty = novelty_of("mine.so")
    assert mentions(novelty, "siamese family") and not mentions(novelty, "new")
    assert mentions(novelty_of(library("medjig")), "new 6 10")


@pytest.mark.parametrize("n, count", [(10, 24), (14, 64)])
def test_the_cells_in_which_two_squares_differ_are_marked_and_counted(n, count):
    methods = "strachey", "strachey:columns=edge"
    shown = loshu("compare", n, "-m", methods[0], "-m", methods[1], "-o", "r").stdout
    first, second = (square(n, method) for method in methods)
    differs = [[a != b for a, b in zip(*rows)] for rows in zip(first, second)]
    assert sum(map(sum, differs)) == count
    for text in shown, Path("r/report.html").read_text():
        assert re.search(rf"\b{count} [a-z ]+ {n * n}\b", text)
    rows = re.findall(r"(?m)^[\d *.]+$", shown)
    assert [[cell.endswith("*") for cell in row.split()[-n:]] for row in rows] == differs
    assert max(map(len, shown.splitlines())) <= 80
    if n <= 12:
        assert numbers("\n".join(rows).replace("*", "")) == [a + b for a, b in zip(first, second)]


def test_no_cell_is_marked_among_three_squares_two_equal_ones_or_two_that_mostly_differ():
    for methods in "lux,strachey,bordered", "matlab,strachey:columns=edge", "lux,strachey":
        assert "*" not in loshu("compare", 10, "-m", methods).stdout


def test_an_even_sample_of_release_1_0_is_not_drawn():
    loshu("compare", 96, "-m", "matlab", "-o", "r")
    [job] = stored("r")
    del job["picture"]["sampling"]
    job["schema"] = 1
    write_records([job])
    loshu("report", "r")
    page = Path("r/report.html").read_text()
    assert "<figure" not in page and "--squares" in page


def test_a_stored_kinship_is_read_back():
    loshu("compare", 5, "-m", "siamese,bordered", "-o", "r")
    jobs = stored("r")
    jobs[1]["family_digest"] = jobs[0]["family_digest"]
    write_records(jobs)
    loshu("report", "r")
    assert relation_of(Path("r/summary.md").read_text(), "siamese bordered", "") == "famil"


def scrambled(rows, seed):
    """With both digits' values permuted at random, and then turned and mirrored."""
    n, chance = len(rows), random.Random(seed)
    high, low = chance.sample(range(n), n), chance.sample(range(n), n)
    rows = [[n * high[(v - 1) // n] + low[(v - 1) % n] + 1 for v in row] for row in rows]
    for _ in range(seed % 4):
        rows = [list(row) for row in zip(*rows[::-1])]
    return rows[::-1] if seed % 8 > 3 else rows


def verified(rows, *flags):
    text = "\n".join(" ".join(map(str, row)) for row in rows)
    return loshu("verify", "--require", "semi-magic", "--details", *flags, input=text).stdout


@pytest.mark.parametrize("seed", range(8))
def test_a_known_square_is_found_with_its_digits_relabelled_in_any_aspect(seed):
    found = json.loads(verified(scrambled(square(9, "siamese"), seed), "--json"))
    assert {"method": "siamese", "relation": "digits"} in found["relatives"]


@pytest.mark.parametrize("n, a, b", [(11, 3, 7), (15, 4, 11), (25, 3, 12)])
def test_a_linear_square_that_no_method_gives_is_found_relabelled(n, a, b):
    rows = [[n * ((i + a * j) % n) + (i + b * j) % n + 1 for j in range(n)] for i in range(n)]
    assert "relabelled" not in verified(rows)
    assert mentions(verified(scrambled(rows, n)), "linear relabelled")
    rows[0], rows[2] = rows[2], rows[0]
    assert "linear" not in verified(scrambled(rows, n))


@pytest.mark.parametrize("base, orders, facts", [
    ("siamese", (5, 7, 11), "siamese linear relabelled"), ("bimagic", (9,), "bimagic relabelled")])
def test_exchanging_two_values_of_a_digit_makes_nothing_new(base, orders, facts):
    python_method(f"""
        "A disguise."
        orders = "a few"
        parameters = {{"base": "{base}"}}
        def supports(n): return n in {orders}
        def build(n, base):
            low = [0, n - 2, *range(2, n - 2), 1, n - 1]
            return [[v - (v - 1) % n + low[(v - 1) % n] for v in row] for row in base.build(n)]
    """)
    novelty = novelty_of("methods/mine.loshu.py")
    assert mentions(novelty, facts) and not mentions(novelty, "new")


def test_no_square_of_order_4_is_new():
    unrelated = next(rows for rows, found in zip(
        json.loads(loshu("enumerate", 4, "-f", "json").stdout),
        records("verify", input=loshu("enumerate", 4).stdout))
        if not found["matches"] + found["relatives"])
    python_method(f"'One square.'\norders = '4'\ndef supports(n): return n == 4\n"
                  f"def build(n): return {unrelated}")
    novelty = novelty_of("methods/mine.loshu.py")
    assert "880" in novelty and not mentions(novelty, "new")
