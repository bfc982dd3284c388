import json
import os
import shutil
from pathlib import Path

import pytest

from harness import (BUILD, BUNDLED, external, library, loshu, plugins, records, size_of, start,
                     started_processes, unsanitized, wait_until)


@pytest.mark.parametrize("fault, status, reason", [
    ("crashes", "crash", "SIGSEGV"), ("exits", "crash", "status 0"),
    ("hangs", "timeout", "1 s"), ("prints-forever", "timeout", "on and on"),
    ("throws", "error", "out of ideas"), ("eats-memory", "out-of-memory", "200 MiB"),
    ("writes-nothing", "fail", "nothing"), ("overruns", "error", "tile"),
    ("repeats-value", "fail", "not magic"), ("breaks-diagonal", "fail", "semi-magic"),
    ("false-claim", "fail", "pandiagonal"),
    ("keeps-state", "fail", "unstable"), ("own-base", "error", "64 deep"),
    ("declines-late", "error", "no reason"),
])
def test_a_faulty_plugin_fails_alone(fault, status, reason):
    jobs = records("compare", "5,7", "-m", f"{fault},siamese", *plugins(fault), "--memory",
                   "200MiB", "--timeout", "1s" if status == "timeout" else "60s", status=1)
    assert [job["status"] for job in jobs] == [status, "pass"] * 2
    assert reason in jobs[0]["reason"]
    assert not started_processes()


@pytest.mark.parametrize("first, fault", [(3, "crash"), (7, "timeout")])
def test_a_fault_in_supports_is_blamed_on_its_own_order(first, fault):
    jobs = records("compare", f"{first}..{first + 4}", "-m", "fails-when-asked",
                   *plugins("fails-when-asked"), "--timeout", "1s", status=1)
    assert [job["status"] for job in jobs] == ["pass", "unsupported", "pass", fault, "pass"]


def test_a_method_that_is_slow_to_answer_does_not_hold_back_the_records():
    # Asking about every order first would take 100 s.
    process = start("compare", "3..1000", "-m", "slow-to-answer", *plugins("slow-to-answer"),
                    "-o", "r")
    try:
        wait_until(lambda: size_of("r/records.jsonl"))
    finally:
        process.kill()


def test_a_sweep_declines_an_order_as_a_single_job_does():
    sweep = records("compare", "2..7,257..259", "--properties", "none")
    for order in (3, 6, 258):
        alone = records("compare", order, "--properties", "none")
        declined = [job for job in alone if job["status"] == "unsupported"]
        assert declined and all(job in sweep for job in declined)
    # Only at order 6 does lux get as far as asking its base.
    six, seven, _ = records("compare", "6,7,10", "-m", "lux:base=ultramagic")
    assert "ultramagic" in str(six["libraries"]) and "ultramagic" not in str(seven["libraries"])


@pytest.mark.parametrize("name",
                         ["chatty", "stepwise", "frozen", "frozen:base=lux,base.base=frozen"])
@pytest.mark.parametrize("flags", [[], ["--threads", 3]])
def test_unusual_but_sound_plugins_pass(name, flags):
    order = 522 if "lux" in name else 521
    twin = "lux" if "lux" in name else "siamese"
    ours, theirs = records("compare", order, "-m", name, "-m", twin, *flags,
                           *plugins("chatty", "stepwise", "frozen"))
    assert ours["digest"] == theirs["digest"]


def test_properties_none_skips_claims():
    [job] = records("compare", 5, "-m", "false-claim", *plugins("false-claim"),
                    "--properties", "none")
    assert "pandiagonal" in job["undecided"] and len(job["properties"]) == 5


def test_in_process_gives_the_same_result():
    assert len({records("compare", 10, "-m", "lux", *flags)[0]["digest"]
                for flags in ([], ["--in-process"])}) == 1


def test_libraries_that_will_not_load_are_named_and_the_rest_work():
    Path("text.so").write_text("not a library\n" * 20)
    Path("truncated.so").write_bytes((BUNDLED / "lux.so").read_bytes()[:5000])
    shutil.copy(BUILD / "lib/libloshu.so", "unrelated.so")
    flags = "--plugin-dir", ".", *plugins("wrong-abi", "crashes-loading", "hangs-loading")
    done = loshu("list", *flags, "--timeout", "2s", status=1)
    for name, reason in [("text", "invalid ELF"), ("truncated", "truncated"),
                         ("unrelated", "does not export"), ("wrong-abi", "ABI 2"),
                         ("crashes-loading", "SIGSEGV"), ("hangs-loading", "timeout")]:
        assert any(f"/{name}.so" in line and reason in line for line in done.stderr.splitlines())
    assert "siamese" in done.stdout
    loshu("compare", 5, "--plugin-dir", ".", status=1)
    loshu("compare", 5, "-m", "siamese", "--plugin-dir", ".")


