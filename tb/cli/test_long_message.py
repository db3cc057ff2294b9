"""A message is streamed from its file, never held whole."""

import os

from harness import JALI, given, run

from tb.samples import noise

MIB = 1 << 20


def peak_bytes(*arguments):
    """The most memory that a call holds at once. The call must succeed."""
    pid = os.posix_spawn(JALI, [JALI, *arguments], os.environ)
    _, status, usage = os.wait4(pid, 0)
    assert os.waitstatus_to_exitcode(status) == 0
    return usage.ru_maxrss * 1024


def test_64_mib_signs_and_verifies_in_under_64_mb(signed):
    # A child's peak starts from its parent's, so this process never holds the message either.
    with open("message", "wb") as file:
        for piece in range(64):
            file.write(noise(MIB, piece))

    signing = given(sk=signed["sk"], msg="@message")
    verifying = given(pk=signed["pk"], msg="@message", sig="@sig")
    assert peak_bytes("run", "dilithium3-sign", *signing, "--out=sig=sig") < 64_000_000
    assert peak_bytes("run", "dilithium3-verify", *verifying) < 64_000_000

    with open("message", "r+b") as file:
        file.seek(-1, os.SEEK_END)
        last = file.read(1)[0]
        file.seek(-1, os.SEEK_END)
        file.write(bytes([last ^ 1]))
    assert run("dilithium3-verify", *verifying)["status"] == "invalid"
    os.remove("message")
