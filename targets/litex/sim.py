"""Builds a VexRiscv with Jali in LiteX's simulator, and runs the firmware on it."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from litex.build.generic_platform import Pins, Subsignal
from litex.build.io import CRG
from litex.build.sim import SimPlatform
from litex.build.sim.config import SimConfig
from litex.build.sim.platform import SimFinish

from targets.litex import transcript
from targets.litex.demo import DemoSoc, make_builder
from targets.litex.litejali import FILE_LISTS

HERTZ = 1_000_000
MOST_SECONDS = 1800  # for firmware that never ends


def make_soc(build: str) -> DemoSoc:
    serial = [
        Subsignal(f"{way}_{name}", Pins(bits))
        for way in ("source", "sink")
        for name, bits in (("valid", 1), ("ready", 1), ("data", 8))
    ]
    platform = SimPlatform("SIM", [("sys_clk", 0, Pins(1)), ("serial", 0, *serial)])
    platform.add_source(str(Path(__file__).with_name("untraced.vlt")))
    soc = DemoSoc(platform, HERTZ, build, signs=True, uart_name="sim")
    soc.crg = CRG(platform.request("sys_clk"))
    soc.sim_finish = SimFinish()
    soc.comb += platform.trace.eq(0)
    return soc


def compile_simulator(build: str) -> Path:
    config = SimConfig()
    config.add_clocker("sys_clk", HERTZ)
    config.add_module("serial2console", "serial")
    builder = make_builder(make_soc(build), f"sim-{build}")
    builder.build(sim_config=config, jobs=os.environ.get("JOBS", 1), run=False)
    # LiteX's own choices, -Os and -ggdb, take twice as long to compile.
    quicker = os.environ | {"MAKEFLAGS": r"OPT_FAST=-O1\ -g0 OPT_SLOW=-g0"}
    subprocess.run(["sh", "build_sim.sh"], cwd=builder.gateware_dir, env=quicker, check=True)
    return Path(builder.gateware_dir)


def simulate(folder: Path) -> str:
    """Returns what the firmware wrote to its UART."""
    # The console waits for events on its input, which a pipe has and /dev/null has not.
    keyboard, _ = os.pipe()
    log = folder.parent / "uart.log"
    with log.open("w") as file:
        command = ["obj_dir/Vsim"]
        subprocess.run(
            command, cwd=folder, stdin=keyboard, stdout=file, timeout=MOST_SECONDS, check=True
        )
    return log.read_text("utf-8", "replace")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev litex", description=__doc__)
    parser.add_argument("--build", choices=FILE_LISTS, default="standard")
    build = parser.parse_args().build
    sys.exit(transcript.report(simulate(compile_simulator(build))))


if __name__ == "__main__":
    main()
