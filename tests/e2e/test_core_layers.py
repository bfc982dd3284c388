"""The folders of core/src are layers, and their includes point one way."""

import pytest

from layers import folder_of, includes_that_point_up, sources

# From the top. "" is core/src itself.
LAYERS = [["read", "search", "write"], ["verify"], ["properties"], ["scan"], [""]]


def test_includes_point_down():
    files = sources("core/src")
    assert {folder_of(name) for name in files} == set(sum(LAYERS, []))
    assert includes_that_point_up(files, LAYERS) == []


def test_the_lowest_layer_does_not_include_the_verifier():
    assert [name for name, text in sources("core/src").items()
            if folder_of(name) == "" and "<loshu/verify.hpp>" in text] == []


@pytest.mark.parametrize("name, header", [
    ("properties/a.hpp", '"verify/b.hpp"'), ("read/a.cpp", '"write/b.hpp"'),
    ("a.cpp", '"scan/b.hpp"'), ("scan/a.cpp", "<properties/b.hpp>"),
    ("verify/a.cpp", '"scan/../search/b.hpp"'), ("search/a.cpp", '"unknown/b.hpp"')])
def test_an_include_that_points_up_is_caught(name, header):
    text = f'#include <vector>\n#include "parallel.hpp"\n#include {header}'
    assert len(includes_that_point_up({name: text}, LAYERS)) == 1
