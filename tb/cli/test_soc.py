"""`--backend soc`: the driver on the SystemC platform."""

import hashlib

import pytest
from harness import DATA, given, run, succeeds, write

SOC = "--backend=soc"


def test_prints_just_what_the_model_does_with_no_banner(echo):
    expected = run(echo, data=DATA)
    report = run(echo, SOC, data=DATA)
    assert report.pop("end_to_end_cycles") > report["cycles"]
    assert report == expected
    assert "SystemC" not in succeeds("run", echo, SOC, *given(data=DATA))


@pytest.mark.parametrize(
    "slower",
    ["--register-cycles=41", "--dma-start-cycles=200", "--dma-bytes-per-cycle=2", "--no-dma"],
)
def test_a_slower_bus_changes_only_the_time(hasher, slower):
    message = bytes(range(256)) * 100
    name = "@" + write("message", message)
    usual, again, slow = (run(hasher, SOC, *more, msg=name) for more in ([], [], [slower]))
    assert usual == again
    assert slow["outputs"] == {"digest": hashlib.shake_256(message).hexdigest(32)}
    assert slow["end_to_end_cycles"] > usual["end_to_end_cycles"]


def test_a_run_that_never_ends_is_a_fault():
    report = run(write("spin.s", "again: jump again\n"), SOC, "--max-cycles=5000")
    assert report["status"] == "fault"
    assert "ran out of cycles" in report["message"]
