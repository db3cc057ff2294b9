"""Gives a clock gate to flip-flops that are clocked far more often than they change.

The gate opens when one of them differs from its input, so it is right whatever the design does.
A simulation only chooses where it pays.
"""

from collections import defaultdict
from typing import Any

from targets.asic.circuit import Circuit
from targets.asic.editing import Editor
from targets.fpga.records import Record

GROUP = 12  # half a coefficient: the small primes leave the upper half at zero
SPARE_LEVELS = 14  # of logic, below the deepest path, for the comparison and the gate's setup
XNOR = 0b1001


def pays(changes: list[int], input_changes: int, pulses: int) -> bool:
    """A gate costs about as much as clocking a flip-flop, and so does comparing a change."""
    still_open = min(sum(changes), 2 * max(changes), pulses)
    return len(changes) * (pulses - still_open) > pulses + still_open + input_changes


def groups_to_gate(circuit: Circuit, description: Record, changes: Any) -> list[list[str]]:
    depth: dict[int, int] = defaultdict(int)
    for net, _, inputs in description["gates"]:
        depth[net] = 1 + max(map(depth.__getitem__, inputs), default=0)
    deepest = max(depth.values()) - SPARE_LEVELS

    registers: dict[tuple[int, str | None], list[tuple[int, int, str]]] = defaultdict(list)
    for name, cell in circuit.cells.items():
        if roles := circuit.library.flip_flop(cell["type"]):
            clock, data, state = (circuit.pins(name)[pin] for pin in roles)
            if depth[data] <= deepest:
                registers[clock, circuit.declaration(name)].append(
                    (changes[state], changes[data], name)
                )

    groups = []
    for (clock, _), flip_flops in registers.items():
        flip_flops.sort()
        for first in range(0, len(flip_flops), GROUP):
            counts, at_inputs, names = zip(*flip_flops[first : first + GROUP], strict=True)
            if pays(list(counts), sum(at_inputs), changes[clock] // 2):
                groups.append(list(names))
    return groups


def insert(editor: Editor, groups: list[list[str]]) -> None:
    gate = editor.library.clock_gate

    def nand(inputs: list[int]) -> int:
        return editor.add_logic(2 ** (2 ** len(inputs) - 1) - 1, inputs)

    for names in groups:
        clock, data, state = editor.library.flip_flop(editor.cells[names[0]]["type"])
        wires = [editor.cells[name]["connections"] for name in names]
        same = [editor.add_logic(XNOR, [*pins[data], *pins[state]]) for pins in wires]
        differs = [nand(same[first : first + 4]) for first in range(0, len(same), 4)]
        enable = editor.add_logic(2 ** (2 ** len(differs)) - 2, differs)  # their OR
        inputs = {gate.clock: wires[0][clock][0], gate.enable: enable}
        gated = editor.add(gate.cell, inputs | dict.fromkeys(gate.tests, "0"), gate.output)
        for pins in wires:
            pins[clock] = [gated]
