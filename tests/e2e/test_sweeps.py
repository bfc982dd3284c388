"""Ranges of values, what a sweep's summary says, and jobs that run in batches."""

import csv
import json
import os
import re
import resource
import shutil
import signal
from pathlib import Path

import pytest

from harness import (SOURCE, config, external, library, limited, loshu, mentions, one_line, plugins,
                     records, results, size_of, square, start, stored, table_in, unsanitized,
                     wait_until, write_records)
from oracle import all_walks, form_of, is_associative, is_magic, is_pandiagonal

MANY_SMALL = "3..401:2"


def planned(*words):
    return records(*words, "--dry-run")


@pytest.mark.parametrize("text, at_4, at_7", [
    ("1..3", [1, 2, 3], [1, 2, 3]), ("0..8:3", [0, 3, 6], [0, 3, 6]), ("-1..0", [-1, 0], [-1, 0]),
    ("0..n-1", range(4), range(7)), ("1..N:3", [1, 4], [1, 4, 7]), ("n", [4], [7]),
    ("n/2+1 .. n - 1", [3], [4, 5, 6]), ("-n..2n:11", [-4, 7], [-7, 4])])
def test_a_range_means_the_same_in_a_config_and_after_m(text, at_4, at_7):
    for words in (("compare", "4,7", "-m", f"shuffle:seed={text}"),
                  config({"method": "shuffle", "params": {"seed": text}}, orders=[4, 7])):
        assert [(job["order"], job["params"]["seed"]) for job in planned(*words)] == [
            *((4, seed) for seed in at_4), *((7, seed) for seed in at_7)]


def test_ranges_mix_with_values_and_reach_a_bases_parameters():
    params = {"base": "shuffle", "base.seed": ["1..2", 9, "n"]}
    jobs = planned(*config({"method": "lux", "params": params}, orders=[10, 9]))
    assert [job["params"]["base.seed"] for job in jobs] == [1, 2, 9, 10, 1, 2, 9]


@pytest.mark.parametrize("words, facts", [
    ("compare 5 -m shuffle:seed=9..1", "backwards 9 1"),
    ("compare 5,3 -m shuffle:seed=4..n", "backwards 3"),
    *((f"compare 5 -m shuffle:seed={bad}", "range") for bad in ("1..9:0", "1-5", "1,2", "1..x")),
    ("compare 5 -m uniform-step:start-row=0..n", "start-row 0 1"),
    ("compare 5 -m shuffle:seed=0..9223372036854775807", "limit"),
    ("compare 3..2000 -m shuffle:seed=1..n", "limit"),
    ("compare 5 -m shuffle:seed=1..3 -m shuffle:seed=3..4", "duplicate seed 3"),
    ("compare 6 -m uniform-step:step-row=0..n", "uniform-step 6"),
    ("compare 6..4000002:4 -m siamese", "siamese lux"),
    ("generate 5 -m shuffle:seed=1..3", "compare range")])
def test_a_bad_range_is_refused_with_its_cause(words, facts):
    assert mentions(loshu(*words.split(), status=2).stderr, facts)


def test_a_method_that_covers_only_its_last_variant_or_order_is_not_refused():
    assert len(planned("compare", "4..9000:2,9001", "-m", "siamese")) == 4500
    assert len(planned("compare", 5, "-m", "uniform-step:step-row=0,step-col=-9000..1:9001")) == 2


def passes(row):
    return [int(row[key].replace(",", "")) for key in ("pass" if "pass" in row else "squares",
                                                       "distinct")]


@unsanitized
def test_the_study_of_walks_agrees_with_walking_them():
    shown = loshu("run", SOURCE / "configs/walks.yaml", "-o", "r").stdout
    walks = list(all_walks(5))
    assert [(job["params"], job["status"]) for job in stored("r")] == [
        (params, "unsupported" if rows is None else "pass" if is_magic(rows) else "fail")
        for params, rows in walks]
    rows = {"pass": table_in(shown, "method")[0],
            **{row["property"]: row for row in table_in(shown, "property")}}
    for name, holds, published in (("pass", is_magic, [1472, 184]),
                                   ("pandiagonal", is_pandiagonal, [800, 100]),
                                   ("associative", is_associative, [192, 24])):
        forms = [form_of(cells) for _, cells in walks if cells and holds(cells)]
        assert passes(rows[name]) == [len(forms), len(set(forms))] == published
        assert f"| {len(forms):,} | {len(set(forms))} |" in open("r/summary.md").read()

    assert mentions(shown.splitlines()[0], "1 472 184 10 528 3 625")
    assert "Nothing passes with step-row = 0, or with step-col = 0." in shown.splitlines()[:8]
    assert len(shown.splitlines()) <= 43

    # Which values matter, and in the details the variants, those that pass first.
    passing = [params for params, rows in walks if rows and is_magic(rows)]
    for key, values, value in (("step-row", "0", 0), ("step-row", "1 to 4, each", 3),
                               ("start-col", "3", 3)):
        count = sum(params[key] == value for params in passing)
        assert f"{key} = {values} 3,125 {count} " in one_line(shown)
    first = ",".join(f"{key}={value}" for key, value in passing[0].items())
    assert re.search(r"\| uniform-step:(\S*)", open("r/summary.md").read())[1] == first
    assert size_of("r/manifest.json") < 20_000 and size_of("r/summary.md") < 50_000


