"""Help, the man page, completion, suggestions and -q."""

import os
import pty
import re
import select
import subprocess
from pathlib import Path

import pytest

from harness import (BUILD, DATA, loshu, mentions, one_line, plugins, python_method,
                     with_loshu_on_path)

COMMANDS = ["generate", "compare", "verify", "solve", "count", "enumerate", "puzzle", "list", "run",
            "query", "report", "diff", "merge", "plugin new", "plugin check", "completion"]


def help_of(command):
    return loshu(*command.split(), "--help").stdout


def flags_in(text):
    return set(re.findall(r"(?m)^ +(?:-\w, )?(--[a-z-]+)", text))


def offers(*words):
    kind, *lines = loshu("--complete", *words).stdout.splitlines()
    return [line.split("\t")[0] for line in lines] if kind == "words" else kind


@pytest.fixture(scope="module")
def man_page():
    done = subprocess.run(["groff", "-k", "-ww", "-man", "-Tutf8", "-P-cbou", "-rLL=300n",
                           BUILD / "share/man/man1/loshu.1"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_help_the_man_page_and_completion_agree(command, man_page):
    text = help_of(command)
    assert f"\n  loshu {command} " in text and max(map(len, text.splitlines())) <= 80
    assert f"\n  {command} " in loshu("--help").stdout
    section = re.search(rf"(?ms)^   loshu {command} .*?(?=^ {{0,3}}\S)", man_page)[0]
    assert flags_in(section) | {"--help"} == flags_in(text) == set(offers(*command.split(), "-"))
    for example in re.findall(r"(?m)^  (loshu .*)", text):
        assert example in section


def test_the_man_page_names_the_methods_and_properties(man_page):
    assert re.search(r"strachey .{,100}4k\+2.{,30}base\W+columns", one_line(man_page))
    assert "most-perfect" in man_page.split("\nPROPERTIES")[1]


@pytest.mark.parametrize("words, unshown", [
    ("list", "--repeats 3 --threads 1 --seed 1 --normality exact --properties none --memory 1GiB"),
    ("generate 3", "--repeats 3"), ("verify three.txt", "--repeats 3 --in-process")])
def test_settings_that_do_not_matter_are_accepted_but_not_offered(words, unshown):
    Path("three.txt").write_text("8 1 6\n3 5 7\n4 9 2\n")
    assert loshu(*words.split(), *unshown.split()).stdout == loshu(*words.split()).stdout
    assert not flags_in(help_of(words.split()[0])) & set(unshown.split())


@pytest.mark.parametrize("line, expected", [
    ("co", "compare count completion"), ("pl", "plugin"), ("plugin ", "new check"),
    ("help ver", "verify"), ("--v", "--version"), ("nothing ", ""), ("generate ", ""),
    ("generate 5 --req", "--require"), ("completion ", "bash zsh"),
    ("generate 5 -m str", "strachey strachey-recursive"), ("list SIA", "siamese"),
    ("compare 5 --method=lux,sw", "--method=lux,swap"),
    ("generate 6 -m strachey:", "strachey:base= strachey:columns="),
    ("generate 6 -m lux:base=ij", "lux:base=ij-latin"), ("generate 6 -m nothing:", ""),
    ("generate 6 -m strachey:base=bachet,columns=e", "strachey:base=bachet,columns=edge"),
    ("count 5 --require associative,pand", "associative,pandiagonal"),
    ("compare 5 --properties no", "none normal"), ("verify --layout ", "grid flat"),
    ("generate 5 -f p", "png"), ("puzzle 4 -f p", ""), ("generate 5 --normality e", "exact"),
    ("generate 5 --threads ", ""), ("query x --status ti", "timeout")])
def test_completion_offers_what_fits(line, expected):
    assert offers(*line.split(" ")) == expected.split()


def test_completion_leaves_files_and_folders_to_the_shell():
    for line in "verify ", "verify a.txt --json b", "run ", "generate 5 -o ", "plugin check ":
        assert offers(*line.split(" ")) == "files"
    for line in "report ", "diff a ", "compare 5 -o ", "list --plugin-dir=":
        assert offers(*line.split(" ")) == "folders"


def test_completion_knows_other_plugins_but_offers_no_name_that_needs_quotes():
    python_method("def build(n): return [[1]]")
    names = offers("compare", 5, *plugins("hostile"), "--plugin-dir=methods", "-m", "")
    assert "mine" in names and all(re.fullmatch("[a-z-]+", name) for name in names)


def test_completion_runs_no_command_that_is_on_the_line():
    for folder in "$(touch ran)", "`touch ran`", "$(($(touch ran)))":
        assert offers("list", "--plugin-dir", folder, "sia") == ["siamese"]
    assert not Path("ran").exists()


def test_quiet_keeps_a_seed_that_was_drawn():
    assert re.search(r"--seed \d+", loshu("puzzle", 3, "-q").stderr)


def completed_by(shell, set_up, lines):
    """Types each line and a tab at a real prompt, and gives the words that the shell then runs."""
    pid, terminal = pty.fork()
    if pid == 0:
        os.execvpe(shell[0], shell, {**with_loshu_on_path(), "TERM": "xterm", "HOME": os.getcwd()})

    def run(keys):
        os.write(terminal, keys.encode())
        shown = ""
        while not (found := re.search(r"<<(.*)>>", shown)):
            assert select.select([terminal], [], [], 60)[0], shown
            shown += os.read(terminal, 4096).decode(errors="replace")
        return found[1]

    try:
        run(f"""{set_up}; show() {{ echo '<'"<$*>"'>'; }}; show\n""")
        return [run(f"loshu {line}\tX\x01show \n").removeprefix("loshu ") for line in lines]
    finally:
        os.close(terminal)
        os.waitpid(pid, 0)


@pytest.mark.parametrize("shell, set_up", [
    (["bash", "--norc"], "source <(loshu completion bash)"),
    (["zsh", "-f"], "bindkey -e; autoload compinit; compinit -u; source <(loshu completion zsh)"),
    (["zsh", "-f"], "bindkey -e; loshu completion zsh >_loshu; fpath+=$PWD; autoload compinit; "
                    "compinit -u")])
def test_a_real_shell_completes(shell, set_up):
    Path("my square.txt").touch()
    Path("my results").mkdir()
    python_method("def build(n): return [[1]]")
    expected = {
        "gen": "generate X", "generate 5 --req": "generate 5 --require X",
        "generate 5 --require=pand": "generate 5 --require=pandiagonal X",
        "generate 6 -m lux:b": "generate 6 -m lux:base=X",
        "generate 6 -m lux:base=ij": "generate 6 -m lux:base=ij-latin X",
        "compare 6 -m lux,sia": "compare 6 -m lux,siamese X",
        "verify my\\ s": "verify my square.txt X", "report my": "report my results/X",
        "generate 5 -f L": "generate 5 -f latex X",
        "list --plugin-dir ~/methods mi": f"list --plugin-dir {Path.cwd()}/methods mine X",
        "list --plugin-dir \"$HOME/methods\" mi": f"list --plugin-dir {Path.cwd()}/methods mine X",
        "generate 5 < my\\ s": "generate 5 X",
        "generate 5 --threads m": "generate 5 --threads mX"}
    assert completed_by(shell, set_up, expected) == list(expected.values())


@pytest.mark.parametrize("words, offered", [
    ("report x --group-by order", "query report --help"),
    ("puzzle 4 --values 1..9", "solve puzzle --help"), ("generate 5 --colour", "generate --help"),
    ("generate 5 --repeat 2", "generate --help"), ("diff a b -x", "diff --help"),
    ("generate 5 --mehtod lux", "--method"),
    ("compare 5 --re", "--require --resume --retry --repeats"),
    ("query x --orders 5", "--order"), ("generate 3 --methd=lux", "--method"),
    ("generate 6 -m lx", "lux"), ("generate 3 --json", "--format json"),
    ("generate 3 -f md", "--format markdown"), ("count 5 --pandiagonal", "--require pandiagonal"),
    ("check a.so", "plugin check"), ("-V", "--version"), ("-q generate 3", "after -q"),
    ("plugin", "new check"), ("generate 5 -m strach", "strachey strachey-recursive"),
    ("generate 5 --require pandigonl", "pandiagonal"),
    ("generate 5 --require tetramagic", "magic multiplicative prime"),
    ("puzzle 3 -o p.pdf", "table markdown latex svg json csv tsv")])
def test_a_suggestion_is_near_or_absent(words, offered):
    said = loshu(*words.split(), status=2).stderr
    assert mentions(said, offered)
    # No other flag is offered, and no far property, format, method or command.
    for word in *re.findall(r"--[a-z-]+", said), "prime", "png", "siamese", "enumerate":
        assert mentions(said, word) == mentions(f"{words} {offered}", word)


@pytest.mark.parametrize("words", [
    "generate 5", "generate 9 --window 1..2,1..2", "solve --order 4", "solve --order 3 --all",
    "enumerate 3", "puzzle 3 --seed 1", "compare 3 -m siamese -o done --resume --json",
    "query done --squares -", "report done"])
def test_quiet_leaves_out_the_notes_and_nothing_else(words):
    loshu("compare", 3, "-m", "siamese", "-o", "done")
    loud, quiet = loshu(*words.split()), loshu(*words.split(), "-q")
    assert loud.stderr != "" and (quiet.stdout, quiet.stderr) == (loud.stdout, "")


@pytest.mark.parametrize("words, status", [
    (["generate", 8, "-m", "lux"], 2), (["solve", "--order", 2], 1), (["enumerate", 2], 0),
    (["generate", 3, "-m", "breaks-diagonal", *plugins("breaks-diagonal")], 1),
    (["list", *plugins("wrong-abi")], 1), (["generate", 70001, "-o", "sample.png"], 0),
    (["verify", DATA / "none.txt"], 2)])
def test_quiet_keeps_warnings_and_errors(words, status):
    loud, quiet = loshu(*words, status=status), loshu(*words, "--quiet", status=status)
    assert quiet.stderr == loud.stderr != ""
