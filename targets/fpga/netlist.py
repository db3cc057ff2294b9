"""Simulates the core's Artix-7 netlist against the model, with Verilator.

Yosys's block RAM cells have no behaviour, so the RAM modules come from source, and the twiddles'
table becomes logic. The netlist and the logs go to build/netlist/.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from targets.fpga import records, yosys

FOLDER = Path("build/netlist")
NETLIST = FOLDER / "netlist.v"
CELLS = FOLDER / "cells.v"
RAMS = ["jali_ram", "jali_byte_ram"]


def source_of(module: str) -> Path:
    return next(path for path in yosys.sources() if path.stem == module)


def synthesize() -> None:
    yosys.run(
        FOLDER / "yosys.log",
        yosys.read_rtl(yosys.TOP, *(f"--blackboxed-module {ram}" for ram in RAMS)),
        # read_slang gives a black box its local constants as parameters, and fixed port widths.
        "setparam -unset column -unset port t:jali_byte_ram",
        "setparam -unset Part -unset Main -unset Top t:jali_ram",
        f"read_verilog -sv -lib -overwrite {source_of('jali_ram')}",
        'setattr -set rom_style "logic" a:rom_style',
        yosys.map_to_xilinx(yosys.TOP, "xc7"),
        # Verilator is slow over 40,000 instances, so the simple cells become plain statements.
        "techmap -map targets/fpga/gates/luts.v",
        "techmap -autoproc -map +/xilinx/cells_sim.v t:FD* t:CARRY4 t:MUXF* t:INV",
        "opt_expr",
        "splitnets",
        "opt_clean -purge",
        f"write_verilog -noattr {NETLIST}",
        f"write_file {CELLS} +/xilinx/cells_sim.v",
    )


def compile_simulator() -> Path:
    """gates/CMakeLists.txt has the recipe, and reads Verilator's sources from sources.f."""
    root, log = yosys.ROOT, FOLDER / "verilator.log"
    packages = [path for path in yosys.sources() if path.stem.endswith("_pkg")]
    sources = [*packages, *map(source_of, RAMS), NETLIST, f"-v {CELLS}"]
    (root / FOLDER / "sources.f").write_text("".join(f"{line}\n" for line in sources), "utf-8")
    jobs = f"-j{os.environ.get('JOBS', '1')}"
    command = ["cmake", "--build", "build", jobs, "--target", "simulate_netlist"]
    environment = os.environ | {"MAKEFLAGS": jobs}
    print(f"==> running Verilator; its log is {log}", file=sys.stderr)
    with (root / log).open("w") as file:
        if subprocess.call(command, cwd=root, env=environment, stdout=file, stderr=file) != 0:
            sys.exit(f"the simulator did not build; see {log}")
    return root / FOLDER / "simulate_netlist"


def simulate(rtl: str) -> None:
    result = subprocess.run([compile_simulator()], stdout=subprocess.PIPE, text=True, check=False)
    print(result.stdout, end="")
    if result.returncode != 0:
        sys.exit("the netlist failed its simulation")
    programs = [line.partition(":")[0] for line in result.stdout.splitlines()]
    records.save("netlist", {"rtl": rtl, "programs": programs})


def main() -> None:
    argparse.ArgumentParser(prog="./dev netlist", description=__doc__).parse_args()
    rtl = records.rtl_digest()
    synthesize()
    simulate(rtl)


if __name__ == "__main__":
    main()
