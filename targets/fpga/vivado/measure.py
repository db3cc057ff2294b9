"""Has Vivado route a build on a part, and records its clock and area. Not yet run with Vivado.

Vivado stops improving a design once it meets its clock. So each run asks for a little more than the
best before it reached. Reports go to build/vivado/.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

from targets.fpga import records, yosys
from targets.fpga.area import KINDS, Area
from targets.fpga.records import Record
from targets.fpga.tables import Cell, table

SCRIPT = Path(__file__).with_name("measure.tcl")
FOLDER = yosys.ROOT / "build/vivado"
AMBITION = 1.05
# As report_utilization names them, for the 7 series and for UltraScale+.
ROWS = {
    "lut": "(?:Slice|CLB) LUTs",
    "ff": "(?:Slice|CLB) Registers",
    "dsp": "DSPs",
    "bram": "Block RAM Tile",
}


def read_area(report: Path) -> Area:
    text = report.read_text("utf-8", "replace")
    area = {}
    for kind, row in ROWS.items():
        if not (found := re.search(rf"(?m)^\| {row}\*? +\| +([\d.]+) \|", text)):
            sys.exit(f"{report} has no count of {KINDS[kind]}")
        area[kind] = float(found[1])
    return area


def route(part: str, build: str, mhz: float, folder: Path) -> Record:
    folder.mkdir(parents=True)
    period = round(1000 / mhz, 3)
    log = folder / "output.txt"
    print(f"==> asking Vivado for {mhz:.0f} MHz; its log is {log}", file=sys.stderr)
    command = ["vivado", "-mode", "batch", "-nolog", "-nojournal", "-source", str(SCRIPT)]
    command += ["-tclargs", part, f"{period:.3f}", build]
    with log.open("w") as file:
        status = subprocess.call(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=file, stderr=file
        )
    if status != 0 or not (folder / "result.txt").exists():
        sys.exit(f"{log.read_text('utf-8', 'replace')[-2000:]}Vivado failed; see {log}")
    full_name, version, setup, hold = (folder / "result.txt").read_text("utf-8").split()
    return {
        "part": full_name,
        "vivado": f"Vivado {version}",
        "period_ns": period,
        "setup_slack_ns": float(setup),
        "hold_slack_ns": float(hold),
        "routed_mhz": round(1000 / (period - float(setup)), 2),
        "area": read_area(folder / "area.txt"),
    }


def measure(part: str, build: str, mhz: float, count: int) -> Record:
    folder = FOLDER / f"measure-{build}-{part}"
    shutil.rmtree(folder, ignore_errors=True)
    rtl = records.rtl_digest(build)
    runs = []
    for number in range(1, count + 1):
        runs.append(route(part, build, mhz, folder / str(number)))
        reached = runs[-1]["routed_mhz"]
        if reached < max(run["routed_mhz"] for run in runs):
            break
        mhz = reached * AMBITION
    # A slower clock mends a missed setup time, and not a missed hold time.
    if not (sound := [run for run in runs if run["hold_slack_ns"] >= 0]):
        sys.exit(f"every run misses a hold time; see {folder}")
    return {"rtl": rtl, "build": build} | max(sound, key=lambda run: run["routed_mhz"])


def result_table(results: list[Record]) -> str:
    rows: list[list[Cell]] = [
        [f"`{r['build']}`", r["part"], r["vivado"], round(r["routed_mhz"]), *r["area"].values()]
        for r in results
    ]
    return table(["Build", "Part", "Tool", "MHz", *KINDS.values()], rows, text_columns=3)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev vivado", description=__doc__)
    parser.add_argument("part", help="such as xc7a100t, xc7k325tffg900-2 or pynq-z2")
    yosys.add_build_option(parser)
    parser.add_argument("--mhz", type=float, default=200, help="for the first run; default: 200")
    parser.add_argument("--runs", type=int, default=3, help="at most; default: 3")
    arguments = parser.parse_args()
    if not re.fullmatch(r"\w[\w-]*", arguments.part, re.ASCII):
        parser.error(f"{arguments.part!r} is not the name of a part or a board")
    if not 1 <= arguments.mhz <= 1000 or arguments.runs < 1:
        parser.error("--mhz must be from 1 to 1000, and --runs at least 1")
    if not shutil.which("vivado"):
        parser.error("there is no vivado on the path: source its settings64.sh")
    record = measure(arguments.part, arguments.build, arguments.mhz, arguments.runs)
    print(result_table([record]))
    records.save(records.name_for(f"vivado-{record['part']}", arguments.build), record)


if __name__ == "__main__":
    main()
