"""Images from `jali asm`, read as docs/program/assembly.md describes them."""

import io
import os
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

STREAM, HAS_LENGTH, HAS_GIVEN, SECRET = 1, 8, 16, 32


@dataclass
class Port:
    address: int
    size: int
    stream: bool
    length_at: int | None
    given_at: int | None
    secret: bool


class Image:
    def __init__(self, source):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a.s").write_text(source)
            subprocess.run([os.environ["JALI"], "asm", "a.s", "-oa.bin"], cwd=folder, check=True)
            self._file = io.BytesIO(Path(folder, "a.bin").read_bytes())
        version, instructions, inputs, outputs = self._take("12xH2xHBB")
        assert version in (1, 2)
        self.inputs = dict(self._take_port() for _ in range(inputs))
        self.outputs = dict(self._take_port(secret=version == 1) for _ in range(outputs))
        self.code = self._file.read()[-4 - 16 * instructions : -4]

    @classmethod
    def of_dilithium(cls, name, operation):
        return cls(f'.include "dilithium/sets/{name}.inc"\n.include "dilithium/{operation}.s"\n')

    def blocks(self, values):
        """The address and bytes of all that the host must put in byte memory."""
        for name, port in self.inputs.items():
            value = values.get(name, b"")
            if not port.stream:
                yield port.address, value.ljust(port.size, b"\0")
            if port.length_at is not None:
                yield port.length_at, struct.pack("<I", len(value))
            if port.given_at is not None:
                yield port.given_at, bytes([name in values])

    def _take(self, layout):
        return struct.unpack(f"<{layout}", self._file.read(struct.calcsize(f"<{layout}")))

    def _take_port(self, secret=False):
        address, size, flags, letters = self._take("IIBB")
        name = self._file.read(letters).decode()
        length_at = self._take("I4x")[0] if flags & HAS_LENGTH else None
        given_at = self._take("I")[0] if flags & HAS_GIVEN else None
        secret = secret or bool(flags & SECRET)
        return name, Port(address, size, bool(flags & STREAM), length_at, given_at, secret)
