"""Changes to a mapped netlist, in Yosys's JSON."""

import re
from collections import defaultdict
from typing import Any

from targets.asic.library import Library
from targets.asic.mapping import BUFFER
from targets.fpga.records import Record

MOST_SINKS, SINKS_OF_A_BUFFER = 20, 10


class Editor:
    def __init__(self, module: Record, library: Library) -> None:
        self.module, self.library = module, library
        self.cells: Record = module["cells"]
        buses = [net["bits"] for net in module["netnames"].values()]
        buses += [bus for cell in self.cells.values() for bus in cell["connections"].values()]
        self.last_net = max(int(bit) for bus in buses for bit in bus if bit != "x")

    def add(self, kind: str, inputs: dict[str, Any], output: str) -> int:
        """Returns the new cell's output."""
        self.last_net += 1
        wires = inputs | {output: self.last_net}
        self.cells[f"$added${self.last_net}"] = {
            "type": kind,
            "port_directions": dict.fromkeys(inputs, "input") | {output: "output"},
            "connections": {pin: [net] for pin, net in wires.items()},
        }
        return self.last_net

    def add_logic(self, truth_table: int, inputs: list[int]) -> int:
        kind = self.library.smallest(len(inputs), truth_table)
        pins = dict(zip(self.library.pins(kind, "input"), inputs, strict=True))
        return self.add(kind, pins, *self.library.pins(kind, "output"))

    def buffer_wide_nets(self) -> None:
        """ABC takes a net that feeds many flip-flops for a single load."""
        gate = self.library.clock_gate
        sinks: dict[int, list[list[int]]] = defaultdict(list)
        for cell in self.cells.values():
            if (kind := cell["type"]) in self.library.cells:
                clock = [gate.clock] if kind == gate.cell else self.library.flip_flop(kind)[:1]
                for pin in self.library.pins(kind, "input"):
                    if pin not in clock and isinstance(cell["connections"][pin][0], int):
                        sinks[cell["connections"][pin][0]].append(cell["connections"][pin])
        for net, wires in sinks.items():
            if len(wires) <= MOST_SINKS:
                continue
            for first in range(0, len(wires), SINKS_OF_A_BUFFER):
                buffered = self.add_logic(BUFFER, [net])
                for wire in wires[first : first + SINKS_OF_A_BUFFER]:
                    wire[0] = buffered

    def simplify_port_names(self) -> None:
        """OpenSTA cannot constrain a port whose name needs escaping. A memory's has __ in it."""

        def plain(name: str) -> str:
            return re.sub(r"\W", "_", "__".join(filter(None, name.rpartition(".")[::2])))

        ports, nets = self.module["ports"], self.module["netnames"]
        for name in list(ports):
            ports[plain(name)], nets[plain(name)] = ports.pop(name), nets.pop(name)
