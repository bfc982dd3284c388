"""Neither a user's files nor finished jobs are lost."""

import os
import shutil
import signal
import struct
import subprocess
from pathlib import Path

import pytest

from harness import (BUILD, LOSHU, loshu, plugins, records, size_of, start, started_processes,
                     stored, unsanitized, wait_until)

THREE = "8 1 6\n3 5 7\n4 9 2\n"
SMALL = "compare", 5, "-m", "siamese"


def with_bad_disk(faults):
    return {**os.environ, "LD_PRELOAD": str(BUILD / "tests/plugins/libbad_disk.so"),
            "BAD_DISK": faults}


@pytest.mark.parametrize("name", ["summary.md", "summary.csv", "manifest.json", "report.html"])
def test_a_users_own_file_in_the_folder_is_not_replaced_unasked(name):
    loshu(*SMALL, "-o", "shards", "--shard", "1/1")
    Path("mine").mkdir()
    Path("mine", name).write_text('{"my": "own"}')
    for words in SMALL, (*SMALL, "--resume"), ("merge", "shards"):
        assert name in loshu(*words, "-o", "mine", status=2).stderr
    assert os.listdir("mine") == [name] and Path("mine", name).read_text() == '{"my": "own"}'
    loshu(*SMALL, "-o", "mine", "--overwrite")


def test_a_run_that_was_killed_before_its_first_record_resumes():
    loshu(*SMALL, "-o", "r")
    os.remove("r/records.jsonl")
    assert len(records(*SMALL, "-o", "r", "--resume")) == 1


@pytest.mark.parametrize("file, words", [
    ("x.csv", ["generate", 3, "-o", "x.csv"]), ("x.svg", [*SMALL, "--picture", "x.svg"]),
    ("r/summary.md", [*SMALL, "-o", "r", "--overwrite"]), ("r/report.html", ["report", "r"])])
def test_a_read_only_file_is_left_alone(file, words):
    loshu(*SMALL, "-o", "r")
    Path(file).write_text("kept")
    os.chmod(file, 0o444)
    assert file in loshu(*words, status=2).stderr
    assert Path(file).read_text() == "kept" and len(stored("r")) == 1


@pytest.mark.parametrize("output, redirection", [
    ("/dev/fd/1", ">>"), ("/proc/self/fd/1", ">>"), ("/dev/fd/7", "7>>"), ("link", ">>")])
def test_a_descriptor_is_written_where_it_stands(output, redirection):
    os.symlink("/dev/stdout", "link")
    Path("log").write_text("before\n")
    subprocess.run(f"'{LOSHU}' generate 3 -o {output} {redirection} log; echo after >> log",
                   shell=True, check=True)
    assert Path("log").read_text() == f"before\n{THREE}after\n"


def test_a_link_is_written_through_and_permissions_are_kept():
    os.symlink("target.txt", "link.txt")
    loshu("generate", 5, "-o", "link.txt")
    os.chmod("target.txt", 0o640)
    loshu("generate", 3, "-o", "link.txt")
    assert Path("target.txt").read_text() == THREE and os.path.islink("link.txt")
    assert os.stat("target.txt").st_mode & 0o777 == 0o640


def test_results_do_not_go_into_a_file_that_took_a_closed_outputs_place():
    loshu(*SMALL, "-o", "r", "--json", status=2, preexec_fn=lambda: os.close(1))
    assert len(stored("r")) == 1 and size_of("r/.lock") == 0


@unsanitized
@pytest.mark.parametrize("faults", ["close", "sync", "close named", "sync named"])
def test_an_error_that_the_disk_reports_late_keeps_the_earlier_file(faults):
    Path("x.csv").write_text("earlier")
    said = loshu("generate", 5, "-o", "x.csv", status=2, env=with_bad_disk(faults)).stderr
    assert "x.csv" in said and "verified" not in said
    assert os.listdir() == ["x.csv"] and Path("x.csv").read_text() == "earlier"
    loshu(*SMALL, "-o", "r", status=2, env=with_bad_disk(faults))


@unsanitized
@pytest.mark.parametrize("words", [("generate", 5), SMALL])
def test_a_late_error_on_standard_output_is_no_success(words):
    with open("out", "w") as out:
        assert start(*words, stdout=out, env=with_bad_disk("close")).wait() == 2


@pytest.mark.parametrize("how, faults", [
    (signal.SIGKILL, ""), pytest.param(signal.SIGTERM, "named", marks=unsanitized)])
