"""Places and routes the core on an ECP5-85 with nextpnr, and prints its clock frequency.

Logs, with the critical path, go to build/ecp5/.
"""

import argparse
import os
import re
import resource
import subprocess
import sys
import time
from pathlib import Path

from targets.fpga import records, yosys

PART = "LFE5U-85F-8BG756"
# The largest package has a pin for every port, so there is no wrapper to optimise anything away.
PART_OPTIONS = ["--85k", "--speed", "8", "--package", "CABGA756", "--lpf-allow-unconstrained"]
# The default placer packs Keccak so tightly that routing it is several times slower.
FLOW_OPTIONS = ["--placer", "static", "--router", "router2", "--seed", "1"]
FLOW_OPTIONS += ["--freq", "100", "--timing-allow-fail"]
RESOURCES = {"TRELLIS_COMB": "LUT4", "TRELLIS_FF": "FF", "MULT18X18D": "DSP", "DP16KD": "BRAM18"}


def read_log(text: str) -> records.Record:
    """What nextpnr has found so far: it gives a frequency after placing, and one after routing."""
    placing, _, routing = text.partition("Info: Routing")

    def frequency(part: str) -> float | None:
        found = re.findall(r"Max frequency for clock .*: ([\d.]+) MHz", part)
        return float(found[-1]) if found else None

    return {
        "cells": {
            RESOURCES[cell]: {"used": int(used), "available": int(available)}
            for cell, used, available in re.findall(r"(\w+): +(\d+)/ *(\d+) +\d+%", placing)
            if cell in RESOURCES
        },
        "placed_mhz": frequency(placing),
        "routed_mhz": frequency(routing),
    }


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def place_and_route(netlist: Path, log: Path, minutes: float) -> records.Record:
    nextpnr = os.environ.get("NEXTPNR", "nextpnr-ecp5")
    banner = subprocess.check_output([nextpnr, "--version"], stderr=subprocess.STDOUT, text=True)
    command = [nextpnr, *PART_OPTIONS, *FLOW_OPTIONS, "--json", str(netlist)]
    print(f"==> running nextpnr; its log is {log}", file=sys.stderr)
    wall, cpu = time.monotonic(), cpu_seconds()
    with (yosys.ROOT / log).open("w") as file:
        try:
            subprocess.run(
                command, cwd=yosys.ROOT, stdout=file, stderr=file, timeout=60 * minutes, check=True
            )
        except subprocess.TimeoutExpired:
            print(f"==> stopped nextpnr after {minutes:g} minutes", file=sys.stderr)
        except subprocess.CalledProcessError:
            sys.exit(f"nextpnr failed; see {log}")
    return {
        "nextpnr": "nextpnr " + re.findall(r"Version \D*([\w.-]+)", banner)[0],
        "wall_minutes": round((time.monotonic() - wall) / 60, 1),
        "cpu_minutes": round((cpu_seconds() - cpu) / 60, 1),
        **read_log((yosys.ROOT / log).read_text("utf-8")),
    }


def verdict(record: records.Record) -> str:
    spent = f"{record['wall_minutes']:g} minutes ({record['cpu_minutes']:g} of processor time)"
    if record["routed_mhz"]:
        return f"The routed clock is {record['routed_mhz']:.1f} MHz. nextpnr took {spent}."
    stopped = f"There is no routed clock: nextpnr was stopped after {spent}."
    if record["placed_mhz"]:
        return f"{stopped} Its estimate after placement is {record['placed_mhz']:.1f} MHz."
    return stopped


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev ecp5", description=__doc__)
    parser.add_argument("module", nargs="?", type=yosys.module, default=yosys.TOP)
    parser.add_argument("--minutes", type=float, default=60, help="nextpnr's limit; default: 60")
    arguments = parser.parse_args()
    if not 0 < arguments.minutes <= 10_000:
        parser.error("--minutes must be above 0, and at most 10000")
    top, folder, rtl = arguments.module, Path("build/ecp5"), records.rtl_digest()
    netlist = folder / f"{top}.json"
    # Wide LUTs take several LUT4s each, and would crowd the device.
    mapping = f"synth_ecp5 -nowidelut -top {top} -json {netlist}"
    log = yosys.run(folder / f"{top}.yosys.log", yosys.read_rtl(top), mapping)
    record = {"rtl": rtl, "part": PART, "yosys": yosys.version(log)}
    record |= place_and_route(netlist, folder / f"{top}.nextpnr.log", arguments.minutes)
    report(top, record)


def report(top: str, record: records.Record) -> None:
    print(f"{top} on {PART}, by {record['yosys']} and {record['nextpnr']}")
    for name, cells in record["cells"].items():
        print(f"  {name:<7}{cells['used']:>7,} of {cells['available']:,}")
    print(verdict(record))
    if top == yosys.TOP:
        records.save("ecp5", record)
    if not record["routed_mhz"]:
        sys.exit(1)


if __name__ == "__main__":
    main()
