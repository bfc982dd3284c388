"""Checks that the includes of a tree point down through its layers."""

import re

from harness import SOURCE


def sources(folder):
    """Maps the path of each C++ file, from that folder, to its text."""
    return {path.relative_to(SOURCE / folder).as_posix(): path.read_text()
            for path in (SOURCE / folder).rglob("*.?pp") if "resources" not in path.parts[-3:]}


def folder_of(path):
    return path.split("/")[0] if "/" in path else ""


def includes_that_point_up(files, layers):
    """`layers` lists folders from the top. Those that share a layer may not include each other."""
    depth = {folder: k for k, layer in enumerate(layers) for folder in layer}
    found = []
    for name, text in files.items():
        own = folder_of(name)
        for quote, header in re.findall(r'#\s*include\s*(["<])(\S*/\S*)[">]', text):
            other = folder_of(header)
            is_ours = quote == '"' or other in depth
            if is_ours and (".." in header or other != own and depth.get(other, -1) <= depth[own]):
                found.append(f"{name} includes {header}")
    return found
