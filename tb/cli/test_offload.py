"""`jali offload`."""

import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import refused, run, succeeds

from tools.figures.content import PUBLISHED

ROOT = Path(__file__).resolve().parents[2]
SVG = "{http://www.w3.org/2000/svg}"
COUNTS = ("cycles", "end_to_end_cycles", "switched_end_to_end_cycles")


def splits(*options):
    """Software, then products and whole, each by registers and then by DMA; then both by master."""
    report = json.loads(succeeds("offload", "saber-keygen", "--json", *options))
    return report["operations"][0]["splits"]


def test_each_split_is_compared_with_software():
    found = splits()
    assert [(split["split"], split.get("transport")) for split in found] == [
        ("software", None),
        ("products", "registers"),
        ("products", "dma"),
        ("whole", "registers"),
        ("whole", "dma"),
        ("products", "master"),
        ("whole", "master"),
    ]
    software = found[0]["total_us"]
    assert software == pytest.approx(PUBLISHED["cortex_a72"]["cycles"]["saber"]["keygen"] / 667)
    for split in found[1:]:
        simulated = split["switched_end_to_end_cycles"] / 100
        assert split["total_us"] == pytest.approx(split["host_us"] + simulated)
        assert split["speedup"] == pytest.approx(software / split["total_us"])
        assert (split["speedup"] > 1) == ((split["break_even_us"] or 0) > 0.4)
        assert split["driver_us"] == pytest.approx(split["driver_instructions"] / 667)
        assert (split["host_us"] == split["driver_us"]) == (split["split"] == "whole")


def test_the_driver_costs_what_was_recorded():
    with (ROOT / "host/driver/bench/instructions.csv").open() as file:
        [row] = (row for row in csv.DictReader(file) if row["program"] == "saber-keygen")
    _, by_dma, _, by_master = (split["driver_instructions"] for split in splits()[3:])
    assert by_dma == int(row["reloaded"]) + int(row["copying"])
    assert by_master == int(row["master"]) + int(row["master_copying"])


def test_a_handshake_is_the_sum_of_its_operations():
    names = ["tls-server", "ml-kem-768-encaps", "ml-dsa-65-sign"]
    mix, *parts = json.loads(succeeds("offload", "--json", *names))["operations"]
    assert mix["cortex_a72_cycles"] == sum(part["cortex_a72_cycles"] for part in parts)
    by_master = mix["splits"][-1]
    assert by_master["runs"] == 2
    loaded = sum(part["splits"][-1]["end_to_end_cycles"] for part in parts)
    assert by_master["switched_end_to_end_cycles"] == loaded


@pytest.mark.parametrize(
    ("index", "transport"), [(3, ["--no-dma"]), (4, []), (6, ["--transport=master"])]
)
def test_a_whole_operation_takes_what_a_run_takes(index, transport):
    report = run("saber-keygen", "--backend=soc", *transport, coins=bytes(96))
    split = splits()[index]
    assert [split[key] for key in COUNTS] == [report[key] for key in COUNTS]


def test_bus_time_is_that_of_the_accesses():
    """It is reported as what the core leaves of the whole, so this counts the accesses apart."""
    usual, slower = (splits(f"--register-cycles={cycles}")[3] for cycles in (40, 80))
    accesses = (slower["end_to_end_cycles"] - usual["end_to_end_cycles"]) / 40
    words = (96 + 992 + 2304) / 4  # of the coins and the two keys
    assert words < accesses < 1.05 * words
    key = "switched_end_to_end_cycles"
    assert usual["bus_us"] * 100 / 40 == pytest.approx((slower[key] - usual[key]) / 40, abs=2)


def test_the_clocks_scale_their_own_parts():
    usual = splits()[2]
    faster = splits("--preset=zcu102")[2]
    assert faster["host_us"] == pytest.approx(usual["host_us"] * 667 / 1200)
    assert faster["core_us"] == pytest.approx(usual["core_us"] / 2)
    restated = splits("--host-mhz=2400", "--host-slowdown=2", "--core-mhz=200")[2]
    assert restated["driver_us"] == pytest.approx(faster["driver_us"] / 2)
    assert restated["total_us"] == pytest.approx(faster["total_us"] - restated["driver_us"])


@pytest.mark.parametrize(
    "slower", ["--register-cycles=80", "--dma-start-cycles=500", "--dma-bytes-per-cycle=1"]
)
def test_a_slower_bus_takes_longer(slower):
    assert splits(slower)[4]["bus_us"] > splits()[4]["bus_us"]


def test_the_table_and_the_plot_agree():
    text = succeeds("offload", "saber-keygen", "ntru-443-decrypt", "--svg=plot.svg")
    assert "An estimate" in text
    assert "(extrapolated)" in text
    labels = [label.text for label in ElementTree.parse("plot.svg").iter(SVG + "text")]
    assert {"saber-keygen", "ntru-443-decrypt", "whole, DMA"} <= set(labels)
    row = next(line for line in text.splitlines() if "whole, DMA" in line)
    assert row.split()[-3] in labels


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("saber-decap", "did you mean 'saber-decaps'"),
        ("falcon-512-verify", "unknown operation"),
        ("--preset=versal", "choose zynq-7020 or zcu102"),
        ("--host-mhz=0", "--host-mhz takes a number from 1"),
        ("--core-mhz=nan", "not 'nan'"),
        ("--host-slowdown=2x", "not '2x'"),
        ("--register-cycles=0", "a whole number from 1 to 1000"),
        ("--dma-start-cycles=1.5", "a whole number"),
        ("--dma-bytes-per-cycle=0", "from 0.1 to 8"),
        ("--svg=absent/plot.svg", "absent/plot.svg"),
        ("--svg=plot.svg nothing", "unknown operation 'nothing'"),
    ],
)
def test_bad_usage(line, cause):
    assert cause in refused("offload", *line.split())
