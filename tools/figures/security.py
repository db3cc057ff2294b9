"""The secure build's cost, fault campaigns and leakage tests, for docs/reference/security.md."""

from targets.fpga import records
from targets.fpga.area import KINDS
from targets.fpga.records import name_for
from targets.fpga.tables import Cell, table
from targets.fpga.yosys import STANDARD
from tools.figures import campaigns, hardware, leakage
from tools.figures.builds import recorded_programs
from tools.figures.hardware import SECURE
from tools.figures.pages import Files, page

HARDENED = [f"ml-kem-{size}-decaps" for size in (512, 768, 1024)]
HARDENED += [f"ml-dsa-{size}-{step}" for size in (44, 65, 87) for step in ("sign-mean", "verify")]
MASKED = [f"ml-kem-{size}-decaps-masked" for size in (512, 768, 1024)]
BOTH = [STANDARD, SECURE]
OUTCOMES = ["runs", "masked", "alert", "refused", "hung", "other", "harmful"]


def cost() -> str:
    mappings = [name_for("xc7", build) for build in BOTH]
    pairs = dict(zip(KINDS.values(), zip(*map(hardware.area, BOTH), strict=True), strict=True))
    for name in HARDENED:
        pairs[f"`{name}`"] = tuple(recorded_programs(build)[name]["cycles"] for build in BOTH)
    for name in MASKED:
        plain = recorded_programs(STANDARD)[name.removesuffix("-masked")]
        pairs[f"`{name}`, beside the plain one"] = (
            plain["cycles"],
            recorded_programs(SECURE)[name]["cycles"],
        )
    rows: list[list[Cell]] = [[name, *two, f"{two[1] / two[0]:.2f}"] for name, two in pairs.items()]
    delays = (f"{records.load(name)['critical_path']['delay_ns']:.2f}" for name in mappings)
    rows.insert(len(KINDS), ["Logic delay, ns", *delays, None])
    header = ["Area and cycles", *(f"`{build}`" for build in BOTH), "Ratio"]
    return hardware.warned(table(header, rows), *mappings)


def outcomes() -> str:
    names = {build: name_for("inject", build) for build in BOTH}
    results = {build: records.load(name) for build, name in names.items()}
    rows: list[list[Cell]] = [
        [f"`{build}`", campaign, f"`{program}`", *(report[key] for key in OUTCOMES)]
        for build, record in results.items()
        for campaign in campaigns.CAMPAIGNS
        for program, report in record.get(campaign, {}).items()
    ]
    header = ["Build", "Flips", "Program", *map(str.capitalize, OUTCOMES)]
    seeds = " and ".join(dict.fromkeys(str(record["seed"]) for record in results.values()))
    text = f"{table(header, rows, text_columns=3)}\n\nSeed: {seeds}."
    return hardware.warned(text, *names.values())


def leaks() -> str:
    name = name_for("leakage", SECURE)
    record = records.load(name)
    rows: list[list[Cell]] = []
    for title in leakage.TESTS:
        if not (test := record["tests"].get(title)):
            rows.append([title, "not run", None, None])
            continue
        unit = max(test["units"], key=test["units"].get)
        rows.append([title, unit, test["traces"], f"{test['units'][unit]:.1f}"])
    text = table(["ML-KEM-768", "Worst unit", "Traces", "Largest t"], rows, text_columns=2)
    return hardware.warned(f"{text}\n\nFirst seed: {record['seed']}.", name)


def render() -> Files:
    return page("docs/reference/security.md", cost=cost(), campaigns=outcomes(), leakage=leaks())
