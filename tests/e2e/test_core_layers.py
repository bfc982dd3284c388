"""The folders of core/src are layers, and their includes point one way."""

import re

import pytest

from harness import SOURCE

# From the top. Folders that share a layer may not include each other. "" is core/src itself.
LAYERS = [["read", "search", "write"], ["verify"], ["properties"], ["scan"], [""]]
DEPTH = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer}


def folder_of(path):
    return path.split("/")[0] if "/" in path else ""


def includes_that_point_up(files):
    found = []
    for name, text in files.items():
        own = folder_of(name)
        for quote, header in re.findall(r'#\s*include\s*(["<])(\S+)[">]', text):
            other = folder_of(header)
            is_ours = quote == '"' or other != "" and other in DEPTH
            if is_ours and (".." in header or other != own and DEPTH.get(other, -1) <= DEPTH[own]):
                found.append(f"{name} includes {header}")
    return found


def sources():
    root = SOURCE / "core/src"
    return {path.relative_to(root).as_posix(): path.read_text() for path in root.rglob("*.?pp")}


def test_includes_point_down():
    files = sources()
    assert {folder_of(name) for name in files} == set(DEPTH)
    assert includes_that_point_up(files) == []


def test_the_lowest_layer_does_not_include_the_verifier():
    assert [name for name, text in sources().items()
            if folder_of(name) == "" and "<loshu/verify.hpp>" in text] == []


@pytest.mark.parametrize("name, header", [
    ("properties/a.hpp", '"verify/b.hpp"'), ("read/a.cpp", '"write/b.hpp"'),
    ("a.cpp", '"scan/b.hpp"'), ("scan/a.cpp", "<properties/b.hpp>"),
    ("verify/a.cpp", '"scan/../search/b.hpp"'), ("search/a.cpp", '"unknown/b.hpp"')])
def test_an_include_that_points_up_is_caught(name, header):
    text = f'#include <vector>\n#include "parallel.hpp"\n#include {header}'
    assert len(includes_that_point_up({name: text})) == 1
