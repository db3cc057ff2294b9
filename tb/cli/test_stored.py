"""Images that earlier versions wrote, which every later one must run. Never rewrite them."""

import hashlib
import os
from pathlib import Path

import pytest
from harness import outputs_of, run, succeeds

FORMATS = sorted((Path(__file__).parent / "stored").iterdir())
BUILD = f"--build={os.environ.get('JALI_BUILD', 'standard')}"
each_format = pytest.mark.parametrize("stored", FORMATS, ids=lambda path: path.name)


def agreed_outputs(stored, program, **inputs):
    outputs = outputs_of(stored / f"{program}.bin", "--backend=cosim", BUILD, **inputs)
    assert outputs == outputs_of(program, **inputs)
    return outputs


def test_the_current_format_is_among_them(echo):
    succeeds("asm", echo, "-o", "image.bin")
    version = int.from_bytes(Path("image.bin").read_bytes()[12:14], "little")
    assert f"format-{version}" in [path.name for path in FORMATS]


@each_format
@pytest.mark.parametrize(("name", "coins"), [("lightsaber", 96), ("ml-kem-512", 64)])
def test_exchange(stored, name, coins):
    keys = agreed_outputs(stored, f"{name}-keygen", coins=bytes(range(coins)))
    sent = agreed_outputs(stored, f"{name}-encaps", pk=keys["pk"], coins=bytes(range(32)))
    received = agreed_outputs(stored, f"{name}-decaps", sk=keys["sk"], ct=sent["ct"])
    assert received["ss"] == sent["ss"]


@each_format
def test_signature(stored):
    keys = agreed_outputs(stored, "ml-dsa-44-keygen", seed=bytes(range(32)))
    signed = agreed_outputs(stored, "ml-dsa-44-sign", sk=keys["sk"], msg=b"old", ctx=b"context")
    for ctx, status in [(b"context", "ok"), (b"another", "invalid")]:
        report = run(stored / "ml-dsa-44-verify.bin", pk=keys["pk"], msg=b"old", ctx=ctx, **signed)
        assert report["status"] == status


@each_format
def test_disassembly_gives_the_same_image(stored):
    for image in stored.iterdir():
        succeeds("disasm", image, "-o", "again.s")
        succeeds("asm", "again.s", "-o", "again.bin")
        assert Path("again.bin").read_bytes() == image.read_bytes(), image.name


def test_pieces_and_later_instructions():
    """It sends back each piece with its first three bytes reversed, and then its message's hash."""
    image = Path(__file__).parent / "stored/format-3/pieces.bin"
    outputs = outputs_of(image, "--backend=cosim", BUILD, text=b"abcdefgh12345678", msg=b"old")
    assert outputs == {"echo": b"cbadefgh32145678" + hashlib.sha3_224(b"old").digest()}
