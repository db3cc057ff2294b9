"""Proves each harness in this folder for all time, and shows that each proof can fail."""

import argparse
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

FORMAL = Path(__file__).resolve().parent
RTL = FORMAL.parents[1] / "rtl"
WORK = FORMAL.parents[1] / "build" / "formal"
YOSYS = os.environ.get("YOSYS", "yosys")
ABC = os.environ.get("ABC", "berkeley-abc")
SECONDS = 1800


class Method(Enum):
    Z3_INDUCTION = auto()
    ABC_INDUCTION = auto()  # for a design that z3 takes many minutes over
    ABC_PDR = auto()  # finds the invariants for itself


@dataclass(frozen=True)
class Bug:
    file: str
    right: str
    wrong: str


@dataclass(frozen=True)
class Proof:
    name: str
    bugs: list[Bug]
    stand_ins: dict[str, str]
    method: Method
    depth: int = 0  # of an induction
    bug_depth: int = 0  # if its bugs take longer than that to show, ABC looks for them
    build: str = "standard"
    only_build: str = ""  # if it is of that one, whichever is asked for


ANY_RAM = {"cells/jali_ram.sv": "any_ram.sv"}
ANY_CORE = {"jali_core.sv": "any_core.sv"}
LOCK = "secure/jali_lock.sv"
PROOFS = [
    Proof(
        "ports",
        [
            Bug("host/jali_axi_lite.sv", "has_data_q && !bvalid_o", "has_data_q"),
            Bug("host/jali_transfer.sv", "(!out_valid_o || out_ready_i)", "1'b1"),
        ],
        ANY_CORE,
        Method.Z3_INDUCTION,
        depth=12,
    ),
    Proof(
        "lock",
        [
            Bug(LOCK, "12'(transfer_word_i) >= results_q", "12'(transfer_word_i) >= start_q"),
            Bug(LOCK, "{CommandAbort, CommandWipe,", "{CommandAbort, CommandLoadProgram,"),
            Bug(LOCK, "(good_q && lies_in(read_address_i", "(lies_in(read_address_i"),
        ],
        ANY_CORE | {"host/jali_wipe.sv": "any_wipe.sv", "secure/jali_alert.sv": "any_alert.sv"},
        Method.Z3_INDUCTION,
        depth=4,
        bug_depth=30,
        only_build="secure",
    ),
    Proof(
        "grants",
        [
            Bug("memory/jali_poly_memory.sv", "fits & ~outranked", "fits"),
            Bug("memory/jali_byte_memory.sv", " && absorb_i == '0;", ";"),
        ],
        ANY_RAM,
        Method.Z3_INDUCTION,
        depth=3,
    ),
    Proof(
        "banks",
        [Bug("arith/jali_arith_pkg.sv", " ^ row_index_t'({beat.tick[RowBits-1], 1'b0})", "")],
        {},
        Method.ABC_PDR,
    ),
    Proof(
        "hazards",
        [Bug("control/jali_scoreboard.sv", "one.first <= other.last", "one.first < other.last")],
        {},
        Method.ABC_INDUCTION,
        depth=6,
    ),
]


class ProofError(Exception):
    """A tool failed, or gave no verdict."""


def run(*command: str, folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=SECONDS)
    return done.stdout + done.stderr


def gather_sources(proof: Proof, bug: Bug | None, folder: Path) -> list[str]:
    names = (RTL / f"jali_{proof.build}.f".replace("_standard.", ".")).read_text().split()
    texts = {name: (RTL / name).read_text() for name in names}
    texts |= {name: (FORMAL / file).read_text() for name, file in proof.stand_ins.items()}
    texts["proof.sv"] = (FORMAL / f"{proof.name}_proof.sv").read_text()
    if bug:
        if texts[bug.file].count(bug.right) != 1:
            raise ProofError(f"{bug.file} does not have '{bug.right}' exactly once")
        texts[bug.file] = texts[bug.file].replace(bug.right, bug.wrong)
    for name, text in texts.items():
        (folder / Path(name).name).write_text(text)
    return [Path(name).name for name in texts]


