"""The ring of jali_master_top, from ring.toml: a C header, a package and the manual's tables."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from .description import Code, Description, Region, camel
from .manual import _codes, _table
from .systemverilog import _enum

NOTICE = "Generated from isa/ring.toml by `./dev generate`. Do not edit."
RING = tomllib.loads((Path(__file__).resolve().parents[1] / "ring.toml").read_text("utf-8"))
REGISTERS = [Region(name, **entry) for name, entry in RING["registers"].items()]
STEPS, FLAGS, STATUSES = (
    [Code(name, **entry) for name, entry in RING[table].items()]
    for table in ("steps", "flags", "statuses")
)


def c_header(_: Description) -> Iterator[str]:
    yield f"/* {NOTICE} */\n#ifndef JALI_RING_CODES_H\n#define JALI_RING_CODES_H\n"
    yield from (f"#define JALI_RING_{k.upper()} {v:#x}u" for k, v in RING["constants"].items())
    yield ""
    yield from (f"#define JALI_RING_REG_{r.name.upper()} {r.offset:#x}u" for r in REGISTERS)
    for prefix, codes in (("STEP", STEPS), ("FLAG", FLAGS), ("STATUS", STATUSES)):
        yield ""
        yield from (f"#define JALI_RING_{prefix}_{c.name.upper()} {c.code}u" for c in codes)
    yield "\n#endif"


def package(_: Description) -> Iterator[str]:
    yield f"// {NOTICE}\npackage jali_ring_pkg;\n"
    for name, value in RING["constants"].items():
        yield f"  localparam int unsigned Ring{camel(name)} = 'h{value:x};"
    yield ""
    for register in REGISTERS:
        yield f"  localparam logic [15:0] RingReg{camel(register.name)} = 16'h{register.offset:x};"
    yield ""
    for flag in FLAGS:
        bit = flag.code.bit_length() - 1
        yield f"  localparam int unsigned StepFlag{camel(flag.name)} = {bit};"
    yield ""
    yield from _enum("step_e", 3, "Step", ((step.name, step.code) for step in STEPS))
    yield from _enum("job_status_e", 4, "Job", ((status.name, status.code) for status in STATUSES))
    yield "endpackage"


def tables(_: Description) -> Iterator[str]:
    yield f"<!-- {NOTICE} -->\n# The ring's registers and codes\n"
    yield "[The bus master](../integrate/master.md) tells how to use them.\n"
    yield from _table(
        ["Offset", "Register", "Access", "Meaning"],
        ([f"0x{r.offset:X}", f"`{r.name}`", r.access, r.doc] for r in REGISTERS),
    )
    yield from _codes("Step", STEPS)
    yield from _codes("Flag", FLAGS)
    yield from _codes("Status", STATUSES)


OUTPUTS = {
    "isa/generated/jali_ring.h": c_header,
    "rtl/master/jali_ring_pkg.sv": package,
    "docs/reference/ring.md": tables,
}
