"""Maps the core to a library's cells with Yosys, and times the result with OpenSTA.

The three large memories are left out. Their pins become ports, which are named after them.
"""

import re
import subprocess
import sys
from pathlib import Path

from targets.asic.library import MOST_INPUTS, Library
from targets.fpga import yosys

SMALLEST_GATED_REGISTER = 4  # bits; a narrower one would save little more than its gate costs
INVERTER, BUFFER = 0b01, 0b10  # as truth tables
ABC_SCRIPT = "+strash;&get,-n;&dch;&nf,-R,50;&put;topo;buffer,-p,-c,-N,16;upsize,-c;dnsize,-c"


def write(path: str, text: str) -> str:
    (yosys.ROOT / path).write_text(text, "utf-8")
    return path


def gating_commands(library: Library, stem: Path) -> list[str]:
    """Swaps jali_clock_gate for the library's, and adds one for each register with an enable."""
    gate = library.clock_gate
    pins = [f".{gate.clock}(clk_i)", f".{gate.enable}(enable_i)", f".{gate.output}(clk_o)"]
    pins += [f".{pin}(1'b0)" for pin in gate.tests]
    swap = f"""module jali_clock_gate(input clk_i, enable_i, output clk_o);
        {gate.cell} _TECHMAP_REPLACE_({", ".join(pins)}); endmodule\n"""
    tied = " ".join(f"-tie_lo {pin}" for pin in gate.tests)
    return [
        f"techmap -map {write(f'{stem}.gate.v', swap)}",
        f"clockgate -pos {gate.cell} {gate.enable}:{gate.clock}:{gate.output} {tied}"
        f" -min_net_size {SMALLEST_GATED_REGISTER}",
    ]


def synthesize(library: Library, liberty: str, stem: Path, build: str, gating: bool) -> str:
    """Writes STEM.json, and returns Yosys's version."""
    buffer = library.smallest(1, BUFFER)
    loads = write(f"{stem}.loads", f"set_driving_cell {buffer}\nset_load 1\n")
    wide = [cell for cell in library.cells if len(library.pins(cell, "input")) > MOST_INPUTS]
    options = [
        "--keep-hierarchy",
        "--blackboxed-module jali_clock_gate",
        f"-G ClockGating={gating:d}",
    ]
    log = yosys.run(
        Path(f"{stem}.log"),
        f"read_liberty -lib -ignore_miss_func {liberty}",
        yosys.read_rtl(yosys.top(build), *options, build=build),
        "blackbox jali_ram* jali_byte_ram*",
        "setattr -unset init",
        "setattr -unset keep",
        f"synth -top {yosys.top(build)} -flatten -noshare -run :fine",
        "expose -evert t:jali_ram* t:jali_byte_ram*",
        "opt -fast -full",
        "memory_map",
        "opt -full",
        "techmap -map +/choices/sklansky.v -map +/techmap.v",
        "opt -fast",
        # A reset becomes a part of the enable, so that it does not keep the clock running.
        "dfflegalize -cell $_DFF_P_ x -cell $_DFFE_PP_ x",
        "opt_merge",
        *(gating_commands(library, stem) if gating else []),
        f"dfflibmap -liberty {liberty}",
        f"abc -liberty {liberty} -constr {loads} -script {ABC_SCRIPT}"
        + "".join(f" -dont_use {cell}" for cell in wide),
        "setundef -zero",
        "opt_clean",
        f"write_json {stem}.json",
    )
    return yosys.version(log)


def least_period(library: Library, liberty: str, stem: Path, top: str) -> tuple[float, str]:
    """In ns, with an ideal clock, and OpenSTA's version. Writes STEM.v from STEM.json."""
    writer = f"write_verilog -noattr -noexpr -simple-lhs {stem}.v"
    yosys.run(
        Path(f"{stem}.v.log"), f"read_json {stem}.json", "splitnets", "opt_clean -purge", writer
    )
    script = f"""
        read_liberty {liberty}
        read_verilog {stem}.v
        link_design {top}
        create_clock -name clock -period 1 aclk
        set_input_delay -clock [get_clocks clock] 0 [all_inputs]
        set_output_delay -clock [get_clocks clock] 0 [all_outputs]
        report_checks -digits 4 -group_count 5 -fields {{fanout}}
        """
    command = ["sta", "-exit", write(f"{stem}.tcl", script)]
    log = subprocess.run(
        command, cwd=yosys.ROOT, capture_output=True, text=True, check=False
    ).stdout
    path = write(f"{stem}.sta.log", log)
    slacks = re.findall(r"(-?[\d.]+) +slack", log)
    if not slacks or "Error" in log:
        sys.exit(f"OpenSTA failed; see {path}")
    period = (1 - min(map(float, slacks))) * library.second * 1e9
    return period, re.findall(r"OpenSTA [\d.]+", log)[0]
