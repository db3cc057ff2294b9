"""The figures of docs/integrate/asic.md."""

from targets.asic import report
from targets.fpga import records
from targets.fpga.yosys import STANDARD
from tools.figures import hardware
from tools.figures.pages import Files, page


def render() -> Files:
    names = {build: records.name_for("asic", build) for build in hardware.BUILDS}
    names = {build: name for build, name in names.items() if name in hardware.FLOWS}
    results = {build: records.load(name) for build, name in names.items()}
    return page(
        "docs/integrate/asic.md",
        summary=hardware.warned(report.summary(results), *names.values()),
        energy=hardware.warned(report.energy(results[STANDARD]), names[STANDARD]),
    )
