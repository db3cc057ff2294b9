"""Keys as other software stores them: SubjectPublicKeyInfo and PKCS#8, in PEM or DER."""

import os
from dataclasses import dataclass, field
from typing import Literal

from . import _native
from ._arguments import Bytes, BytesOrPath, as_bytes, as_contents, as_text
from ._errors import UsageError
from ._program import _quoted


@dataclass(frozen=True)
class Key:
    """The raw parts of a key: `pk`, or else `sk` and any `seed`. The others are None."""

    set: str
    pk: bytes | None = field(repr=False)
    sk: bytes | None = field(repr=False)
    seed: bytes | None = field(repr=False)


def read_key(source: BytesOrPath) -> Key:
    """The key in PEM or DER. A key that is stored as a seed alone gets its `sk` too."""
    holder = _quoted(source) if isinstance(source, os.PathLike) else "the key"
    name, pk, sk, seed = _native.read_key(as_contents("a key", source), holder)
    return Key(name, pk or None, sk or None, seed or None)


def write_key(
    set: str,
    *,
    pk: Bytes | None = None,
    sk: Bytes | None = None,
    seed: Bytes | None = None,
    format: Literal["pem", "der"] = "pem",
) -> bytes:
    """A public key from `pk`, or a secret one that holds `sk`, `seed` or both."""
    if format not in ("pem", "der"):
        raise UsageError(f"format must be 'pem' or 'der', not {format!r}")
    if (pk is None) == (sk is None and seed is None):
        raise UsageError("give pk, or else sk, seed or both")

    def part(name: str, value: Bytes | None) -> bytes:
        return b"" if value is None else as_bytes(name, value)

    parts = part("pk", pk), part("sk", sk), part("seed", seed)
    return _native.write_key(as_text("a set's name", set), *parts, format == "pem")
