"""The figures of the README and of docs/reference/figures.md, and their pictures."""

import json

from targets.fpga import records
from targets.fpga.area import KINDS
from targets.fpga.records import Record
from targets.fpga.tables import Cell, table
from targets.fpga.yosys import ROOT, STANDARD
from tools.figures import builds, hardware, vivado
from tools.figures.builds import recorded_programs, slices
from tools.figures.built import jali_with_picture, tool
from tools.figures.pages import Files, page

PUBLISHED = json.loads((ROOT / "tools/published/published.json").read_bytes())
PAPER_CYCLES: dict[str, int] = PUBLISHED["paper"]["cycles"]
SIGNING = {"keygen": "Keygen", "sign": "Sign, best", "sign-mean": "Sign, mean", "verify": "Verify"}
EXCHANGE = {"keygen": "Keygen", "encaps": "Encaps", "decaps": "Decaps"}
VERIFIERS = ["falcon-512", "dilithium2", "falcon-1024", "dilithium5"]
CHARTED = [f"saber-{step}" for step in EXCHANGE]
CHARTED += [f"dilithium3-{step}" for step in ("keygen", "sign", "verify")]


def slices_times_megacycles(core: Record) -> int:
    cycles: int = sum(core["cycles"][step] for step in ("keygen", "sign-mean", "verify"))
    return round(slices(core["area"]) * cycles / 1e6)


def overlap(row: Record) -> list[Cell]:
    return [row["serial_cycles"], f"{1 - row['cycles'] / row['serial_cycles']:.0%}"]


def cycle_tables(programs: dict[str, Record]) -> dict[str, str]:
    in_paper: list[list[Cell]] = []
    others: list[list[Cell]] = []
    for name, row in programs.items():
        start, paper = [f"`{name}`", row["cycles"]], PAPER_CYCLES.get(name)
        if name.removesuffix("-mean") in PAPER_CYCLES:
            in_paper.append(
                [*start, paper, paper and f"{paper / row['cycles']:.1f}", *overlap(row)]
            )
        else:
            others.append([*start, *overlap(row)])
    first, last = ["Program", "Cycles"], ["Serial", "Saved by overlap"]
    verifiers = (programs[f"{name}-verify"]["cycles"] for name in VERIFIERS)
    return {
        "paper_cycles": table([*first, "[The paper](paper.md)", "Times fewer", *last], in_paper),
        "other_cycles": table([*first, *last], others),
        "verifier_cycles": " | ".join(f"{cycles:,}" for cycles in verifiers),
    }


def headline_table(programs: dict[str, Record], title: str, cycles_per_unit: float) -> str:
    signing = ("keygen", "sign-mean", "verify")
    sets = {"ML-KEM-768": EXCHANGE, "ML-DSA-65": signing, "Saber": EXCHANGE, "Dilithium3": signing}
    header = [title, "Key generation", "Encapsulate, or sign (mean)", "Decapsulate, or verify"]
    rows: list[list[Cell]] = []
    for name, steps in sets.items():
        cycles = (programs[f"{name.lower()}-{step}"]["cycles"] for step in steps)
        rows.append([name, *(round(count / cycles_per_unit) for count in cycles)])
    return table(header, rows)


def time_table(programs: dict[str, Record]) -> str:
    mhz = records.load(hardware.WHOLE)["routed_mhz"]
    return hardware.warned(headline_table(programs, f"µs at {mhz:.0f} MHz", mhz), hardware.WHOLE)


def resident_table() -> str:
    lines = map(str.split, tool("time_resident_keys").splitlines())
    header = ["Program", "Core, ordinary", "Core, first", "Core, later"]
    header += ["End to end, ordinary", "End to end, later"]
    return table(header, ([f"`{name}`", *map(int, counts)] for name, *counts in lines))


