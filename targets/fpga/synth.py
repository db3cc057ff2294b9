"""Maps the core to Xilinx cells with Yosys, and prints its area and logic delay.

Logs, with each cell of the critical path, and netlists go to build/synth/.
"""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import NamedTuple

from targets.fpga import records, yosys
from targets.fpga.area import KINDS, Area, Netlist, total
from targets.fpga.tables import table


class Device(NamedTuple):
    series: str
    family: str  # Yosys maps for a family, so devices of one family share a run
    capacity: Area


DEVICES = {
    "xc7a35t": Device("Artix-7", "xc7", {"lut": 20800, "ff": 41600, "dsp": 90, "bram": 50}),
    "xc7a100t": Device("Artix-7", "xc7", {"lut": 63400, "ff": 126800, "dsp": 240, "bram": 135}),
    "xc7a200t": Device("Artix-7", "xc7", {"lut": 134600, "ff": 269200, "dsp": 740, "bram": 365}),
    "xc7z010": Device("Zynq-7000", "xc7", {"lut": 17600, "ff": 35200, "dsp": 80, "bram": 60}),
    "xc7z020": Device("Zynq-7000", "xc7", {"lut": 53200, "ff": 106400, "dsp": 220, "bram": 140}),
    "xczu9eg": Device(
        "Zynq UltraScale+", "xcup", {"lut": 274080, "ff": 548160, "dsp": 2520, "bram": 912}
    ),
}
TIMED_FAMILY = "xc7"  # Yosys's cell library has no other delays


def critical_path(log: str, netlist: Netlist) -> records.Record:
    """From the report of `sta`, which lists the path's cells from last to first."""
    found = re.findall(r"Latest arrival time in .* is (\d+):\n((?:.+\n)+)", log)
    # Yosys 0.70 loses the flip-flops' delays, and then times only what starts at a port.
    if not found or "Module 'FDRE' has no timing arcs" in log:
        return {}
    picoseconds, listing = found[-1]
    steps = re.findall(r"^ +\d+ +\\?(\S+) \(\\?(\w+)\.", listing, re.MULTILINE)[::-1]
    ends = [netlist.declaration(name) if name in netlist.cells else None for name, _ in steps]
    return {
        "delay_ns": int(picoseconds) / 1000,
        "from": ends[0] if ends else None,
        "to": ends[-1] if len(ends) > 1 else None,
        "cells": [cell_type for _, cell_type in steps],
    }


def measure(top: str, family: str, build: str) -> records.Record:
    stem = Path("build/synth", records.name_for(f"{top}.{family}", build))
    rtl = records.rtl_digest(build)
    commands = [
        yosys.read_rtl(top, build=build),
        yosys.map_to_xilinx(top, family),
        f"write_json {stem}.json",
    ]
    if family == TIMED_FAMILY:
        commands += ["read_verilog -overwrite -lib -specify +/xilinx/cells_sim.v", "sta"]
    log = yosys.run(Path(f"{stem}.log"), *commands)
    netlist = Netlist(json.loads((yosys.ROOT / f"{stem}.json").read_bytes())["modules"][top])
    try:
        units = netlist.area_by_unit()
    except ValueError as error:
        sys.exit(f"{error}; see {stem}.log")
    path = critical_path(log, netlist)
    return {"rtl": rtl, "yosys": yosys.version(log), "units": units, "critical_path": path}


def unit_table(record: records.Record) -> str:
    areas = record["units"] | {"**all**": total(record["units"])}
    rows = [[unit, *(area[kind] for kind in KINDS)] for unit, area in areas.items()]
    return table(["Unit", *KINDS.values()], rows)


def device_table(by_family: dict[str, records.Record]) -> str:
    rows = []
    for name, device in DEVICES.items():
        if device.family in by_family:
            used = total(by_family[device.family]["units"])
            shares = [f"{used[k]:,g} ({used[k] / device.capacity[k]:.1%})" for k in KINDS]
            rows.append([f"{device.series}, {name}", *shares])
    return table(["Device", *KINDS.values()], rows)


def describe_path(record: records.Record) -> str:
    path = record["critical_path"]
    if not path:
        return "Yosys cannot time this mapping."
    start, end = (
        f"`{path[key]}`" if path[key] else "a port or unnamed cell" for key in ("from", "to")
    )
    return (
        f"The longest path takes {path['delay_ns']:.2f} ns, with no routing. It runs\n"
        f"from {start}\nto {end},\nthrough {', '.join(path['cells'])}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev synth", description=__doc__)
    parser.add_argument("module", nargs="?", type=yosys.module, help="default: the top")
    parser.add_argument("--device", choices=DEVICES, action="append", help="default: all")
    yosys.add_build_option(parser)
    arguments = parser.parse_args()
    top = yosys.top(arguments.build)
    module = arguments.module or top
    for family in dict.fromkeys(DEVICES[name].family for name in arguments.device or DEVICES):
        record = measure(module, family, arguments.build)
        title = f"{module} of {arguments.build}, by {record['yosys']} for the {family} family"
        parts = [title, unit_table(record), device_table({family: record}), describe_path(record)]
        print(*parts, sep="\n\n", end="\n\n", flush=True)
        if module == top:
            records.save(records.name_for(family, arguments.build), record)


if __name__ == "__main__":
    main()