def test_a_write_that_is_cut_short_leaves_no_file(how, faults):
    process = start("generate", 9, "-m", "waits", *plugins("waits"), "-o", "x.csv",
                    env=with_bad_disk(faults) if faults else None)
    wait_until(lambda: size_of("steps"))
    process.send_signal(how)
    process.wait()
    wait_until(lambda: not started_processes())
    assert os.listdir() == ["steps"]


@unsanitized
@pytest.mark.parametrize("error", ["ENOSYS", "ENOLCK"])
def test_a_disk_without_locks_gets_a_warning_and_the_results(error):
    said = loshu(*SMALL, "-o", "r", env=with_bad_disk(f"{error} named")).stderr
    assert "lock" in said and len(stored("r")) == 1


@pytest.mark.parametrize("remove", [shutil.rmtree, lambda folder: os.rename(folder, "moved")])
def test_a_run_whose_folder_has_gone_leaves_the_next_ones_results_alone(remove):
    process = start("compare", "7,9", "-m", "waits", *plugins("waits"), "-o", "r")
    wait_until(lambda: size_of("steps"))
    remove("r")
    loshu(*SMALL, "-o", "r")
    Path("go").touch()
    assert process.wait() == 2 and "waits" not in Path("r/summary.md").read_text()


def cut_short_after(runs, how, *words):
    process = start(*words)
    wait_until(lambda: size_of("steps") >= runs)
    process.send_signal(how)
    assert process.wait() == -how


def test_a_timed_sweep_of_many_variants_is_recorded_as_it_goes():
    methods = [{"method": "counts-runs", "label": str(k)} for k in range(60)]
    Path("c.yaml").write_text(f"experiments: [{{name: e, orders: 5, methods: {methods}}}]")
    run = "run", "c.yaml", *plugins("counts-runs"), "--repeats", 7, "-o", "r"
    cut_short_after(8 * 30, signal.SIGTERM, *run)
    assert len(stored("r")) >= 24 and {job["repeats"] for job in stored("r")} == {7}


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_race_that_is_cut_short_keeps_the_runs_that_it_has_had(how):
    run = ("compare", 5, "-m", "counts-runs,siamese", *plugins("counts-runs"), "--repeats", 60,
           "-o", "r")
    cut_short_after(20, how, *run)
    ours, theirs = records(*run, "--resume")
    assert ours["repeats"] == theirs["repeats"] == 60 and ours["picture"] == theirs["picture"]
    assert size_of("steps") <= 63  # a warm-up in each process, and the run that was cut short
    assert stored("r") == [ours, theirs] and not Path("r/unfinished-runs.jsonl").exists()


@pytest.mark.parametrize("source, output", [("p.csv", "p.csv"), ("p.csv", "link.csv"),
                                            ("-", "./p.csv")])
def test_an_answer_does_not_replace_its_puzzle(source, output):
    Path("p.csv").write_text(puzzle := "8,_,6\n_,5,_\n_,_,_\n")
    Path("link.csv").symlink_to("p.csv")
    assert "puzzle" in loshu("solve", source, "-o", output, stdin=open("p.csv"), status=2).stderr
    assert Path("p.csv").read_text() == puzzle


@pytest.mark.parametrize("words, name", [("-o=x.csv", "x.csv"), ("-qo=x.csv", "x.csv"),
                                         ("-o =x.csv", "=x.csv"), ("--output==x.csv", "=x.csv")])
def test_a_short_flag_may_have_an_equals_sign(words, name):
    loshu("generate", 3, "-m=siamese", *words.split())
    assert os.listdir() == [name]


@pytest.mark.skipif(os.geteuid() != 0, reason="it takes root to give a file to another user")
def test_replacing_a_colleagues_file_keeps_its_group_and_its_access_list():
    Path("x.txt").touch()
    os.chown("x.txt", 1234, 4321)
    # The owner, user 77 and the group may read and write; the mask; and no others.
    entries = (1, 6, -1), (2, 6, 77), (4, 6, -1), (16, 6, -1), (32, 0, -1)
    access = struct.pack("<i", 2) + b"".join(struct.pack("<hhi", *entry) for entry in entries)
    os.setxattr("x.txt", "system.posix_acl_access", access)
    # Without the right to give files away, root is as any other member of the group.
    loshu("--groups=4321", "--bounding-set=-chown", LOSHU, "generate", 3, "-o", "x.txt",
          program="setpriv")
    after = os.stat("x.txt")
    assert (after.st_uid, after.st_gid, after.st_mode & 0o777) == (0, 4321, 0o660)
    assert os.getxattr("x.txt", "system.posix_acl_access") == access
