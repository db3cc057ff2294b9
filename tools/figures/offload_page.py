"""Rewrites the tables and the plot of offload.md: offload_page.py JALI DOCS_FOLDER."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# Each operation's splits, in the order that `jali offload` gives them.
SOFTWARE, PRODUCTS_REGISTERS, PRODUCTS_DMA, WHOLE_REGISTERS, WHOLE_DMA = range(5)

SYSTEMS = {
    "ZCU102": ["--preset=zcu102"],
    "Zynq-7020, host 4 times slower": ["--host-slowdown=4"],
    "Zynq-7020, host 16 times slower": ["--host-slowdown=16"],
}
SAMPLES = ["dilithium3-sign", "saber-decaps", "ntru-743-decrypt"]


def estimate(jali: str, *arguments: str) -> list[Json]:
    output = subprocess.check_output([jali, "offload", "--json", *arguments])
    operations: list[Json] = json.loads(output)["operations"]
    return operations


def table(heads: list[str], rows: Iterable[list[str]], names: int = 1) -> str:
    rule = ["---"] * names + ["---:"] * (len(heads) - names)
    padded = (row + [""] * (len(heads) - len(row)) for row in rows)
    return "".join(f"| {' | '.join(row)} |\n" for row in [heads, rule, *padded])


def speedups(operation: Json) -> list[str]:
    return [f"{split['speedup']:.2f}" for split in operation["splits"][PRODUCTS_REGISTERS:]]


def tables(jali: str, plot: Path) -> dict[str, str]:
    operations = estimate(jali, f"--svg={plot}")
    splits = ["Products, registers", "Products, DMA", "Whole, registers", "Whole, DMA"]

    def gain(operation: Json) -> list[str]:
        cycles = (operation["cortex_a72_cycles"], operation["cortex_a72_product_cycles"])
        return [operation["name"], *(f"{count:,}" for count in cycles), *speedups(operation)]

    def overhead(operation: Json) -> list[str]:
        by_dma, by_hand = (operation["splits"][index] for index in (WHOLE_DMA, WHOLE_REGISTERS))
        own = by_dma["cycles"]
        more = (split["end_to_end_cycles"] - own for split in (by_dma, by_hand))
        return [operation["name"], *(f"{count:,}" for count in (own, *more))]

    return {
        "gains": table(["Operation", "A72 cycles", "In products", *splits], map(gain, operations)),
        "systems": table(
            ["System", "Operation", *splits],
            (
                [name, operation["name"], *speedups(operation)]
                for name, options in SYSTEMS.items()
                for operation in estimate(jali, *options, *SAMPLES)
            ),
            names=2,
        ),
        "overhead": table(
            ["Operation", "The core's cycles", "More with DMA", "More with registers"],
            (overhead(each) for each in operations if len(each["splits"]) > WHOLE_DMA),
        ),
    }


def main() -> None:
    jali, docs = sys.argv[1], Path(sys.argv[2])
    page = docs / "integrate/offload.md"
    text = page.read_text(encoding="utf-8")
    for name, body in tables(jali, docs / "images/offload.svg").items():
        text, found = re.subn(rf"(<!-- {name} -->\n)(\|.*\n)*", r"\g<1>" + body, text)
        if found != 1:
            sys.exit(f"{page} needs one line <!-- {name} -->")
    page.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
