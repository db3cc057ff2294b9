"""Runs Yosys on the RTL.

Every path given to a tool is relative to the project's root, which is all that PyPI's sandboxed
builds can see.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOP = "jali_top"
STANDARD = "standard"
BUILDS = sorted(path.stem for path in (ROOT / "isa/builds").glob("*.toml"))


def file_list(build: str) -> str:
    return "rtl/jali.f" if build == STANDARD else f"rtl/jali_{build}.f"


def sources(build: str = STANDARD) -> list[Path]:
    return [Path("rtl", name) for name in (ROOT / file_list(build)).read_text("utf-8").split()]


def top(build: str) -> str:
    return sources(build)[-1].stem


def add_build_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--build", choices=BUILDS, default=STANDARD, help=f"default: {STANDARD}")


def module(name: str) -> str:
    """An argument that names a module of the RTL."""
    known = (path.stem for build in BUILDS for path in sources(build))
    if name not in known or name.endswith("_pkg"):
        raise ValueError(name)
    return name


def read_rtl(top: str, *options: str, build: str = STANDARD) -> str:
    # PyPI's build cannot start a thread.
    reader = f"read_slang --threads 1 -F {file_list(build)} --top {top} -D SYNTHESIS"
    return " ".join([reader, *options])


def map_to_xilinx(top: str, family: str) -> str:
    return f"synth_xilinx -family {family} -flatten -abc9 -noiopad -noclkbuf -top {top}"


def run(log: Path, *commands: str) -> str:
    """Returns the log's text."""
    (ROOT / log).parent.mkdir(parents=True, exist_ok=True)
    print(f"==> running Yosys; its log is {log}", file=sys.stderr)
    yosys = [os.environ.get("YOSYS", "yosys"), "-q", "-l", str(log), "-p", "; ".join(commands)]
    result = subprocess.run(yosys, cwd=ROOT, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{result.stderr[-2000:]}Yosys failed; see {log}")
    return (ROOT / log).read_text("utf-8")


def version(log_text: str) -> str:
    return str(re.findall(r"Yosys \d+\.\d+", log_text)[-1])
