"""Area, delay and clock, from the records of the FPGA flows. A stale figure says that it is."""

from targets.fpga import records, route, synth
from targets.fpga.area import total
from targets.fpga.tables import Cell, table

# The `./dev` command that writes each record.
FLOWS = {"xc7": "synth", "xcup": "synth", "netlist": "netlist"}
ROUTED = [module for module in route.RECORDED if records.path_of(f"ecp5-{module}").exists()]
FLOWS |= {f"ecp5-{module}": f"route {module}" for module in ROUTED}
WHOLE = "ecp5-jali_top"


def stale_flows(*names: str) -> list[str]:
    """The commands behind those of the records that are of another RTL than today's."""
    old = (name for name in names if records.load(name)["rtl"] != records.rtl_digest())
    return list(dict.fromkeys(FLOWS[name] for name in old))


def warned(text: str, *names: str) -> str:
    """Text with figures from the named records, after a warning if one of them is stale."""
    if not (flows := stale_flows(*names)):
        return text
    commands = " and ".join(f"`./dev {flow}`" for flow in flows)
    return f"**Stale: the RTL has changed since {commands} gave these results.**\n\n{text}"


def area() -> list[float]:
    """LUTs, flip-flops, DSPs and block RAMs of the 7-series mapping."""
    return list(total(records.load("xc7")["units"]).values())


def clock_table() -> str:
    rows: list[list[Cell]] = []
    for module in ROUTED:
        record = records.load(f"ecp5-{module}")
        rows.append([f"`{module}`", round(record["routed_mhz"]), *record["cells"].values()])
    whole = records.load(WHOLE)
    text = table(["Module", "MHz", *whole["cells"]], rows)
    tools = f"The part is {whole['part']}, and the tools {whole['yosys']} and {whole['nextpnr']}."
    return warned(f"{text}\n\n{tools}", *(f"ecp5-{module}" for module in ROUTED))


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
        f"Yosys maps the whole core to {luts} LUTs, {flip_flops} flip-flops, {dsps} DSPs and\n"
        f"{rams} block RAMs of an Artix-7."
    )
    mhz = records.load(WHOLE)["routed_mhz"]
    return warned(f"{text} nextpnr routes it at {mhz:.0f} MHz on an ECP5.", "xc7", WHOLE)
