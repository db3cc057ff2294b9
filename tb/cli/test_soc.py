"""`--backend soc`: the driver on the SystemC platform."""

import hashlib

import pytest
from harness import DATA, given, refused, run, succeeds, write

SOC = "--backend=soc"


def test_prints_just_what_the_model_does_with_no_banner(echo):
    expected = run(echo, data=DATA)
    report = run(echo, SOC, data=DATA)
    switched, loaded = (report.pop(key + "end_to_end_cycles") for key in ("switched_", ""))
    assert switched > loaded > report["cycles"]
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


def test_each_transport_is_quicker_than_the_one_before(echo):
    names = ["registers", "dma", "master"]
    reports = [run("saber-keygen", SOC, f"--transport={n}", coins=bytes(96)) for n in names]
    assert reports[0]["outputs"] == reports[1]["outputs"] == reports[2]["outputs"]
    for key in ("end_to_end_cycles", "switched_end_to_end_cycles"):
        assert reports[0][key] > reports[1][key] > reports[2][key]
    assert run(echo, SOC, "--no-dma", data=DATA) == run(
        echo, SOC, "--transport=registers", data=DATA
    )


def test_the_rtl_of_the_master_takes_the_time_of_its_model(echo):
    options = [SOC, "--transport=master"]
    model, *others = (
        run(echo, *options, f"--core={c}", data=DATA) for c in ("model", "rtl", "cosim")
    )
    assert others == [model, model]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--transport=master", "applies only to --backend soc"),
        (f"{SOC} --transport=usb", "choose registers, dma or master"),
        (f"{SOC} --transport=master --no-dma", "excludes"),
    ],
)
def test_a_bad_transport(echo, line, cause):
    assert cause in refused("run", echo, *line.split(), *given(data=DATA))


@pytest.mark.parametrize("transport", ["--transport=dma", "--transport=master"])
def test_a_run_that_never_ends_is_a_fault(transport):
    report = run(write("spin.s", "again: jump again\n"), SOC, transport, "--max-cycles=5000")
    assert report["status"] == "fault"
    assert "ran out of cycles" in report["message"]
