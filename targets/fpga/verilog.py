"""Writes a build of the core as one flat module of Verilog-2005, in build/verilog/."""

import argparse
import re
import sys
from pathlib import Path

from targets.fpga import yosys
from targets.fpga.icarus import known_answer

FOLDER = Path("build/verilog")


def export(build: str) -> Path:
    path = FOLDER / f"jali_{build}.v"
    draft = path.with_suffix(".new")
    yosys.run(
        path.with_suffix(".log"),
        yosys.read_rtl(yosys.top(build), build=build),
        "proc",
        "opt -fast -keepdc",
        "opt_reduce",
        # With this attribute in place, each read would be written with logic that only makes X.
        "setattr -unset no_rw_check",
        "memory_dff",
        "memory_collect",
        "setattr -set no_rw_check 1 a:ram_style",
        "bwmuxmap",
        "opt_clean -purge",
        # An event-driven simulator sends on the whole of a wide net when any driver of it changes.
        "splitnets -driver",
        "opt_clean -purge",
        "attrmap -remove src -remove hdlname -remove unused_bits",
        "attrmap -modattr -remove src",
        f"write_verilog {draft}",
    )
    (yosys.ROOT / draft).replace(yosys.ROOT / path)
    return path


def check_block_ram(path: Path) -> None:
    text = (yosys.ROOT / path).read_text("utf-8")
    wanted = re.findall(r'\(\* r[ao]m_style = "block" \*\)\s+reg \S+ \\(\S+)', text)
    log = yosys.run(
        path.with_suffix(".memories.log"),
        f"read_verilog {path}",
        f"synth_xilinx -family xc7 -top {yosys.TOP} -run :map_ffram",
        "stat",
    )
    mapped = re.findall(rf"mapping memory {yosys.TOP}\.(\S+) via \S+BLOCKRAM", log)
    missed = sorted(set(wanted) - set(mapped))
    if missed or not wanted:
        sys.exit(f"Yosys gives no block RAM to {', '.join(missed) or 'anything'}")
    cells = re.findall(r"(\d+) +RAMB(18|36)E1", log.rpartition("===")[2])
    blocks = sum(int(count) * int(size) for count, size in cells) / 36
    print(f"Yosys maps all {len(wanted)} large memories to block RAM: {blocks:g} BRAM36")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev verilog", description=__doc__)
    parser.add_argument("--build", choices=yosys.BUILDS, default="standard")
    parser.add_argument("--check", action="store_true", help="simulate it, and map its memories")
    arguments = parser.parse_args()
    if arguments.check and yosys.top(arguments.build) != yosys.TOP:
        parser.error(f"--check has a bench only for {yosys.TOP}")
    path = export(arguments.build)
    print(f"wrote {path}", flush=True)
    if arguments.check:
        known_answer.check(yosys.ROOT / path)
        check_block_ram(path)


if __name__ == "__main__":
    main()