def test_the_study_of_seeds_counts_the_different_squares():
    shown = loshu("run", SOURCE / "configs/seeds.yaml").stdout
    assert {row["at"]: passes(row) for row in table_in(shown, "method")} == {
        "orders 4, 5 (each)": [100, 4], "order 8": [100, 75], "order 10": [100, 99]}


def test_findings_tell_a_wrong_square_from_a_job_with_no_verdict():
    commands = [["echo", "1 2 3 4 5 6 7 8 9"], ["false"], ["echo", "4 9 2 3 5 7 8 1 6"]]
    run = config({"method": "external", "params": {"command": commands}}, orders=3)
    shown = loshu(*run, status=1).stdout
    [counts] = table_in(shown, "method +at")
    assert [counts[key] for key in ("pass", "fail", "no verdict")] == ["1", "1", "1"]
    assert "external:command=false error" in one_line(shown)


def test_a_line_whose_squares_were_not_tested_says_so_though_others_were():
    # Only the walks that claim to be pandiagonal are tested for it.
    shown = loshu("compare", 5, "-m", "uniform-step:step-row=1..n-1", "--properties", "associative",
                  "--details", status=1).stdout
    assert re.search(r"step-row = 2, 4, [^=]*0 pandiagonal \(1 not tested\)", one_line(shown))


def test_values_that_depend_on_the_order_are_not_pooled():
    shown = loshu("compare", "5..21:2", "-m", "uniform-step:step-row=n-1,start-col=1..3",
                  "--details", status=1).stdout
    assert "step-row = " not in shown and "at all orders" not in shown
    assert "--group-by order,start-col" in shown


def test_a_command_keeps_a_sweep_apart_from_others_of_its_method():
    sweep = {"method": "shuffle", "params": {"seed": "1..n"}}
    shown = loshu(*config(sweep, {**sweep, "label": "b"}, orders="3..20"), "-o", "r").stdout
    command = re.search(r"\$ loshu (query r -m shuffle .*order)\n", shown)[1]
    assert {group["jobs"] - group["order"] for group in records(*command.split())} == {0}


def test_a_shard_says_that_it_is_one():
    shown = loshu("compare", "3..9", "-m", "matlab", "-o", "r", "--shard", "1/2").stdout
    for text in (shown, loshu("query", "r/shard-1-of-2").stderr,
                 *(Path("r/shard-1-of-2", name).read_text()
                   for name in ("summary.md", "report.html"))):
        assert re.search(r"shard 1\D+2\b", text)
    assert "loshu merge r -o r" in loshu("query", "r", status=2).stderr


def test_a_stored_sweep_is_reported_resumed_and_merged_as_it_was_run():
    sweep = "compare", "5..9:2", "-m", "siamese", "-m", "shuffle:base=bachet,seed=1..20n"
    whole = records(*sweep, "-o", "r")
    reports = [Path("r", name).read_text() for name in ("summary.csv", "summary.md", "report.html")]
    loshu("report", "r")
    assert reports == [Path("r", name).read_text()
                       for name in ("summary.csv", "summary.md", "report.html")]

    write_records(whole[1::2])
    assert mentions(loshu("report", "r").stdout, "unfinished 211 212")
    again = records(*sweep, "-o", "r", "--resume")
    assert again == stored("r") and again[1::2] == whole[1::2] and results(again) == results(whole)

    for index in 1, 2:
        loshu(*sweep, "-o", "s", "--shard", f"{index}/2")
    loshu("merge", "s", "-o", "s")
    assert results(stored("s")) == results(whole)


def test_the_table_has_a_column_for_each_property_and_parameter():
    longest = 2**63 - 1
    loshu("compare", "4,5", "-m", "swap", "-m", f"shuffle:seed={longest - 1}..{longest}", "-m",
          "uniform-step:step-row=-2", "--properties", "pandiagonal", "-o", "r")
    table = list(csv.reader(open("r/summary.csv")))
    assert len(set(table[0])) == len(table[0]) and {len(row) for row in table} == {len(table[0])}
    for row, job in zip(csv.DictReader(open("r/summary.csv")), stored("r"), strict=True):
        for name in "magic", "pandiagonal", "associative", "bimagic":
            known = name in (job["tested"] or [])
            assert row[name] == (str(int(name in job["properties"])) if known else "")
        assert row["step-row"] == ("-2" if job["method"] == "uniform-step" else "")
        # A spreadsheet keeps 15 digits of a number, but all of a text.
        seed = job["params"].get("seed")
        assert row["seed"] == (f"'{seed}" if seed else "")


@pytest.mark.parametrize("label", ["# one", "- two", "1. three", "    four"])
def test_a_label_starts_no_block_in_markdown(label):
    loshu(*config({"method": "siamese", "label": label}, "matlab"), "-o", "r")
    [line] = [line for line in open("r/summary.md") if "are identical" in line]
    assert not re.match(r"#|- |\d+\. |  ", line)


