"""Fills in the page's tables, and chooses what its chart shows."""

import tomllib
from pathlib import Path
from string import Template

from targets.fpga import ecp5, records, synth
from targets.fpga.area import KINDS, equivalent_slices, total
from targets.fpga.records import Record
from targets.fpga.tables import Cell, table
from tools.figures.chart import GREY, LIGHT, STRONG, Bar, Panel, draw

HERE = Path(__file__).parent
SIGNING = {"keygen": "Keygen", "sign": "Sign, best", "sign-mean": "Sign, mean", "verify": "Verify"}
EXCHANGE = {"keygen": "Keygen", "encaps": "Encaps", "decaps": "Decaps"}
VERIFIERS = ["falcon-512", "dilithium2", "falcon-1024", "dilithium5"]
CHARTED = [f"saber-{step}" for step in EXCHANGE]
CHARTED += [f"dilithium3-{step}" for step in ("keygen", "sign", "verify")]


def slices(area: list[float]) -> int:
    return equivalent_slices(dict(zip(KINDS, area, strict=True)))


def slices_times_megacycles(core: Record) -> int:
    cycles: int = sum(core["cycles"][step] for step in ("keygen", "sign-mean", "verify"))
    return round(slices(core["area"]) * cycles / 1e6)


def overlap(row: Record) -> list[Cell]:
    return [row["serial_cycles"], f"{1 - row['cycles'] / row['serial_cycles']:.0%}"]


def cycle_tables(programs: dict[str, Record]) -> dict[str, str]:
    in_paper: list[list[Cell]] = []
    others: list[list[Cell]] = []
    for name, row in programs.items():
        start, paper = [f"`{name}`", row["cycles"]], row["paper_cycles"]
        if programs[name.removesuffix("-mean")]["paper_cycles"]:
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


def area_tables(xc7: Record, paper: list[float]) -> dict[str, str]:
    area = list(total(xc7["units"]).values())
    families = records.load_measured("xc7", "xcup")
    missing = "" if "xcup" in families else "\n\nNo mapping for UltraScale+ is recorded yet."
    rows: list[list[Cell]] = [
        ["Jali", f"{xc7['yosys']}, 7-series", *area, slices(area)],
        ["The paper", "Vivado, UltraScale+, at 200 MHz", *paper, slices(paper)],
    ]
    return {
        "yosys": xc7["yosys"],
        "devices": synth.device_table(families) + missing,
        "units": synth.unit_table(xc7),
        "critical_path": synth.describe_path(xc7),
        "beside_paper": table(["Core", "Tool", *KINDS.values(), "Slices"], rows, text_columns=2),
    }


def ecp5_result() -> str:
    if not (record := records.load_measured("ecp5").get("ecp5")):
        return "No run on the whole core is recorded yet."
    cells = record["cells"]
    used = [f"{n['used']:,} ({n['used'] / n['available']:.0%})" for n in cells.values()]
    area = table(["Device", *cells], [[record["part"], *used]])
    tools = f"The tools were {record['yosys']} and {record['nextpnr']}."
    return f"{ecp5.verdict(record)}\n{tools}\n\n{area}"


def netlist_result() -> str:
    if not (record := records.load_measured("netlist").get("netlist")):
        return "No pass of `./dev netlist` is recorded yet."
    runs = ", ".join(f"`{name}`" for name in record["programs"])
    return f"By `./dev netlist`, it matches the model on every cycle of\n{runs}."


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
    colours = {"cycles": STRONG, "serial_cycles": LIGHT, "paper_cycles": GREY}
    cycles = {name: [Bar(programs[name][key], colours[key]) for key in colours] for name in CHARTED}
    products = {
        core["name"]: [
            Bar(slices_times_megacycles(core), STRONG if core["name"] == "Jali" else GREY)
        ]
        for core in signers
    }
    modes = {STRONG: "Jali", LIGHT: "Jali, serial", GREY: "The paper"}
    tools = {STRONG: "Area by Yosys", GREY: "Area by vendor tools, as published"}
    return draw(
        [
            Panel("Cycles (signing: one attempt)", modes, cycles),
            Panel("Dilithium3: slices × Mcycles (less is better)", tools, products),
        ]
    )


def render() -> dict[str, str]:
    """The text of each generated file, by its path from the project's root."""
    published = tomllib.loads((HERE / "published.toml").read_text("utf-8"))
    xc7, slow = records.load("xc7"), records.load("bench")
    programs = records.load("cycles")["programs"] | slow["programs"]

    def jali(parameter_set: str, steps: dict[str, str]) -> Record:
        cycles = {step: programs[f"{parameter_set}-{step}"]["cycles"] for step in steps}
        return {"name": "Jali", "area": list(total(xc7["units"]).values()), "cycles": cycles}

    signers = [jali("dilithium3", SIGNING) | {"source": xc7["yosys"]}, *published["signers"]]
    signers.sort(key=slices_times_megacycles)
    exchangers = [jali(s.lower(), EXCHANGE) | {"scheme": s} for s in ("Saber", "ML-KEM-768")]
    page = Template((HERE / "figures.md.in").read_text("utf-8")).substitute(
        mean_of=f"{slow['mean_of']:,}",
        **cycle_tables(programs),
        **area_tables(xc7, published["paper"]),
        ecp5=ecp5_result(),
        netlist=netlist_result(),
        **peer_tables(signers, exchangers + published["exchangers"]),
        **rate_table(slow),
    )
    return {"docs/reference/figures.md": page, "docs/images/figures.svg": chart(programs, signers)}
