"""Programs: built in, assembled, or read from an image."""

import os
import secrets
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

from . import _native
from ._arguments import Bytes, PathName, as_bytes, as_number, as_path, as_text
from ._errors import UsageError


@dataclass(frozen=True, kw_only=True)
class Port:
    """An input or an output, of `min_size` to `size` bytes. A message's `size` is None."""

    name: str
    size: int | None
    min_size: int
    optional: bool
    secret: bool = field(default=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """One finding of the checker. `text` is all of it, as `jali check` shows it."""

    severity: Literal["error", "warning"]
    kind: str
    file: str
    line: int
    column: int
    message: str
    text: str


class Program:
    """What `run` runs. It comes from `assemble`, `load`, `builtin` or `Program.from_image`."""

    def __init__(self, native: _native.Program) -> None:
        if not isinstance(native, _native.Program):
            raise TypeError("a Program comes from assemble, load, builtin or Program.from_image")
        self._native = native
        self._builtin_name = ""
        self._sources = [os.path.realpath(path) for path in native.included()]

    @classmethod
    def from_image(cls, image: Bytes) -> Self:
        """The program whose image has these bytes."""
        return cls(_native.read_image(as_bytes("an image", image)))

    @property
    def inputs(self) -> dict[str, Port]:
        return {fields["name"]: Port(**fields) for fields in self._native.inputs()}

    @property
    def outputs(self) -> dict[str, Port]:
        return {fields["name"]: Port(**fields) for fields in self._native.outputs()}

    def to_image(self) -> bytes:
        """The bytes that `jali asm` would write."""
        return self._native.image()

    def save(self, path: PathName) -> None:
        """Writes the image: all of it, or nothing. It never replaces the program's source."""
        image = self.to_image()
        target = Path(os.fsdecode(as_path(path)))
        try:
            for source in filter(os.path.isfile, self._sources):
                if target.exists() and target.samefile(os.fsdecode(source)):
                    raise UsageError(
                        f"writing the image to {_quoted(path)} would destroy its source, "
                        + _quoted(os.fsdecode(source))
                    )
            _write_whole(target, image)
        except OSError as error:
            raise UsageError(f"cannot write {_quoted(path)}: {error.strerror}") from error

    def disassemble(self) -> str:
        """Source that assembles to the same image."""
        return self._native.disassemble()

    def check(self) -> list[Diagnostic]:
        """What `jali check` finds, errors first."""
        return [Diagnostic(**fields) for fields in self._native.check()]


def _quoted(path: PathName) -> str:
    return f"'{_native.printable(as_path(path))}'"


def _write_whole(path: Path, contents: bytes) -> None:
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        path.write_bytes(contents)
        return
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".jali-{secrets.token_hex(8)}")
    try:
        temporary.write_bytes(contents)
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def builtin_names() -> list[str]:
    """The names that `jali list` shows."""
    return _native.builtin_names()


def builtin(name: str) -> Program:
    """The built-in program of that name."""
    program = Program(_native.builtin(as_text("a program's name", name)))
    program._builtin_name = name
    return program


def assemble(
    text: str,
    *,
    name: str = "<text>",
    include: Iterable[PathName] = (),
    define: Mapping[str, int] | None = None,
) -> Program:
    """Assembles source. `name` is its file's in messages; the others are `-I` and `-D`."""
    return _assemble(as_text("source", text).encode(), name, include, define)


def load(
    path: PathName, *, include: Iterable[PathName] = (), define: Mapping[str, int] | None = None
) -> Program:
    """Reads an image or a source file."""
    encoded = as_path(path)
    contents = _native.read_file(encoded)
    if not encoded.endswith(b".bin") and not _native.looks_like_image(contents):
        program = _assemble(contents, path, include, define)
        program._sources.append(os.path.realpath(encoded))
        return program
    if include or define:
        raise UsageError("include and define apply only to a source file")
    try:
        return Program.from_image(contents)
    except UsageError as error:
        raise UsageError(f"cannot use the image {_quoted(path)}: {error}") from None


def _assemble(
    text: bytes, name: PathName, include: Iterable[PathName], define: Mapping[str, int] | None
) -> Program:
    if isinstance(include, str | os.PathLike):
        raise TypeError("include must be a list of folders, not one folder")
    constants = {
        as_text("a constant's name", key): as_number(
            f"constant '{key}'", value, -(2**63), 2**63 - 1
        )
        for key, value in (define or {}).items()
    }
    return Program(_native.assemble(text, as_path(name), list(map(as_path, include)), constants))


def as_program(program: str | Program) -> Program:
    if isinstance(program, str):
        program = builtin(program)
    if not isinstance(program, Program):
        raise TypeError(
            f"a program must be a built-in's name or a Program, not {type(program).__name__}; "
            "jali.load reads one from a file"
        )
    return program
