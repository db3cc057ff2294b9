"""Writes the RTL's files into jali.core, with a flag for each build but the standard one."""

import argparse
import re
import sys
from pathlib import Path

from targets.fpga.yosys import BUILDS, ROOT, STANDARD, sources

CORE = ROOT / "jali.core"
FILES = re.compile(r"(?<=\n  rtl:\n    file_type: systemVerilogSource\n    files:\n)( +- .*\n)+")


def entries() -> list[str]:
    """A file of standard's is left out under the flag of each build that lacks it."""
    lists = {build: sources(build) for build in BUILDS}
    standard = lists.pop(STANDARD)

    def of_standard(path: Path) -> str:
        lacking = [build for build, paths in lists.items() if path not in paths]
        flags = "".join(f"!jali_{build} ? (" for build in lacking)
        return f'"{flags}{path}{")" * len(lacking)}"' if lacking else str(path)

    def of_others(part: slice) -> list[str]:
        own = ((build, path) for build, paths in lists.items() for path in paths[part])
        return [f'"jali_{build} ? ({path})"' for build, path in own if path not in standard]

    package, *rest = map(of_standard, standard)
    return [package, *of_others(slice(1)), *rest, *of_others(slice(1, None))]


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
