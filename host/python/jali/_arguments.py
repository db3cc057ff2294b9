"""Checks of what callers pass, so that a mistake is named in their terms."""

import operator
import os
from typing import TypeAlias

from . import _native
from ._errors import UsageError

Bytes: TypeAlias = bytes | bytearray | memoryview
BytesOrPath: TypeAlias = Bytes | os.PathLike[str]
PathName: TypeAlias = str | os.PathLike[str]


def as_bytes(what: str, value: Bytes) -> bytes:
    if isinstance(value, bytes):
        return value
    try:
        return memoryview(value).tobytes()  # bytes() itself would make zeros of a number
    except TypeError:
        hint = "; use .encode() or bytes.fromhex()" if isinstance(value, str) else ""
        raise TypeError(f"{what} must be bytes, not {type(value).__name__}{hint}") from None


def as_text(what: str, value: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{what} must be a str, not {type(value).__name__}")
    return value.encode(errors="backslashreplace").decode()


def as_path(value: PathName) -> bytes:
    path = os.fsencode(value)
    if b"\0" in path:
        raise UsageError(f"a path cannot hold a zero byte, as {os.fspath(value)!r} does")
    return path


def as_contents(what: str, value: BytesOrPath) -> bytes:
    if isinstance(value, os.PathLike):
        return _native.read_file(as_path(value))
    return as_bytes(what, value)


def as_number(what: str, value: int, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be an int, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise UsageError(f"{what} must be from {least} to {most}, not {number}")
    return number