def with_missing_dependency(data):
    return data.replace(b"libc.so.6\0", b"libq.so.6\0")


def with_undefined_symbol(data):
    return data.replace(b"\0puts\0", b"\0putz\0")


def with_wrong_elf_class(data):
    return data[:4] + b"\1" + data[5:]


@pytest.mark.parametrize("damage, message", [
    pytest.param(with_missing_dependency, "libq.so.6: cannot open shared object file",
                 marks=unsanitized),
    (with_undefined_symbol, "undefined symbol: putz"),
    (with_wrong_elf_class, "wrong ELF class: ELFCLASS32")])
def test_the_dynamic_loaders_own_message_is_given(damage, message):
    Path("mine.so").write_bytes(damage(library("chatty").read_bytes()))
    said = loshu("list", "--plugin-dir", ".", status=1).stderr
    assert message in said and "boost" not in said


def test_a_method_says_whether_it_runs_only_by_name():
    methods = {method["method"]: method for method in records("list", *plugins("frozen-1-1"))}
    assert [name for name, method in methods.items() if method["named_only"]] == ["random"]
    ran = {job["method"] for job in records("compare", 5, *plugins("frozen-1-1"))}
    for_squares = {name for name, method in methods.items() if method["shapes"] == ["square"]}
    assert ran == for_squares - {"random", "external"}


def test_the_search_order():
    shutil.copy(library("crashes"), ".")
    assert "crashes" not in loshu("list", env={**os.environ, "LOSHU_PLUGIN_PATH": ":"}).stdout
    assert "siamese" in loshu("generate", 5, "--plugin-dir", ".").stderr
    shutil.copy(BUNDLED / "siamese.so", "mine.so")
    done = loshu("list", "siamese", "--json", env={**os.environ, "LOSHU_PLUGIN_PATH": "."})
    assert json.loads(done.stdout)["path"].endswith("/mine.so")
    assert "mine.so" in done.stderr and "siamese.so" in done.stderr


def test_an_external_program_runs_in_the_configs_folder():
    run = external("cat order-{order}.txt", orders="1..9:2")
    Path("sub/order-3.txt").write_text("My square\n4;9;2\n3;5;7\n8;1;6\n")
    three, four = records(*run)
    assert (three["status"], four["status"]) == ("pass", "unsupported")
    assert "start-up" in three["timing_note"]


@pytest.mark.parametrize("script, status, reason", [
    ("echo 1; echo oh dear >&2; exit 3", "error", "oh dear"),
    ("echo busy >&2; sleep 100 & sleep 100", "timeout", "busy"),
    ("yes", "error", "MiB"), ("echo 1", "error", "order 1"),
    ("kill -SEGV $$", "error", "signal"),
    ("echo 1 2 3 4 5 6 7 8 9", "fail", "not magic"), ("true", "error", "no square"),
    ("echo 2 7 6 15 / 9 5 1 15 / 4 3 8 16", "error", "16"),
    ("echo 2 7 6 15 / 9 5 1 15 / 4 8 3 15", "fail", "not magic"),
    ("echo 2 7 6 / 9 x 1 / 4 3 8", "error", "blanks"),
])
def test_a_failing_external_program_fails_its_job(script, status, reason):
    timeout = "1s" if status == "timeout" else "60s"
    job, _ = records(*external(script, orders=3), "--timeout", timeout, status=1)
    assert job["status"] == status and reason in job["reason"]
    assert not started_processes()


def test_an_external_program_is_read_at_its_order():
    # Without the order, this could be a square of order 4.
    three, four = records(*external("echo 0 1 2 3 / 1 4 9 2 / 2 3 5 7 / 3 8 1 6"), status=1)
    assert (three["status"], four["status"]) == ("pass", "fail")


def test_a_negative_cell_is_named_as_one():
    job, _ = records(*external("echo 4 9 2 3 5 7 8 1 -2", orders=3), status=1)
    [problem] = [found for found in job["problems"] if found["kind"] == "out-of-range"]
    assert problem["value"] == str(2**64 - 2) and "-2" in problem["message"]
