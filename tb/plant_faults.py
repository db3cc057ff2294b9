"""Plants seeded single-line faults in a copy of `standard`, and finds which the tests catch.

All the faults go into one copy, each behind a test of the variable JALI_FAULT, so one build serves.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

RTL = Path(__file__).resolve().parents[1] / "rtl"
FAULTS_IN_A_FILE = 2
HANG_SECONDS = 1800
# Programs and Catch2's filters. The quickest to fail come first.
STAGES = {
    "directed tests": ("core_test", "~[#constant_time_test]~[.]"),
    "random programs": ("stress_test", "[campaign]"),
    "constant time": ("core_test", "[#constant_time_test]~[model]"),
    "firmware": ("programs_test", "~[.]"),
}

SELECTOR = """package jali_faults;
  int planted = $c32("atoi(getenv(\\"JALI_FAULT\\") ? getenv(\\"JALI_FAULT\\") : \\"0\\")");
endpackage
"""

# A condition, or the right side of an assignment, that is all on one line.
SITES = [
    re.compile(r"\bif \((?P<it>(?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)(?! begin :)"),
    re.compile(r"^\s*(?:assign |(?:else )?(?:if \(.*\) )?)[\w.\[\]]+ +<?= (?P<it>[^;]*);"),
]
CHANGES = [
    (" && ", " || "), (" || ", " && "), (" == ", " != "), (" != ", " == "), (" + ", " - "),
    (" - ", " + "), (" < ", " <= "), (" <= ", " < "), (" >= ", " > "), (" & ", " | "),
    (" | ", " & "), (" ^ ", " | "), (" << ", " >> "), (" >> ", " << "), ("!", ""), ("~", ""),
    ("'0", "'1"), ("1'b1", "1'b0"), ("[0]", "[1]"),
]  # fmt: skip


@dataclass(frozen=True)
class Fault:
    file: Path
    line: int
    start: int
    right: str
    wrong: str

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line + 1}: `{self.right}` as `{self.wrong}`"


def hardware_lines(text: str) -> Iterator[tuple[int, str]]:
    """Leaves out assertions, and functions, which may have to be constant."""
    skipping = False
    for number, line in enumerate(text.splitlines()):
        skipping |= bool(re.match(r"\s*(function|`ifndef)", line))
        if not skipping and not re.search(r"unused|localparam|'\{", line):
            yield number, line.split("//")[0]
        skipping &= not re.match(r"\s*(endfunction|`endif)", line)


def possible_faults(file: Path) -> Iterator[Fault]:
    for number, line in hardware_lines(file.read_text()):
        for site in filter(None, (pattern.search(line) for pattern in SITES)):
            right = site["it"]
            for old, new in CHANGES:
                for found in re.finditer(re.escape(old) + "(?!=)", right):
                    wrong = right[: found.start()] + new + right[found.end() :]
                    yield Fault(file, number, site.start("it"), right, wrong)


def elaborated_lines() -> set[tuple[str, int]]:
    """A fault in a line that only another build has would change nothing."""
    with tempfile.NamedTemporaryFile() as output:
        files = ["-F", str(RTL / "jali.f"), "--top-module", "jali_top"]
        subprocess.run(["verilator", "--xml-only", "--xml-output", output.name, *files], check=True)
        tree = ET.parse(output.name)
    names = {each.attrib["id"]: Path(each.attrib["filename"]).name for each in tree.iter("file")}
    places = (each.attrib["loc"].split(",") for each in tree.iterfind(".//*[@loc]"))
    return {(names[file], int(line) - 1) for file, line, *_ in places}


def choose_faults(seed: int) -> list[Fault]:
    dice = random.Random(seed)
    chosen = []
    lines = elaborated_lines()
    for file in sorted(RTL.rglob("*.sv")):
        faults = [fault for fault in possible_faults(file) if (file.name, fault.line) in lines]
        dice.shuffle(faults)
        chosen += list({fault.line: fault for fault in faults}.values())[:FAULTS_IN_A_FILE]
    return chosen


def plant(faults: list[Fault], copy: Path) -> None:
    shutil.copytree(RTL, copy, dirs_exist_ok=True)
    (copy / "jali_faults.sv").write_text(SELECTOR)
    files = (RTL / "jali.f").read_text()
    (copy / "jali.f").write_text(f"-Wno-fatal\n-Wno-lint\n-Wno-style\njali_faults.sv\n{files}")
    for number, fault in enumerate(faults, 1):
        path = copy / fault.file.relative_to(RTL)
        lines = path.read_text().splitlines(keepends=True)
        line = lines[fault.line]
        either = f"jali_faults::planted == {number} ? ({fault.wrong}) : ({fault.right})"
        lines[fault.line] = line[: fault.start] + either + line[fault.start + len(fault.right) :]
        path.write_text("".join(lines))


def passes(stage: str, number: int, tests: Path) -> bool:
    """With that fault. Fault 0 is none."""
    program, selection = STAGES[stage]
    command = [str(tests / program), "--abort", "--filenames-as-tags", selection]
    environment = os.environ | {"JALI_FAULT": str(number)}
    try:
        done = subprocess.run(command, env=environment, capture_output=True, timeout=HANG_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    return done.returncode == 0


def hunt(faults: dict[int, Fault], tests: Path, jobs: int) -> int:
    def catcher(number: int) -> str | None:
        stage = next((stage for stage in STAGES if not passes(stage, number, tests)), None)
        print(f"{number:3} {stage or 'SURVIVED'}: {faults[number]}", flush=True)
        return stage

    with ThreadPoolExecutor(jobs) as pool:
        catchers = list(pool.map(catcher, faults))
    for stage in STAGES:
        if stage in catchers and not passes(stage, 0, tests):
            sys.exit(f"'{stage}' fails with no fault too, so what it caught means nothing")
    survivors = catchers.count(None)
    print(f"the tests caught {len(faults) - survivors} of {len(faults)} faults")
    return 1 if survivors else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["plant", "hunt"])
    parser.add_argument("folder", type=Path, help="for the copy, or of the tests built from it")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="hunt just these faults")
    arguments = parser.parse_args()
    faults = choose_faults(arguments.seed)
    if arguments.step == "plant":
        plant(faults, arguments.folder)
        return 0
    numbered = dict(enumerate(faults, 1))
    if not set(arguments.only or []) <= set(numbered):
        parser.error(f"the faults are numbered from 1 to {len(faults)}")
    chosen = {number: numbered[number] for number in arguments.only or numbered}
    return hunt(chosen, arguments.folder, arguments.jobs)


if __name__ == "__main__":
    sys.exit(main())
