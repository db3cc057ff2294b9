"""Clock and area by Vivado, from whatever records `./dev vivado` has left."""

from targets.fpga import records
from targets.fpga.vivado.measure import result_table


def figures() -> dict[str, str]:
    results = [records.load(path.stem) for path in sorted(records.FOLDER.glob("*vivado-*.json"))]
    if not results:
        return {"vivado": "Vivado has not been run on any build."}
    commands = " and ".join(
        f"`./dev vivado {record['part']} --build {record['build']}`"
        for record in results
        if record["rtl"] != records.rtl_digest(record["build"])
    )
    warning = f"**Stale: the RTL has changed since {commands} gave these results.**\n\n"
    return {"vivado": (warning if commands else "") + result_table(results)}
