"""Gives a clock gate to flip-flops that are clocked far more often than they change.

The gate opens when one of them differs from its input, so it is right whatever the design does.
A simulation only chooses where it pays.
"""

from collections import defaultdict
from itertools import count
from typing import Any

from targets.asic.circuit import Circuit
from targets.fpga.records import Record

GROUP = 12  # half a coefficient: the small primes leave the upper half at zero
SPARE_LEVELS = 12  # of logic, below the deepest path, for the comparison and the gate's setup
XNOR = 0b1001


def pays(changes: list[int], pulses: int) -> bool:
    """A gate costs about as much as clocking a flip-flop, and so does comparing a change."""
    still_open = min(sum(changes), 2 * max(changes), pulses)
    return len(changes) * (pulses - still_open) > pulses + still_open + sum(changes)


def groups_to_gate(circuit: Circuit, description: Record, changes: Any) -> list[list[str]]:
    depth: dict[int, int] = defaultdict(int)
    for net, _, inputs in description["gates"]:
        depth[net] = 1 + max(map(depth.__getitem__, inputs), default=0)
    deepest = max(depth.values()) - SPARE_LEVELS

    registers: dict[tuple[int, str | None], list[tuple[int, str]]] = defaultdict(list)
    for name, cell in circuit.cells.items():
        if roles := circuit.library.flip_flop(cell["type"]):
            clock, data, state = (circuit.pins(name)[pin] for pin in roles)
            if depth[data] <= deepest:
                registers[clock, circuit.declaration(name)].append((changes[state], name))

    groups = []
    for (clock, _), flip_flops in registers.items():
        flip_flops.sort()
        for first in range(0, len(flip_flops), GROUP):
            counts, names = zip(*flip_flops[first : first + GROUP], strict=True)
            if pays(list(counts), changes[clock] // 2):
                groups.append(list(names))
    return groups


def insert(module: Record, circuit: Circuit, description: Record, changes: Any) -> None:
    """Changes the module, and so outdates the circuit and its description."""
    library, gate = circuit.library, circuit.library.clock_gate
    fresh_nets = count(description["nets"])

    def add(kind: str, inputs: dict[str, Any], output: str) -> int:
        net: int = next(fresh_nets)
        module["cells"][f"$self_gating${net}"] = {
            "type": kind,
            "port_directions": dict.fromkeys(inputs, "input") | {output: "output"},
            "connections": {pin: [source] for pin, source in inputs.items()} | {output: [net]},
        }
        return net

    def logic(truth_table: int, inputs: list[int]) -> int:
        kind = library.smallest(len(inputs), truth_table)
        pins = dict(zip(library.pins(kind, "input"), inputs, strict=True))
        return add(kind, pins, *library.pins(kind, "output"))

    def nand(inputs: list[int]) -> int:
        return logic(2 ** (2 ** len(inputs) - 1) - 1, inputs)

    for names in groups_to_gate(circuit, description, changes):
        cells = [module["cells"][name] for name in names]
        clock, data, state = library.flip_flop(cells[0]["type"])
        wires = [cell["connections"] for cell in cells]
        same = [logic(XNOR, [*pins[data], *pins[state]]) for pins in wires]
        differs = [nand(same[first : first + 4]) for first in range(0, len(same), 4)]
        enable = logic(2 ** (2 ** len(differs)) - 2, differs)  # their OR
        inputs = {gate.clock: wires[0][clock][0], gate.enable: enable}
        gated = add(gate.cell, inputs | dict.fromkeys(gate.tests, "0"), gate.output)
        for pins in wires:
            pins[clock] = [gated]
