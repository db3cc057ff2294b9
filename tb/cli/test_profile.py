"""`jali profile`. The expected numbers follow from the cycles in docs/develop/architecture.md."""

import json
import os
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import EXIT_CODES, ROOT, jali, refused, run, succeeds, write

UNITS = ["controller", "sponge", "sampler", "codec", "arith"]
HEAD = ".buffer a, 2048\n.buffer b, 64\n.slot x\n.slot y, 9\n"  # the body starts on line 5
STEP, UNPACK, PACK, MOVE_64, BLOCK = 3, 77, 73, 7 + 2 * 8, 24
ISSUE = 3  # from the controller to an idle engine
SEEN = ISSUE + 1  # and for the other units to see that it has retired


def profile(program, *options):
    result = jali("profile", program, "--json", *options)
    report = json.loads(result.stdout)
    assert result.returncode == EXIT_CODES[report["status"]]
    return report


def source(*lines):
    return write("p.s", HEAD + "\n".join([*lines, "halt ok\n"]))


def stalled(report, unit, cause):
    return sum(s["cycles"] for s in report["stalls"] if (s["unit"], s["cause"]) == (unit, cause))


def check_sums(report):
    assert list(report["units"]) == UNITS
    for unit, cycles in report["units"].items():
        assert cycles["busy"] + cycles["stalled"] + cycles["idle"] == report["cycles"]
        assert sum(s["cycles"] for s in report["stalls"] if s["unit"] == unit) == cycles["stalled"]
    assert sum(row["cycles"] for row in report["lines"]) == report["cycles"]
    assert sum(row["own_cycles"] for row in report["routines"]) == report["cycles"]
    for key in ["busy", "stalled"]:
        engines = sum(report["units"][unit][key] for unit in UNITS[1:])
        assert sum(row[key] for row in report["lines"]) == engines
    for table in ["routines", "lines", "stalls"]:
        cycles = [row["cycles"] for row in report[table]]
        assert cycles == sorted(cycles, reverse=True)


@pytest.mark.parametrize("options", [[], ["--serial"]])
def test_cycles_add_up_for_every_built_in_program(options):
    rows = [line.split() for line in succeeds("bench", "--mean-of=1").splitlines()[1:]]
    assert len(rows) > 30
    for name, *_ in rows:
        if not name.endswith("-mean"):
            report = profile(name, *options)
            assert report["status"] == "ok"
            check_sums(report)


@pytest.mark.parametrize(
    ("lines", "unit", "reason", "cycles"),
    [
        (
            ["unpack x, a, 8", "ntt x, x"],
            "arith",
            "slot `x`, written at p.s:5",
            SEEN + UNPACK - STEP,
        ),
        (
            ["pack a, y[2], 8", "ntt y[2], x"],
            "arith",
            "slot `y[2]`, read at p.s:5",
            SEEN + PACK - STEP,
        ),
        (
            ["fill b, 0, 64", "shake256", "absorb b"],
            "sponge",
            "buffer `b`, written at p.s:5",
            SEEN + MOVE_64 - 3 * STEP,  # the sponge is busy with its start for a step
        ),
        (
            ["fill b, 0, 64", "load r1, b"],
            "controller",
            "buffer `b`, written at p.s:5",
            SEEN + MOVE_64 - STEP,
        ),
        # The controller waits from the cycle in which it would push, and one more for the flag.
        (
            ["compare a, b, 64", "clear"],
            "controller",
            "the fail flag, written at p.s:5",
            SEEN + MOVE_64 - STEP + 2,
        ),
        (["unpack x, a, 8"], "controller", "every engine to finish", SEEN + UNPACK - STEP + 1),
        (
            [f"unpack y[{i}], a, 8" for i in range(9)],
            "controller",
            "room in the codec queue",
            ISSUE + UNPACK - 8 * STEP + 1,
        ),
    ],
)
def test_stall_has_its_cause_and_length(lines, unit, reason, cycles):
    report = profile(source(*lines))
    check_sums(report)
    assert report["cycles"] == run("p.s")["cycles"]
    stalls = {(s["unit"], s["reason"]): s["cycles"] for s in report["stalls"]}
    assert stalls[unit, f"waits for {reason}"] == cycles


def test_long_hash_waits_for_keccak():
    short, long = (profile(source("shake256", f"absorb a, {136 * n}")) for n in (5, 6))
    assert stalled(long, "sponge", "keccak") - stalled(short, "sponge", "keccak") == BLOCK - 136 / 8
    assert long["keccak_rounds"] - short["keccak_rounds"] == BLOCK


def test_sampler_waits_for_the_first_permutation():
    report = profile(source("shake256", "squeeze b, 8"))
    assert BLOCK <= stalled(report, "sampler", "keccak") < BLOCK + 8


