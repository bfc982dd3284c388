"""Cubes, hypercubes and rectangles: their methods, and what the verifier says of them."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest

import shape_oracle as oracle
from harness import loshu, mentions, records, text_of, unsanitized

NORMAL_MAGIC = {"semi-magic", "magic", "distinct", "consecutive", "normal"}


def shape_name(shape):
    return "x".join(map(str, shape))


def built(shape, *flags):
    loshu("generate", shape_name(shape), "-o", "built.npy", *flags)
    return np.load("built.npy")


def arrays_of(folder):
    """The record and the cells of each job that passed."""
    jobs = records("query", folder, "--squares", "all.json")
    return zip(jobs, map(np.array, json.loads(Path("all.json").read_text())), strict=True)


def verified(arrays, *flags):
    """They all have one shape."""
    np.save("stack.npy", arrays)
    passes = all(oracle.properties(array) >= NORMAL_MAGIC for array in arrays)
    return records("verify", "stack.npy", "--order", shape_name(arrays[0].shape), *flags,
                   status=0 if passes else 1)


@pytest.mark.parametrize("dimensions, last", [(3, 28), (4, 10), (5, 7), (6, 6), (7, 4), (8, 4)])
def test_every_order_has_a_method_and_the_oracle_agrees_with_each(dimensions, last):
    loshu("compare", f"1..{last}", "--dimensions", dimensions, "-o", "r")
    by_definition = {"trenkler": oracle.trenkler, "cube-swap": oracle.cube_swap,
                     "cube-blocks": oracle.cube_blocks}
    covered = set()
    for job, array in arrays_of("r"):
        n = job["order"]
        covered.add(n)
        assert list(array.shape) == job["shape"] == [n] * dimensions
        assert set(job["properties"]) == oracle.properties(array) >= NORMAL_MAGIC
        assert job["constant"] == str(n * (n**dimensions + 1) // 2)
        if job["method"] in by_definition:
            assert (array == by_definition[job["method"]](n, dimensions)).all()
    assert covered == {1, *range(3, last + 1)}


@unsanitized
def test_the_remaining_kind_of_order_works_in_eight_dimensions():
    assert (built([6] * 8) == oracle.cube_blocks(6, 8)).all()


@pytest.mark.parametrize("order, first_row", [
    (3, [8, 15, 19]), (4, [1, 63, 62, 4]), (6, [8, 123, 208, 127, 42, 143])])
def test_the_usual_cube_starts_as_published(order, first_row):
    assert built([order] * 3)[0, 0].tolist() == first_row


def test_a_cube_larger_than_a_tile_has_the_cells_of_its_definition():
    for n, method in (131, oracle.trenkler), (132, oracle.cube_swap), (134, oracle.cube_blocks):
        assert (built([n] * 3) == method(n, 3)).all()


@pytest.mark.parametrize("wanted, orders", [
    ("pantriagonal", [4, 5, 9, 12, 15]), ("nasik", [8, 9, 11, 15, 16, 21, 25, 27, 35, 45, 49]),
    ("pandiagonal", [7, 8]), ("diagonal", [7, 9])])
def test_a_required_property_picks_the_method(wanted, orders):
    for n in orders:
        assert wanted in oracle.properties(built([n] * 3, "--require", wanted))


def test_every_small_rectangle_that_exists_is_built_and_no_other():
    loshu("compare", "1..13x1..13", "-m", "even-rectangle,odd-rectangle", "-o", "r")
    shapes = set()
    for job, array in arrays_of("r"):
        shapes.add(array.shape)
        assert job["order"] is None and job["shape"] == list(array.shape)
        assert set(job["properties"]) == oracle.properties(array) >= NORMAL_MAGIC
    assert shapes == {(m, n) for m, n in itertools.permutations(range(1, 14), 2)
                      if oracle.rectangle_exists(m, n)}


@pytest.mark.parametrize("shape", [
    (3, 1001), (301, 3), (99, 101), (2, 2050), (1030, 6), (150, 202)])
def test_a_long_or_large_rectangle_is_magic(shape):
    assert oracle.properties(built(shape)) >= NORMAL_MAGIC


@pytest.mark.parametrize("words, facts", [
    ("generate 3x4", "odd even 19.5"), ("compare 4x3", "odd even 19.5"), ("generate 1x5", "side 1"),
    ("compare 2x2x2", "cube order 2"), ("generate 3x4x5", "unequal"),
    ("generate 6x6x6 --require nasik", "below order 8"),
    ("generate 10x10x10 --require pantriagonal", "no installed method 9 11"),
    ("generate 5 --require nasik", "only for cubes"),
    ("generate 4x4x4 --require bimagic", "only for squares"),
    ("generate 3 --dimensions 9", "2 to 8"), ("compare 3 --dimensions 1", "2 to 8"),
    ("compare 3x5 --dimensions 3", "3x5 2 dimensions not 3"),
    ("generate 3x3x3 --dimensions 4", "3 dimensions not 4"),
    ("generate 2097152 --dimensions 3", "too large"), ("compare 235 --dimensions 8", "too large"),
    ("generate 5x5x5 -m siamese", "only squares trenkler can"),
    ("generate 3x3x3 --explain", "only for squares"), ("generate 3x3x3 --sums", "only squares"),
    ("count 3x3x3", "only for squares"), ("solve --order 3x5", "only for squares"),
    ("puzzle 4x4x4", "only for squares")])
def test_what_cannot_be_done_is_refused_with_the_reason(words, facts):
    assert mentions(loshu(*words.split(), status=2).stderr, facts)


def test_a_shape_past_the_memory_limit_is_refused_before_it_is_built():
    [job] = records("compare", "100001x100001x100001", "-m", "trenkler", status=1)
    assert job["status"] == "out-of-memory" and "would need" in job["reason"]
    window = loshu("generate", "100001x100001x100001", "--window", "7,1..2,3..4").stdout.split()
    at = np.array([[6] * 4, [0, 0, 1, 1], [2, 3, 2, 3]])
    assert list(map(int, window)) == oracle.trenkler(100001, 3, at).tolist()


def damaged_copies(array, random):
    def changed(change):
        copy = array.copy()
        change(copy.ravel(), *random.choice(array.size, 2, replace=False))
        return copy

    def exchange(cells, a, b):
        cells[[a, b]] = cells[[b, a]]

    yield from (array, array + 1, 3 * array - 50, array * 0, array % 3, array * 2**49)
    for axis in range(array.ndim):
        yield np.roll(array, 1, axis)
        yield array.take(random.permutation(array.shape[axis]), axis)
        yield np.sort(array, axis)
        # Lines along this axis keep their sums.
        copy = np.moveaxis(array.copy(), axis, -1)
        exchange(copy[(1,) * (array.ndim - 1)], 0, 1)
        yield np.moveaxis(copy, -1, axis)
    for _ in range(3):
        yield changed(exchange)
        yield changed(lambda cells, a, b: cells.put(a, cells[b]))
        yield changed(lambda cells, a, b: cells.put(a, -b))


@pytest.mark.parametrize("shape, flags", [
    *(([n] * 3, ()) for n in (3, 4, 5, 6)), ([4] * 3, ("-m", "pantriagonal")),
    *(([n] * 3, ("-m", "nasik")) for n in (7, 8, 9, 19)),
    ([3] * 4, ()), ([4] * 4, ()), ([3] * 6, ()), ((3, 5), ()), ((8, 4), ()), ((2, 6), ())])
def test_the_oracle_agrees_on_damaged_copies_and_each_witness_is_true(shape, flags):
    copies = list(damaged_copies(built(shape, *flags), np.random.default_rng(1)))
    for array, found in zip(copies, verified(copies), strict=True):
        assert set(found["properties"]) == oracle.properties(array)
        lines = [one for one in found["problems"] if " sums to " in one["message"]]
        assert bool(lines) == ("magic" not in found["properties"])
        for line in lines:
            if array.ndim == 2:
                cells = array.take(line["index"] - 1, int(line["kind"] == "column"))
            else:
                places = np.linspace(line["start"], line["end"], len(array)).round().astype(int)
                cells = array[tuple(places.T - 1)]
            assert f" sums to {sum(map(int, cells))}," in line["message"]


def test_a_fault_in_any_one_direction_is_found():
    """A difference along a step sums to 0 on each line with that step. So the differences along all
    steps but one spoil only a few lines of that one."""
    steps = [step for step in itertools.product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]
    nasik, cubes = built([41] * 3, "-m", "nasik"), []
    for spared in steps:
        change = np.zeros_like(nasik)
        change[5, 21, 30] = 1
        for step in set(steps) - {spared}:
            change -= np.roll(change, step, (0, 1, 2))
        cubes.append(nasik + change)
    for cube, found in zip(cubes, verified(cubes), strict=True):
        assert set(found["properties"]) == oracle.properties(cube)
        assert "nasik" not in found["properties"]


@pytest.mark.parametrize("normality", ["exact", "fingerprint"])
@pytest.mark.parametrize("threads", [1, 2, 3])
def test_a_repeat_that_keeps_every_sum_is_found_in_a_cube_of_many_blocks(normality, threads):
    cube = oracle.trenkler(135, 3)
    flags = "--normality", normality, "--threads", threads, "--dimensions", 3
    np.save("cube.npy", cube)
    assert records("verify", "cube.npy", *flags)[0]["properties"][-1] == "associative"
    for at in itertools.product((1, 130), (2, 100), (3, 131)):
        cube[at] += (-1) ** sum(x > 9 for x in at)
    np.save("cube.npy", cube)
    assert records("verify", "cube.npy", *flags, status=1)[0]["properties"] == [
        "semi-magic", "magic"]


def test_a_typo_in_a_cube_is_named():
    cube = oracle.trenkler(5, 3)
    right, cube[1, 2, 3] = cube[1, 2, 3], 1
    [found] = verified([cube])
    assert "layer 2, row 3, column 4" in found["likely_typo"]
    assert mentions(found["likely_typo"], str(right))
    assert {one["message"].split(" sums")[0] for one in found["problems"]} >= {
        "row 3 of layer 2", "column 4 of layer 2", "the pillar at row 3, column 4"}


@pytest.mark.parametrize("shape", [(3, 5), (6, 4), (3, 3, 3), (4, 4, 4), (3, 3, 3, 3)])
def test_the_digests_are_as_defined_and_tell_turns_apart(shape):
    array = np.random.default_rng(2).permutation(np.prod(shape)).reshape(shape) + 1
    turns = list(oracle.turns(array))
    found = [one for form in {turned.shape for turned in turns}
             for one in verified([turned for turned in turns if turned.shape == form])]
    assert {one["canonical_digest"] for one in found} == {oracle.canonical_digest(array)}
    assert len({one["digest"] for one in found}) == len(turns)


def test_repeated_values_do_not_hide_a_turn():
    array = np.random.default_rng(3).integers(1, 3, (4, 4, 4))
    array[::3], array[:, ::3] = 1, 1
    assert len({one["canonical_digest"] for one in verified(list(oracle.turns(array)))}) == 1


def saved(text, name="a.txt"):
    Path(name).write_text(text)
    return name


def layers_text(array, between="\n", separator=" "):
    layers = array.reshape(-1, *array.shape[-2:])
    return between.join(text_of(layer, separator=separator) for layer in layers)


@pytest.mark.parametrize("shape", [(3, 3, 3), (3, 3, 3, 3), (3, 5), (4, 2)])
@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.tsv", "a.json", "a.npy", "a.md"])
def test_what_is_written_reads_back(shape, name):
    loshu("generate", shape_name(shape), "-o", name, *(["-f", "table"] * name.endswith("txt")))
    [found] = records("verify", name)
    assert found["shape"] == list(shape)
    assert found["canonical_digest"] == oracle.canonical_digest(built(shape))


def test_json_nests_and_text_has_an_empty_line_between_layers():
    cube = oracle.trenkler(3, 4)
    assert json.loads(loshu("generate", 3, "--dimensions", 4, "-f", "json").stdout) == cube.tolist()
    text = loshu("generate", 3, "--dimensions", 4, "-f", "csv").stdout
    assert text == layers_text(cube, separator=",")


def test_layers_are_a_cube_only_if_they_hold_its_values_or_dimensions_says_so():
    def shapes(text, *flags, status):
        return [one["shape"] for one in records("verify", saved(text), *flags, status=status)]

    cube, lo_shu = oracle.trenkler(3, 3), "4 9 2\n3 5 7\n8 1 6\n"
    assert shapes(layers_text(cube, "\nNext layer\n"), status=0) == [[3, 3, 3]]
    assert shapes(layers_text(cube), "--dimensions", 2, status=1) == [[3, 3]] * 3
    assert shapes("\n".join([lo_shu] * 3), status=0) == [[3, 3]] * 3
    assert shapes("\n".join([lo_shu, layers_text(cube), layers_text(cube.T), lo_shu]),
                  status=0) == [[3, 3], [3, 3, 3], [3, 3, 3], [3, 3]]
    assert shapes(layers_text(cube + 9), status=1) == [[3, 3]] * 3
    assert "--dimensions 3" in loshu("verify", "a.txt", status=1).stderr
    for flags in ("--dimensions", 3), ("--order", "3x3x3"):
        assert shapes(layers_text(cube + 9), *flags, "--require", "magic", status=0) == [[3, 3, 3]]
    short = loshu("verify", saved(layers_text(cube[:2])), "--dimensions", 3, status=2)
    assert "needs 3 layers, and has 2" in short.stderr


@pytest.mark.parametrize("layer", [0, 1, 2])
@pytest.mark.parametrize("cell", ["4S", "_"])
def test_a_bad_layer_spoils_only_its_own_cube(layer, cell):
    cube = oracle.trenkler(3, 3)
    spoilt = cube.astype(object)
    spoilt[layer, 1, 1] = cell
    found = records("verify", saved(layers_text(np.array([spoilt, cube]))), "--dimensions", 3,
                    status=2)
    assert [(one["status"], one["line"]) for one in found] == [
        ("unreadable", 4 * layer + 1), ("pass", 13)]


def test_layers_with_no_gaps_are_not_silently_a_rectangle():
    cube = oracle.cube_swap(4, 3)[[0, 2, 3, 1]]
    for table, flags in (np.vstack(cube), "--dimensions 3"), (np.hstack(cube), "--layout flat"):
        assert flags in loshu("verify", saved(layers_text(table))).stderr
        assert records("verify", "a.txt", *flags.split(), status=1)[0]["shape"] == [4, 4, 4]


def test_a_table_is_a_rectangle_only_if_it_holds_its_values_or_its_shape_is_given():
    rectangle = built((3, 5))
    [found] = records("verify", saved(layers_text(rectangle)))
    assert (found["order"], found["shape"], found["constant"]) == (None, [3, 5], "40")
    assert "row sum 40, column sum 24" in loshu("verify", "a.txt").stdout
    with_gap = layers_text(rectangle).replace("\n", "\n\n", 1)
    assert records("verify", saved(with_gap))[0]["digest"] == found["digest"]
    loshu("verify", saved(layers_text(rectangle + 1)), status=2)
    loshu("verify", "a.txt", "--order", "3x5", "--require", "magic")
    loshu("verify", "a.txt", "--order", "5x3", status=2)
    loshu("verify", saved(layers_text(built((5, 5))[:4])), status=2)


def test_what_is_only_for_squares_says_so():
    cube = saved(layers_text(oracle.trenkler(3, 3)))
    [found] = records("verify", cube, "--measure", "rank")
    assert found["measure_errors"]["rank"]["reason"] == "it takes only squares"
    assert found["family_digest"] is None and "bimagic" not in found["tested"] + found["undecided"]
    assert "only in squares" in loshu("verify", cube, "--details").stdout
    assert "only for squares" in loshu("verify", cube, "--require", "bimagic", status=1).stdout
    assert "only for squares" in loshu("compare", "3x3x3", "--stages").stdout
    assert "no square" in loshu("solve", saved("1 8\n7 2\n6 3\n4 5\n"), status=2).stderr
