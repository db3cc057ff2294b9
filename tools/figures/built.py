"""Calls the programs of the build. JALI names another build's `jali`."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from targets.fpga.records import Record
from targets.fpga.yosys import ROOT

JALI = Path(os.environ.get("JALI", ROOT / "build/bin/jali")).resolve()


def jali(*arguments: str) -> Record:
    report: Record = json.loads(subprocess.check_output([JALI, *arguments, "--json"]))
    return report


def jali_with_picture(*arguments: str) -> tuple[Record, str]:
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder, "picture.svg")
        return jali(*arguments, f"--svg={picture}"), picture.read_text("utf-8")


def tool(name: str, given: str = "") -> str:
    """Runs one of this folder's C++ programs."""
    program = JALI.parents[1] / "tools/figures" / name
    return subprocess.check_output([program], input=given, encoding="utf-8")


def campaign(*arguments: str) -> Record:
    """Runs a long command of `jali`, whose exit code 1 is a finding and not a failure."""
    command = [str(JALI), *arguments]
    print("==> jali", *arguments, file=sys.stderr)
    command += [f"--jobs={min(255, int(os.environ.get('JOBS', '1')))}", "--json"]
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if result.returncode not in (0, 1):
        sys.exit(result.returncode)
    report: Record = json.loads(result.stdout)
    return report
