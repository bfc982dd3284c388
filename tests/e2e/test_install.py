import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness import BUILD, LOSHU, SOURCE, loshu, python_method, stored, unsanitized

pytestmark = unsanitized


def shell(script, **variables):
    done = subprocess.run(["bash", "-ec", script], capture_output=True, text=True,
                          env={**os.environ, **variables})
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    shell(f"cmake --install '{BUILD}' --prefix '{folder}/first'")
    return Path(shutil.move(folder / "first", folder / "moved here"))


@pytest.mark.parametrize("language, installed", [("cpp", True), ("c", True), ("cpp", False)])
def test_a_new_plugin_works_by_the_commands_printed(prefix, language, installed):
    program = prefix / "bin/loshu" if installed else LOSHU
    said = loshu("plugin", "new", "my-idea", "--lang", language, program=program).stdout
    output = shell("\n".join(line for line in said.splitlines() if line.startswith("  ")))
    assert re.search(r"novelty .*siamese", output)
    assert any(job["method"] == "my-idea" and job["status"] == "pass"
               for job in stored("my-idea/results/compare"))
    shell("strip my-idea/build/my-idea.so")
    loshu("plugin", "check", "my-idea/build/my-idea.so", program=program)
    loshu("plugin", "new", "my-idea", status=2)


def test_a_new_python_method_works_with_no_compiler_and_no_numpy(prefix):
    shell(f"'{sys.executable}' -m venv --without-pip bare")
    said = loshu("plugin", "new", "my-idea", "--lang", "python", program=prefix / "bin/loshu")
    output = shell(f"PATH='{Path.cwd()}/bare/bin'\n" + "\n".join(
        line for line in said.stdout.splitlines() if line.startswith("  ")), LOSHU_PYTHON="")
    assert re.search(r"novelty .*siamese", output)
    assert any(job["method"] == "my-idea" and job["status"] == "pass"
               for job in stored("my-idea/results/compare"))
    assert not list(prefix.rglob("__pycache__"))


def test_the_install_uses_its_own_plugins_and_configs(prefix):
    program = prefix / "bin/loshu"
    assert str(prefix) in loshu("list", "lux", "--json", program=program).stdout
    loshu("run", prefix / "share/loshu/configs/external.yaml", program=program)
    assert loshu("solve", "--order", 3, "--values", "1..10", "--count", program=program).stdout


def test_the_man_page_and_completions_are_installed(prefix):
    assert ".SH COMMANDS" in (prefix / "share/man/man1/loshu.1").read_text()
    for name, path in (("bash", "bash-completion/completions/loshu"),
                       ("zsh", "zsh/site-functions/_loshu")):
        assert (prefix / "share" / path).read_text() == loshu("completion", name).stdout


def test_the_installed_manual_has_no_dead_link(prefix):
    for page in (prefix / "share/doc/loshu").rglob("*.md"):
        prose = re.sub(r"(?s)```.*?```", "", page.read_text())
        for target in re.findall(r"\]\(([^)#:]+)[)#]", prose):
            assert (page.parent / target).exists(), (page.name, target)


def test_a_stripped_and_moved_install_works_and_has_no_internal_header():
    shell(f"cmake --install '{BUILD}' --prefix stripped --strip && mv stripped moved")
    assert loshu("generate", 3, program="moved/bin/loshu").stdout == "8 1 6\n3 5 7\n4 9 2\n"
    assert Path("moved/include/loshu/verify.hpp").exists() and not list(Path().rglob("internal"))


@pytest.mark.parametrize("damage", [os.remove, lambda path: path.write_text("text\n" * 20)])
def test_a_module_of_the_core_that_will_not_load_is_named(prefix, damage):
    shutil.copytree(prefix, "own", symlinks=True)
    damage(Path("own/lib/loshu/gecode.so"))
    said = loshu("solve", "--order", 12, "--require", "associative", "--all", "--limit", 1,
                 program="own/bin/loshu", status=2).stderr
    assert "gecode.so: " in said


