"""Reads the two description files into typed records, and checks that they are consistent."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

NOTICE = "Generated from isa/isa.toml and isa/registers.toml by `./dev generate`. Do not edit."
Table = dict[str, Any]


def camel(name: str) -> str:
    return "".join(part.capitalize() for part in name.split("_"))


@dataclass(frozen=True)
class Field:
    name: str
    lsb: int
    width: int

    @property
    def largest(self) -> int:
        return (1 << self.width) - 1

    @property
    def mask(self) -> int:
        return self.largest << self.lsb


@dataclass(frozen=True)
class Code:
    name: str
    code: int
    doc: str


@dataclass(frozen=True)
class Flag:
    name: str
    mask: int
    doc: str
    max_width: int = 0
    feature: Code | None = None


@dataclass(frozen=True)
class Modulus:
    name: str
    q: int
    root: int
    table_bits: int


@dataclass(frozen=True)
class Region:
    name: str
    offset: int
    doc: str
    size: int = 4
    access: str = "read-write"


@dataclass(frozen=True)
class Operand:
    name: str
    kind: str
    field: Field
    index: Field | None
    access: str
    min: int
    max: int
    default: int | None
    choices: dict[str, int]
    multiple: int


@dataclass(frozen=True)
class Instruction:
    name: str
    opcode: int
    engine: str
    operands: list[Operand]
    flags: list[Flag]
    doc: str
    used_bits: int
    data_steers: list[str]
    sets_flag: str
    feature: Code | None


@dataclass(frozen=True)
class Description:
    version: int
    sizes: dict[str, int]
    features: list[Code]
    moduli: list[Modulus]
    fields: list[Field]
    overlays: list[Field]
    flags: list[Flag]
    faults: list[Code]
    engines: dict[str, str]
    instructions: list[Instruction]
    identity: int
    good_verdict: int
    windows: list[Region]
    registers: list[Region]
    commands: list[Code]
    states: list[Code]


def _operand(key: str, isa: Table, fields: dict[str, Field]) -> Operand:
    entry = isa["operands"][key]
    field = fields[entry["field"]]
    limits = {"slot": "slots", "address": "byte_memory", "target": "long_program_words"}
    largest = field.largest
    if entry["kind"] in limits:
        largest = isa["sizes"][limits[entry["kind"]]] - 1
    elif entry["kind"] == "length":
        largest = isa["sizes"]["byte_memory"]
    choices = entry.get("choices", {})
    if entry["kind"] == "modulus":
        choices = {modulus["name"]: modulus["q"] for modulus in isa["moduli"]}
    return Operand(
        name=entry.get("name", key),
        kind="choice" if choices else entry["kind"],
        field=field,
        index=fields[entry["index"]] if "index" in entry else None,
        access=entry.get("access", "none"),
        min=entry.get("min", 0),
        max=entry.get("max", largest),
        default=entry.get("default"),
        choices=choices,
        multiple=entry.get("multiple", 1),
    )


def _feature(name: str | None, isa: Table) -> Code | None:
    return Code(name, **isa["features"][name]) if name else None


def _instruction(name: str, isa: Table, fields: dict[str, Field]) -> Instruction:
    entry = isa["instructions"][name]
    operands = [_operand(key, isa, fields) for key in entry["operands"]]
    needed = _feature(entry.get("flags_feature"), isa)
    flags = [Flag(flag, **isa["flags"][flag], feature=needed) for flag in entry.get("flags", [])]
    used = fields["opcode"].mask
    for flag in flags:
        used |= flag.mask << fields["flags"].lsb
    for operand in operands:
        for field in filter(None, (operand.field, operand.index)):
            if used & field.mask:
                raise ValueError(f"{name}: field {field.name} overlaps another")
            used |= field.mask
    steers, sets_flag = entry.get("data_steers"), entry.get("sets_flag")
    if not isinstance(steers, list) or set(steers) - {"time", "addresses"}:
        raise ValueError(f'{name}: data_steers must list "time", "addresses", both or neither')
    if sets_flag not in ("no", "with_bound", "yes"):
        raise ValueError(f'{name}: sets_flag must be "no", "with_bound" or "yes"')
    bounded = any(operand.name == "bound" and operand.field.name == "z" for operand in operands)
    if sets_flag == "with_bound" and not bounded:
        raise ValueError(f"{name}: it has no bound in field z")
    opcode, engine, doc = entry["opcode"], entry["engine"], entry["doc"]
    feature = _feature(entry.get("feature"), isa)
    return Instruction(name, opcode, engine, operands, flags, doc, used, steers, sets_flag, feature)


def load(folder: Path) -> Description:
    isa = tomllib.loads((folder / "isa.toml").read_text(encoding="utf-8"))
    host = tomllib.loads((folder / "registers.toml").read_text(encoding="utf-8"))
    fields = [Field(name, *place) for name, place in isa["fields"].items()]
    overlays = [Field(name, *place) for name, place in isa["overlays"].items()]
    by_name = {field.name: field for field in fields + overlays}
    instructions = [_instruction(name, isa, by_name) for name in isa["instructions"]]
    if len({instruction.opcode for instruction in instructions}) != len(instructions):
        raise ValueError("two instructions share an opcode")
    if sum(field.mask for field in fields) != (1 << 128) - 1:
        raise ValueError("the fields do not tile the word")
    return Description(
        version=isa["version"],
        sizes=isa["sizes"],
        features=[Code(name, **entry) for name, entry in isa["features"].items()],
        moduli=[Modulus(**entry) for entry in isa["moduli"]],
        fields=fields,
        overlays=overlays,
        flags=[Flag(name, **entry) for name, entry in isa["flags"].items()],
        faults=[Code(name, **entry) for name, entry in isa["faults"].items()],
        engines=isa["engines"],
        instructions=instructions,
        identity=host["identity"],
        good_verdict=host["good_verdict"],
        windows=[Region(name, **entry) for name, entry in host["windows"].items()],
        registers=[Region(name, **entry) for name, entry in host["registers"].items()],
        commands=[Code(name, **entry) for name, entry in host["commands"].items()],
        states=[Code(name, **entry) for name, entry in host["states"].items()],
    )
