"""A job depends on every local file that it used, so a change to one is never taken for a pass."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import (PYTHON_PLUGINS, SOURCE, config, loshu, mentions, python_method, stored,
                     unsanitized)

RIGHT, WRONG = "4 9 2 3 5 7 8 1 6", "4 9 2 3 5 7 8 6 1"
BUILD_FUNCTION = ("def build(n): "
                  "return [[int(v) for v in cells().split()[k:k + 3]] for k in (0, 3, 6)]")
CELLS = f"def cells(): return '{RIGHT}'"
PRINT = "print(cells())"
SWEPT_METHOD = ("from helper import cells\nparameters = {'k': 0}\n"
                + BUILD_FUNCTION.replace("build(n)", "build(n, k)"))


def save(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text + "\n")
        os.chmod(name, 0o755 if text.startswith("#!") else 0o644)


def spoil(name):
    """Makes the square wrong. The file's size and time stay, which is all that Python caches by."""
    before = os.stat(name)
    Path(name).write_text(Path(name).read_text().replace(RIGHT, WRONG))
    os.utime(name, ns=(before.st_atime_ns, before.st_mtime_ns))


def command_config(command):
    return config({"method": "external", "params": {"command": command}}, orders=3)


def check_resuming(run, changed):
    loshu(*run, "-o", "r")
    before = stored("r")
    save({"notes.txt": "unrelated", "methods/other.py": "unrelated = True"})
    os.utime(changed)
    loshu(*run, "-o", "r", "--resume")
    assert stored("r") == before
    spoil(changed)
    loshu(*run, "-o", "r", "--resume", status=1)
    assert [job["status"] for job in stored("r")] == ["fail"]


@pytest.mark.parametrize("flags", [[], ["--in-process"]])
@pytest.mark.parametrize("source, files", [
    ("from helper import cells", {"methods/helper.py": CELLS}),
    ("def cells():\n  from pack import deep\n  return deep.cells()",
     {"methods/pack/deep.py": CELLS, "methods/pack/__init__.py": ""}),
    ("import sys\nsys.path.append(__file__.replace('methods/mine.loshu.py', 'lib'))\n"
     "from far import cells", {"lib/far.py": CELLS}),
    ("def cells(): return open('table%d.txt' % 3).read()", {"table3.txt": RIGHT}),
    ("import subprocess\ndef cells(): return subprocess.check_output(['sh', 'say.sh'])",
     {"lib.sh": f"echo {RIGHT}", "say.sh": ". ./lib.sh"}),
    ("import os\ndef cells(): return os.popen('cat a.txt').read()", {"a.txt": RIGHT}),
    *[("import multiprocessing, pathlib\ndef cells():\n"
       f"  with multiprocessing.get_context('{start}').Pool(1) as pool:\n"
       "    return pool.apply(pathlib.Path('a.txt').read_text)", {"a.txt": RIGHT})
      for start in ("fork", "spawn")]])
def test_what_a_python_method_uses(source, files, flags):
    save(files)
    subprocess.run([os.environ["LOSHU_PYTHON"], "-m", "compileall", "-q", "."], check=True)
    method = python_method(f"{source}\n{BUILD_FUNCTION}")
    check_resuming(("compare", 3, *method, *flags), next(iter(files)))


@pytest.mark.parametrize("command, files", [
    (["sh", "my script.sh"], {"my script.sh": f"echo {RIGHT}"}),
    (["./gen"], {"gen": f"#!/bin/sh\necho {RIGHT}"}),
    (["sh", "-c", "cd sub && ./gen >>../log && cat ../log | tail -1"],
     {"sub/gen": f"#!/bin/sh\necho {RIGHT}", "log": ""}),
    (["cat", "square{order}.txt"], {"square3.txt": RIGHT}),
    (["sh", "bin/main.sh"],
     {"bin/lib.sh": f"echo {RIGHT}", "bin/main.sh": '. "$(dirname "$0")/lib.sh"'}),
    (["PYTHON", "main.py"],
     {"pack/deep.py": CELLS, "main.py": f"from pack.deep import cells\n{PRINT}"}),
    (["PYTHON", "-m", "main"], {"main.py": f"{CELLS}\n{PRINT}"}),
    (["PYTHON", "-m", "pack"], {"pack/__main__.py": f"{CELLS}\n{PRINT}"}),
    (["perl", "-Ilib", "main.pl"],
     {"lib/My/Cells.pm": f"print '{RIGHT}';", "main.pl": "use My::Cells;"}),
    (["sh", "-c", "cc -Iinc gen.c -o gen && ./gen"],
     {"inc/k.h": f'#define K "{RIGHT}"', "gen": "left by an earlier run",
      "gen.c": '#include <stdio.h>\n#include "k.h"\nint main() { puts(K); }'}),
    (["on-path"], {"tools/on-path": f"#!/bin/sh\necho {RIGHT}"})])