def elaborate(proof: Proof, sources: list[str], folder: Path) -> None:
    to_smt = ["write_smt2 design.smt2"]
    to_gates = ["techmap", "opt -fast -keepdc", "dffunmap", "aigmap", "setundef -anyseq"]
    to_aiger = [*to_gates, "write_aiger -zinit design.aig"]
    script = [
        # PyPI's Yosys has no threads.
        f"read_slang --threads 1 --top {proof.name}_proof {' '.join(sources)}",
        "async2sync",
        "chformal -lower",
        "delete -output",
        "opt_clean",
        "memory",
        "setundef -undriven -anyseq",
        "opt -fast -keepdc",
        "select -assert-min 1 t:$assert",
        "dffunmap",
        *(to_smt if proof.method is Method.Z3_INDUCTION else to_aiger),
        "log elaborated",
    ]
    log = run(YOSYS, "-p", "; ".join(script), folder=folder)
    if "\nelaborated" not in log:
        raise ProofError("\n".join(re.findall(r".*(?:error|ERROR).*", log)))


def solve(proof: Proof, sources: list[str], folder: Path) -> str:
    elaborate(proof, sources, folder)
    if proof.method is Method.Z3_INDUCTION:
        z3 = [f"{YOSYS}-smtbmc", "-s", "z3", "--unroll", "--dump-vcd", "failure.vcd"]
        log = run(*z3, "--presat", "-t", str(proof.depth), "design.smt2", folder=folder)
        if "Status: PASSED" not in log:
            return log
        return run(*z3, "-i", "-t", str(proof.depth), "design.smt2", folder=folder)

    def abc(commands: str) -> str:
        return run(ABC, "-c", f"read design.aig; fold; strash; {commands}", folder=folder)

    if proof.method is Method.ABC_PDR:
        return abc("scorr; dc2; pdr")
    log = abc(f"bmc3 -F {proof.depth}")
    if "No output asserted" not in log:
        return log
    # One step, and the cycle by which Yosys delays each check. ABC's own `ind` is far slower.
    elaborate(proof, ["-G", "Step=1", *sources], folder)
    log = abc("bmc3 -F 3")
    if "No output asserted in 3 frames" not in log:
        raise ProofError(f"the induction's step fails\n{log}")
    return "induction successful"


def holds(proof: Proof, bug: Bug | None) -> bool:
    """False only for a counterexample that starts from reset."""
    folder = (
        WORK / proof.build / (f"{proof.name}-bug{proof.bugs.index(bug)}" if bug else proof.name)
    )
    folder.mkdir(parents=True, exist_ok=True)
    if bug and proof.bug_depth:
        proof = replace(proof, method=Method.ABC_INDUCTION, depth=proof.bug_depth)
    log = solve(proof, gather_sources(proof, bug, folder), folder)
    if re.search("BMC failed|was asserted in frame", log):
        return False
    if re.search("induction successful|Property proved", log):
        return True
    raise ProofError(log[-600:])


def check(job: tuple[Proof, Bug | None]) -> bool:
    proof, bug = job
    title = f"{proof.name}, with a bug in {Path(bug.file).name}" if bug else proof.name
    start = time.monotonic()
    try:
        proved = holds(proof, bug)
    except (ProofError, OSError, subprocess.TimeoutExpired) as error:
        print(f"FAIL {title}: no verdict\n{error}", flush=True)
        return False
    expected = proved == (bug is None)
    verdict = "proved" if proved else "refuted"
    seconds = time.monotonic() - start
    print(f"{'ok  ' if expected else 'FAIL'} {title}: {verdict} in {seconds:.0f} s", flush=True)
    return expected


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev prove", description=__doc__)
    names = [proof.name for proof in PROOFS]
    parser.add_argument("proof", nargs="*", help=f"any of {', '.join(names)}; all by default")
    parser.add_argument("--jobs", type=int, default=1)
    builds = sorted(path.name for path in (RTL / "builds").iterdir())
    parser.add_argument("--build", choices=builds, default="standard")
    arguments = parser.parse_args()
    if unknown := set(arguments.proof) - set(names):
        parser.error(f"unknown proof '{unknown.pop()}'")
    chosen = [
        replace(proof, build=proof.only_build or arguments.build)
        for proof in PROOFS
        if proof.name in (arguments.proof or names)
    ]
    jobs = [(proof, bug) for proof in chosen for bug in [None, *proof.bugs]]
    with ThreadPoolExecutor(max(arguments.jobs, 1)) as pool:
        return 0 if all(list(pool.map(check, jobs))) else 1


if __name__ == "__main__":
    sys.exit(main())
