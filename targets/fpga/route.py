"""Places and routes a module on an ECP5-85 with nextpnr, and prints its clock and slowest paths.

The module has a register on every port, and no pins. Logs go to build/route/.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from targets.fpga import paths, records, yosys
from targets.fpga.tables import table

PART = "LFE5U-85F-8BG756"
OPTIONS = ["--85k", "--speed", "8", "--package", "CABGA756", "--out-of-context", "--seed", "1"]
OPTIONS += ["--freq", "150", "--timing-allow-fail"]
RESOURCES = {"TRELLIS_COMB": "LUT4", "TRELLIS_FF": "FF", "MULT18X18D": "DSP", "DP16KD": "BRAM18"}
UNITS = ["controller", "dispatcher", "sponge", "sampler", "codec", "arith", "masker"]
RECORDED = [yosys.TOP, *(f"jali_{unit}" for unit in UNITS)]
# The default placer packs Keccak too tightly to route.
SPREAD = [yosys.TOP, "jali_secure_top", "jali_core", "jali_sponge", "jali_masker"]


def registered_ports(module: str, ports: records.Record) -> str:
    """Verilog for the module between registers."""
    declarations, registers, connections = ["input clock"], [], []
    for name, port in ports.items():
        if name in ("clk_i", "aclk"):
            connections.append(f".{name}(clock)")
            continue
        bits, inner = f"[{len(port['bits']) - 1}:0]", f"inner_{name}"
        connections.append(f".{name}({inner})")
        if port["direction"] == "input":
            declarations.append(f"input {bits} {name}")
            registers.append(f"reg {bits} {inner}; always @(posedge clock) {inner} <= {name};\n")
        else:
            declarations.append(f"output reg {bits} {name}")
            registers.append(f"wire {bits} {inner}; always @(posedge clock) {name} <= {inner};\n")
    instance = f"{module} u({', '.join(connections)});\n"
    return f"module wrapper({', '.join(declarations)});\n{''.join(registers)}{instance}endmodule\n"


def synthesize(module: str, stem: Path, build: str) -> str:
    """Returns Yosys's version."""
    listing = [f"write_rtlil {stem}.il", f"blackbox {module}", f"write_json {stem}.json"]
    yosys.run(Path(f"{stem}.read.log"), yosys.read_rtl(module, build=build), *listing)
    ports = json.loads((yosys.ROOT / f"{stem}.json").read_bytes())["modules"][module]["ports"]
    (yosys.ROOT / f"{stem}.v").write_text(registered_ports(module, ports), "utf-8")
    log = yosys.run(
        Path(f"{stem}.yosys.log"),
        f"read_rtlil {stem}.il",
        f"read_verilog {stem}.v",
        # Wide LUTs take several LUT4s each. The last steps would rename the cells out of all use.
        "synth_ecp5 -nowidelut -top wrapper -run :check",
        "rename -wire t:TRELLIS_FF",
        "blackbox =A:whitebox",
        f"write_json {stem}.json",
    )
    return yosys.version(log)


def read_log(text: str) -> records.Record:
    """nextpnr gives a frequency after placing, which is low, and one after routing."""
    placing, _, routing = text.partition("Info: Routing")

    def frequency(part: str) -> float | None:
        found = re.findall(r"Max frequency for clock .*: ([\d.]+) MHz", part)
        return float(found[-1]) if found else None

    used = dict(re.findall(r"(\w+): +(\d+)/ *\d+ +\d+%", placing))
    return {
        "cells": {name: int(used.get(cell, 0)) for cell, name in RESOURCES.items()},
        "placed_mhz": frequency(placing),
        "routed_mhz": frequency(routing),
    }


def run_nextpnr(stem: Path, options: list[str], minutes: float) -> records.Record:
    nextpnr, log = os.environ.get("NEXTPNR", "nextpnr-ecp5"), Path(f"{stem}.nextpnr.log")
    banner = subprocess.check_output([nextpnr, "--version"], stderr=subprocess.STDOUT, text=True)
    command = [nextpnr, *OPTIONS, *options, "--json", f"{stem}.json", "--sdf", f"{stem}.sdf"]
    print(f"==> running nextpnr; its log is {log}", file=sys.stderr)
    with (yosys.ROOT / log).open("w") as file:
        try:
            subprocess.run(
                command, cwd=yosys.ROOT, stdout=file, stderr=file, timeout=60 * minutes, check=True
            )
        except subprocess.TimeoutExpired:
            sys.exit(f"nextpnr had not finished after {minutes:g} minutes; see {log}")
        except subprocess.CalledProcessError:
            sys.exit(f"nextpnr failed; see {log}")
    version = re.findall(r"Version \D*([\w.-]+)", banner)[0]
    return {"nextpnr": f"nextpnr {version}", **read_log((yosys.ROOT / log).read_text("utf-8"))}


def verdict(record: records.Record) -> str:
    if record["routed_mhz"]:
        return f"The routed clock is {record['routed_mhz']:.1f} MHz."
    return (
        f"There is no routed clock. The estimate after placement is {record['placed_mhz']:.1f} MHz."
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev route", description=__doc__)
    parser.add_argument("module", nargs="?", type=yosys.module, help="default: the top")
    parser.add_argument("--place-only", action="store_true", help="stop at an estimate")
    parser.add_argument("--paths", type=int, default=15, help="how many to show; default: 15")
    parser.add_argument("--minutes", type=float, default=120, help="nextpnr's limit; default: 120")
    parser.add_argument("--least-mhz", type=float, help="fail below this clock, and record nothing")
    yosys.add_build_option(parser)
    arguments = parser.parse_args()
    if not 0 < arguments.minutes <= 10_000:
        parser.error("--minutes must be above 0, and at most 10000")
    module, build = arguments.module or yosys.top(arguments.build), arguments.build
    stem = Path("build/route", records.name_for(module, build))
    options = ["--placer", "static"] * (module in SPREAD) + ["--no-route"] * arguments.place_only

    record: records.Record = {"rtl": records.rtl_digest(build), "part": PART}
    record["yosys"] = synthesize(module, stem, build)
    record |= run_nextpnr(stem, options, arguments.minutes)
    slowest = paths.worst_paths((yosys.ROOT / f"{stem}.sdf").read_text("utf-8"))[: arguments.paths]
    rows = [(it.source, it.destination, round(it.nanoseconds, 2), it.endpoints) for it in slowest]
    cells = ", ".join(f"{count:,} {name}" for name, count in record["cells"].items())
    tools = f"{record['yosys']} and {record['nextpnr']}"
    print(f"{module} of {build} on {PART}, by {tools}: {cells}\n")
    print(table(["From", "To", "ns", "Endpoints"], rows, text_columns=2), end="\n\n")
    print(verdict(record))
    if arguments.least_mhz:
        if (record["routed_mhz"] or record["placed_mhz"]) < arguments.least_mhz:
            sys.exit(f"That is below {arguments.least_mhz:g} MHz.")
    elif record["routed_mhz"] and module in RECORDED:
        records.save(records.name_for(f"ecp5-{module}", build), record)


if __name__ == "__main__":
    main()
