"""The ASIC flow's results as tables, for the terminal and for the manual."""

from targets.fpga.records import Record
from targets.fpga.tables import Cell, table

PROGRAMS = [
    f"{name}-{step}" for name in ("ml-kem-768", "saber") for step in ("keygen", "encaps", "decaps")
]
PROGRAMS += [
    f"{name}-{step}"
    for name in ("ml-dsa-65", "dilithium3")
    for step in ("keygen", "sign", "verify")
]


def summary(by_build: dict[str, Record]) -> str:
    results = list(by_build.values())
    rows: list[list[Cell]] = [
        [f"{unit}, kGE", *(result["kge_by_unit"].get(unit) for result in results)]
        for unit in results[0]["kge_by_unit"]
    ]
    rows.append(["**all, kGE**", *(result["kge"] for result in results)])
    rows.append(["**Period, ns**", *(f"{result['period_ns']:.2f}" for result in results)])
    tools = " and ".join(results[0]["tools"])
    text = table(["", *(f"`{build}`" for build in by_build)], rows)
    return f"{text}\n\nThe library is {results[0]['library']}, and the tools {tools}."


def energy(result: Record) -> str:
    rows = [
        [f"`{name}`", *(f"{value:.3f}" for value in (total, *parts.values()))]
        for (name, total), parts in zip(
            result["energy_uj"].items(), result["energy_uj_by_kind"].values(), strict=True
        )
    ]
    return table(["µJ", "In all", "Clock pins", "Logic", "Leakage"], rows)
