"""`external` with `each` and `input`: a class's programs, a row for each."""

import csv
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import SOURCE, config, loshu, mentions, one_line, records, stored, with_loshu_on_path

LO_SHU = "8 1 6\n3 5 7\n4 9 2"
SIAMESE = f'read n; awk -v n="$n" -f "{SOURCE}/configs/siamese.awk"'


def hand_in(programs, orders=(3, 5), methods=(), **params):
    """Each program is a shell script. It returns the words that run them."""
    for name, script in programs.items():
        Path("course/hw", name).parent.mkdir(parents=True, exist_ok=True)
        Path("course/hw", name).write_text(script + "\n")
    params = {"each": "hw/*.sh", "command": ["sh", "{file}"], "input": "{order}", **params}
    method = {"method": "external", "params": params}
    return *config(*methods, method, orders=orders, path="course/c.yaml"), "-o", "r"


def marks():
    return {row["program"]: row for row in csv.DictReader(open("r/programs.csv"))}


def test_the_example_has_two_wrong_programs():
    said = loshu("run", SOURCE / "configs/grading.yaml", "-o", "r", status=1).stdout
    assert said.startswith("2 of 4 programs passed.\n")
    assert {name: (row["result"], row["first_failing_order"]) for name, row in marks().items()} == {
        "walk.py": ("pass", ""), "formula.py": ("pass", ""), "narrow.py": ("error", "5"),
        "wrong-start.py": ("fail", "5")}


def test_a_lone_match_keeps_its_folder_in_its_name():
    loshu(*hand_in({"ann/main.sh": SIAMESE}, each="hw/*/main.sh"))
    assert list(marks()) == ["ann/main.sh"]


def test_each_of_a_large_class_has_a_row_in_every_output():
    names = [f"s{k}.sh" for k in range(1, 121)]
    run = hand_in({name: f"echo '{LO_SHU}'" if k % 10 else "exit 3"
                   for k, name in enumerate(names)}, orders=[3])
    said = loshu(*run, status=1).stdout
    assert said.startswith("108 of 120 programs passed.")
    assert list(marks()) == names
    page = Path("r/report.html").read_text()
    for name in names:
        assert re.search(rf"(?m)^  {name} +(pass|error)", said) and f">{name}</td>" in page
    assert page.count('class="entry"') == 12


def test_a_wrong_square_is_shown_at_its_first_order_with_its_faults_marked():
    swapped = SIAMESE + r" | sed '/^17 24/s/17/X/; s/^23 5 /23 17 /; s/X/5/'"
    said = loshu(*hand_in({"swapped.sh": swapped, "zero.sh": "echo '8 1 6\n3 0 7\n4 9 8'"},
                          orders=[3, 5, 7]), status=1).stdout
    grid = said.split("\nswapped.sh at order 5: fail")[1].split("$ cd")[0]
    # Rows and columns 1 and 2 are wrong by 12, and the diagonal, which holds both cells, is right.
    assert re.findall(r"(\d+)\*", grid) == ["5", "24", "53", "23", "17", "77", "53", "77"]
    grid = said.split("\nzero.sh at order 3: fail")[1].split("$ cd")[0]
    assert {"8", "0"} <= set(re.findall(r"(\d+)\*", grid)) and "9*" not in grid
    assert marks()["swapped.sh"]["passed"] == "2"


@pytest.mark.parametrize("script, line", [
    ("echo 'My square:\n8 1 6\n3 five 7\n4 9 2'", "> 3 | 3 five 7"),
    ("echo '8 1 6\n3 5\n4 9 2'", "> 2 | 3 5"),
    (f"echo '{LO_SHU}\n\n{LO_SHU}'", "> 5 | 8 1 6"),
    ("yes wait | head -40; echo '8 1 6\n3 5.5 7\n4 9 2'", "> 42 | 3 5.5 7"),
    ("echo half way; exit 1", "1 | half way"), ("true", "It printed nothing"),
    (r"printf '\033[2J<b>\n'", r"1 | \x1b[2J<b>")])
def test_other_output_is_shown_as_text_with_the_line_at_fault(script, line):
    assert line in loshu(*hand_in({"a.sh": script}, orders=[3]), status=1).stdout
    assert "<b>\n" not in Path("r/report.html").read_text()
    shutil.rmtree("course")
    assert line in loshu("report", "r", status=1).stdout


def test_programs_with_the_same_squares_are_grouped_even_if_wrong():
    turned = SIAMESE + " | tac"
    from_zero = SIAMESE + " | awk '{for (i = 1; i <= NF; i++) $i--; print}'"
    said = loshu(*hand_in({
        "a.sh": SIAMESE, "b.sh": turned, "c.sh": "echo Here:; " + SIAMESE, "d.sh": from_zero,
        "e.sh": from_zero, "f.sh": f"echo '{LO_SHU}'", "g.sh": "false", "h.sh": "false"},
        methods=["siamese"]), status=1).stdout
    assert {name: row["group"] for name, row in marks().items() if row["group"]} == {
        "a.sh": "1", "c.sh": "1", "d.sh": "2", "e.sh": "2"}
    assert "siamese, a.sh, c.sh" in said and "d.sh, e.sh (wrong in the same way)" in said


