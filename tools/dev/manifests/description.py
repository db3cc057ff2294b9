"""Reads the manifests into typed records, and checks that they are consistent."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .calls import CALLS

FIRMWARE = Path(__file__).resolve().parents[3] / "firmware"
Table = dict[str, Any]
Sizes = dict[str, int]


class ManifestError(Exception):
    pass


@dataclass(frozen=True)
class Sample:
    kind: str = "left_out"
    operation: str = ""
    low: int = 0
    high: int = 0
    modulus: int = 0


@dataclass(frozen=True)
class Port:
    name: str
    size: int  # 0 for a stream
    min_size: int
    secret: bool
    on_host: bool
    sample: Sample
    draws: list[int]


@dataclass(frozen=True)
class Program:
    """One operation of one set."""

    name: str
    operation: str
    files: list[str]  # relative to firmware/
    whole: str  # the file that replaces the last where the core can run it, or ""
    call: str | None
    wipe: bool
    resident: str
    hardened: bool
    retries: bool
    slow: bool
    inputs: list[Port]
    outputs: list[Port]

    @property
    def ports(self) -> dict[str, Port]:
        return {port.name: port for port in self.inputs + self.outputs}


@dataclass(frozen=True)
class ParameterSet:
    name: str
    sizes: Sizes
    programs: list[Program]


@dataclass(frozen=True)
class Scheme:
    name: str
    summary: str
    order: int
    c_list: Table | None
    sets: list[ParameterSet]

    @property
    def programs(self) -> list[Program]:
        return [program for each in self.sets for program in each.programs]


def camel(name: str) -> str:
    return "".join(part.capitalize() for part in re.split("[-_]", name))


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise ManifestError(complaint)


def check_keys(table: Any, where: str, needed: str, optional: str = "") -> None:
    require(isinstance(table, dict), f"{where} must be a table")
    for key in needed.split():
        require(key in table, f"{where} has no '{key}'")
    for key in table:
        require(key in f"{needed} {optional}".split(), f"{where} has the unknown key '{key}'")


def checked_name(name: str, pattern: str = "[a-z][a-z0-9-]*") -> str:
    """Names go into generated code as they are."""
    require(re.fullmatch(pattern, str(name)), f"'{name}' must match {pattern}")
    return name


def size_of(value: Any, sizes: Sizes, where: str) -> int:
    size = sizes.get(value) if isinstance(value, str) else value
    if type(size) is not int or size < 0:
        raise ManifestError(f"{where}: {value!r} is no number of bytes, nor a size of the set")
    return size


def flag(table: Table, key: str, where: str) -> bool:
    require(isinstance(table.get(key, False), bool), f"{where}: '{key}' must be true or false")
    return bool(table.get(key))


def read_sample(value: Any, makers: list[str], where: str) -> Sample:
    if value is None:
        return Sample()
    if value == "random":
        return Sample("numbers", low=0, high=255, modulus=256)
    if value in ("message", "falcon", "ntru_encrypt"):
        return Sample(value)
    if isinstance(value, str):
        require(value in makers, f"{where}: no earlier operation '{value}' has this output")
        return Sample("output", operation=value)
    check_keys(value, f"{where}'s sample", "from to modulo")
    low, high, modulus = value["from"], value["to"], value["modulo"]
    require(-modulus < low <= high < modulus <= 1 << 16, f"{where}: the sample is out of range")
    return Sample("numbers", low=low, high=high, modulus=modulus)


def read_port(name: str, table: Table, sizes: Sizes, earlier: list[Program], where: str) -> Port:
    where = f"{where}'s {checked_name(name, '[a-z][a-z0-9_]*')}"
    check_keys(table, where, "", "size min secret on_host sample draws")
    size = size_of(table.get("size", name), sizes | {"any": 0}, where)
    draws = [size_of(draw, sizes, where) for draw in table.get("draws", [size])]
    require(sum(draws) == size, f"{where}: the draws must add up to its {size} bytes")
    makers = [each.operation for each in earlier if name in (port.name for port in each.outputs)]
    return Port(
        name=name,
        size=size,
        min_size=size_of(table.get("min", size), sizes, where),
        secret=flag(table, "secret", where),
        on_host=flag(table, "on_host", where),
        sample=read_sample(table.get("sample"), makers, where),
        draws=draws,
    )


def check_program(program: Program) -> None:
    where = program.name
    secrets = [name for name, port in program.ports.items() if port.secret]
    require(program.wipe or not secrets, f"{where} must wipe, as it holds {', '.join(secrets)}")
    inputs = [port.name for port in program.inputs]
    require(program.resident in ["", *inputs], f"{where}: 'resident' must name an input")
    require(not program.whole or program.call == "falcon_verify", f"{where} cannot have 'whole'")
    if program.call is None:
        return
    require(program.call in CALLS, f"{where}: 'call' must be one of {', '.join(CALLS)}")
    call = CALLS[program.call]
    for name in call.ports:
        require(name in program.ports, f"{where} has no '{name}', which {program.call} needs")
    require(program.wipe == call.wipes, f"{where}: 'wipe' is not what {program.call} does")


def file_in(folder: Path, file: str, where: str) -> str:
    path = folder / checked_name(file, r"[\w./-]+")
    require(path.is_file(), f"{where} needs the file {file}")
    return f"{folder.name}/{file}"


def read_set(name: str, manifest: Table, folder: Path) -> ParameterSet:
    sizes = manifest.get("sizes", {}) | manifest["sets"][checked_name(name)]
    for key, size in sizes.items():
        size_of(size, {}, f"{name}'s {checked_name(key, '[a-z][a-z0-9_]*')}")
    programs: list[Program] = []
    for operation, table in manifest["operations"].items():
        where = f"{name}-{checked_name(operation)}"
        optional = "whole call resident hardened retries slow inputs outputs"
        check_keys(table, where, "source wipe", optional)
        inputs, outputs = (
            [
                read_port(port, keys, sizes, programs, where)
                for port, keys in table.get(kind, {}).items()
            ]
            for kind in ("inputs", "outputs")
        )
        program = Program(
            name=where,
            operation=operation,
            files=[file_in(folder, file, where) for file in (f"sets/{name}.inc", table["source"])],
            whole=file_in(folder, table["whole"], where) if "whole" in table else "",
            call=table.get("call"),
            wipe=flag(table, "wipe", where),
            resident=table.get("resident", ""),
            hardened=flag(table, "hardened", where),
            retries=flag(table, "retries", where),
            slow=flag(table, "slow", where),
            inputs=inputs,
            outputs=outputs,
        )
        check_program(program)
        programs.append(program)
    return ParameterSet(name, sizes, programs)


def read_scheme(path: Path) -> Scheme:
    try:
        manifest = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        check_keys(manifest, "the manifest", "name summary order sets operations", "sizes c_list")
        require(manifest["sets"] and manifest["operations"], "it needs a set and an operation")
        sets = [read_set(name, manifest, path.parent) for name in manifest["sets"]]
        if c_list := manifest.get("c_list"):
            check_keys(c_list, "c_list", "name sizes")
            checked_name(c_list["name"], "[A-Z][A-Z0-9_]*")
            for each in sets:
                require({*c_list["sizes"]} <= {*each.sizes}, f"{each.name} lacks a size of c_list")
        name = checked_name(manifest["name"], "[A-Z][A-Za-z0-9-]*")
        summary = checked_name(manifest["summary"], r'[^"\\\n]+')
        return Scheme(name, summary, manifest["order"], c_list, sets)
    except (ManifestError, ValueError) as error:
        raise ManifestError(f"{path}: {error}") from None


def load(firmware: Path = FIRMWARE) -> list[Scheme]:
    """In the order of `jali list`."""
    schemes = [read_scheme(path) for path in sorted(firmware.glob("*/*.toml"))]
    names = [each.name for scheme in schemes for each in scheme.sets + scheme.programs]
    for name, count in Counter(names + [scheme.name for scheme in schemes]).items():
        require(count == 1, f"{firmware}: the manifests define '{name}' twice")
    used = {firmware / each.files[0] for scheme in schemes for each in scheme.programs}
    for path in firmware.glob("*/sets/*.inc"):
        require(path in used, f"{path}: no manifest has this set under [sets]")
    return sorted(schemes, key=lambda scheme: scheme.order)
