"""Counts the cells of a flat Xilinx netlist, and shares them out among the units.

Mapping loses the hierarchy of logic, but registers and memories keep their names. Each of those
belongs to the unit that declares it. Any other cell is charged to the units whose registers and
memories it feeds, in equal parts. The units therefore add up to the whole.
"""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from typing import Any

Area = dict[str, float]
KINDS = {"lut": "LUT", "ff": "FF", "dsp": "DSP", "bram": "BRAM36"}

# Memories and shift registers take LUT sites too. Block RAM is counted in halves until the end.
PRICES = {
    r"LUT[1-6]|LUT6_2|INV|SRLC?16E|SRLC32E|RAM(32|64)X1S": ("lut", 1),
    r"RAM(32|64)X1D|RAM128X1S": ("lut", 2),
    r"RAM(32|64)M|RAM128X1D|RAM256X1S": ("lut", 4),
    r"RAM32M16|RAM64M8|RAM32X16DR8|RAM64X8SW|RAM256X1D|RAM512X1S": ("lut", 8),
    r"FD[RSCP]E": ("ff", 1),
    r"DSP48E[12]": ("dsp", 1),
    r"RAMB18E[12]": ("bram", 1),
    r"RAMB36E[12]": ("bram", 2),
    r"CARRY[48]|MUXF[789]|\$scopeinfo": ("lut", 0),
}

WRAPPERS = re.compile(r"^(?:g_copy\[\d+\]\.)?u_(?:core|host)\.")


@cache
def price(cell_type: str) -> tuple[str, int]:
    for pattern, kind_and_amount in PRICES.items():
        if re.fullmatch(pattern, cell_type):
            return kind_and_amount
    raise ValueError(f"the netlist has a {cell_type}: a latch, a black box or an unknown cell")


def equivalent_slices(area: Area) -> int:
    return round(area["lut"] / 4 + area["ff"] / 8 + 100 * area["dsp"] + 200 * area["bram"])


def unit_of(path: str) -> str:
    """The first instance on a path, below the core or the host interface."""
    instance = re.search(r"(?:^|\.)u_(\w+)\.", WRAPPERS.sub("", path))
    return instance[1] if instance else "top"


def split(count: dict[str, Fraction]) -> dict[str, int]:
    """Rounds shares so as to keep their sum: the largest remainders go up."""
    whole = {unit: int(share) for unit, share in count.items()}
    by_remainder = sorted(count, key=lambda unit: (whole[unit] - count[unit], unit))
    for unit in by_remainder[: int(sum(count.values())) - sum(whole.values())]:
        whole[unit] += 1
    return whole


class Netlist:
    """A module of Yosys's JSON."""

    REGISTER_NAMES: tuple[str, ...] = ("_q", "_o")  # how they end, in order of preference

    def __init__(self, module: dict[str, Any]) -> None:
        self.cells: dict[str, Any] = module["cells"]
        self.names: dict[int, list[str]] = defaultdict(list)
        for name, net in module["netnames"].items():
            if not net["hide_name"]:
                for bit in net["bits"]:
                    self.names[bit].append(name)
        self.driver = {bit: cell for cell in self.cells for bit in self.bits(cell, "output")}
        self.outputs = [
            bit
            for port in module["ports"].values()
            if port["direction"] == "output"
            for bit in port["bits"]
        ]

    def holds_state(self, cell_type: str) -> bool:
        return cell_type.startswith(("FD", "RAM", "SRL", "DSP"))

    def bits(self, name: str, direction: str) -> list[int]:
        cell = self.cells[name]
        ports = cell.get("port_directions", {}).items()
        wired = [
            bit for port, way in ports if way == direction for bit in cell["connections"][port]
        ]
        return [bit for bit in wired if isinstance(bit, int)]  # constants are strings

    def declaration(self, name: str) -> str | None:
        """The path of the register or memory that a cell holds, if that is known."""
        if not self.holds_state(self.cells[name]["type"]):
            return None
        if not name.startswith("$"):
            return name
        # A net has a name in every module that it visits. Registers end in _q, or are outputs.
        paths = [path for bit in self.bits(name, "output") for path in self.names[bit]]
        for suffix in self.REGISTER_NAMES:
            if named := [path for path in paths if re.search(rf"{suffix}(\[\d+\])*$", path)]:
                return max(named, key=lambda path: (path.count("."), path))
        return None

    def owners(self) -> dict[str, set[str]]:
        declared = {name: unit_of(path) for name in self.cells if (path := self.declaration(name))}
        owners = {name: {declared[name]} if name in declared else set() for name in self.cells}
        pending = [(bit, "top") for bit in self.outputs]
        pending += [
            (bit, unit) for name, unit in declared.items() for bit in self.bits(name, "input")
        ]
        while pending:
            bit, unit = pending.pop()
            name = self.driver.get(bit)
            if name is not None and name not in declared and unit not in owners[name]:
                owners[name].add(unit)
                pending += [(source, unit) for source in self.bits(name, "input")]
        return owners

    def area_by_unit(self) -> dict[str, Area]:
        groups: Counter[tuple[str, frozenset[str]]] = Counter()
        for name, units in self.owners().items():
            kind, amount = price(self.cells[name]["type"])
            groups[kind, frozenset(units or ["top"])] += amount
        shares: dict[str, dict[str, Fraction]] = {kind: defaultdict(Fraction) for kind in KINDS}
        for (kind, group), amount in groups.items():
            for unit in group:
                shares[kind][unit] += Fraction(amount, len(group))
        areas: dict[str, Area] = defaultdict(lambda: dict.fromkeys(KINDS, 0))
        for kind in KINDS:
            for unit, count in split(shares[kind]).items():
                if count:
                    areas[unit][kind] = count / 2 if kind == "bram" else count
        return dict(sorted(areas.items(), key=lambda item: (-item[1]["lut"], item[0])))


def total(areas: dict[str, Area]) -> Area:
    return {kind: sum(area[kind] for area in areas.values()) for kind in KINDS}