@pytest.mark.parametrize("given, expected", [
    ("{order}", "3\n"), ("n={order} {file}\nend\n", "n=3 hw/a.sh\nend\n"), (None, ""),
    ("x" * 300_000, "x" * 300_000 + "\n")], ids=range(4))
def test_a_program_reads_its_input_and_need_not(given, expected):
    run = hand_in({"a.sh": f"cat > ../seen; echo '{LO_SHU}'", "b.sh": f"echo '{LO_SHU}'"}, [3],
                  input=given)
    Path(run[1]).write_text(Path(run[1]).read_text().replace(', "input": null', ""))
    loshu(*run)
    assert Path("seen").read_text() == expected


@pytest.mark.parametrize("row", [
    "$0", '"[" $1 ", " $2 ", " $3 "]"', '"| " $1 " | " $2 " | " $3 " |"'])
def test_a_prompt_does_no_harm_however_it_ends(row):
    prompts = ["Enter n:", "n=", "Size?", "Enter the size", "Give the order.", "Odd n >= 3 ",
               "Size (e.g. 3, 5, 7) ", "Size (e.g. 3, 5, 7)\\n", "Hello\\nn: ", ""]
    loshu(*hand_in({f"{k}.sh": f"printf '{prompt}'; {SIAMESE} | awk '{{print {row}}}'"
                    for k, prompt in enumerate(prompts)}, [3, 5, 201] if row == "$0" else [3]))
    assert len({job["digest"] for job in stored("r") if job["order"] == 3}) == 1


def test_only_a_square_that_adding_1_would_mend_is_told_to():
    loshu(*hand_in({"a.sh": "echo '7 0 5\n2 4 6\n3 8 1'", "b.sh": "echo '8 1 6\n3 5 7\n4 0 2'"},
                   [3]), status=1)
    assert ["add 1" in row["reason"] for row in marks().values()] == [True, False]


def test_a_name_has_only_the_folders_that_differ():
    run = hand_in({"ann/main.sh": SIAMESE, "bob/main.sh": SIAMESE}, each="hw/*/main.sh")
    assert {job["name"] for job in records(*run)} == {"ann/main.sh", "bob/main.sh"}
    assert marks()["ann/main.sh"]["file"] == "hw/ann/main.sh"


@pytest.mark.parametrize("name", ["a b, c[1]*.sh", "=1+1.sh", "{order}.sh", "é$(touch x)'.sh"])
def test_an_odd_name_is_graded_and_its_command_gives_the_failure_again(name):
    said = loshu(*hand_in({name: "echo '1 2 3\n4 5 6\n7 8 9'"}, [3]), status=1).stdout
    assert list(marks()) == ["'" + name if name[0] == "=" else name]
    again = subprocess.run(["bash", "-c", re.search(r"\$ (cd .*)", said)[1] + " --json"],
                           capture_output=True, text=True, env=with_loshu_on_path())
    assert json.loads(again.stdout)["digest"] == stored("r")[0]["digest"]
    assert not list(Path().rglob("x"))


@pytest.mark.parametrize("script", ["sh {file}", "{file}"])
def test_a_name_never_becomes_a_shells_code_or_an_option(script):
    run = hand_in({"a;touch x;.sh": SIAMESE, "b.sh": SIAMESE}, command=["sh", "-c", script])
    Path("course/hw/b.sh").chmod(0o755)
    loshu(*run, status=1)
    assert [row["result"] for row in marks().values()] == ["error", "pass"]
    assert not list(Path().rglob("x"))
    Path("-v.sh").write_text(SIAMESE)
    loshu("compare", 3, "-m", "external:each=*.sh,command=sh,command={file},input=3")


def test_resume_runs_only_new_and_changed_programs():
    counted = "echo $0 >> ../ran; " + SIAMESE
    run = hand_in({"a.sh": counted, "b.sh": counted + " | sed s/8/80/"}, [3])
    loshu(*run, status=1)
    Path("ran").unlink()
    hand_in({"b.sh": counted, "c.sh": counted}, [3])
    assert loshu(*run, "--resume").stdout.startswith("3 of 3 programs passed")
    assert Path("ran").read_text().split() == ["hw/b.sh", "hw/c.sh"]


def test_a_program_that_never_ends_costs_only_its_own_mark():
    loshu(*hand_in({"a.sh": "sleep 99", "b.sh": SIAMESE}, [3]), "--timeout", "2s", status=1)
    assert [row["result"] for row in marks().values()] == ["timeout", "pass"]


def test_an_unfinished_program_has_not_passed():
    loshu(*hand_in({"a.sh": SIAMESE}))
    Path("r/records.jsonl").write_text(open("r/records.jsonl").readline())
    assert loshu("report", "r").stdout.startswith("Unfinished")
    assert marks()["a.sh"]["result"] == "unfinished"


@pytest.mark.parametrize("params, facts", [
    ({"each": "hw/*.py"}, "c.yaml each no file matches"), ({"command": ["sh"]}, "each file")])
def test_a_mistake_in_the_config_runs_nothing(params, facts):
    said = loshu(*hand_in({"a.sh": SIAMESE}, **params), status=2).stderr
    assert mentions(one_line(said), facts) and not Path("r").exists()
