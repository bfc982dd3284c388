import csv
import os
import random
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from harness import (BUILD, CORE, DATA, SOURCE, library, limited, loshu, mentions, plugins, records,
                     results, size_of, start, stored, wait_until, with_loshu_on_path, write_records)

REPORTS = "summary.csv", "summary.md", "report.html"
SWEEP = "compare", "3..40", "-m", CORE


@pytest.mark.parametrize("name", sorted(path.stem for path in SOURCE.glob("configs/*.yaml")))
def test_each_shipped_config_passes(name):
    config = SOURCE / f"configs/{name}.yaml"
    planned = records("run", config, "--dry-run")
    assert not os.listdir()
    loshu("run", config, status=1 if name == "grading" else 0)  # two of its programs are wrong
    assert len(stored(f"results/{name}")) == len(planned) > 0


def test_a_rule_counts_the_orders_at_which_a_method_failed():
    loshu("run", SOURCE / "configs/knights.yaml", "-o", "r")
    line = next(line for line in open("r/summary.md") if "knight:step-row=-2,step-col=-1" in line)
    assert mentions(line, "pandiagonal ultramagic not divisible 2 3 fail 7")


def test_results_are_never_replaced_unasked():
    jobs = records(*SWEEP, "-o", "r")
    assert jobs == stored("r")
    said = loshu(*SWEEP, "-o", "r", status=2).stderr
    assert "--resume" in said and "--overwrite" in said and jobs == stored("r")
    loshu("compare", 5, "-m", "siamese", "-o", "r", "--overwrite")
    assert len(stored("r")) == 1


def test_a_record_names_the_bases_that_took_part():
    [lux] = records("compare", 6, "-m", "lux")
    assert [entry["name"] for entry in lux["libraries"]] == ["lux", "siamese"]
    assert lux["params"] == {"base": "siamese"} and lux["reason"] is None


def test_allow_excuses_failures_but_not_crashes():
    for fault, status in ("breaks-diagonal", 0), ("crashes", 1):
        Path("c.yaml").write_text(f"plugin-dirs: ['{library(fault).parent}']\nexperiments: "
                                  f"[{{name: e, orders: 5, methods: {fault}, allow: [fail]}}]")
        loshu("run", "c.yaml", "--overwrite", status=status)


def test_flags_override_the_config():
    Path("c.yaml").write_text("experiments: [{name: e, orders: 5, methods: siamese, repeats: 9}]")
    [job] = records("run", "c.yaml", "--repeats", 3)
    assert job["repeats"] == 3 and job["wall_seconds_min"] <= job["wall_seconds"]


@pytest.mark.parametrize("order", [5, 1001])
def test_a_digest_that_changes_between_repeats_fails_and_is_not_ranked(order):
    loshu("compare", order, "-m", "changes-each-time,siamese", *plugins("changes-each-time"),
          "--repeats", 9, "-o", "r", status=1)
    changing, steady = csv.DictReader(open("r/summary.csv"))
    assert changing["status"] == "fail" and "unstable" in changing["reason"]
    assert (changing["ratio_to_fastest"], steady["ratio_to_fastest"]) == ("", "1")


def test_report_rebuilds_the_same_files_from_a_moved_folder():
    loshu("compare", "3..12", *plugins("repeats-value"), "-o", "r", status=1)
    os.mkdir("moved")
    for name in "records.jsonl", "manifest.json":
        shutil.copy(f"r/{name}", "moved")
    loshu("report", "moved", status=1)
    for name in REPORTS:
        assert Path("moved", name).read_text() == Path("r", name).read_text()


def test_results_of_schema_1_still_open():
    shutil.copytree(DATA / "results-1", "old")
    assert mentions(loshu("report", "old", status=1).stdout, "1 8")
    loshu("compare", "5,6,8", "-m", f"{CORE},bachet", "-o", "new")
    changes = [c for c in records("diff", "old", "new", status=1) if c["change"] != "speed"]
    assert [(c["method"], c["change"]) for c in changes] == [("breaks-diagonal", "missing")] * 3


def test_a_run_killed_at_random_moments_ends_as_an_unbroken_one():
    sweep = "compare", "3..300", "-m", CORE
    began = time.monotonic()
    whole = records(*sweep)
    duration, moments, before = time.monotonic() - began, random.Random(5), b""
    for _ in range(20):
        process = start(*sweep, "-o", "r", "--resume")
        time.sleep(moments.uniform(0, duration / 4))
        process.kill()
        process.wait()
        if Path("r/records.jsonl").exists():
            now = Path("r/records.jsonl").read_bytes()
            assert now.startswith(before)
            before = now[:now.rfind(b"\n") + 1]
    loshu(*sweep, "-o", "r", "--resume")
    assert results(stored("r")) == results(whole)
    assert Path("r/records.jsonl").read_bytes().startswith(before)


