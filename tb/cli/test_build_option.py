"""Every command that takes `--build` runs on that build."""

import json

from harness import ROOT, run, succeeds

BUILDS = sorted(path.stem for path in (ROOT / "isa/builds").glob("*.toml"))
PROGRAM = "saber-keygen"


def cycles_on(build):
    option = f"--build={build}"
    cycles = run(PROGRAM, option, coins=bytes(96))["cycles"]
    assert json.loads(succeeds("profile", PROGRAM, option, "--json"))["cycles"] == cycles
    assert f"{cycles} cycles" in succeeds("debug", PROGRAM, option, input="run\n")
    assert succeeds("bench", PROGRAM, option).split()[-5] == str(cycles)
    return cycles


def test_the_commands_agree_and_the_builds_differ():
    cycles = {build: cycles_on(build) for build in BUILDS}
    assert cycles["standard"] == run(PROGRAM, coins=bytes(96))["cycles"]
    assert cycles.pop("secure") == cycles["standard"]
    assert len(set(cycles.values())) == len(cycles)
