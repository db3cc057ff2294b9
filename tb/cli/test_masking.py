"""Masked programs through the command: the checker's rules, the manual's example, and leaks."""

import hashlib
import json
import random

import pytest
from harness import ROOT, jali, outputs_of, refused, succeeds, write
from kyber_py.ml_kem import ML_KEM_768
from test_leakage import leakage

EXAMPLE = ROOT / "examples/masked_decrypt.s"
MASKED = "ml-kem-768-decaps-masked"
PRELUDE = """\
.include "masking.inc"
.input key, 1024, secret
.input other, 1024, secret
.shares key, 3329
.shares other, 3329
.buffer spare, 1536
.slot a, 2
.slot b, 2
.slot x, 2
    start_masking
    unpack a[0], key, 8
    unpack b[0], other, 8
    unpack a[1], key + 512, 8
    unpack b[1], other + 512, 8
    flush_unpacker
"""
WAIT = "wait / "


def findings(lines):
    source = write("case.s", PRELUDE + lines.replace(" / ", "\n") + "\nhalt ok\n")
    return json.loads(jali("check", source, "--json").stdout)["diagnostics"]


@pytest.mark.parametrize(
    ("lines", "kind", "words"),
    [
        (WAIT + "add x, a[0], a[1]", "shares-joined", "'add' joins"),
        (WAIT + "add x, a[0], b[1] / add x, x, b[0]", "shares-joined", "'add' joins"),
        ("compare key, key + 512, 8", "shares-joined", "'compare' joins"),
        ("copy spare, key, 1024", "shares-joined", "'copy' joins"),
        ("shake128 / absorb key, 8 / absorb key + 512, 8", "shares-joined", "'absorb' joins"),
        ("masked_absorb_plain key", "shares-joined", "joins"),
        ("masked_zeros spare, 9 / masked_absorb spare + 256, 384", "shares-joined", "joins"),
        ("unpack x, key, 8 / unpack x[1], key + 512, 8", "shares-meet", "the unpacker"),
        (
            "unpack x, key, 8 / unpack x[1], no_share_bytes, 7 / unpack x[1], key + 512, 8",
            "shares-meet",
            "the unpacker",
        ),
        ("pack spare, a[0], 1 / pack spare + 32, a[1], 1", "shares-meet", "the packer"),
        (
            "copy spare, key, 8 / flush_unpacker / copy spare + 8, key + 512, 8",
            "shares-meet",
            "mover",
        ),
        ("copy spare, key, 8 / unpack x, key + 512, 8", "shares-meet", "port"),
        (WAIT + "muli x, a[0], 2 / muli x[1], a[1], 2", "shares-meet", "pipeline"),
        (WAIT + "ntt x, a[0] / flush_arithmetic / ntt x[1], a[1]", "shares-meet", "scratch"),
        ("muli x, a[0], 2", "shares-meet", "'wait' first"),
        (WAIT + "muli x, a[0], 2 / pack spare, a[1], 8", "shares-meet", "the arith engine"),
        ("unpack a[0], key + 512, 8", "shares-meet", "over the other, from slot 'a[0]'"),
        ("pack key, a[1], 8", "shares-meet", "over the other, from byte 0 of 'key'"),
        ("load r1, key", "shares-meet", "registers"),
        ("masked_copy key + 8, key, 8", "trap", "overlap"),
        ("masked_zeros spare + 520, 9", "out-of-bounds", "1543"),
        ("masked_check spare", "unwritten-read", "'spare'"),
        (
            "masked_reveal spare, key, 512 / load r1, spare / beq r1, 0, on / on:",
            "secret-branch",
            "r1",
        ),
    ],
)
def test_the_checker_refuses(lines, kind, words):
    (found,) = findings(lines)
    assert (found["severity"], found["kind"]) == ("error", kind)
    assert words in found["message"]


@pytest.mark.parametrize(
    "lines",
    [
        WAIT + "add x, a[0], b[1]",
        WAIT + "ntt x, a[0] / flush_transforms / ntt x[1], a[1]",
        WAIT + "muli x, a[0], 2 / muli x[1], b[0], 2 / muli a[1], a[1], 2",
        "pack spare, a[0], 1 / flush_packer / pack spare + 32, a[1], 1",
        "unpack a[0], no_share_bytes, 8 / unpack a[0], key + 512, 8",
        "masked_copy spare, key, 512 / unpack x, spare, 8 / unpack x[1], key + 512, 8",
    ],
)
def test_the_checker_accepts(lines):
    assert findings(lines) == []