def test_the_terminal_says_where_properties_held_and_what_was_not_tested():
    shown = one_line(loshu("compare", "3..30", "-m", "bimagic,siamese").stdout)
    assert "pass at 8, 9, 16, 25 bimagic; at 9, 25: associative" in shown
    assert "every order" not in shown
    for orders in "4", "4..20:4":
        shown = loshu("compare", orders, "-m", "most-perfect", "--properties", "none").stdout
        assert "not tested" in shown


@pytest.mark.parametrize("flags", [[], ["--threads", 1], ["--threads", 5], ["--in-process"]])
def test_batches_give_what_single_jobs_give(flags):
    jobs = records("compare", "3..40", *flags)
    for order in 5, 12, 30:
        assert results(job for job in jobs if job["order"] == order) == results(
            records("compare", order))
    [ours] = [job for job in jobs if (job["method"], job["order"]) == ("lux", 10)]
    assert ours["picture"]["cells"] == sum(square(10, "lux"), [])


def test_a_crash_in_a_batch_costs_only_its_own_job():
    jobs = records("compare", MANY_SMALL, "-m", "crashes-at-threes,siamese",
                   *plugins("crashes-at-threes"), status=1)
    assert [(job["order"], job["status"]) for job in jobs] == [
        (n, status) for n in range(3, 402, 2) for status in ("pass" if n % 3 else "crash", "pass")]


def test_a_hang_in_a_batch_costs_only_its_own_job_and_its_output_is_its_own():
    jobs = records("compare", "3..250", "-m", "fails-when-asked", *plugins("fails-when-asked"),
                   "--timeout", "1s", status=1)
    faults = {job["order"]: job for job in jobs if job["status"] not in ("pass", "unsupported")}
    assert {n: job["status"] for n, job in faults.items()} == {6: "crash", 10: "timeout"}
    assert all(job["reason"].endswith(f"about order {n}") and "|" not in job["reason"]
               for n, job in faults.items())


def test_a_failure_that_an_earlier_job_in_its_batch_caused_says_so():
    jobs = records("compare", MANY_SMALL, "-m", "needs-first-job,keeps-first-order",
                   *plugins("needs-first-job", "keeps-first-order"), status=1)
    failed = [job for job in jobs if job["method"] == "keeps-first-order" and job["reason"]]
    assert failed and all("alone" in job["reason"] for job in failed)


@unsanitized
def test_leaks_do_not_add_up_within_a_batch():
    few_files = limited(resource.RLIMIT_NOFILE, 64)
    jobs = records("compare", MANY_SMALL, "-m", "leaks,leaks-files", "--memory", "128MiB",
                   *plugins("leaks", "leaks-files"), preexec_fn=few_files)
    assert {job["status"] for job in jobs} == {"pass"}


def test_a_plugin_rebuilt_during_a_batch_stops_the_run():
    shutil.copy(library("waits"), "m.so")
    process = start("compare", MANY_SMALL, "-m", "waits", "--plugin-dir", ".", "-o", "r",
                    "--threads", 2)
    wait_until(lambda: size_of("steps") and len(stored("r")) == 3)
    os.replace(shutil.copy(library("waits-wrong"), "new"), "m.so")
    Path("go").touch()
    assert process.wait() == 2 and [job["status"] for job in stored("r")] == ["pass"] * 3


def test_the_jobs_before_a_hang_in_a_batch_are_stored():
    process = start("compare", MANY_SMALL, "-m", "waits", *plugins("waits"), "-o", "r")
    wait_until(lambda: size_of("r/records.jsonl") and len(stored("r")) == 3)
    process.send_signal(signal.SIGINT)
    assert process.wait() == -signal.SIGINT


def test_external_programs_never_run_at_once():
    external("mkdir busy && echo 4 9 2 3 5 7 8 1 6 && rmdir busy")
    [method] = json.load(open("sub/c.yaml"))["experiments"][0]["methods"]
    run = config(*({**method, "label": str(k)} for k in range(200)), orders=3)
    assert {job["status"] for job in records(*run, "--threads", 4)} == {"pass"}


@pytest.mark.parametrize("methods", [
    "[lux, shuffle:base=siamese,seed=3]", "shuffle:base=siamese,seed=3",
    "[{method: shuffle:base=siamese,seed=3}]",
    "[{method: lux, params: {base: shuffle:base=siamese,seed=3}}]",
    "[{method: lux, params: {base: [bachet, shuffle:base=siamese,seed=3]}}]"])
def test_a_method_that_yaml_cuts_at_its_comma_is_to_be_quoted(methods):
    Path("c.yaml").write_text(f"experiments: [{{name: e, orders: '9,10', methods: {methods}}}]")
    quoted = '"shuffle:base=siamese,seed=3"'
    assert quoted in loshu("run", "c.yaml", status=2).stderr
    Path("c.yaml").write_text(Path("c.yaml").read_text().replace(quoted[1:-1], quoted))
    loshu("run", "c.yaml")