def test_what_an_external_command_names(command, files, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PATH", f"{Path('tools').resolve()}:{os.environ['PATH']}")
    save(files)
    command = [word.replace("PYTHON", os.environ["LOSHU_PYTHON"]) for word in command]
    check_resuming(command_config(command), next(iter(files)))


@unsanitized
def test_what_a_compiled_plugin_links_to():
    save({"cells.c": f'const char* cells = "{RIGHT}";', "mine.c": """
        #include <loshu/plugin.h>
        extern const char* cells;
        static loshu_status supports(const loshu_request* r) { return LOSHU_OK; }
        static loshu_status build(const loshu_request* r, void* s, const loshu_tile* t) {
          for (int k = 0; k < 9; ++k) t->cells[k] = cells[2 * k] - '0';
          return LOSHU_OK;
        }
        LOSHU_EXPORT const loshu_method loshu_plugin = {
            LOSHU_METHOD_HEADER, .name = "mine", .supports = supports, .build = build};"""})
    Path("methods").mkdir()
    library = "cc -shared -fPIC cells.c -o libcells.so".split()
    subprocess.run(library, check=True)
    subprocess.run(["cc", "-shared", "-fPIC", f"-I{SOURCE}/core/include", "mine.c", "-L.",
                    "-lcells", "-Wl,-rpath,$ORIGIN/..", "-o", "methods/mine.so"], check=True)
    run = "compare", 3, "-m", "mine", "--plugin-dir", "methods", "-o", "r"
    loshu(*run)
    spoil("cells.c")
    subprocess.run(library, check=True)
    loshu(*run, "--resume", status=1)


def test_a_compiled_program_names_only_files_that_have_an_extension():
    save({"gen.c": '#include <stdlib.h>\nint main() { return system("cat cells.txt"); }',
          "cells.txt": RIGHT, "data": "", "text": "", "comment": ""})
    subprocess.run("cc -s gen.c -o gen".split(), check=True)
    loshu(*command_config(["./gen"]), "-o", "r")
    assert {file["path"] for file in stored("r")[0]["files"]} == {"cells.txt", "gen"}


def test_a_word_in_a_script_is_no_module_of_another_language():
    save({"gen.sh": f"n=3; echo {RIGHT} # // ..", "n.js": "", "n.py": "", "gen.yaml": ""})
    loshu(*command_config(["sh", "gen.sh"]), "-o", "r")
    assert [file["path"] for file in stored("r")[0]["files"]] == ["gen.sh"]


def test_every_job_depends_on_a_module_that_was_imported_once():
    save({"methods/helper.py": CELLS})
    python_method(SWEPT_METHOD)
    loshu("compare", 3, "-m", "mine:k=1..4", *PYTHON_PLUGINS, "-o", "r")
    assert [[(file["path"], file["beside"]) for file in job["files"]] for job in stored("r")] == [
        [("helper.py", "mine")]] * 4


def test_a_job_that_hung_is_run_again_when_its_script_is_mended():
    save({"gen.sh": "sleep 30"})
    run = *command_config(["sh", "gen.sh"]), "-o", "r", "--timeout", "500ms"
    loshu(*run, status=1)
    save({"gen.sh": f"echo {RIGHT}"})
    loshu(*run, "--resume")


def test_a_script_that_changes_during_the_run_is_not_vouched_for():
    save({"gen.sh": f"echo {RIGHT}; echo '# edited' >> gen.sh"})
    run = *command_config(["sh", "gen.sh"]), "-o", "r", "--shard", "1/1"
    assert mentions(loshu(*run).stdout, "gen.sh changed --resume")
    assert "gen.sh" in loshu("merge", "r", "-o", "whole", status=2).stderr
    save({"gen.sh": f"echo {WRONG}"})
    loshu(*run, "--resume", status=1)


def test_data_that_changes_during_a_later_job_is_still_an_input():
    save({"a.txt": RIGHT, "gen.sh": 'cat a.txt; [ "$1" = first ] || echo >> a.txt'})
    loshu(*command_config([["sh", "gen.sh", "first"], ["sh", "gen.sh", "second"]]), "-o", "r")
    assert stored("r")[1]["files"][0] == {"path": "a.txt", "beside": None, "hash": None}


def test_shards_merge_from_copies_of_a_project_unless_a_file_differs():
    save({"methods/helper.py": CELLS})
    python_method(SWEPT_METHOD)
    shutil.copytree("methods", "elsewhere/copy")
    run = "compare", 3, "-m", "mine:k=1..2", "-o", "r", "--resume", "--plugin-dir"
    loshu(*run, "methods", "--shard", "1/2")
    loshu(*run, "elsewhere/copy", "--shard", "2/2")
    loshu("merge", "r", "-o", "whole")
    spoil("elsewhere/copy/helper.py")
    loshu(*run, "elsewhere/copy", "--shard", "2/2", status=1)
    assert mentions(loshu("merge", "r", "-o", "mixed", status=2).stderr, "helper.py foreign")
