"""Holds every #include and Python import to the layers of docs/develop/source.md."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
INCLUDE_ROOTS = ["", "host", "tools", "host/driver/include", "isa/generated"]

# A part may use those of the rows above it, and none in its own row.
ROWS = [
    ["isa"],
    ["rtl", "model", "assembler"],
    ["firmware"],
    ["host/driver"],
    ["host/sim"],
    ["host/soc"],
    ["host/runtime"],
    ["host/inspect"],
    ["host/python", "host/openssl"],
    ["targets/fpga", "targets/litex", "targets/pynq"],
    ["targets/asic"],
    ["tools/published", "tools/reference"],
    ["tools/kat", "tools/stress", "tools/offload"],
    ["tools/inject", "tools/leakage"],
    ["tools/cli"],
    ["tools/figures", "tools/switching"],
    ["tools/dev"],
    ["examples", "docs"],
    ["tb"],
]
ROW_OF = {part: number for number, row in enumerate(ROWS) for part in row}
# The layers of truth are written apart.
USES_NOTHING = {"tools/reference"}


def part_of(path):
    parts = [part for part in ROW_OF if path.is_relative_to(part)]
    assert parts, f"{path} is in no layer"
    return parts[0]


def is_test(path):
    return path.parts[0] == "tb" or "tests" in path.parts or path.stem.endswith("_test")


def used_by(root, path):
    """The files and folders of the project that it names."""
    text = (root / path).read_text()
    if path.suffix == ".py":
        found = re.findall(r"(?m)^\s*(?:from|import) ([\w.]+)(?: import (\w+))?", text)
        names = ["/".join(filter(None, [*module.split("."), name])) for module, name in found]
        return [Path(name) for name in names if any(map(Path(name).is_relative_to, ROW_OF))]
    names = re.findall(r'(?m)^\s*#\s*include\s*["<](.*?)[">]', text)
    places = [root / folder / name for name in names for folder in [path.parent, *INCLUDE_ROOTS]]
    return [place.resolve().relative_to(root) for place in places if place.is_file()]


def folders(root):
    """Those at the top, without what builds leave."""
    found = [path for path in root.iterdir() if path.is_dir() and path.name[0] != "."]
    return [path for path in found if path.name not in ("build", "dist")]


def back_edges(root):
    edges = []
    for file in (file for top in folders(root) for file in top.rglob("*")):
        path = file.relative_to(root)
        if path.suffix not in (".c", ".h", ".cpp", ".hpp", ".py") or is_test(path):
            continue
        user = part_of(path)
        for used in used_by(root, path):
            above = ROW_OF[part_of(used)] < ROW_OF[user] and user not in USES_NOTHING
            if is_test(used) or not (above or part_of(used) == user):
                edges.append(f"{path} uses {used}")
    return edges


def test_the_top_level_is_that_of_the_layers():
    assert {path.name for path in folders(ROOT)} == {Path(part).parts[0] for part in ROW_OF}


def test_no_file_uses_a_later_layer():
    assert back_edges(ROOT) == []


@pytest.mark.parametrize(
    ("user", "line", "used"),
    [
        ("assembler/a.hpp", '#include "runtime/b.hpp"', "host/runtime/b.hpp"),
        ("model/a.cpp", '#include "assembler/b.hpp"', "assembler/b.hpp"),
        ("model/a.cpp", "#  include <jali/b.h>", "host/driver/include/jali/b.h"),
        ("host/sim/a.cpp", '#include "../soc/b.hpp"', "host/soc/b.hpp"),
        ("tools/cli/a.cpp", '#include "tb/b.hpp"', "tb/b.hpp"),
        ("tools/cli/a.cpp", '#include "driver/tests/b.hpp"', "host/driver/tests/b.hpp"),
        ("tools/reference/a.cpp", '#include "model/b.hpp"', "model/b.hpp"),
        ("targets/fpga/a.py", "from tools.figures import b", "tools/figures/b"),
    ],
)
def test_a_planted_back_edge_is_found(tmp_path, user, line, used):
    for name, text in ((user, line), (used, "")):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert back_edges(tmp_path) == [f"{user} uses {used}"]
