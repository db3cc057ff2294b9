"""A mapped netlist, as the simulator in tools/switching takes it, and what its switching costs."""

from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from typing import Any

import numpy

from targets.asic.library import Library
from targets.asic.mapping import INVERTER
from targets.fpga.area import Netlist
from targets.fpga.records import Record

NAND = 0b0111
ONE = 1  # nets 0 and 1 are the constants


def nets_of(bits: list[Any]) -> list[int]:
    return [int(bit) for bit in bits]


def memory_ports(pins: dict[str, list[int]]) -> list[Record]:
    """Of a jali_ram or a jali_byte_ram, in one form."""
    if "request_i" not in pins:
        names = {"strobes": "write_i", "data": "write_data_i", "out": "read_data_o"}
        names |= {"write_address": "write_address_i", "read_address": "read_address_i"}
        control = {"valid": ONE, "read": pins["read_i"][0], "forget": pins["forget_i"][0]}
        return [control | {key: pins[name] for key, name in names.items()}]
    requests, outputs = (numpy.split(numpy.array(pins[it]), 2) for it in ("request_i", "data_o"))
    ports = []
    for request, out, forget in zip(requests, outputs, pins["forget_i"], strict=True):
        data, strobes, word, (valid,) = (it.tolist() for it in numpy.split(request, [64, 72, -1]))
        port = {"valid": valid, "read": ONE, "forget": forget, "data": data, "strobes": strobes}
        ports.append(port | {"write_address": word, "read_address": word, "out": out.tolist()})
    return ports


class Circuit(Netlist):
    REGISTER_NAMES = (*Netlist.REGISTER_NAMES, r"\]")  # the words of a small array, last

    def __init__(self, module: Record, library: Library) -> None:
        self.library = library
        self.ports = {name: nets_of(port["bits"]) for name, port in module["ports"].items()}
        cells = {name: it for name, it in module["cells"].items() if it["type"] != "$scopeinfo"}
        super().__init__(module | {"cells": cells})

    def holds_state(self, cell_type: str) -> bool:
        return bool(self.library.flip_flop(cell_type))

    def pins(self, name: str) -> dict[str, int]:
        return {pin: int(bits[0]) for pin, bits in self.cells[name]["connections"].items() if bits}

    def kge_by_unit(self) -> dict[str, float]:
        gate = self.library.area(self.library.smallest(2, NAND))
        kge: dict[str, float] = defaultdict(float)
        for name, units in self.owners().items():
            for unit in units or ["top"]:
                kge[unit] += self.library.area(self.cells[name]["type"]) / max(1, len(units))
        by_size = sorted(kge, key=lambda unit: -kge[unit])
        return {unit: round(kge[unit] / gate / 1000, 1) for unit in by_size}

    def leakage(self) -> float:
        return sum(self.library.leakage(cell["type"]) for cell in self.cells.values())

    def describe(self) -> Record:
        """Gates and clocks each come after those that they depend on."""
        library, clock_gate = self.library, self.library.clock_gate
        gates: dict[int, tuple[int, list[int]]] = {}
        flip_flops: dict[int, list[list[int]]] = defaultdict(list)
        clocks = {self.ports["aclk"][0]: (ONE, ONE)}
        for name, cell in self.cells.items():
            kind, pins = cell["type"], self.pins(name)
            outputs = {pin: pins[pin] for pin in library.pins(kind, "output") if pin in pins}
            if kind == clock_gate.cell:
                clocks[pins[clock_gate.output]] = pins[clock_gate.clock], pins[clock_gate.enable]
            elif flip_flop := library.flip_flop(kind):
                clock, data, state = flip_flop
                flip_flops[pins[clock]].append([pins[data], pins[state]])
                gates |= {
                    net: (INVERTER, [pins[state]]) for pin, net in outputs.items() if pin != state
                }
            else:
                inputs = [pins[pin] for pin in library.pins(kind, "input")]
                gates |= {
                    net: (library.truth_table(kind, pin), inputs) for pin, net in outputs.items()
                }

        memories: dict[str, dict[str, list[int]]] = defaultdict(dict)
        for name, nets in self.ports.items():
            if "__" in name:
                memory, _, pin = name.rpartition("__")
                memories[memory][pin] = nets
        sources = {net: inputs for net, (_, inputs) in gates.items()}
        sources |= {net: [parent] for net, (parent, _) in clocks.items()}
        order = list(TopologicalSorter(sources).static_order())
        return {
            "nets": 1 + max(*self.driver, *map(max, self.ports.values())),
            "gates": [[net, *gates[net]] for net in order if net in gates],
            "clocks": [[net, *clocks[net], flip_flops[net]] for net in order if net in clocks],
            "memories": [memory_ports(pins) for pins in memories.values()],
            "ports": self.ports,
        }

    def energy_of_a_change(self, nets: int, clocks: set[int]) -> Any:
        """For each net: in charging it, in its driver, and in the cells that it drives."""
        library = self.library
        load, energy, sinks = numpy.zeros(nets), numpy.zeros(nets), Counter[int]()
        for name, cell in self.cells.items():
            for pin, net in self.pins(name).items():
                if pin in library.pins(cell["type"], "input"):
                    load[net] += library.capacitance(cell["type"], pin)
                    energy[net] += library.energy(cell["type"], pin)
                    sinks[net] += 1
        for net in sinks.keys() - clocks:
            load[net] += library.wire(sinks[net])
        for net, name in self.driver.items():
            pin = next(pin for pin, its in self.pins(name).items() if its == net)
            energy[net] += library.energy(self.cells[name]["type"], pin, load[net])
        return energy + load * library.volts**2 / 2
