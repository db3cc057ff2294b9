"""What the flow needs of a Liberty file: each cell's area, function and energy."""

# A netlist asks the same few questions of each cell, and a library lasts as long as the program.
# ruff: noqa: B019

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy
from liberty.parser import parse_liberty

Group = Any  # of the file's tree
PREFIXES = {"f": 1e-15, "p": 1e-12, "n": 1e-9, "u": 1e-6, "m": 1e-3}
TRANSITION_SECONDS = 30e-12  # of every input, when a table of energy is read
MOST_INPUTS = 6  # the simulator keeps a truth table in 64 bits


def text(value: object) -> str:
    return str(value).strip('"')


def name_of(group: Group) -> str:
    return text(group.args[0])


def unit_of(value: object) -> float:
    """Of a unit such as 1ns or 10pW."""
    return float(text(value)[:-2]) * PREFIXES[text(value)[-2]]


@dataclass(frozen=True)
class ClockGate:
    cell: str
    clock: str
    enable: str
    output: str
    tests: list[str]  # inputs that are tied low


class Library:
    """Areas are as the file has them. Everything else is in seconds, farads, joules and watts."""

    def __init__(self, path: Path) -> None:
        self.tree = parse_liberty(path.read_text("utf-8-sig"))
        self.name = name_of(self.tree)
        self.cells: dict[str, Group] = {name_of(it): it for it in self.tree.get_groups("cell")}
        scale, prefix = self.tree["capacitive_load_unit"]
        self.farad = float(scale) * PREFIXES[text(prefix)[0]]
        self.second = unit_of(self.tree["time_unit"])
        self.watt = unit_of(self.tree["leakage_power_unit"])
        self.volts = float(self.tree["nom_voltage"])

    @cache
    def pins(self, cell: str, direction: str) -> dict[str, Group]:
        found = self.cells[cell].get_groups("pin")
        return {name_of(pin): pin for pin in found if text(pin["direction"]) == direction}

    @cache
    def area(self, cell: str) -> float:
        return float(self.cells[cell]["area"])

    @cache
    def leakage(self, cell: str) -> float:
        return float(self.cells[cell].get("cell_leakage_power", 0)) * self.watt

    @cache
    def capacitance(self, cell: str, pin: str) -> float:
        return float(self.pins(cell, "input")[pin]["capacitance"]) * self.farad

    @cache
    def wire(self, sinks: int) -> float:
        """A net's capacitance, by the library's default wire-load model if it has one."""
        name = text(self.tree.get("default_wire_load", ""))
        for model in self.tree.get_groups("wire_load"):
            if name_of(model) == name and sinks:
                fanouts, lengths = zip(*model.get_attributes("fanout_length"), strict=True)
                length = numpy.interp(sinks, fanouts, lengths)
                length += max(0, sinks - fanouts[-1]) * float(model["slope"])
                return float(length * float(model["capacitance"]) * self.farad)
        return 0

    @cache
    def energy(self, cell: str, pin: str, load: float = 0) -> float:
        """What a cell spends inside when a pin changes: the mean of every table that it has."""
        group = (self.pins(cell, "input") | self.pins(cell, "output"))[pin]
        tables = [table for arc in group.get_groups("internal_power") for table in arc.groups]
        return fmean([self._look_up(table, load) for table in tables] or [0]) * self.farad

    def _look_up(self, table: Group, load: float) -> float:
        values = table.get_array("values")
        templates = self.tree.get_groups("power_lut_template", name_of(table))
        for axis in (2, 1):
            if templates and (variable := templates[0].get(f"variable_{axis}")):
                index = f"index_{axis}"
                marks = (table if index in table else templates[0]).get_array(index)[0]
                by_load = "capacitance" in text(variable)
                at = load / self.farad if by_load else TRANSITION_SECONDS / self.second
                values = numpy.array([[numpy.interp(at, marks, row) for row in values]])
        return float(values[0][0])

    @cache
    def truth_table(self, cell: str, pin: str) -> int:
        """Bit n is the output when the inputs, the first lowest, spell n."""
        function = self.pins(cell, "output")[pin].get_boolean_function("function")
        inputs = list(self.pins(cell, "input"))[::-1]
        rows = product((False, True), repeat=len(inputs))
        return sum(
            bool(
                function.subs(
                    {symbol: row[inputs.index(str(symbol))] for symbol in function.free_symbols}
                )
            )
            << number
            for number, row in enumerate(rows)
        )

    @cache
    def flip_flop(self, cell: str) -> tuple[str, ...]:
        """Its clock pin, its data pin and its true output. Any other cell has none."""
        for group in self.cells[cell].get_groups("ff"):
            outputs = self.pins(cell, "output").items()
            state = next(name for name, pin in outputs if text(pin["function"]) == name_of(group))
            return text(group["clocked_on"]), text(group["next_state"]), state
        return ()

    @cache
    def smallest(self, inputs: int, truth_table: int) -> str:
        def fits(cell: str) -> bool:
            outputs = self.pins(cell, "output")
            kinds = {group.group_name for group in self.cells[cell].groups}
            return (
                (len(self.pins(cell, "input")), len(outputs)) == (inputs, 1)
                and not kinds & {"ff", "latch", "statetable"}
                and not any("three_state" in pin for pin in outputs.values())
                and self.truth_table(cell, next(iter(outputs))) == truth_table
            )

        return next(filter(fits, sorted(self.cells, key=self.area)))

    @cached_property
    def clock_gate(self) -> ClockGate:
        kinds = {name: it.get("clock_gating_integrated_cell") for name, it in self.cells.items()}
        gates = [name for name, kind in kinds.items() if text(kind).startswith("latch_posedge")]
        if not gates:
            raise ValueError("it has no clock gate for rising edges")
        cell = min(gates, key=self.area)

        def marked(role: str) -> list[str]:
            pins = self.cells[cell].get_groups("pin")
            return [name_of(pin) for pin in pins if f"clock_gate_{role}_pin" in pin]

        (clock,), (enable,), (output,) = map(marked, ("clock", "enable", "out"))
        return ClockGate(cell, clock, enable, output, marked("test"))
