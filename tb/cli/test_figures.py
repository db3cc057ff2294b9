"""The flows' arithmetic, on small netlists and logs, and the figures in the manual."""

import json
import re
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest
from harness import ROOT

from targets.fpga import paths, records, route, synth
from targets.fpga.area import Netlist, equivalent_slices, total
from tools.figures import built, content, hardware, pages, tutorial
from tools.figures.__main__ import PAGES, count_cycles


def netlist(cells, names, outputs=()):
    """Each cell is (type, input bits, output bits), by its name."""
    return Netlist(
        {
            "cells": {
                name: {
                    "type": kind,
                    "port_directions": {"I": "input", "O": "output"},
                    "connections": {"I": reads, "O": drives},
                }
                for name, (kind, reads, drives) in cells.items()
            },
            "netnames": {name: {"hide_name": 0, "bits": [bit]} for name, bit in names.items()},
            "ports": {"out": {"direction": "output", "bits": list(outputs)}},
        }
    )


@pytest.fixture
def two_units():
    cells = {
        "$a": ("FDRE", [5], [1]),
        "$shared1": ("LUT6", [1, "0"], [2]),
        "$shared2": ("LUT2", [2], [3]),
        "$shared3": ("INV", [3], [4]),
        "$own": ("LUT3", [4], [5]),
        "$product": ("DSP48E1", [4], [6]),
        "u_core.u_b.u_ram.words.0.0": ("RAMB18E1", [6], [7]),
        "u_core.u_b.entries.0.0": ("RAM32M", [7], [8]),
        "$port": ("LUT1", [8], [9]),
    }
    names = {
        "u_core.u_a.u_inner.state_q": 1,
        "u_core.u_b.u_x.u_y.state_i": 1,
        "u_core.u_b.sum_o": 4,
    }
    return netlist(cells, names, outputs=[9])


def test_logic_is_charged_to_what_it_feeds(two_units):
    units = two_units.area_by_unit()
    assert units == {
        "a": {"lut": 3, "ff": 1, "dsp": 0, "bram": 0},  # 2.5, rounded up
        "b": {"lut": 5, "ff": 0, "dsp": 1, "bram": 0.5},  # 5.5, rounded down
        "top": {"lut": 1, "ff": 0, "dsp": 0, "bram": 0},
    }
    assert total(units) == {"lut": 9, "ff": 1, "dsp": 1, "bram": 0.5}


@pytest.mark.parametrize("cell", ["LDCE", "jali_ram", "URAM288"])
def test_cell_with_no_price_is_an_error(cell):
    with pytest.raises(ValueError, match=cell):
        netlist({"$x": (cell, [1], [2])}, {}).area_by_unit()


def test_critical_path_is_read_from_start_to_end(two_units):
    log = """\
Latest arrival time in 'top' is 2927:
    2927 $a (FDRE.D)
           $net
    2927 $own (LUT3.I0->O)
           \\sum [4]
    2454 u_core.u_b.u_ram.words.0.0 (RAMB18E1.CLKARDCLK->DOADO)
       0   \\aclk (<primary input>)

Arrival histogram:
"""
    assert synth.critical_path(log, two_units) == {
        "delay_ns": 2.927,
        "from": "u_core.u_b.u_ram.words.0.0",
        "to": "u_core.u_a.u_inner.state_q",
        "cells": ["RAMB18E1", "LUT3", "FDRE"],
    }
    untimed = "Warning: Module 'FDRE' has no timing arcs!\n" + log
    assert synth.critical_path(untimed, two_units) == {}


def test_estimate_after_placement_is_not_called_routed():
    placed = (
        "Info: \t TRELLIS_COMB:    7460/  83640     8%\n"
        "Info: Max frequency for clock 'clk': 81.67 MHz (FAIL at 100.00 MHz)\n"
        "Info: Routing globals...\n"
    )
    routed = placed + "Warning: Max frequency for clock 'clk': 70.24 MHz (FAIL at 100.00 MHz)\n"
    assert route.read_log(placed)["cells"] == {"LUT4": 7460, "FF": 0, "DSP": 0, "BRAM18": 0}
    stopped = route.verdict(route.read_log(placed))
    assert stopped.startswith("There is no routed clock")
    assert stopped.endswith("after placement is 81.7 MHz.")
    assert route.verdict(route.read_log(routed)) == "The routed clock is 70.2 MHz."


def test_slowest_paths_are_grouped_by_their_registers():
    def register(name):
        return f"""(CELL (INSTANCE {name}) (IOPATH CLK Q (300:300:400) (300:300:400))
            (SETUPHOLD (posedge DI) (posedge CLK) (0:0:100) (0:0:0)))"""

    a, b = (rf"u.u_core.{name}_q\\TRELLIS_FF" for name in "ab")
    sums = [rf"u.g_lane\[{lane}\].sum_q\[3\]\\TRELLIS_FF" for lane in range(3)]
    wires = [(f"{a}/Q", "lut/A", 1000), (f"{b}/Q", "lut/B", 1100), (f"{b}/Q", f"{sums[2]}/DI", 9)]
    wires += [("lut/F", f"{sums[0]}/DI", 500), ("lut/F", f"{sums[1]}/DI", 2000)]
    wires += [("tree/O", f"{a}/CLK", 7000)]
    sdf = "".join(f"(INTERCONNECT {one} {other} (0:0:{ps}) (0:0:{ps}))" for one, other, ps in wires)
    sdf += "(CELL (INSTANCE lut) (IOPATH A F (0:0:400) (0:0:400)) (IOPATH B F (0:0:200) (0:0:200)))"
    assert paths.worst_paths(sdf + "".join(map(register, [a, b, *sums]))) == [
        (3.9, 2, "core.a_q", "g_lane.sum_q"),
        (0.509, 1, "core.b_q", "g_lane.sum_q"),
    ]


