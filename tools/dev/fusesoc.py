"""Writes the RTL's files into jali.core, with a flag for each build but the standard one."""

import argparse
import re
import sys

from targets.fpga.yosys import BUILDS, ROOT, STANDARD, sources

CORE = ROOT / "jali.core"
FILES = re.compile(r"(?<=\n  rtl:\n    file_type: systemVerilogSource\n    files:\n)( +- .*\n)+")


def entries() -> list[str]:
    package, *common = sources()
    others = [build for build in BUILDS if build != STANDARD]
    default = "".join(f"!jali_{build} ? (" for build in others) + f"{package}{')' * len(others)}"
    packages = [default, *(f"jali_{build} ? ({sources(build)[0]})" for build in others)]
    return [*(f'"{entry}"' for entry in packages), *map(str, common)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if it is stale")
    check = parser.parse_args().check
    old = CORE.read_text("utf-8")
    new = FILES.sub("".join(f"      - {entry}\n" for entry in entries()), old)
    if new != old and check:
        sys.exit("jali.core is out of date: run ./dev generate")
    if new != old:
        CORE.write_text(new, "utf-8")


if __name__ == "__main__":
    main()
