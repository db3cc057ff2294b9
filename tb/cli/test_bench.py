"""`jali bench`, and the limits on cycles."""

import json

import pytest
from harness import succeeds

from targets.fpga import records
from tools.figures import __main__ as figures
from tools.figures.content import PAPER_CYCLES

# Each program of the paper must take this many times fewer cycles than there.
LEAST_SPEEDUP = 2.55

# The paper has no figures for these.
OTHER_LIMITS = {
    "ml-kem-512-keygen": 1500,
    "ml-kem-512-encaps": 2150,
    "ml-kem-512-decaps": 2950,
    "ml-kem-768-keygen": 2250,
    "ml-kem-768-encaps": 3100,
    "ml-kem-768-decaps": 4250,
    "ml-kem-1024-keygen": 3200,
    "ml-kem-1024-encaps": 4300,
    "ml-kem-1024-decaps": 5700,
    "ml-dsa-44-keygen": 3650,
    "ml-dsa-44-sign": 7000,
    "ml-dsa-44-verify": 3600,
    "ml-dsa-65-keygen": 6430,
    "ml-dsa-65-sign": 10100,
    "ml-dsa-65-verify": 5700,
    "ml-dsa-87-keygen": 10450,
    "ml-dsa-87-sign": 15600,
    "ml-dsa-87-verify": 9800,
    "falcon-512-verify": 6000,
    "falcon-1024-verify": 12000,
    "ntruhps2048677-encaps": 80000,
    "ntruhps2048677-decaps": 30000,
    "ntruhrss701-encaps": 20000,
    "ntruhrss701-decaps": 45000,
    "ntru-443-mul": 4000,
    "ntru-743-mul": 6500,
}


def bench(*options):
    return json.loads(
        succeeds("bench", "--json", f"--mean-of={figures.BASELINE_MEAN_OF}", *options)
    )


@pytest.fixture(scope="module")
def on_model():
    return bench("--backend=model")


@pytest.fixture(scope="module")
def rows(on_model):
    return {row["name"]: row for row in on_model["programs"]}


def test_no_count_has_grown(on_model):
    assert figures.growth(records.load("cycles")["programs"], figures.counts_of(on_model)) == []


def test_baseline_is_current(on_model):
    assert figures.counts_of(on_model) == records.load("cycles")["programs"], "run ./dev figures"


@pytest.mark.parametrize("count", ["cycles", "serial_cycles"])
def test_one_more_cycle_is_growth(count):
    before = {"cycles": 7, "serial_cycles": 7}
    after = before | {count: 8}
    assert figures.growth({"p": before}, {"p": after}) == [f"p: {count} grew from 7 to 8"]
    assert figures.growth({"p": after}, {"p": before, "new": after}) == []


def test_model_and_rtl_count_the_same(on_model):
    """The ten runs of each of NTRU's rows would take a minute. tb/programs has them in lockstep."""
    rows = [row for row in on_model["programs"] if not row["name"].startswith("ntruh")]
    assert bench("--backend=rtl", *(row["name"] for row in rows))["programs"] == rows


def test_a_slow_program_is_measured_only_by_name(rows):
    assert not any(name.startswith("slh-dsa") for name in rows)
    _, line = succeeds("bench", "slh-dsa-shake-128f-verify").splitlines()
    assert 0 < int(line.split()[1]) <= 250_000


@pytest.mark.parametrize("name", PAPER_CYCLES)
def test_cycles_are_within_the_limit(rows, name):
    row = rows[name]
    assert 0 < row["cycles"] <= PAPER_CYCLES[name] / LEAST_SPEEDUP
    assert row["cycles"] < row["serial_cycles"]
    assert row["paper_cycles"] == PAPER_CYCLES[name]
    assert row["speedup"] == pytest.approx(row["paper_cycles"] / row["cycles"])
    assert row["saving"] == pytest.approx(1 - row["cycles"] / row["serial_cycles"])


@pytest.mark.parametrize("name", OTHER_LIMITS)
def test_cycles_of_other_schemes_are_within_the_limit(rows, name):
    assert 0 < rows[name]["cycles"] <= OTHER_LIMITS[name]
    assert rows[name]["paper_cycles"] is None


@pytest.mark.parametrize("level", "235")
def test_mean_includes_rejected_attempts(rows, level):
    mean = rows[f"dilithium{level}-sign-mean"]
    assert mean["cycles"] > 1.25 * rows[f"dilithium{level}-sign"]["cycles"]
    assert mean["paper_cycles"] is None


def test_simulation_rates_are_reported(on_model):
    assert set(on_model["cycles_per_second"]) == {"model", "rtl"}
    assert min(on_model["cycles_per_second"].values()) > 0


def test_table_of_one_program(rows):
    header, line = succeeds("bench", "saber-decaps").splitlines()
    row = rows["saber-decaps"]
    assert header.split() == ["program", "cycles", "paper", "speed-up", "serial", "saving"]
    assert line.split() == [
        "saber-decaps",
        str(row["cycles"]),
        str(PAPER_CYCLES["saber-decaps"]),
        f"{row['speedup']:.2f}x",
        str(row["serial_cycles"]),
        f"{row['saving']:.0%}",
    ]
