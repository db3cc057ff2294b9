"""Simulates the core's Artix-7 netlist against the model, with Verilator.

Yosys's block RAM cells have no behaviour, so the RAM modules come from source. The netlist and the
logs go to build/netlist/.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from targets.fpga import records, yosys

FOLDER = Path("build/netlist")
NETLIST = FOLDER / "netlist.v"
CELLS = FOLDER / "cells.v"
RAMS = ["jali_ram", "jali_byte_ram"]

FACTORY = """\
#include "Vnetlist.h"
#include "targets/fpga/gates/netlist_device.hpp"

std::unique_ptr<jali::Device> jali::make_netlist() {
  return std::make_unique<NetlistDevice<VerilatedContext, Vnetlist>>();
}
"""


def source_of(module: str) -> Path:
    return next(path for path in yosys.sources() if path.stem == module)


def synthesize() -> None:
    yosys.run(
        FOLDER / "yosys.log",
        yosys.read_rtl(yosys.TOP, *(f"--blackboxed-module {ram}" for ram in RAMS)),
        # read_slang gives a black box its local constants as parameters, and fixed port widths.
        "setparam -unset column -unset port -unset Part t:jali_ram t:jali_byte_ram",
        f"read_verilog -sv -lib -overwrite {source_of('jali_ram')}",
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
    root, objects, log = yosys.ROOT, FOLDER / "verilated", FOLDER / "verilator.log"
    shutil.rmtree(root / objects, ignore_errors=True)
    (root / FOLDER / "factory.cpp").write_text(FACTORY, "utf-8")
    packages = [path for path in yosys.sources() if path.parent.name == "pkg"]
    # Paths for make are relative to its own folder. The linker takes only what is called.
    built = sorted((root / "build").glob("*/libjali_*.a"))
    libraries = " ".join(os.path.relpath(library, root / objects) for library in built)
    includes = "-I../../.. -I../../../driver/include"
    command = [
        *["verilator", "--cc", "--exe", "--build", "-j", os.environ.get("JOBS", "1")],
        *["-Wno-fatal", "-Wno-lint", "-Wno-style", "-Wno-UNOPTFLAT", "--no-timing", "-DSYNTHESIS"],
        *["--top-module", yosys.TOP, "--prefix", "Vnetlist", "--Mdir", objects],
        # The runs are short, so an optimising compiler would cost more time than it saved.
        *["-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0", "-CFLAGS", f"-std=c++20 {includes}"],
        *["-LDFLAGS", f"-Wl,--start-group {libraries} -Wl,--end-group -lfmt -lsystemc -lz"],
        *[*packages, *map(source_of, RAMS), NETLIST, "-v", CELLS],
        *[root / "targets/fpga/gates/main.cpp", root / FOLDER / "factory.cpp"],
    ]
    print(f"==> running Verilator; its log is {log}", file=sys.stderr)
    with (root / log).open("w") as file:
        if subprocess.call(list(map(str, command)), cwd=root, stdout=file, stderr=file) != 0:
            sys.exit(f"the simulator did not build; see {log}")
    return root / objects / "Vnetlist"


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
