"""Runs the leakage tests of docs/reference/security.md, and records them."""

import argparse
import json
import os
import subprocess
import sys

from targets.fpga import records, yosys
from targets.fpga.records import Record
from tools.figures.hardware import SECURE

MASKED = "ml-kem-768-decaps-masked"
PLANTED = "build/planted.s"
RUNS = "--runs=10000"
# Each has a seed of its own, and so other keys and masks.
TESTS = {
    "Valid ciphertext": [MASKED, RUNS],
    "Tampered ciphertext": [MASKED, RUNS, "--tamper=ct"],
    "Valid ciphertext, again": [MASKED, RUNS],
    "Tampered ciphertext, again": [MASKED, RUNS, "--tamper=ct"],
    "Masks set to zero": [MASKED, "--runs=200", "--zero-masks"],
    "One share of m planted over the other": [PLANTED, "--runs=500", "-I", "firmware/ml-kem"],
    "The hardened form, with no masking": ["ml-kem-768-decaps", "--runs=50"],
}


def plant() -> None:
    folder = yosys.ROOT / "firmware/ml-kem"
    text = "".join(
        (folder / name).read_text("utf-8") for name in ("sets/ml-kem-768.inc", "decaps_masked.s")
    )
    line = "masked_within m, interval\n"
    planted = "unpack whole, m, 1\nflush_unpacker\nunpack whole, m + 32, 1\n"
    (yosys.ROOT / PLANTED).write_text(text.replace(line, line + planted), "utf-8")


def test(build: str, *options: str) -> Record:
    command = ["build/bin/jali", "leakage", *options, f"--build={build}"]
    print("==>", *command, file=sys.stderr)
    jobs = min(255, int(os.environ.get("JOBS", "1")))
    result = subprocess.run(
        [*command, f"--jobs={jobs}", "--json"], cwd=yosys.ROOT, stdout=subprocess.PIPE, check=False
    )
    if result.returncode not in (0, 1):
        sys.exit(result.returncode)
    report = json.loads(result.stdout)
    print(f"the largest |t| is {report['largest_t']:.1f}", flush=True)
    units = {unit: round(t, 2) for unit, t in report["units"].items()}
    return {"traces": report["traces"], "cycles": report["cycles"], "units": units}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev leakage", description=__doc__)
    parser.add_argument("seed", type=int, help="the first test's; each has the next")
    parser.add_argument("--build", choices=yosys.BUILDS, default=SECURE, help="one with masking")
    arguments = parser.parse_args()
    build, seed = arguments.build, arguments.seed
    record: Record = {"rtl": records.rtl_digest(build), "seed": seed}
    plant()
    record["tests"] = {
        name: test(build, *options, f"--seed={seed + n}")
        for n, (name, options) in enumerate(TESTS.items())
    }
    records.save(records.name_for("leakage", build), record)


if __name__ == "__main__":
    main()
