"""The tables and the plot of the page on offloading."""

import math

from targets.fpga.records import Record
from targets.fpga.tables import Cell, table
from tools.figures.built import jali, jali_with_picture
from tools.figures.pages import Files, page

SPLITS = {
    "Products, DMA": ("products", "dma"),
    "Products, master": ("products", "master"),
    "Whole, registers": ("whole", "registers"),
    "Whole, DMA": ("whole", "dma"),
    "Whole, master": ("whole", "master"),
}
TRANSPORTS = {"Registers": "registers", "DMA": "dma", "Master": "master"}
CALL_SETS = ("ml-kem-768", "saber-", "ml-dsa-65", "dilithium3")

SYSTEMS = {
    "ZCU102": "--preset=zcu102",
    "Zynq-7020, host 4 times slower": "--host-slowdown=4",
    "Zynq-7020, host 16 times slower": "--host-slowdown=16",
}
SAMPLES = ["tls-server", "ml-dsa-65-sign", "saber-decaps", "ntru-pke-743-decrypt"]


def found(operations: list[Record], split: str, transport: str) -> list[Record]:
    splits = [each for operation in operations for each in operation["splits"][1:]]
    return [each for each in splits if (each["split"], each["transport"]) == (split, transport)]


def speedups(operation: Record) -> list[Cell]:
    splits = (found([operation], *split) for split in SPLITS.values())
    return [f"{each[0]['speedup']:.2f}" if each else None for each in splits]


def gain(operation: Record) -> list[Cell]:
    cycles = (operation["cortex_a72_cycles"], operation["cortex_a72_product_cycles"] or None)
    return [operation["name"], *cycles, *speedups(operation)]


def overhead(operation: Record) -> list[Cell]:
    splits = [found([operation], "whole", transport)[0] for transport in TRANSPORTS.values()]
    keys = ("end_to_end_cycles", "switched_end_to_end_cycles")
    more = [split[key] - split["cycles"] for split in splits for key in keys]
    return [operation["name"], splits[-1]["cycles"], *more]


def span(splits: list[Record]) -> str:
    values = [split["speedup"] for split in splits]
    return f"{min(values):.1f} to {max(values):.1f}"


def render() -> Files:
    report, plot = jali_with_picture("offload")
    operations, system = report["operations"], report["system"]
    limit = min(each["break_even_us"] or 0 for each in found(operations, "whole", "master"))
    on_others = [
        [name, operation["name"], *speedups(operation)]
        for name, option in SYSTEMS.items()
        for operation in jali("offload", option, *SAMPLES)["operations"]
    ]
    calls = [each for each in operations if each["name"].startswith(CALL_SETS)]
    costs = [f"{name}, {case}" for name in TRANSPORTS for case in ("loaded", "changed")]
    return {"docs/images/offload.svg": plot} | page(
        "docs/integrate/offload.md",
        whole_master=span(found(operations, "whole", "master")),
        whole_dma=span(found(operations, "whole", "dma")),
        whole_registers=span(found(operations, "whole", "registers")),
        products_dma=span(found(operations, "products", "dma")),
        slower_bus=str(math.floor(limit * system["core_mhz"] / system["register_cycles"])),
        gains=table(["Operation", "A72 cycles", "In products", *SPLITS], map(gain, operations)),
        systems=table(["System", "Operation", *SPLITS], on_others, text_columns=2),
        overhead=table(["Operation", "The core's cycles", *costs], map(overhead, calls)),
    )
