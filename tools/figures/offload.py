"""The tables and the plot of the page on offloading."""

import math

from targets.fpga.records import Record
from targets.fpga.tables import Cell, table
from tools.figures.built import jali, jali_with_picture
from tools.figures.pages import Files, page

# Each operation's splits, in the order that `jali offload` gives them.
SOFTWARE, PRODUCTS_REGISTERS, PRODUCTS_DMA, WHOLE_REGISTERS, WHOLE_DMA = range(5)
SPLITS = ["Products, registers", "Products, DMA", "Whole, registers", "Whole, DMA"]

SYSTEMS = {
    "ZCU102": "--preset=zcu102",
    "Zynq-7020, host 4 times slower": "--host-slowdown=4",
    "Zynq-7020, host 16 times slower": "--host-slowdown=16",
}
SAMPLES = ["dilithium3-sign", "saber-decaps", "ntru-pke-743-decrypt"]


def speedups(operation: Record) -> list[Cell]:
    found = [f"{split['speedup']:.2f}" for split in operation["splits"][PRODUCTS_REGISTERS:]]
    return [*found, *[None] * (len(SPLITS) - len(found))]


def gain(operation: Record) -> list[Cell]:
    cycles = (operation["cortex_a72_cycles"], operation["cortex_a72_product_cycles"])
    return [operation["name"], *cycles, *speedups(operation)]


def overhead(operation: Record) -> list[Cell]:
    by_dma, by_hand = (operation["splits"][index] for index in (WHOLE_DMA, WHOLE_REGISTERS))
    own = by_dma["cycles"]
    return [operation["name"], own, *(one["end_to_end_cycles"] - own for one in (by_dma, by_hand))]


def span(operations: list[Record], split: int) -> str:
    found = [operation["splits"][split]["speedup"] for operation in operations]
    return f"{min(found):.1f} to {max(found):.1f}"


def render() -> Files:
    report, plot = jali_with_picture("offload")
    operations, system = report["operations"], report["system"]
    whole = [each for each in operations if len(each["splits"]) > WHOLE_DMA]
    limit = min(each["splits"][WHOLE_DMA]["break_even_us"] for each in whole)
    on_others = [
        [name, operation["name"], *speedups(operation)]
        for name, option in SYSTEMS.items()
        for operation in jali("offload", option, *SAMPLES)["operations"]
    ]
    costs = ["Operation", "The core's cycles", "More with DMA", "More with registers"]
    return {"docs/images/offload.svg": plot} | page(
        "docs/integrate/offload.md",
        whole_dma=span(whole, WHOLE_DMA),
        whole_registers=span(whole, WHOLE_REGISTERS),
        products_dma=span(operations, PRODUCTS_DMA),
        slower_bus=str(math.floor(limit * system["core_mhz"] / system["register_cycles"])),
        gains=table(["Operation", "A72 cycles", "In products", *SPLITS], map(gain, operations)),
        systems=table(["System", "Operation", *SPLITS], on_others, text_columns=2),
        overhead=table(costs, map(overhead, whole)),
    )
