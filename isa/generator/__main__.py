"""Usage: python3 -m isa.generator [--check], from the top of the repository."""

import argparse
import sys
from pathlib import Path

from . import cpp, description, manual, systemverilog

OUTPUTS = {
    "isa/generated/constants.hpp": cpp.constants,
    "isa/generated/instructions.inc": cpp.table,
    "isa/generated/jali_registers.h": cpp.c_header,
    "rtl/pkg/jali_isa_pkg.sv": systemverilog.package,
    "docs/reference/isa.md": manual.instructions,
    "docs/reference/registers.md": manual.registers,
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Regenerate what depends on the ISA description.")
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail if a file is stale"
    )
    check = parser.parse_args().check
    root = Path(__file__).resolve().parents[2]
    isa = description.load(root / "isa")
    stale = False
    for name, lines in OUTPUTS.items():
        path = root / name
        text = "\n".join(lines(isa)).rstrip() + "\n"
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if check:
            print(f"{name} is out of date: run ./dev generate", file=sys.stderr)
            stale = True
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
