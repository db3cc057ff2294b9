"""Area, delay and clock, from the records of the FPGA flows. A stale figure says that it is."""

from targets.fpga import ecp5, records, synth
from targets.fpga.area import total
from targets.fpga.tables import table

# The `./dev` command that writes each record.
FLOWS = {"xc7": "synth", "xcup": "synth", "netlist": "netlist", "ecp5": "ecp5"}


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


def ecp5_result() -> str:
    record = records.load("ecp5")
    cells = record["cells"]
    used = [f"{n['used']:,} ({n['used'] / n['available']:.0%})" for n in cells.values()]
    resources = table(["Device", *cells], [[record["part"], *used]])
    tools = f"The tools were {record['yosys']} and {record['nextpnr']}."
    return f"{ecp5.verdict(record)}\n{tools}\n\n{resources}"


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
        "ecp5": warned(ecp5_result(), "ecp5"),
    }


def summary() -> str:
    luts, flip_flops, dsps, rams = (f"{count:,g}" for count in area())
    text = (
        f"Yosys maps the whole core to {luts} LUTs, {flip_flops} flip-flops, {dsps} DSPs and\n"
        f"{rams} block RAMs of an Artix-7."
    )
    if not (mhz := records.load("ecp5")["routed_mhz"]):
        return warned(text, "xc7")
    return warned(f"{text} nextpnr routes it at {mhz:.0f} MHz on an ECP5.", "xc7", "ecp5")