def test_sampler_waits_for_the_hashs_input():
    report = profile(source("fill a, 0, 512", "shake256", "absorb a, 8", "squeeze b, 8"))
    assert stalled(report, "sampler", "buffer") > 2 * 512 / 8 - 4 * STEP
    assert stalled(report, "sampler", "keccak") < 2 * BLOCK


def test_next_hash_waits_for_a_rejecting_sampler():
    report = profile(source("shake128", "sample_below x, 24, 8380417", "shake128", "absorb a, 400"))
    assert 3 * BLOCK < stalled(report, "sponge", "sampler") < 138


def test_transform_takes_banks_from_the_codec():
    report = profile(source("ntt y[0], y[1]", "pack a, x, 8"))
    assert stalled(report, "codec", "bank") > 0
    assert stalled(profile(source("pack a, x, 8")), "codec", "bank") == 0
    assert report["units"]["arith"]["stalled"] == 0


def test_squeezing_takes_the_port_from_the_sponge():
    report = profile(source("shake128", "squeeze b, 64", "shake128", *["absorb a + 1, 20"] * 8))
    assert 0 < stalled(report, "sponge", "port") <= 64 / 8


def test_slow_host_is_the_cause(hasher):
    fast, slow = (profile(hasher, "--in=msg=" + "00" * 64, *o) for o in ([], ["--stall-seed=1"]))
    assert stalled(fast, "controller", "message") >= 64 / 8
    lost = slow["cycles"] - fast["cycles"]
    assert stalled(slow, "sponge", "message") - stalled(fast, "sponge", "message") == lost > 0


def test_routines_are_macros_and_labels():
    macros = ".macro inner\nunpack x, a, 8\n.endmacro\n.macro outer\ninner\ninner\n.endmacro"
    report = profile(source(macros, "inner", "again:", "outer"))
    busy = {row["name"]: divmod(row["busy"], UNPACK) for row in report["routines"]}
    assert busy == {"inner": (3, ISSUE), "outer": (2, 0), "(start)": (1, ISSUE), "again:": (2, 0)}
    assert (report["lines"][0]["line"], report["lines"][0]["runs"]) == ("p.s:6", 3)
    assert "p.s:6: unpack x, a, 8" in succeeds("profile", "p.s")
    assert "3 more" in succeeds("profile", "p.s", "--top=1")


def test_image_has_numbers_for_names():
    succeeds("asm", source("unpack x, a, 8", "ntt x, x"), "--no-check", "-o", "p.bin")
    assert "pc 1: waits for slot 0, written at pc 0" in succeeds("profile", "p.bin")


@pytest.mark.parametrize("text", ["again: jump again", "set r1, 1", "set r1, 1\n" * 512])
def test_fault_still_has_a_profile(text):
    report = profile(write("p.s", text), "--max-cycles=100000", "--svg=p.svg")
    assert report["status"] == "fault"
    check_sums(report)
    assert Path("p.svg").stat().st_size < 60_000


def test_trace_agrees_with_the_report():
    report = profile("lightsaber-encaps", "--trace=t.json")
    events = json.loads(Path("t.json").read_text())["traceEvents"]
    lanes = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
    totals, ends = Counter(), Counter()
    for event in events:
        if event["ph"] == "X":
            assert event["ts"] >= ends[event["tid"]]
            ends[event["tid"]] = event["ts"] + event["dur"]
            totals[lanes[event["tid"]], event["cat"]] += event["dur"]
    for unit in UNITS:
        for state in ["busy", "stalled"]:
            assert totals[unit, state] == report["units"][unit][state]
    assert totals["routine", "busy"] == report["cycles"]


def test_file_name_stays_text():
    name = write(os.fsdecode('<b>&"é\x01'.encode() + b"\xff.s"), "halt ok")
    succeeds("profile", name, "--svg=p.svg", "--trace=t.json")
    assert '<b>&"é\\x01\\xff.s: 6 cycles' in ElementTree.parse("p.svg").getroot().itertext()
    assert '<b>&\\"é' in Path("t.json").read_text(encoding="utf-8")
    assert json.loads(Path("t.json").read_bytes())["traceEvents"]


def test_refusal_leaves_no_file(echo):
    options = ["--in=data=00", "--svg=p.svg", "--trace=t.json"]
    assert "'data' must have 13 bytes" in refused("profile", echo, *options)
    assert "absent" in refused("profile", "saber-keygen", "--svg=p.svg", "--trace=absent/t.json")


def test_picture_in_the_docs_is_small_and_has_its_command():
    picture = ROOT / "docs/images/timeline.svg"
    assert picture.stat().st_size < 60_000
    assert "--svg docs/images/timeline.svg" in (ROOT / "docs/program/profiler.md").read_text()
