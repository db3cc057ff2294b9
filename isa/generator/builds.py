"""Reads isa/builds/*.toml, and writes each build's C++ record, RTL package and file list."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .description import Description, camel

NOTICE = "Generated from isa/builds/{}.toml by `./dev generate`. Do not edit."
OPTIONAL_FEATURES = {"rice": 1, "sort": 2}
COMMON_FEATURES, LOCK_FEATURE, MASKING_FEATURE = 4, 8, 16
SECURE_MODULES = ["lock", "parity", "shadow", "guard", "alert", "secure_top"]
MASKING_MODULES = ["masker_pkg", "trivium", "randomness", "uniform", "masked_and", "masked_chi"]
MASKING_MODULES += ["masked_interval", "masked_counter", "masked_flag", "masked_output"]
MASKING_MODULES += ["masked_keccak", "masker_schedule", "masker"]
FIXED_SIZES = {"slots": 127, "byte_memory": 16384, "registers": 16}
# tb/core/lane_test.cpp is what shows it. Another prime must pass that before it comes here.
SHOWN_PRIMES = [8380417, 16760833, 12289, 3329]


@dataclass(frozen=True)
class Parameter:
    name: str
    values: tuple[int, ...]
    doc: str


PARAMETERS = (
    Parameter("butterflies", (2, 4, 8, 16), "arithmetic lanes, and coefficients in a row"),
    Parameter("fields", (1, 2, 4), "that the sampler and the codec take in a cycle"),
    Parameter("hash_lanes", (1, 2), "each a sponge and a sampler"),
    Parameter("keccak_buffers", (False, True), "Keccak runs while blocks come and go"),
    Parameter("set_one_depth", (2, 4, 8, 16), "of each queue but arithmetic's"),
    Parameter("arith_depth", (2, 4, 8, 16, 32), "of arithmetic's queue"),
    Parameter("program_words", (512, 1024, 2048, 4096), "instructions that program memory holds"),
    Parameter("lock", (False, True), "boot code can shut the host out of a key"),
    Parameter("detection", (False, True), "control is doubled, and memories have parity"),
    Parameter("masking", (False, True), "the masked instructions, and the entropy port"),
)
DEFAULTS = {"lock": False, "detection": False, "masking": False}


@dataclass(frozen=True)
class Build:
    name: str
    doc: str
    id: int
    parameters: dict[str, int]
    features: int

    @property
    def package_file(self) -> str:
        return f"builds/{self.name}/jali_build_pkg.sv"


def _literal(value: object) -> str:
    return str(value).lower()


def _parse(path: Path) -> Build:
    if not re.fullmatch("[a-z][a-z0-9_]*", path.stem) or path.stem == "master":
        raise ValueError("a build's name has small letters, digits and _, and is not `master`")
    table = DEFAULTS | tomllib.loads(path.read_text(encoding="utf-8-sig"))
    keys = {"doc", "id", "features", *(parameter.name for parameter in PARAMETERS)}
    if unknown := set(table) - keys:
        raise ValueError(f"there is no parameter {min(unknown)!r}")
    if missing := keys - set(table):
        raise ValueError(f"{min(missing)} is missing")
    for parameter in PARAMETERS:
        value = table[parameter.name]
        if type(value) is not type(parameter.values[0]) or value not in parameter.values:
            choices = ", ".join(map(_literal, parameter.values))
            raise ValueError(f"{parameter.name} must be one of {choices}, not {value!r}")
    if table["fields"] > table["butterflies"]:
        raise ValueError("fields must not exceed butterflies: a cycle's fields lie in one row")
    for name in ("detection", "masking"):
        if table[name] and not table["lock"]:
            raise ValueError(f"{name} needs lock, which is what shuts the core after an alert")
    if type(table["id"]) is not int or not 0 <= table["id"] <= 255:
        raise ValueError("id must be a number from 0 to 255")
    features = table["features"]
    if not isinstance(features, list) or any(str(f) not in OPTIONAL_FEATURES for f in features):
        raise ValueError(f"features must be a list of some of {', '.join(OPTIONAL_FEATURES)}")
    mask = COMMON_FEATURES | sum(OPTIONAL_FEATURES[feature] for feature in set(features))
    mask |= LOCK_FEATURE * table["lock"] | MASKING_FEATURE * table["masking"]
    parameters = {parameter.name: table[parameter.name] for parameter in PARAMETERS}
    return Build(path.stem, str(table["doc"]), table["id"], parameters, mask)


def check_fixed_sizes(isa: Description) -> None:
    """Raises ValueError for a change to isa.toml that no build could follow."""
    for name, size in FIXED_SIZES.items():
        if isa.sizes[name] != size:
            raise ValueError(f"isa/isa.toml: {name} must be {size}, to fill an instruction's field")
    if [modulus.q for modulus in isa.moduli] != SHOWN_PRIMES:
        raise ValueError(
            f"isa/isa.toml: the reducer's rounding is known to be right only for {SHOWN_PRIMES}"
        )
    for modulus in isa.moduli:
        if pow(modulus.root, 1 << modulus.table_bits, modulus.q) != modulus.q - 1:
            raise ValueError(f"isa/isa.toml: {modulus.name}'s root does not suit its table_bits")


def load(folder: Path) -> list[Build]:
    """In the order of their ids. Raises ValueError for a build that cannot work."""
    builds: dict[int, Build] = {}
    for path in sorted(folder.glob("*.toml")):
        try:
            build = _parse(path)
            if builds.setdefault(build.id, build) is not build:
                raise ValueError(f"id {build.id} is also that of {builds[build.id].name}")
        except ValueError as error:
            raise ValueError(f"isa/builds/{path.name}: {error}") from None
    return [builds[number] for number in sorted(builds)]


def cpp_table(builds: list[Build]) -> Iterator[str]:
    yield f"// {NOTICE.format('*')}"
    for build in builds:
        members = {"name": f'"{build.name}"', "id": build.id, **build.parameters}
        members["features"] = build.features
        yield "Build{" + ", ".join(f".{k} = {_literal(v)}" for k, v in members.items()) + "},"


def package(build: Build) -> Iterator[str]:
    yield f"// {NOTICE.format(build.name)}\npackage jali_build_pkg;"
    yield "  /* verilator lint_off UNUSEDPARAM */"
    yield f"  localparam int unsigned BuildId = {build.id};"
    for parameter in PARAMETERS:
        value = build.parameters[parameter.name]
        kind = "bit" if isinstance(value, bool) else "int unsigned"
        yield f"  localparam {kind} {camel(parameter.name)} = {value:d};  // {parameter.doc}"
    yield f"  localparam logic [31:0] Features = 32'd{build.features};"
    yield "  /* verilator lint_on UNUSEDPARAM */\nendpackage"


def file_list(build: Build, standard_list: str) -> Iterator[str]:
    """rtl/jali.f, with another build's package, and with its top module."""
    _, *common, top = standard_list.split()
    yield from (build.package_file, *common)
    if build.parameters["masking"]:
        yield from (f"masking/jali_{name}.sv" for name in MASKING_MODULES)
    secure = [f"secure/jali_{name}.sv" for name in SECURE_MODULES]
    yield from secure if build.parameters["lock"] else [top]