def test_the_package_works_as_pip_lays_it_out():
    for component in "Unspecified", "python":
        shell(f"cmake --install '{BUILD}' --prefix first/loshu --component {component}")
    Path("first").rename("site packages")
    python_method("def build(n): return [[8, 1, 6], [3, 5, 7], [4, 9, 2]]")
    shown = shell(f"""
        unset LOSHU_PYTHON; PATH=
        '{sys.executable}' -m loshu generate 3 -m mine --plugin-dir methods
        '{sys.executable}' -c 'import loshu; print(loshu.generate(3, "mine", plugin_dir="methods"),
            loshu.methods()[0]["path"], open("/proc/self/maps").read())'
    """, PYTHONPATH="site packages")
    assert shown.startswith("8 1 6\n3 5 7\n4 9 2\n[[8 1 6]") and str(BUILD) not in shown
    assert "site packages/loshu/lib/libloshu" in shown
    assert {"py.typed", "_native.pyi"} <= set(os.listdir("site packages/loshu"))


def test_pkg_config_finds_the_header_for_c(prefix):
    shell('eval "cc -std=c99 -pedantic -Werror -fsyntax-only $(pkg-config --cflags loshu-c)" '
          '\'"$SOURCE/tests/plugins/abi_layout.c"\'',
          SOURCE=str(SOURCE), PKG_CONFIG_PATH=str(prefix / "lib/pkgconfig"))


OPENED = """\
order 10, sum 505, passes, first row 68 65 96 93 4 1 32 29 60 57
lux cannot build order 8: it needs an order 4k+2 (6, 10, 14, ...)
unknown method 'siamse'; did you mean 'siamese'?
first siamese; supports 1 0; mine 8; 1 warning
"""


def save_plugins_for_the_program():
    python_method("def build(n): return [[8, 1, 6], [3, 5, 7], [4, 9, 2]]")
    Path("methods/broken.so").write_text("text")


def test_a_program_built_with_pkg_config_opens_the_installed_methods(prefix):
    save_plugins_for_the_program()
    # pkg-config's flags cannot carry the space in the prefix's name.
    os.symlink(prefix, "prefix")
    assert shell('g++ "$SOURCE/tests/library/open_method.cpp" $(pkg-config --cflags --libs loshu)'
                 '&& ./a.out methods', SOURCE=str(SOURCE),
                 PKG_CONFIG_PATH=str(Path("prefix/lib/pkgconfig").absolute())) == OPENED


def test_a_program_built_with_cmake_opens_the_installed_methods(prefix):
    save_plugins_for_the_program()
    Path("CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.16)
        project(mine LANGUAGES CXX)
        find_package(loshu REQUIRED)
        add_executable(mine "{SOURCE}/tests/library/open_method.cpp")
        target_link_libraries(mine PRIVATE loshu::methods)""")
    shell(f"cmake -B build -DCMAKE_PREFIX_PATH='{prefix}' && cmake --build build")
    assert shell("build/mine methods") == OPENED


@pytest.mark.parametrize("language", ["cpp", "c", "python"])
def test_a_new_measure_works_by_the_commands_printed(prefix, language):
    said = loshu("plugin", "new", "rises", "--measure", "--lang", language,
                 program=prefix / "bin/loshu").stdout
    output = shell("\n".join(line for line in said.splitlines() if line.startswith("  ")))
    assert "rises passes every check" in output and "can change its value" in output
    # 8 1 6 / 3 5 7 / 4 9 2 rises at 6, 5, 7 and 9.
    assert stored("rises/results/compare")[0]["measures"] == {"rises": 4}


@pytest.mark.parametrize("language, kind, shape", [
    ("cpp", "hypercube", [4, 4, 4]), ("c", "cube", [8, 8, 8]), ("c", "rectangle", [4, 8]),
    ("python", "cube", [4, 4, 4])])
def test_a_new_method_for_another_shape_works_by_the_commands_printed(prefix, language, kind,
                                                                      shape):
    said = loshu("plugin", "new", "my-idea", "--shape", kind, "--lang", language,
                 program=prefix / "bin/loshu").stdout
    output = shell("\n".join(line for line in said.splitlines() if line.startswith("  ")))
    assert "my-idea passes every check" in output
    assert shape in [job["shape"] for job in stored("my-idea/results/compare")
                     if job["method"] == "my-idea" and job["status"] == "pass"]
