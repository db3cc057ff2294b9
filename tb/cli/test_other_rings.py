"""Falcon and NTRU, where the host has a share of the work."""

import hashlib
import struct

import pytest
from harness import given, jali, outputs_of, refused, run, write


def polynomial(n, *first):
    return struct.pack(f"<{n}H", *first, *[0] * (n - len(first)))


@pytest.mark.parametrize("n", [443, 743])
def test_ntru_multiplies_operands_from_files(n):
    a = write("a", polynomial(n, 5, 7))
    b = write("b", polynomial(n - 1) + polynomial(1, 2047))
    product = outputs_of(f"ntru-{n}-mul", "--backend=cosim", a=f"@{a}", b=f"@{b}")["c"]
    assert product == polynomial(n - 1, 2048 - 7) + polynomial(1, 2048 - 5)


@pytest.mark.parametrize(
    ("a", "b", "cause"),
    [
        (polynomial(443, 0, 2048), polynomial(443), "coefficient 1 of input 'a' is 2048"),
        (polynomial(443), polynomial(443, 0, 1, 2), "coefficient 2 of input 'b' is 2, but must"),
        (polynomial(743), polynomial(443), "the size of ntru-743's a"),
    ],
)
def test_ntru_refuses_a_bad_operand(a, b, cause):
    assert cause in refused("run", "ntru-443-mul", *given(a=a, b=b), "--out=c=c")


KEY = b"\x09" + bytes(896)
ZERO_SIGNATURE = b"\x39" + bytes(40) + int("000000001" * 512, 2).to_bytes(576, "big")


@pytest.mark.parametrize(
    ("pk", "sig", "cause"),
    [
        (KEY, ZERO_SIGNATURE, "is not short"),
        (KEY, b"", "must have 617 to 1577 bytes"),
        (KEY, b"\x29" + ZERO_SIGNATURE[1:], "does not start with 39"),
        (KEY, ZERO_SIGNATURE + b"\0", "goes on past its last coefficient"),
        (KEY[:-2] + b"\xff\xff", ZERO_SIGNATURE, "the public key is malformed"),
    ],
)
def test_falcon_says_why_a_signature_is_invalid(pk, sig, cause):
    report = run("falcon-512-verify", pk=pk, msg=b"", sig=sig)
    assert (report["status"], report["outputs"]) == ("invalid", {})
    assert cause in report["message"]


def test_falcon_takes_zeros_up_to_its_padded_size_only():
    # With s2 = 1, the key h = c leaves s1 = 0.
    words = struct.unpack(">1024H", hashlib.shake_256(bytes(40)).digest(2048))
    point = [word % 12289 for word in words if word < 5 * 12289][:512]
    pk = b"\x09" + int("".join(f"{c:014b}" for c in point), 2).to_bytes(896, "big")
    sig = ZERO_SIGNATURE[:41] + b"\x01" + ZERO_SIGNATURE[42:]

    def status(padding):
        return run("falcon-512-verify", pk=pk, msg=b"", sig=sig + padding)["status"]

    room = 666 - len(sig)
    assert status(b"") == status(bytes(room)) == "ok"
    for padding in (bytes(room - 1), bytes(room + 1), bytes(room - 1) + b"\1"):
        assert status(padding) == "invalid"


def test_falcon_shows_the_user_only_its_standard_inputs():
    inputs = given(pk=KEY, msg=b"", sig=ZERO_SIGNATURE)
    assert "unknown output 's1'" in refused("run", "falcon-512-verify", *inputs, "--out=s1=s1")
    assert "unknown input 's2'" in refused("run", "falcon-512-verify", *inputs, "--in=s2=00")
    assert "falcon-512's pk" in refused("run", "falcon-1024-verify", *inputs)
    assert jali("run", "falcon-512-verify", *inputs).returncode == 1
