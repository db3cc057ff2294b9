"""The builds beside each other, the paper and the peers."""

import json

from targets.fpga import records, synth
from targets.fpga.area import KINDS, equivalent_slices
from targets.fpga.records import Record, name_for
from targets.fpga.tables import Cell, table
from tools.figures import hardware
from tools.figures.built import tool
from tools.figures.hardware import BUILDS

EXCHANGING, SIGNING = ("keygen", "encaps", "decaps"), ("keygen", "sign", "sign-mean", "verify")
PROGRAMS = [f"{name}-{step}" for name in ("ml-kem-768", "saber") for step in EXCHANGING]
PROGRAMS += [f"{name}-{step}" for name in ("ml-dsa-65", "dilithium3") for step in SIGNING]
MAPPINGS = [name_for("xc7", build) for build in BUILDS]


def recorded_programs(build: str) -> dict[str, Record]:
    programs: dict[str, Record] = records.load(name_for("cycles", build))["programs"]
    long_means: dict[str, Record] = records.load(name_for("bench", build))["programs"]
    return programs | long_means


def slices(area: list[float]) -> int:
    return equivalent_slices(dict(zip(KINDS, area, strict=True)))


def smallest_devices(build: str) -> str:
    """The smallest Artix-7 and Zynq-7000 of the flows' list that hold the build."""
    smallest: dict[str, str] = {}
    for name, device in synth.DEVICES.items():
        room = zip(hardware.area(build), device.capacity.values(), strict=True)
        if device.family == "xc7" and all(used <= most for used, most in room):
            smallest.setdefault(device.series, name)
    return ", ".join(smallest.values())


def comparison(paper: Record) -> str:
    areas = [*map(hardware.area, BUILDS), paper["area"]]
    delays = (records.load(name)["critical_path"].get("delay_ns") for name in MAPPINGS)
    programs = [recorded_programs(build) for build in BUILDS]
    rows: list[list[Cell]] = [
        [kind, *(area[index] for area in areas)] for index, kind in enumerate(KINDS.values())
    ]
    rows += [
        ["Equivalent slices", *map(slices, areas)],
        ["Logic delay, ns", *(delay and f"{delay:.2f}" for delay in delays), None],
        ["Fits", *map(smallest_devices, BUILDS), None],
    ]
    rows += [
        [f"`{name}`", *(each[name]["cycles"] for each in programs), paper["cycles"].get(name)]
        for name in PROGRAMS
    ]
    header = ["Area and cycles", *(f"`{build}`" for build in BUILDS), "[The paper](paper.md)"]
    return hardware.warned(table(header, rows), *MAPPINGS)


def chart(paper: Record, peers: list[Record]) -> str:
    def steps_of(cycles: dict[str, int]) -> dict[str, int]:
        return {name.removeprefix("dilithium3-"): count for name, count in cycles.items()}

    def ours(build: str) -> Record:
        cycles = {name: row["cycles"] for name, row in recorded_programs(build).items()}
        return {"name": build, "area": hardware.area(build), "cycles": steps_of(cycles)}

    theirs = {"name": "The paper", "area": paper["area"], "cycles": steps_of(paper["cycles"])}
    cores = [*map(ours, BUILDS), theirs, *peers]
    stale = " (stale)" if hardware.stale_flows(*MAPPINGS) else ""

    def panel(title: str, *steps: str) -> Record:
        return {
            "title": f"Dilithium3: cycles of {title}",
            "across": "Equivalent slices",
            "series": [f"Jali, area by Yosys{stale}", "Area by vendor tools, as published"],
            "points": {
                core["name"]: [
                    int(core["name"] not in BUILDS),
                    slices(core["area"]),
                    sum(core["cycles"][step] for step in steps),
                ]
                for core in cores
                if core["cycles"].keys() >= set(steps)
            },
        }

    panels = [
        panel("keygen and verify", "keygen", "verify"),
        panel("a mean signature", "sign-mean"),
    ]
    return tool("draw_charts", json.dumps(panels))