def test_a_missing_seed_is_found():
    assert "[unseeded]" in refused("check", write("a.s", "masked_clear\nhalt ok\n"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (".shares spare", "secret bytes of an input"),
        (".shares key + 8", "a whole input or part"),
        (".shares key", "already part of a pair"),
        (".input odd, 24, secret / .shares odd", "multiple of 8"),
        (".input more, 32, secret / .shares more, 65536", "2 to 65535"),
        ("masked_copy spare, key", "768 and 512 bytes"),
        ("masked_absorb key, 12", "multiple of 8"),
        ("masked_zeros 15368, 9", "1024 bytes at address 15368"),
    ],
)
def test_the_assembler_refuses(line, words):
    assert words in refused("check", write("a.s", PRELUDE + line.replace(" / ", "\n")))


def test_the_example_is_right_and_is_the_manuals():
    assert succeeds("check", EXAMPLE) == ""
    assert EXAMPLE.read_text() in (ROOT / "docs/program/masking.md").read_text()
    q, dice = 12289, random.Random(1)
    first, second = ([dice.randrange(q) for _ in range(256)] for _ in range(2))
    u, v = dice.randbytes(256), dice.randbytes(256)
    s = [a + b for a, b in zip(first, second, strict=True)]
    w = [
        v[n] - sum(s[i] * u[n - i] * (1 if i <= n else -1) for i in range(256)) for n in range(256)
    ]
    bits = sum((q / 4 < each % q < 3 * q / 4) << n for n, each in enumerate(w))
    shares = b"".join(each.to_bytes(2, "little") for each in first + second)
    for program in (EXAMPLE, ROOT / "tb/cli/stored/format-3/masked_decrypt.bin"):
        tag = outputs_of(program, "--build=secure", s=shares, u=u, v=v)["tag"]
        assert tag == hashlib.sha3_256(bits.to_bytes(32, "little")).digest()


def test_the_command_splits_the_key():
    pk, sk = ML_KEM_768.key_derive(bytes(64))
    ss, ct = ML_KEM_768.encaps(pk)
    assert outputs_of(MASKED, "--build=secure", sk=sk, ct=ct) == {"ss": ss}
    assert "'secure'" in refused("run", MASKED, f"--in=sk={sk.hex()}", f"--in=ct={ct.hex()}")


@pytest.fixture
def secure():
    if "./dev build --all" in jali("leakage", EXAMPLE, "--build=secure", "--runs=50").stderr:
        pytest.skip("the RTL of `secure` has not been built")
    return "--build=secure"


def test_the_example_leaks_only_what_it_declassifies(secure):
    assert not leakage(EXAMPLE, secure, "--runs=600")["leaks"]
    text = EXAMPLE.read_text().replace('.declassify tag, "it is the result"', "")
    report = leakage(write("a.s", text), secure, "--runs=200")
    named = {
        each["instruction"].split()[0] for it in report["leaks"] for each in it["instructions"]
    }
    assert named == {"masked_reveal"}


def test_decapsulation_leaks_only_with_its_masks_at_zero(secure):
    report = leakage(MASKED, secure, "--runs=100")
    assert not report["leaks"]
    assert [each["source"][0]["text"] for each in report["declassified"]] == [
        "masked_reveal ss, key"
    ]
    units = leakage(MASKED, secure, "--runs=50", "--zero-masks")["units"]
    assert min(units[name] for name in ("masker", "masked sponge", "arith", "codec")) > 6.1


def test_one_share_planted_over_the_other_leaks(secure):
    planted = "unpack mask[0], bits, 1\nflush_unpacker\nunpack mask[0], bits + 32, 1\n"
    text = EXAMPLE.read_text().replace("    masked_sponge", planted + "masked_sponge")
    assert "over the other" in refused("check", write("a.s", text))
    leaks = leakage("a.s", secure, "--runs=400")["leaks"]
    assert {leak["unit"] for leak in leaks} == {"slots"}
    assert leaks[0]["instructions"][0]["source"][0]["text"] == planted.splitlines()[2]
