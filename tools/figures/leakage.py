"""Runs the leakage tests of docs/reference/security.md, and records them."""

import argparse

from targets.fpga import records, yosys
from targets.fpga.records import Record
from tools.figures.built import campaign
from tools.figures.hardware import SECURE

MASKED = "ml-kem-768-decaps-masked"
PLANTED = "build/planted.s"
RUNS = "--runs=10000"
# Each has a seed of its own, and so other keys and masks.
TESTS = {
    "The hardened form, with no masking": ["ml-kem-768-decaps", "--runs=50"],
    "Masks set to zero": [MASKED, "--runs=200", "--zero-masks"],
    "One share of m planted over the other": [PLANTED, "--runs=500", "-I", "firmware/ml-kem"],
    "Valid ciphertext": [MASKED, RUNS],
    "Tampered ciphertext": [MASKED, RUNS, "--tamper=ct"],
    "Valid ciphertext, again": [MASKED, RUNS],
    "Tampered ciphertext, again": [MASKED, RUNS, "--tamper=ct"],
}


def plant() -> None:
    """A source file gets random inputs, so the key's hash check must go too."""
    folder = yosys.ROOT / "firmware/ml-kem"
    text = "".join(
        (folder / name).read_text("utf-8") for name in ("sets/ml-kem-768.inc", "decaps_masked.s")
    )
    line = "masked_within m, interval\n"
    planted = "unpack whole, m, 1\nflush_unpacker\nunpack whole, m + 32, 1\n"
    text = text.replace(line, line + planted).replace("bfail refuse\n", "")
    (yosys.ROOT / PLANTED).write_text(text, "utf-8")


def test(build: str, *options: str) -> Record:
    report = campaign("leakage", *options, f"--build={build}")
    print(f"the largest |t| is {report['largest_t']:.1f}", flush=True)
    units = {unit: round(t, 2) for unit, t in report["units"].items()}
    return {"traces": report["traces"], "cycles": report["cycles"], "units": units}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev leakage", description=__doc__)
    parser.add_argument("seed", type=int, help="the first test's; each has the next")
    parser.add_argument("--build", choices=yosys.BUILDS, default=SECURE, help="one with masking")
    parser.add_argument("--resume", action="store_true", help="keep the tests that are recorded")
    arguments = parser.parse_args()
    build, seed = arguments.build, arguments.seed
    name = records.name_for("leakage", build)
    record: Record = {"rtl": records.rtl_digest(build), "seed": seed, "tests": {}}
    if arguments.resume:
        if records.load(name) | {"tests": {}} != record:
            parser.error("the record is of another RTL or another seed")
        record = records.load(name)
    plant()
    for n, (title, options) in enumerate(TESTS.items()):
        if title not in record["tests"]:
            record["tests"][title] = test(build, *options, f"--seed={seed + n}")
            records.save(name, record)


if __name__ == "__main__":
    main()