def peer_tables(signers: list[Record], exchangers: list[Record]) -> dict[str, str]:
    def figures(core: Record, steps: dict[str, str]) -> list[Cell]:
        area = " / ".join(f"{count:,g}" for count in core.get("area", []))
        return [area, *(core["cycles"].get(step) for step in steps)]

    area = " / ".join(KINDS.values())
    signing: list[list[Cell]] = [
        [c["name"], c["source"], *figures(c, SIGNING), slices_times_megacycles(c)] for c in signers
    ]
    exchange = [[c["name"], c["scheme"], *figures(c, EXCHANGE)] for c in exchangers]
    return {
        "signers": table(
            ["Core", "Source", area, *SIGNING.values(), "Slices × Mcycles"], signing, 2
        ),
        "exchangers": table(["Core", "Scheme", area, *EXCHANGE.values()], exchange, 2),
    }


def rate_table(slow: Record) -> dict[str, str]:
    model, rtl = (slow["cycles_per_second"][backend] for backend in ("model", "rtl"))
    rows: list[list[Cell]] = [
        ["The C++ model", round(model, -3), f"{model / rtl:.1f}"],
        [f"The RTL, under {slow['verilator']}", round(rtl, -3), "1.0"],
    ]
    rates = table(["Simulator", "Cycles a second", "Times the RTL's"], rows)
    return {"processor": slow["processor"], "load": f"{slow['load']:.1f}", "rates": rates}


def chart(programs: dict[str, Record], signers: list[Record]) -> str:
    def bars(name: str) -> list[tuple[int, int]]:
        row = programs[name]
        return [(0, row["cycles"]), (2, row["serial_cycles"]), (1, PAPER_CYCLES[name])]

    cycles = {
        "title": "Cycles (signing: one attempt)",
        "series": ["Jali", "The paper", "Jali, serial"],
        "groups": {name: bars(name) for name in CHARTED},
    }
    stale = " (stale)" if hardware.stale_flows("xc7") else ""
    products = {
        "title": "Dilithium3: slices × Mcycles (less is better)",
        "series": [f"Area by Yosys{stale}", "Area by vendor tools, as published"],
        "groups": {
            core["name"]: [(int(core["name"] != "Jali"), slices_times_megacycles(core))]
            for core in signers
        },
    }
    return tool("draw_charts", json.dumps([cycles, products]))


def figures_page() -> Files:
    programs = recorded_programs(STANDARD)
    slow, yosys = records.load("bench"), records.load("xc7")["yosys"]

    def jali(parameter_set: str, steps: dict[str, str]) -> Record:
        cycles = {step: programs[f"{parameter_set}-{step}"]["cycles"] for step in steps}
        return {"name": "Jali", "area": hardware.area(), "cycles": cycles}

    signers = [jali("dilithium3", SIGNING) | {"source": yosys}, *PUBLISHED["dilithium3_cores"]]
    signers.sort(key=slices_times_megacycles)
    exchangers = [jali(s.lower(), EXCHANGE) | {"scheme": s} for s in ("Saber", "ML-KEM-768")]
    peers = peer_tables(signers, exchangers + PUBLISHED["key_exchange_cores"])
    pictures = {
        "docs/images/figures.svg": chart(programs, signers),
        "docs/images/builds.svg": builds.chart(PUBLISHED["paper"], PUBLISHED["dilithium3_cores"]),
    }
    return pictures | page(
        "docs/reference/figures.md",
        builds=builds.comparison(PUBLISHED["paper"]),
        mean_of=f"{slow['mean_of']:,}",
        resident=resident_table(),
        times=time_table(programs),
        **cycle_tables(programs),
        **hardware.figures(),
        **vivado.figures(),
        **{name: hardware.warned(text, "xc7") for name, text in peers.items()},
        **rate_table(slow),
    )


def readme() -> Files:
    programs = recorded_programs(STANDARD)
    gains = [cycles / programs[name]["cycles"] for name, cycles in PAPER_CYCLES.items()]
    return {"docs/images/timeline.svg": jali_with_picture("profile", "saber-decaps")[1]} | page(
        "README.md",
        cycles=headline_table(programs, "Cycles in the core", 1),
        times_fewer=f"{min(gains):.1f} to {max(gains):.1f}",
        hardware=hardware.summary(),
    )
