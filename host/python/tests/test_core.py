"""Stepping and inspecting."""

import os
import struct
from concurrent.futures import ThreadPoolExecutor

import jali
import pytest

Q = 3329
SOURCE = """\
.input a, 512
.output b, 512
.slot x
.reg i
    modulus 3329
    unpack x, a, 16
    set i, 0
again:
    add x, x, x
    inc i, 1
    bne i, 3, again
    pack b, x, 16
    halt ok
"""
VALUES = [13 * k for k in range(256)]
A = struct.pack("<256H", *VALUES)


@pytest.fixture
def program():
    return jali.assemble(SOURCE, name="double.s")


@pytest.fixture
def core(program):
    return jali.Core(program, a=A)


def times(factor):
    return [factor * value % Q for value in VALUES]


def test_steps_show_the_state_in_program_order(core):
    assert (core.pc, core.instruction, core.buffer("a")) == (0, "modulus 3329", A)
    assert core.step(2)
    assert (core.pc, core.modulus, core.slot("x")) == (2, Q, VALUES)
    for turn in range(3):
        assert core.run_to("again")
        assert (core.register("i"), core.slot("x")) == (turn, times(2**turn))
    assert core.run_to("double.s:12")
    assert core.slot("x[255]") == times(8)[255:]
    assert core.slot("centred(x)") == [(v + Q // 2) % Q - Q // 2 for v in times(8)]
    assert not core.run_to("again")
    assert core.buffer("b") == core.finish().outputs["b"] == struct.pack("<256H", *times(8))
    assert not core.step()
    assert core.units == {}


def test_ticks_show_the_hardware_and_change_nothing(core, program):
    first, cycles, stalls, written = core.cycle, [], set(), set()
    while core.tick():
        cycles.append(core.cycle)
        stalls |= {(unit, activity.stall) for unit, activity in core.units.items()}
        written.add(sum(got == due for got, due in zip(core.slot("x"), VALUES, strict=True)))
    assert core.finish() == jali.run(program, a=A)
    assert cycles == list(range(first + 1, core.finish().cycles))
    assert {128, 256} <= written
    assert ("arith", "waits for slot `x`, written at double.s:6") in stalls


def test_a_long_way_is_counted_exactly(endless):
    core = jali.Core(endless)
    first = core.cycle
    assert core.tick(200_000)
    assert core.cycle == first + 200_000


def test_mistakes_are_named(core, program):
    for action, argument, cause in (
        (core.slot, "a", "'a' is a buffer, not a slot"),
        (core.buffer, "y", "no slot, buffer or register is called 'y'"),
        (core.buffer, "a[512]", "has no element 512"),
        (core.run_to, "agian", "did you mean 'again'"),
        (core.step, 0, "count must be from 1"),
    ):
        with pytest.raises(jali.UsageError, match=cause):
            action(argument)
    assert core.finish().status == "ok"
    with pytest.raises(jali.UsageError, match="input 'a' must have 512 bytes"):
        jali.Core(program, a=b"")


def test_a_run_that_never_halts_or_never_starts_has_no_state(endless):
    cut = jali.Core(endless, max_cycles=100)
    refused = jali.Core("ml-dsa-44-verify", pk=bytes(1312), msg=b"", sig=b"")
    for core, status in ((cut, "fault"), (refused, "invalid")):
        assert core.finish().status == status
        with pytest.raises(jali.UsageError, match="no state to show"):
            core.register("r1")


def test_secrets_can_be_seen_after_the_halt():
    core = jali.Core("ml-kem-512-keygen", coins=bytes(range(64)))
    sk = core.finish().outputs["sk"]
    assert core.buffer("sk") == sk
    assert core.buffer("coins[32]@32") == bytes(range(32, 64))


def test_ctrl_c_stops_it_and_it_can_go_on(endless, interrupt):
    core = jali.Core(endless, max_cycles=2**32 - 1)
    with pytest.raises(KeyboardInterrupt):
        interrupt(core.finish)
    stopped = core.cycle
    assert core.tick()
    assert core.cycle == stopped + 1


def test_threads_take_turns(endless):
    core = jali.Core(endless)
    first = core.cycle
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(core.tick, [10] * 200))
    assert core.cycle == first + 2000


def test_a_dropped_core_ends_its_thread(program):
    for _ in range(50):
        jali.Core(program, a=A).step()
    assert len(os.listdir("/proc/self/task")) < 10
