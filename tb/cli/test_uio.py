"""`--backend uio`, on a file that stands in for a device. Its registers hold what was put there."""

import fcntl
import signal
import struct
import subprocess
import time
from pathlib import Path

import pytest
from harness import JALI, given, jali, refused, run, write

from tb.stand_in import DEVICE, OK, RUN, RUNNING, WIPE, last_command, make_device

UIO = ["--backend=uio", f"--device={DEVICE}"]
VERIFY = {"pk": bytes(range(32)) * 41, "msg": b"", "sig": bytes(2420)}


def test_the_device_gets_the_inputs_and_gives_the_verdict():
    make_device(OK, cycles=1234)
    assert run("ml-dsa-44-verify", **VERIFY)["status"] == "invalid"
    assert run("ml-dsa-44-verify", *UIO, **VERIFY) == {
        "status": "ok",
        "cycles": 1234,
        "outputs": {},
    }
    assert VERIFY["pk"] in Path(DEVICE).read_bytes()
    assert last_command() == WIPE


def test_bench_counts_the_cycles_of_the_device():
    make_device(OK, cycles=1234)
    assert jali("bench", "ml-dsa-44-verify", *UIO).stdout.split()[-5] == "1234"


def test_a_core_that_does_not_wipe_gives_no_outputs():
    make_device(OK)
    report = run("ml-dsa-44-keygen", *UIO, seed=bytes(32))
    assert (report["status"], report["outputs"]) == ("fault", {})


def test_a_core_that_never_halts():
    make_device(RUNNING)
    assert (
        "ran out of cycles" in run("ml-dsa-44-verify", *UIO, "--max-cycles=9", **VERIFY)["message"]
    )


def test_a_signal_wipes_the_core():
    make_device(RUNNING)
    with subprocess.Popen([JALI, "run", "ml-dsa-44-keygen", *UIO, *given(seed=bytes(32))]) as child:
        while last_command() != RUN:
            assert child.poll() is None
            time.sleep(0.01)
        child.terminate()
    assert (child.returncode, last_command()) == (-signal.SIGTERM, WIPE)


def test_a_device_that_is_in_use_is_left_alone():
    make_device(OK)
    with open(DEVICE) as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert "it is in use" in refused("run", "ml-dsa-44-verify", *UIO, *given(**VERIFY))
    assert last_command() == 0


@pytest.mark.parametrize("contents", [b"", b"text", struct.pack("<I", 7) * 0x4000])
def test_a_file_that_is_no_core_is_not_written(contents):
    write(DEVICE, contents)
    assert "not a Jali core" in refused("run", "ml-dsa-44-verify", *UIO, *given(**VERIFY))
    assert Path(DEVICE).read_bytes() == contents


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([*UIO, "--log=log"], "a real core has no log"),
        ([*UIO, "--wave=wave.fst"], "a real core has no waveform"),
        ([*UIO, "--stall-seed=1"], "only a simulated bus"),
        (["--backend=uio", "--device=absent"], "'absent': No such file"),
        (["--backend=model", "--device="], "--device"),
        ([f"--device={DEVICE}"], "only to the uio back end"),
    ],
)
def test_wrong_usage(options, cause):
    make_device(OK)
    assert cause in refused("run", "ml-dsa-44-verify", *given(**VERIFY), *options)


def test_one_job_at_a_time():
    assert "one job at a time" in refused("bench", *UIO, "--jobs=2")
