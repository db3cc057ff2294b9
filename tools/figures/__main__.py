"""Counts the cycles of every program, and rewrites docs/reference/figures.md and its chart.

Area and clock come from the last runs of `./dev synth` and `./dev ecp5`.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

from targets.fpga import records
from targets.fpga.records import Record
from targets.fpga.yosys import ROOT
from tools.figures.content import render

# Means over so few signatures are quick enough for the tests, and still move with the firmware.
BASELINE_MEAN_OF = 20
COUNTS = ("cycles", "serial_cycles")
FLOWS = {"xc7": "synth", "xcup": "synth", "netlist": "netlist", "ecp5": "ecp5"}


def counts_of(report: Record) -> dict[str, Record]:
    keys = (*COUNTS, "paper_cycles")
    return {row["name"]: {key: row[key] for key in keys} for row in report["programs"]}


def growth(before: dict[str, Record], after: dict[str, Record]) -> list[str]:
    return [
        f"{name}: {key} grew from {before[name][key]} to {row[key]}"
        for name, row in after.items()
        for key in COUNTS
        if name in before and row[key] > before[name][key]
    ]


def bench(*arguments: str) -> Record:
    jobs = min(255, int(os.environ.get("JOBS", "1")))
    command = [str(ROOT / "build/bin/jali"), "bench", "--json", f"--jobs={jobs}", *arguments]
    result = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if result.returncode != 0:
        sys.exit("`jali bench` failed")
    report: Record = json.loads(result.stdout)
    return report


def processor() -> str:
    info = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.+)", info.read_text("utf-8")) if info.exists() else []
    return str(names[0]) if names else platform.machine()


def measure_means_and_rates(programs: dict[str, Record]) -> Record:
    print("==> measuring the means and the simulation rates", file=sys.stderr)
    report = bench(*means_in(programs))
    verilator = subprocess.check_output(["verilator", "--version"], text=True)
    return {
        "mean_of": report["mean_of"],
        "programs": counts_of(report),
        "cycles_per_second": report["cycles_per_second"],
        "processor": processor(),
        "load": round(os.getloadavg()[0], 1),
        "verilator": " ".join(verilator.split()[:2]),
    }


def means_in(programs: dict[str, Record]) -> dict[str, Record]:
    return {name: row for name, row in programs.items() if name.endswith("-mean")}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev figures", description=__doc__)
    parser.add_argument(
        "--bench",
        action="store_true",
        help="measure the long means and the simulation rates, even if no mean has moved",
    )
    parser.add_argument("--allow-growth", action="store_true", help="accept a count that has grown")
    arguments = parser.parse_args()

    before = records.load("cycles")["programs"]
    after = counts_of(bench(f"--mean-of={BASELINE_MEAN_OF}"))
    if (grown := growth(before, after)) and not arguments.allow_growth:
        sys.exit("\n".join([*grown, "If that is meant, give --allow-growth."]))
    if arguments.bench or means_in(after) != means_in(before):
        records.save("bench", measure_means_and_rates(after))
    if after != before:
        records.save("cycles", {"mean_of": BASELINE_MEAN_OF, "programs": after})
    for path, text in render().items():
        (ROOT / path).write_text(text, "utf-8")
    digests = {name: record["rtl"] for name, record in records.load_measured(*FLOWS).items()}
    for name, flow in FLOWS.items():
        if digests.get(name) != records.rtl_digest():
            print(f"There is no {name} result for this RTL: run `./dev {flow}`.", file=sys.stderr)


if __name__ == "__main__":
    main()
