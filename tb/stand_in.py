"""A file in the current folder that `--backend uio` takes for a core."""

import struct
from pathlib import Path

DEVICE = "device"
RUNNING, OK = 1, 2  # states
RUN, WIPE = 1, 6  # commands
_IDENTITY, _VERSION, _COMMAND, _STATE, _CYCLES = 0x0, 0x4, 0x8, 0xC, 0x18
_PROGRAM_WORDS = 0x48


def make_device(state: int, cycles: int = 0) -> None:
    contents = bytearray(0x10000)
    fixed = {_IDENTITY: 0x4A414C49, _VERSION: 1, _PROGRAM_WORDS: 1024}
    for at, value in {**fixed, _STATE: state, _CYCLES: cycles}.items():
        struct.pack_into("<I", contents, at, value)
    Path(DEVICE).write_bytes(contents)


def last_command() -> int:
    return int.from_bytes(Path(DEVICE).read_bytes()[_COMMAND : _COMMAND + 4], "little")
