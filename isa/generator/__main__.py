"""Usage: python3 -m isa.generator [--check], from the top of the repository."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from . import builds, cpp, description, manual, ring, systemverilog, textmate

OUTPUTS = {
    "isa/generated/constants.hpp": cpp.constants,
    "isa/generated/instructions.inc": cpp.table,
    "isa/generated/jali_registers.h": cpp.c_header,
    "rtl/pkg/jali_isa_pkg.sv": systemverilog.package,
    "docs/reference/isa.md": manual.instructions,
    "docs/reference/registers.md": manual.registers,
    "tools/editor/jali.tmLanguage.json": textmate.grammar,
    **ring.OUTPUTS,
}


def outputs(root: Path) -> Iterator[tuple[str, Iterator[str]]]:
    isa = description.load(root / "isa")
    builds.check_fixed_sizes(isa)
    yield from ((name, lines(isa)) for name, lines in OUTPUTS.items())
    family = builds.load(root / "isa/builds")
    yield "isa/generated/builds.inc", builds.cpp_table(family)
    standard_list = (root / "rtl/jali.f").read_text(encoding="utf-8")
    for build in family:
        yield f"rtl/{build.package_file}", builds.package(build)
        if build.name != "standard":
            yield f"rtl/jali_{build.name}.f", builds.file_list(build, standard_list)


def main() -> int:
    parser = argparse.ArgumentParser(description="Regenerate what depends on the ISA description.")
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail if a file is stale"
    )
    check = parser.parse_args().check
    root = Path(__file__).resolve().parents[2]
    try:
        texts = {name: "\n".join(lines).rstrip() + "\n" for name, lines in outputs(root)}
    except ValueError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    stale = False
    for name, text in texts.items():
        path = root / name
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
