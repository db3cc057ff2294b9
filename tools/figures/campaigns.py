"""Runs the fault campaigns of docs/reference/security.md on one build, and records them."""

import argparse

from targets.fpga import records, yosys
from targets.fpga.records import Record
from tools.figures.built import campaign

PROGRAMS = ["ml-kem-768-decaps", "ml-dsa-44-sign", "ml-dsa-44-verify"]
CAMPAIGNS = {
    "random": ["--runs=100000"],
    "window": ["--window=64"],
    "double": ["--runs=5000", "--double"],
}


def inject(program: str, *options: str) -> Record:
    report = campaign("inject", program, *options)
    for run in report.pop("harmful_runs")[:3]:
        print(f"{run['harm']}:\n  {run['command']}")
    print(f"{report['harmful']} of {report['runs']} runs are harmful", flush=True)
    return report


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev inject", description=__doc__)
    parser.add_argument("seed", type=int, help="one that no earlier campaign has used")
    yosys.add_build_option(parser)
    arguments = parser.parse_args()
    build, seed = arguments.build, arguments.seed
    record: Record = {"rtl": records.rtl_digest(build), "seed": seed}
    for name, options in CAMPAIGNS.items():
        if name != "double" or build != yosys.STANDARD:  # one flip is enough there
            chosen = [f"--build={build}", f"--seed={seed}", *options]
            record[name] = {program: inject(program, *chosen) for program in PROGRAMS}
    records.save(records.name_for("inject", build), record)


if __name__ == "__main__":
    main()
