"""Finds the slowest paths in the delays that nextpnr writes as SDF, under their RTL names."""

import re
from collections import defaultdict
from graphlib import TopologicalSorter
from typing import NamedTuple

Pin = tuple[str, str]  # a cell and its port

DELAY = r"\((?:[\d.-]+:){2}([\d.-]+)\)"  # the largest of three, in picoseconds
STATEMENT = re.compile(
    rf"\(INSTANCE (?P<cell>\S+)\)|\((?P<kind>INTERCONNECT|IOPATH) (\S+) (\S+) {DELAY}"
    rf"|\(SETUPHOLD \(posedge (\w+)\) \(posedge (\w+)\) {DELAY}"
)


class Group(NamedTuple):
    """The paths from one register or memory to another."""

    nanoseconds: float  # of the slowest
    endpoints: int
    source: str
    destination: str


def rtl_name(cell: str) -> str:
    """Without the wrapper's name, and what tells bits, lanes and mapped cells apart."""
    name = re.split(r"\$|_?TRELLIS|_?MULT18|(?:\.\d+){2}", cell.replace("\\", "").lstrip("$"))[0]
    return re.sub(r"^(?:flatten)?u\.|^inner_|\[\d+\]|\bu_", "", name)


def worst_paths(sdf: str) -> list[Group]:
    """The slowest first. Each endpoint counts once, for its slowest path."""
    drivers: dict[Pin, dict[Pin, float]] = defaultdict(dict)
    setups: dict[Pin, float] = {}
    clocks: set[Pin] = set()
    cell = ""
    for named, kind, start, end, delay, checked, clock, setup in STATEMENT.findall(sdf):
        if named:
            cell = named
        elif kind == "INTERCONNECT":
            one, other = (pin.rpartition("/")[::2] for pin in (start, end))
            drivers[other][one] = float(delay)
        elif kind:
            drivers[cell, end][cell, start] = float(delay)
        else:
            setups[cell, checked] = float(setup)
            clocks.add((cell, clock))
    for pin in clocks:
        drivers.pop(pin, None)

    arrivals = {pin: (0.0, pin[0]) for pin in clocks}  # each with the cell where its path starts
    for pin in TopologicalSorter(drivers).static_order():
        timed = [
            (arrivals[driver][0] + delay, arrivals[driver][1])
            for driver, delay in drivers.get(pin, {}).items()
            if driver in arrivals
        ]
        if timed:
            arrivals[pin] = max(timed)

    groups: dict[tuple[str, str], list[float]] = defaultdict(list)
    for pin in setups.keys() & arrivals.keys():
        time, source = arrivals[pin]
        groups[rtl_name(source), rtl_name(pin[0])].append((time + setups[pin]) / 1000)
    return sorted((Group(max(ns), len(ns), *ends) for ends, ns in groups.items()), reverse=True)
