"""Checks that no one probe on a masked gadget's netlist tells anything of its secrets.

A probe on a wire sees every register and input that the wire follows from, as a glitch might, in
one cycle and the next. So does one on a whole share of the output. Every secret and mask is tried.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from tb.formal.gadgets import GADGETS, Gadget, Values

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build/probing"

Net = int | str  # Yosys's number, or the constant "0" or "1"
Wires = dict[Net, int]  # in one cycle: bit n is the wire under the n-th choice of masks


def synthesize(gadget: Gadget, flawed: bool) -> Any:
    folder = WORK / f"{gadget.name}{'-flawed' * flawed}"
    folder.mkdir(parents=True, exist_ok=True)
    files = sorted({"jali_masked_and.sv", f"{gadget.module}.sv"})
    for file in files:
        text = (ROOT / "rtl/masking" / file).read_text("utf-8")
        if flawed and file == f"{gadget.module}.sv":
            if text.count(gadget.flaw[0]) != 1:
                sys.exit(f"{file} does not have '{gadget.flaw[0]}' exactly once")
            text = text.replace(*gadget.flaw)
        (folder / file).write_text(text, "utf-8")
    sizes = " ".join(f"-G {name}={value}" for name, value in gadget.parameters.items())
    script = f"read_slang --threads 1 --top {gadget.module} {sizes} {' '.join(files)}; "
    script += "synth -flatten; dffunmap; abc -lut 6; opt_clean; write_json netlist.json"
    subprocess.run([os.environ.get("YOSYS", "yosys"), "-q", "-p", script], cwd=folder, check=True)
    return json.loads((folder / "netlist.json").read_bytes())["modules"][gadget.module]


class Netlist:
    def __init__(self, module: Any) -> None:
        ports = module["ports"].items()
        self.ports: dict[str, list[Net]] = {name: port["bits"] for name, port in ports}
        self.inputs = [name for name, port in ports if port["direction"] == "input"]
        self.luts: dict[Net, tuple[list[Net], int]] = {}
        self.registers: dict[Net, Net] = {}
        for cell in module["cells"].values():
            pins = cell["connections"]
            if cell["type"] == "$lut":
                self.luts[pins["Y"][0]] = (pins["A"], int(cell["parameters"]["LUT"], 2))
            elif cell["type"] == "$_DFF_P_":
                self.registers[pins["Q"][0]] = pins["D"][0]
            elif cell["type"] != "$scopeinfo":
                sys.exit(f"the netlist has a cell of the unknown type {cell['type']}")

    def sources(self, nets: list[Net]) -> frozenset[Net]:
        return frozenset().union(
            *(self.sources(self.luts[net][0]) if net in self.luts else {net} for net in nets)
        )

    def value(self, net: Net, wires: Wires) -> int:
        if net not in wires:
            pins, table = self.luts[net]
            rows = [wires[str(table >> row & 1)] for row in range(1 << len(pins))]
            for pin in pins:
                select = self.value(pin, wires)
                rows = [
                    low ^ (low ^ high) & select
                    for low, high in zip(rows[::2], rows[1::2], strict=True)
                ]
            wires[net] = rows[0]
        return wires[net]

    def simulate(self, gadget: Gadget, secrets: Values) -> list[Wires]:
        runs = [
            gadget.drive(secrets, each) for each in itertools.product(*map(range, gadget.randoms))
        ]
        state: Wires = dict.fromkeys(self.registers, 0)
        cycles = []
        for cycle in zip(*runs, strict=True):
            wires = state | {"0": 0, "1": (1 << len(runs)) - 1}
            for port in self.inputs:
                values = [ports.get(port, 0) for ports in cycle] if port in cycle[0] else [0]
                for bit, net in enumerate(self.ports[port]):
                    wires[net] = int("".join(["01"[value >> bit & 1] for value in values]), 2)
            state = {output: self.value(data, wires) for output, data in self.registers.items()}
            cycles.append(wires)
        return cycles


@cache
def differ(signals: tuple[tuple[int, ...], ...], everything: int) -> bool:
    """Whether the signals, each given under every secret, are not distributed alike under all."""

    def split(cases: list[int], depth: int) -> bool:
        if len({each.bit_count() for each in cases}) > 1:
            return True
        if depth == len(signals) or not cases[0]:
            return False
        ones = [each & signal for each, signal in zip(cases, signals[depth], strict=True)]
        zeros = [each ^ one for each, one in zip(cases, ones, strict=True)]
        return split(ones, depth + 1) or split(zeros, depth + 1)

    return bool(signals) and split([everything] * len(signals[0]), 0)


def halves(nets: list[Net]) -> list[list[Net]]:
    return [nets[: len(nets) // 2], nets[len(nets) // 2 :]]


def computes(gadget: Gadget, netlist: Netlist, secrets: Values, wires: Wires) -> bool:
    shares = [
        [netlist.value(net, wires) for net in half] for half in halves(netlist.ports[gadget.output])
    ]
    for case in range(0, wires["1"].bit_length(), 7):
        a, b = (sum((bits >> case & 1) << n for n, bits in enumerate(each)) for each in shares)
        if ((a + b) % gadget.modulus if gadget.modulus else a ^ b) != gadget.expected(secrets):
            return False
    return True


def faults(gadget: Gadget, flawed: bool) -> Iterator[str]:
    netlist = Netlist(synthesize(gadget, flawed))
    runs = {
        each: netlist.simulate(gadget, each)
        for each in itertools.product(*map(range, gadget.secrets))
    }
    if not flawed and not all(
        computes(gadget, netlist, *run) for run in ((s, c[-1]) for s, c in runs.items())
    ):
        yield "a wrong result"
    probes = {
        f"net {net}": netlist.sources([net]) for net in [*netlist.luts, *netlist.registers.values()]
    }
    for share, half in enumerate(halves(netlist.ports[gadget.output])):
        probes[f"half {share} of the output"] = netlist.sources(half)
    cycles = next(iter(runs.values()))
    for cycle, (place, seen) in itertools.product(range(1, len(cycles)), probes.items()):
        signals = {
            tuple(run[when][net] for run in runs.values())
            for when in (cycle - 1, cycle)
            for net in seen
        }
        if differ(tuple(sorted(signals)), cycles[0]["1"]):
            yield f"a leak at {place} in cycle {cycle}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev probe", description=__doc__)
    names = [gadget.name for gadget in GADGETS]
    parser.add_argument("gadget", nargs="*", help=f"any of {', '.join(names)}; all by default")
    chosen = parser.parse_args().gadget or names
    if unknown := set(chosen) - set(names):
        parser.error(f"unknown gadget '{unknown.pop()}'")
    failures = 0
    for gadget, flawed in itertools.product(GADGETS, (False, True)):
        if gadget.name not in chosen:
            continue
        fault = next(faults(gadget, flawed), None)
        as_expected = (fault is not None) == flawed
        failures += not as_expected
        title = f"{gadget.name}{', with a flaw' * flawed}"
        print(f"{'ok  ' if as_expected else 'FAIL'} {title}: {fault or 'no leak'}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