def test_resume_mends_a_torn_line_and_redoes_only_what_changed():
    shutil.copy(BUILD / "lib/loshu/plugins/siamese.so", ".")
    sweep = *SWEEP, "--plugin-dir", ".", "-o", "r", "--resume"
    first = records(*sweep)
    os.truncate("r/records.jsonl", os.path.getsize("r/records.jsonl") - 20)
    second = records(*sweep)
    assert second[:-1] == first[:-1] and results(second) == results(first)

    with open("siamese.so", "ab") as plugin:
        plugin.write(b"rebuilt")
    third = records(*sweep)
    redone = {new["method"] for old, new in zip(second, third) if old != new}
    assert {"siamese", "lux", "strachey"} <= redone and not {"swap", "ij-latin"} & redone
    assert third == stored("r") and Path("r/superseded.jsonl").exists()
    assert {job["normality_check"] for job in records(*sweep, "--normality", "fingerprint")} == {
        "fingerprint", None}


def test_resume_mends_a_file_with_an_empty_line_and_no_last_line_end():
    run = "compare", "-m", "siamese", "-o", "r", "--resume"
    first = records(*run, "3,5")
    path = Path("r/records.jsonl")
    path.write_text("\n" + path.read_text().rstrip())
    assert records(*run, "3,5,7") == stored("r") and stored("r")[:2] == first


def test_a_resumed_failure_still_sets_the_exit_status():
    for _ in range(2):
        loshu("compare", 5, "-m", "crashes", *plugins("crashes"), "-o", "r", "--resume", status=1)


def test_ctrl_c_leaves_valid_records_and_a_second_run_is_kept_out():
    run = "compare", 5, "-m", "siamese,hangs", *plugins("hangs"), "-o", "r", "--resume"
    process = start(*run)
    wait_until(lambda: size_of("r/records.jsonl"))
    assert mentions(loshu(*run, status=2).stderr, "r -o")
    process.send_signal(signal.SIGINT)
    assert process.wait() == -signal.SIGINT
    assert [job["status"] for job in stored("r")] == ["pass"]