def test_area_times_cycles():
    assert equivalent_slices({"lut": 400, "ff": 80, "dsp": 3, "bram": 1.5}) == 710
    cycles = {"keygen": 6500, "sign": 1, "sign-mean": 21400, "verify": 6900}
    assert (
        content.slices_times_megacycles({"area": [30304, 13559, 16, 28], "cycles": cycles}) == 573
    )


def test_bars_are_to_scale_and_labels_stay_text():
    panel = {"title": "title", "series": [], "groups": {"<a> & b": [[0, 100], [0, 25]]}}
    picture = ElementTree.fromstring(built.tool("draw_charts", json.dumps([panel])))
    _background, long, short = (float(box.get("width")) for box in picture.findall("{*}rect"))
    assert long == pytest.approx(4 * short, abs=0.3)
    assert "<a> & b" in [shape.text for shape in picture]


def test_points_lie_on_logarithmic_axes():
    points = {"a": [0, 100, 900], "b": [0, 200, 300], "c": [0, 400, 100]}
    panel = {"title": "title", "across": "x", "series": [], "points": points}
    picture = ElementTree.fromstring(built.tool("draw_charts", json.dumps([panel])))
    for axis in "xy":
        a, b, c = (float(box.get(axis)) for box in picture.findall("{*}rect")[-3:])
        assert 0 < b - a == pytest.approx(c - b, abs=0.3)


@pytest.mark.parametrize("build", ["compact", "fast", "secure"])
def test_cycles_of_the_other_builds_are_as_recorded(build):
    assert count_cycles(build) == records.load(f"{build}-cycles")["programs"], "run ./dev figures"


@pytest.mark.parametrize("name", PAGES)
def test_page_is_current(name):
    for path, text in PAGES[name]().items():
        assert (ROOT / path).read_text("utf-8") == text, f"{path}: run ./dev figures"


def test_the_drivers_context_is_as_large_as_its_page_says():
    page = (ROOT / "docs/integrate/driver.md").read_text("utf-8")
    kib = re.search(r"takes\s+about\s+(\d+)\s+KiB", page)[1]
    claim = f'_Static_assert((sizeof(jali_core) + 512) / 1024 == {kib}, "the page is out of date");'
    compiler = ["cc", "-fsyntax-only", f"-I{ROOT}/host/driver/include", "-xc", "-"]
    subprocess.run(compiler, input=f"#include <jali/driver.h>\n{claim}", text=True, check=True)


def test_a_page_takes_figures_inside_a_line_and_as_a_block():
    page = "a <!-- figure x -->{}<!-- end --> b\n<!-- figure y -->\n{}\n<!-- end -->\n"
    assert pages.fill(page.format(1, "2\n3"), {"x": r"\1", "y": "5"}) == page.format(r"\1", 5)
    with pytest.raises(ValueError, match="y, z"):
        pages.fill(page, {"x": "", "z": ""})


def test_the_tutorial_takes_new_counts_and_nothing_else():
    shown = "cycles: 99\n...\narith   573  55.0%   9   1.0%\n     336  32.3%  line 24\nc: 03\n"
    now = "cycles: 101\n{}\narith  1000   9.5%  12  10.0%\n      40   4.0%  line 24\nc: {}\n"
    assert tutorial.recount(shown, now.format("more", "04")) == now.format("...", "03")


@pytest.mark.parametrize(
    ("stale", "warned"),
    [
        (None, ""),
        ("xc7", "builds devices units critical_path signers exchangers hardware"),
        ("fast-xc7", "builds"),
        ("xcup", "devices"),
        ("netlist", "netlist"),
        ("ecp5-jali_top", "clocks times hardware"),
        ("ecp5-jali_controller", "clocks"),
        ("compact-ecp5-jali_arith", "clocks"),
    ],
)
def test_figures_of_another_rtl_are_called_stale(monkeypatch, stale, warned):
    load = records.load
    today = {name: records.rtl_digest(build) for name, (build, _) in hardware.FLOWS.items()}

    def planted(name):
        return load(name) | {
            "rtl": "another" if name == stale else today.get(name),
            "routed_mhz": 50.0,
        }

    monkeypatch.setattr(records, "load", planted)
    monkeypatch.setattr(content, "resident_table", str)  # slow, and from no record
    files = content.figures_page() | content.readme()
    found = re.findall(r"figure (\w+) -->\n\*\*Stale: .*`./dev ([\w -]+)`", "".join(files.values()))
    assert set(found) == {(name, hardware.FLOWS[stale][1]) for name in warned.split()}
    assert ("(stale)" in files["docs/images/figures.svg"]) == (stale == "xc7")
