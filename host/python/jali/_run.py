"""One run of a program, from bytes to bytes."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import BytesOrPath, PathName, as_bytes, as_number, as_path, as_text
from ._errors import UsageError
from ._program import Program, as_program
from ._session import ResidentKey, Session, session_for

# A path stands for its file's bytes. A str is never a path: it would be too easy a mistake.
Input: TypeAlias = BytesOrPath | ResidentKey


@dataclass(frozen=True, kw_only=True)
class Result:
    """How a run ended. Unless `status` is "ok", there are no outputs, and `message` says why."""

    status: Literal["ok", "invalid", "fault"]
    cycles: int
    outputs: dict[str, bytes]
    message: str
    end_to_end_cycles: int | None

    def __repr__(self) -> str:
        """Only the outputs' sizes, so that no secret reaches a log or a traceback."""
        sizes = ", ".join(f"{name!r}: <{len(value)} bytes>" for name, value in self.outputs.items())
        return (
            f"Result(status={self.status!r}, cycles={self.cycles}, outputs={{{sizes}}}, "
            f"message={self.message!r}, end_to_end_cycles={self.end_to_end_cycles})"
        )


def option_or_input(
    name: str, value: Any, program: _native.Program, inputs: object, named: dict[str, Input]
) -> Any:
    """The option's value, or None if the keyword gave the program's own input of that name.

    For the options that came after the first release, whose callers could use their names.
    """
    is_input = any(port["name"] == name for port in program.inputs())
    if value is None or not is_input or (isinstance(inputs, Mapping) and name in inputs):
        return value
    named[name] = value
    return None


def make_request(
    inputs: Mapping[str, Input] | None,
    named: Mapping[str, Input],
    serial: bool,
    max_cycles: int | None,
    stall_seed: int | None,
    resident: dict[str, ResidentKey] | None = None,
) -> _native.Request:
    """Resident keys are left out of the request, and put in `resident`."""
    if not isinstance(inputs, Mapping | None):
        raise TypeError(
            f"inputs must be given by name or in a dict, not as {type(inputs).__name__}"
        )
    values: dict[str, bytes] = {}
    files: dict[str, bytes] = {}
    for key, value in [*(inputs or {}).items(), *named.items()]:
        name = as_text("an input's name", key)
        if name in values or name in files or name in (resident or {}):
            raise UsageError(f"input '{name}' is given twice")
        if isinstance(value, ResidentKey):
            if resident is None:
                raise UsageError("a resident key runs only on its own Session")
            resident[name] = value
        elif isinstance(value, os.PathLike):
            files[name] = as_path(value)
        else:
            values[name] = as_bytes(f"input '{name}'", value)
    if max_cycles is not None:
        max_cycles = as_number("max_cycles", max_cycles, 0, 2**32 - 1)
    if stall_seed is not None:
        stall_seed = as_number("stall_seed", stall_seed, 0, 2**64 - 1)
    if not isinstance(serial, bool):
        raise TypeError(f"serial must be a bool, not {type(serial).__name__}")
    return _native.Request(values, files, serial, max_cycles, stall_seed)


def run(
    program: str | Program,
    inputs: Mapping[str, Input] | None = None,
    /,
    *,
    backend: str | Session = "model",
    device: PathName | None = None,
    build: str | None = None,
    serial: bool = False,
    max_cycles: int | None = None,
    stall_seed: int | None = None,
    **named: Input,
) -> Result:
    """Runs a program without the GIL. The options are those of `jali run`.

    Inputs go by name, or in a dict, which also suits one that has an option's name. A run that is
    invalid or faults raises nothing: look at the result's `status`.
    """
    program = as_program(program)
    native = program._native
    device = option_or_input("device", device, native, inputs, named)
    build = option_or_input("build", build, native, inputs, named)
    resident: dict[str, ResidentKey] = {}
    request = make_request(inputs, named, serial, max_cycles, stall_seed, resident)
    request.decode_keys(native, program._builtin_name)
    if len(resident) > 1:
        raise UsageError("a run takes only one resident key")
    with session_for(backend, device, build) as session:
        for port, key in resident.items():
            return Result(**key._run(session, program._builtin_name, port, request))
        return Result(**session._native.run(native, request))