def test_ctrl_c_ends_a_run_that_is_not_waiting_for_a_worker():
    os.mkfifo("unread.svg")
    process = start("compare", 5, "-m", "siamese", "-o", "r", "--picture", "unread.svg")
    try:
        wait_until(Path("r/report.html").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT
    finally:
        process.kill()


def test_one_entry_may_name_a_method_with_a_base_that_covers_nothing():
    Path("c.yaml").write_text('experiments: [{name: e, orders: 6, methods: "lux,lux:base=swap"}]')
    assert [job["status"] for job in records("run", "c.yaml")] == ["pass", "unsupported"]


def test_a_full_disk_leaves_valid_records():
    limit = limited(resource.RLIMIT_FSIZE, 30_000)
    assert "--resume" in loshu(*SWEEP, "-o", "r", status=2, preexec_fn=limit).stderr
    assert 0 < len(stored("r")) < 38 * 6


def test_diff_finds_regressions_but_speed_is_never_one():
    loshu("compare", "5..11:2", "-m", "siamese", "-o", "old")
    jobs = stored("old")
    jobs[0].update(wall_seconds=5.0, unknown_field=1)
    write_records(jobs, "slow.jsonl")
    assert [change["change"] for change in records("diff", "old", "slow.jsonl")] == ["speed"]
    jobs[0].update(status="fail", reason="why")
    jobs[1]["digest"] = "0" * 16
    jobs[2]["properties"].remove("associative")
    write_records(jobs[:3], "new.jsonl")
    assert [(c["order"], c["change"]) for c in records("diff", "old", "new.jsonl", status=1)] == [
        (5, "status"), (7, "digest"), (9, "properties"), (11, "missing")]


def test_merged_shards_equal_a_single_run():
    for index in 1, 2, 3:
        loshu(*SWEEP, "-o", "r", "--shard", f"{index}/3", "--threads", index)
    loshu("merge", "r", "-o", "r")
    assert results(stored("r")) == results(records(*SWEEP))
    assert all(Path("r", name).exists() for name in REPORTS)


def test_merge_refuses_a_bad_shard_by_name():
    def refusal(*folders):
        return loshu("merge", *folders, "-o", "whole", status=2).stderr
    for index in 1, 3:
        loshu(*SWEEP, "-o", "r", "--shard", f"{index}/3")
    assert "2/3" in refusal("r")
    loshu("compare", "3..41", "-m", CORE, "-o", "other", "--shard", "2/3")
    assert refusal("other", "r").split()[1] == "other/shard-2-of-3"
    loshu(*SWEEP, "-o", "r", "--shard", "2/3")
    assert refusal("r", "r/shard-1-of-3").count("r/shard-1-of-3") == 2
    os.truncate("r/shard-2-of-3/records.jsonl", 3000)
    assert mentions(refusal("r"), "shard-2-of-3 --resume")
    assert not Path("whole").exists()


@pytest.mark.parametrize("variables, folder", [
    ("SLURM_ARRAY_TASK_ID=0 SLURM_ARRAY_TASK_MIN=0 SLURM_ARRAY_TASK_MAX=3 SLURM_ARRAY_TASK_COUNT=4"
     " SLURM_PROCID=0 SLURM_NTASKS=2", "shard-1-of-4"),
    ("SLURM_ARRAY_TASK_ID=15 SLURM_ARRAY_TASK_MIN=10 SLURM_ARRAY_TASK_MAX=20"
     " SLURM_ARRAY_TASK_STEP=5", "shard-2-of-3"),
    ("SLURM_PROCID=2 SLURM_STEP_NUM_TASKS=5", "shard-3-of-5"),
    ("SLURM_PROCID=2 SLURM_NTASKS=5", "shard-3-of-5"),
    ("SLURM_PROCID=0 SLURM_NTASKS=5 SLURM_STEP_ID=0", "shard-1-of-5"),
    ("PMI_RANK=2 PMI_SIZE=3 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1", "shard-3-of-3"),
    ("OMPI_COMM_WORLD_RANK=59 OMPI_COMM_WORLD_SIZE=60 SLURM_PROCID=0 SLURM_NTASKS=2",
     "shard-60-of-60"),
    # Batch scripts: on Slurm 26.05, and then with the variables of the step that submitted them.
    ("SLURM_STEP_ID=-5 SLURM_PROCID=0 SLURM_NTASKS=4", "shard-1-of-1"),
    ("SLURM_STEP_ID=-5 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4 SLURM_ARRAY_TASK_ID=1"
     " SLURM_ARRAY_TASK_COUNT=3", "shard-2-of-3"),
    ("SLURM_STEP_ID=-5 SLURM_PROCID=0 PMI_RANK=0 PMI_SIZE=4 PMI_JOBID=7.0", "shard-1-of-1"),
    ("SLURM_STEP_ID=0 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4 SLURM_STEP_TASKS_PER_NODE=4"
     " SLURM_GTIDS=0", "shard-1-of-1"),
    ("SLURM_STEP_ID=0 SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4 SLURM_STEP_TASKS_PER_NODE=4"
     " SLURM_GTIDS=0,1,2,3", "shard-1-of-4"),
])
def test_shard_auto_reads_the_scheduler(variables, folder):
    env = dict(pair.split("=") for pair in variables.split())
    loshu(*SWEEP, "-o", "r", "--shard", "auto", env=env)
    assert os.listdir("r") == [folder]


@pytest.mark.parametrize("step, folder", [("batch", "shard-1-of-1"), ("0", "shard-1-of-4")])
def test_shard_auto_asks_the_daemon_when_the_variables_cannot_tell(step, folder):
    variables = {"SLURM_STEP_ID": "0", "SLURM_PROCID": "0", "SLURM_STEP_NUM_TASKS": "4",
                 "SLURM_STEP_TASKS_PER_NODE": "1(x4)", "SLURM_GTIDS": "0"}
    task = "SLURM_TASK_PID=$$ loshu compare 5 -o r --shard auto"
    subprocess.run([f"slurmstepd: [7.{step}]", "-c", f"sh -c '{task}'; exit"], check=True,
                   executable="/bin/bash", env={**with_loshu_on_path(), **variables})
    assert os.listdir("r") == [folder]


def test_a_sweep_at_one_order_is_shared_out_unless_it_is_raced():
    sweep = "compare", 8, "-m", "shuffle:seed=1..22"
    for index in 1, 2, 3, 4:
        loshu(*sweep, "-o", "r", "--shard", f"{index}/4")
    assert sorted(len(stored(folder)) for folder in Path("r").iterdir()) == [5, 5, 6, 6]
    loshu("merge", "r", "-o", "r")
    assert results(stored("r")) == results(records(*sweep))
    assert [len(records(*sweep, "--repeats", 3, "--dry-run", "--shard", f"{index}/2"))
            for index in (1, 2)] == [22, 0]


def test_hostile_text_stays_text():
    done = loshu("compare", "5,7", *plugins("hostile"), "-o", "r", status=1)
    listed = loshu("list", *plugins("hostile")).stdout
    written = {name: Path("r", name).read_text() for name in REPORTS}
    for text in done.stdout, done.stderr, listed, *written.values():
        assert "\x1b" not in text and "\udc9b" not in text
    prose = [line for line in written["summary.md"].splitlines() if not line.startswith("    ")]
    assert "<script" not in written["report.html"] + "".join(prose)
    cells = [cell for row in csv.reader(open("r/summary.csv")) for cell in row]
    assert any("1+1" in cell for cell in cells) and not any(cell[:1] == "=" for cell in cells)

    [command] = [line[4:] for line in done.stdout.splitlines() if line.startswith("  $ ")]
    again = subprocess.run(["bash", "-c", command], capture_output=True, text=True,
                           env=with_loshu_on_path())
    assert again.returncode == 1 and "1+1" in again.stdout and not Path("pwned").exists()
