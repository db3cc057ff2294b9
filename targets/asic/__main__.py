"""Maps the core to a standard-cell library, and prints its area, its period and its energy.

The netlist is simulated against the model, and that run's switching gives the energy. Logs and the
netlist go to build/asic/.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy

from targets.asic import mapping, report, self_gating
from targets.asic.circuit import Circuit
from targets.asic.editing import Editor
from targets.asic.library import Library
from targets.fpga import records, yosys
from targets.fpga.records import Record

FOLDER = Path("build/asic")
LIBERTY = f"{FOLDER}/cells.lib"  # a copy, where a sandboxed Yosys can see it
# For self-gating: none whose energy is reported.
TRAINING = ["ml-kem-512-keygen", "ml-kem-512-encaps", "ml-kem-512-decaps", "ml-dsa-44-verify"]
SIMULATOR = yosys.ROOT / "build/tools/switching/count_switching"


def read_library(path: Path) -> Library:
    try:
        library = Library(path)
        print(f"==> read {library.name}; its gate is {library.clock_gate.cell}", file=sys.stderr)
    except Exception as error:  # the parser has no one kind of its own
        sys.exit(f"{path} is no Liberty file that this flow can use: {error!r}")
    return library


def simulate(description: Record, stem: Path, build: str, programs: list[str]) -> Record:
    print("==> simulating the netlist against the model", file=sys.stderr)
    path = mapping.write(f"{stem}.circuit.json", json.dumps(description))
    command = [str(SIMULATOR), path, build, *programs]
    result = subprocess.run(command, cwd=yosys.ROOT, stdout=subprocess.PIPE, check=False)
    if result.returncode != 0:
        sys.exit("the netlist failed its simulation")
    runs: Record = json.loads(result.stdout)
    return runs


def energies(circuit: Circuit, stem: Path, build: str, period_ns: float) -> dict[str, Record]:
    description = circuit.describe()
    clocks = [net for net, *_ in description["clocks"]]
    prices = circuit.energy_of_a_change(description["nets"], set(clocks))
    leakage = circuit.leakage()
    programs = {}
    for name, run in simulate(description, stem, build, report.PROGRAMS).items():
        spent = prices * numpy.array(run["changes"])
        joules = {"clock": spent[clocks].sum(), "logic": numpy.delete(spent, clocks).sum()}
        joules["leakage"] = leakage * run["cycles"] * period_ns * 1e-9
        programs[name] = {kind: round(1e6 * float(value), 4) for kind, value in joules.items()}
    return programs


def add_self_gating(editor: Editor, stem: Path, build: str) -> None:
    circuit = Circuit(editor.module, editor.library)
    description = circuit.describe()
    runs = simulate(description, stem, build, TRAINING).values()
    changes = numpy.sum([run["changes"] for run in runs], axis=0)
    self_gating.insert(editor, self_gating.groups_to_gate(circuit, description, changes))


def measure(library: Library, build: str, gating: bool, stem: Path) -> Record:
    rtl = records.rtl_digest(build)
    mapper = mapping.synthesize(library, LIBERTY, stem, build, gating)
    design = json.loads((yosys.ROOT / f"{stem}.json").read_bytes())
    module = design["modules"][yosys.top(build)]
    editor = Editor(module, library)
    editor.simplify_port_names()
    if gating:
        add_self_gating(editor, stem, build)
    editor.buffer_wide_nets()
    mapping.write(f"{stem}.json", json.dumps(design))
    period_ns, timer = mapping.least_period(library, LIBERTY, stem, yosys.top(build))
    circuit = Circuit(module, library)
    units, parts = circuit.kge_by_unit(), energies(circuit, stem, build, period_ns)
    return {
        "rtl": rtl,
        "library": library.name,
        "tools": [mapper, timer],
        "kge": round(sum(units.values()), 1),
        "period_ns": round(period_ns, 3),
        "energy_uj": {name: round(sum(part.values()), 3) for name, part in parts.items()},
        "kge_by_unit": units,
        "energy_uj_by_kind": parts,
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev asic", description=__doc__)
    yosys.add_build_option(parser)
    parser.add_argument("--liberty", type=Path, metavar="FILE", help="default: Nangate45")
    parser.add_argument("--no-gating", action="store_true", help="leave every clock running")
    parser.add_argument("--json", action="store_true", help="end with the results as one line")
    arguments = parser.parse_args()
    (yosys.ROOT / FOLDER).mkdir(parents=True, exist_ok=True)
    own = arguments.liberty
    path = Path(os.environ["CALLED_FROM"], own or os.environ["NANGATE45"])
    library = read_library(path)
    mapping.write(LIBERTY, path.read_text("utf-8-sig"))
    build, gating = arguments.build, not arguments.no_gating
    record = measure(library, build, gating, FOLDER / build)
    print(report.summary({build: record}), report.energy(record), sep="\n\n")
    if gating and not own:
        records.save(records.name_for("asic", build), record)
    if arguments.json:
        print(json.dumps(record))


if __name__ == "__main__":
    main()
