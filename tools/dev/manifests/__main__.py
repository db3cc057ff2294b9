"""Usage: python3 -m tools.dev.manifests [--check | --build FOLDER], from the repository's top."""

import argparse
import sys
from pathlib import Path

from . import description, writers

# Type checkers read the source tree, so Python's classes are kept there.
IN_SOURCE = {"host/python/jali/_schemes.py": writers.python_classes}
IN_BUILD = {
    "include/jali/builtins.h": writers.c_header,
    "manifests.cpp": writers.cpp_table,
    "set_lists.hpp": writers.cpp_set_lists,
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Regenerate what depends on the manifests.")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if it is stale")
    parser.add_argument("--build", type=Path, help="write the C and C++ into this folder instead")
    arguments = parser.parse_args()
    try:
        schemes = description.load()
    except description.ManifestError as error:
        sys.exit(str(error))
    folder = arguments.build or description.FIRMWARE.parent
    for name, lines in (IN_BUILD if arguments.build else IN_SOURCE).items():
        path = folder / name
        text = "\n".join(lines(schemes)) + "\n"
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if arguments.check:
            sys.exit(f"{name} is out of date: run ./dev generate")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
