"""Counts the cycles of every program, and rewrites the figures in the README and the manual.

Area and clock come from the last runs of `./dev synth` and `./dev route`.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

from targets.fpga import records
from targets.fpga.records import Record, name_for
from targets.fpga.yosys import ROOT, STANDARD
from tools.figures import asic, builds, content, hardware, offload, security, tutorial
from tools.figures.built import jali

PAGES = {
    "figures": content.figures_page,
    "readme": content.readme,
    "asic": asic.render,
    "security": security.render,
    "offload": offload.render,
    "tutorial": tutorial.render,
}

# Means over so few signatures are quick enough for the tests, and still move with the firmware.
BASELINE_MEAN_OF = 20
COUNTS = ("cycles", "serial_cycles")


def counts_of(report: Record) -> dict[str, Record]:
    return {row["name"]: {key: row[key] for key in COUNTS} for row in report["programs"]}


def growth(before: dict[str, Record], after: dict[str, Record]) -> list[str]:
    return [
        f"{name}: {key} grew from {before[name][key]} to {row[key]}"
        for name, row in after.items()
        for key in COUNTS
        if name in before and row[key] > before[name][key]
    ]


def bench(build: str, *arguments: str) -> Record:
    jobs = min(255, int(os.environ.get("JOBS", "1")))
    return jali("bench", f"--build={build}", f"--jobs={jobs}", *arguments)


def count_cycles(build: str) -> dict[str, Record]:
    chosen = {STANDARD: [], hardware.SECURE: security.HARDENED + security.MASKED}.get(
        build, builds.PROGRAMS
    )
    return counts_of(bench(build, f"--mean-of={BASELINE_MEAN_OF}", *chosen))


def processor() -> str:
    info = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.+)", info.read_text("utf-8")) if info.exists() else []
    return str(names[0]) if names else platform.machine()


def measure_means_and_rates(build: str, programs: dict[str, Record]) -> Record:
    print(f"==> measuring the means of {build}", file=sys.stderr)
    report = bench(build, *means_in(programs))
    means = {"mean_of": report["mean_of"], "programs": counts_of(report)}
    if build != STANDARD:
        return means
    verilator = subprocess.check_output(["verilator", "--version"], text=True)
    return means | {
        "cycles_per_second": report["cycles_per_second"],
        "processor": processor(),
        "load": round(os.getloadavg()[0], 1),
        "verilator": " ".join(verilator.split()[:2]),
    }


def means_in(programs: dict[str, Record]) -> dict[str, Record]:
    return {name: row for name, row in programs.items() if name.endswith("-mean")}


def record_cycles(build: str, allow_growth: bool, always_means: bool) -> None:
    before = records.load(name_for("cycles", build))["programs"]
    after = count_cycles(build)
    if (grown := growth(before, after)) and not allow_growth:
        sys.exit("\n".join([f"On {build}:", *grown, "If that is meant, give --allow-growth."]))
    if always_means or means_in(after) != means_in(before):
        records.save(name_for("bench", build), measure_means_and_rates(build, after))
    if after != before:
        records.save(name_for("cycles", build), {"mean_of": BASELINE_MEAN_OF, "programs": after})


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev figures", description=__doc__)
    parser.add_argument(
        "--bench",
        action="store_true",
        help="measure the long means and the simulation rates, even if no mean has moved",
    )
    parser.add_argument("--allow-growth", action="store_true", help="accept a count that has grown")
    parser.add_argument(
        "--only", choices=PAGES, help="rewrite one page, and leave the recorded counts as they are"
    )
    arguments = parser.parse_args()

    for build in [] if arguments.only else hardware.MEASURED:
        record_cycles(build, arguments.allow_growth, arguments.bench)
    for name in [arguments.only] if arguments.only else PAGES:
        for path, text in PAGES[name]().items():
            (ROOT / path).write_text(text, "utf-8")
    for flow in hardware.stale_flows(*hardware.FLOWS):
        print(f"The result of `./dev {flow}` is stale, and the pages say so.", file=sys.stderr)


if __name__ == "__main__":
    main()
