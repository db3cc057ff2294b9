"""Area, delay and clock, from the records of the FPGA flows. A stale figure says that it is."""

from targets.fpga import records, route, synth
from targets.fpga.area import total
from targets.fpga.records import name_for
from targets.fpga.tables import Cell, table
from targets.fpga.yosys import STANDARD

BUILDS = ["compact", STANDARD, "fast"]  # those that the manual compares
SECURE = "secure"
MEASURED = [*BUILDS, SECURE]
WHOLE = "ecp5-jali_top"
COMMANDS = {"xc7": "synth", "xcup": "synth", "netlist": "netlist", "asic": "asic"}
COMMANDS |= {"inject": "inject SEED", "leakage": "leakage SEED"}
COMMANDS |= {f"ecp5-{module}": f"route {module}" for module in route.RECORDED}
# For each record that there is: its build, and the `./dev` command that writes it.
FLOWS = {
    name_for(flow, build): (build, command if build == STANDARD else f"{command} --build {build}")
    for build in MEASURED
    for flow, command in COMMANDS.items()
    if records.path_of(name_for(flow, build)).exists()
}


def stale_flows(*names: str) -> list[str]:
    """The commands behind those of the records that are of another RTL than today's."""
    digests = {build: records.rtl_digest(build) for build in MEASURED}
    old = (name for name in names if records.load(name)["rtl"] != digests[FLOWS[name][0]])
    return list(dict.fromkeys(FLOWS[name][1] for name in old))


def warned(text: str, *names: str) -> str:
    """Text with figures from the named records, after a warning if one of them is stale."""
    if not (flows := stale_flows(*names)):
        return text
    commands = " and ".join(f"`./dev {flow}`" for flow in flows)
    return f"**Stale: the RTL has changed since {commands} gave these results.**\n\n{text}"


def area(build: str = STANDARD) -> list[float]:
    """LUTs, flip-flops, DSPs and block RAMs of the 7-series mapping."""
    return list(total(records.load(name_for("xc7", build))["units"]).values())


def routed_mhz(name: str) -> int | None:
    return round(records.load(name)["routed_mhz"]) if name in FLOWS else None


def clock_table() -> str:
    rows: list[list[Cell]] = [
        [f"`{module}`", *(routed_mhz(name_for(f"ecp5-{module}", build)) for build in MEASURED)]
        for module in route.RECORDED
    ]
    whole = records.load(WHOLE)
    text = table(["MHz", *(f"`{build}`" for build in MEASURED)], rows)
    tools = f"The part is {whole['part']}, and the tools {whole['yosys']} and {whole['nextpnr']}."
    return warned(f"{text}\n\n{tools}", *(name for name in FLOWS if "ecp5" in name))


def figures() -> dict[str, str]:
    families = {family: records.load(family) for family in ("xc7", "xcup")}
    xc7 = families["xc7"]
    runs = ", ".join(f"`{name}`" for name in records.load("netlist")["programs"])
    return {
        "yosys": xc7["yosys"],
        "devices": warned(synth.device_table(families), *families),
        "units": warned(synth.unit_table(xc7), "xc7"),
        "critical_path": warned(synth.describe_path(xc7), "xc7"),
        "netlist": warned(f"It matches the model on every cycle of {runs}.", "netlist"),
        "clocks": clock_table(),
    }


def summary() -> str:
    luts, flip_flops, dsps, rams = (f"{count:,g}" for count in area())
    text = (
        f"Yosys maps `standard` to {luts} LUTs, {flip_flops} flip-flops, {dsps} DSPs and\n"
        f"{rams} block RAMs of an Artix-7."
    )
    mhz = records.load(WHOLE)["routed_mhz"]
    return warned(f"{text} nextpnr routes it at {mhz:.0f} MHz on an ECP5.", "xc7", WHOLE)
