"""jali_master_top on cocotbext-axi's memory, which checks each burst and stalls at random."""

import functools
import hashlib
import random

import cocotb
from cocotb.triggers import ClockCycles
from cocotbext.axi import AxiResp
from image import Image
from kyber_py.ml_kem import ML_KEM_512
from ring import FLAGS, RESULT, SLOTS, Job, Ring, Step

from host import BYTES, REGISTERS

KEYED = Image("""\
.input key, 301
.input msg, stream
.output digest, 299
    shake128
    absorb key
    absorb_stream
    squeeze digest
    halt ok
""")
KEY_AT = KEYED.inputs["key"].address
LONG_MESSAGE = 17_000_001


def ring_test(body):
    """A test that gets a ring, and fails if it hangs for 300,000 cycles."""

    @functools.wraps(body)
    async def test(dut):
        await body(await Ring.start(dut))

    return cocotb.test(timeout_time=3, timeout_unit="ms")(test)


def keyed(ring, size=40, base=0):
    """A job, and what it should give."""
    key, msg = random.randbytes(301), random.randbytes(size)
    job = ring.job(KEYED, base, key=key, msg=msg)
    return job, {"digest": hashlib.shake_128(key + msg).digest(299)}


async def expect_recovery(ring):
    """The core has been wiped, and the ring still works."""
    assert await ring.core_state() == "wiped"
    assert (await ring.bus.read(BYTES.start + KEY_AT, 16)).data == bytes(16)
    job, expected = keyed(ring)
    assert await ring.run(job) == ["ok"]
    assert ring.outputs(job) == expected


@ring_test
async def exchanges_a_key(ring):
    encaps, decaps = (
        Image(f'.include "ml-kem/sets/ml-kem-512.inc"\n.include "ml-kem/{name}.s"\n')
        for name in ("encaps", "decaps")
    )
    pk, sk = ML_KEM_512.key_derive(random.randbytes(64))
    coins = random.randbytes(32)
    ss, ct = ML_KEM_512._encaps_internal(pk, coins)
    jobs = [ring.job(encaps, 1000, pk=pk, coins=coins), ring.job(decaps, 400, sk=sk, ct=ct)]
    assert await ring.run(*jobs) == ["ok", "ok"]
    assert [ring.outputs(job) for job in jobs] == [{"ct": ct, "ss": ss}, {"ss": ss}]
    assert all(1000 < job.cycles < 5000 for job in jobs)


@ring_test
async def moves_empty_and_unaligned_buffers(ring):
    """Bytes go in and come out again, at every pair of alignments."""
    halt = Image("halt ok\n")
    sizes = [0, 1, 7, 8, 9, 15, 16, 17, 127, 128, 129, 700]
    for offset in range(8):
        chosen = [0, *random.sample(sizes, 5)]
        data = [random.randbytes(size) for size in chosen]
        inputs = [ring.place("input", each + bytes(8), 1024 * i) for i, each in enumerate(data)]
        outputs = [ring.place("output", bytes(size + 8), 1024 * i) for i, size in enumerate(chosen)]
        for i, (step, output, each) in enumerate(zip(inputs, outputs, data, strict=True)):
            step.address += (offset + i - step.address) % 8
            output.address += (offset - output.address) % 8
            step.length = output.length = len(each)
            ring.memory.write(step.address, each)
        program, run, end = ring.job(halt).steps
        end.flags = FLAGS["keep"]
        assert await ring.run(Job([program, *inputs, run, *outputs, end])) == ["ok"]
        assert [ring.memory.read(step.address, step.length) for step in outputs] == data


@ring_test
async def takes_messages_of_any_length_from_a_full_ring(ring):
    for sizes in ([0, 1, 7, 8], [9, 167, 168, 5000]):
        jobs, expected = zip(*(keyed(ring, size, base=size % 1024) for size in sizes), strict=True)
        assert len(jobs) == SLOTS - 1
        assert await ring.run(*jobs) == ["ok"] * len(jobs)
        assert tuple(map(ring.outputs, jobs)) == expected


@ring_test
async def an_error_response_ends_only_its_job(ring):
    for kind in ("slot", "program", "input", "run", "output"):
        (job, _), (later, expected) = keyed(ring, 2000), keyed(ring)
        later.steps[0].flags = FLAGS["if_absent"]
        if kind == "slot":
            ring.bad_reads = {ring.next_slot + 8 * random.randrange(RESULT // 8)}
        else:
            step = job.step(kind)
            beats = {(step.address + random.randrange(step.length)) // 8 * 8}
            ring.bad_reads = ring.bad_writes = beats
        status = {"slot": "fetch_error", "output": "write_error"}.get(kind, "read_error")
        assert await ring.run(job, later) == [status, "ok"]
        assert job.detail == (0 if kind == "slot" else job.steps.index(step))
        assert kind == "output" or ring.outputs(job) == {"digest": b"\xa5" * 299}
        assert ring.outputs(later) == expected

        job.steps[-1].flags = FLAGS["keep"]
        if kind != "slot":
            assert await ring.run(job) == [status]
        ring.bad_reads = ring.bad_writes = set()
        await expect_recovery(ring)


@ring_test
async def a_result_that_cannot_be_written_is_noted(ring):
    ring.bad_writes = {ring.next_slot + RESULT}
    assert await ring.run(keyed(ring)[0]) == ["none"]
    assert await ring.get("lost") == 1
    await ring.set("lost", 1)
    ring.bad_writes = set()
    await expect_recovery(ring)
    assert await ring.get("lost") == 0


@ring_test
async def a_malformed_job_is_refused(ring):
    program, key, run, output, end = keyed(ring)[0].steps

    def changed(step, **fields):
        return Step(**vars(step) | fields)

    for steps in (
        [Step(0)],
        [program, key, Step(0x81)],
        [program, changed(key, flags=0x80)],
        [key, run],
        [program, key, output],
        [key, Step("send", key.address, 8)],
        [key, changed(program, length=24)],
        [key, changed(program, length=0)],
        [key, changed(program, target=0xFFFF)],
        [key, changed(key, target=4)],
        [key, changed(key, target=len(BYTES) - 8)],
        [program, key, run, changed(output, length=0x10008)],
    ):
        job = Job([*steps, end])
        assert await ring.run(job) == ["malformed"]
        assert job.detail == len(steps) - 1
        assert await ring.core_state() == "wiped"
    assert await ring.run(Job([changed(key, length=8)] * 15)) == ["malformed"]
    assert ring.memory.read(output.address, output.length) == b"\xa5" * output.length
    await expect_recovery(ring)


@ring_test
async def a_program_that_fails_gives_no_output(ring):
    invalid = ring.job(Image(".output o, 8\nfill o, 1, 8\nhalt invalid\n"))
    trap = keyed(ring)[0]
    trap.steps[0].length = 32
    assert await ring.run(invalid, trap) == ["invalid", "fault"]
    assert trap.pc == 2
    assert ring.outputs(invalid) | ring.outputs(trap) == {"o": b"\xa5" * 8, "digest": b"\xa5" * 299}
    await expect_recovery(ring)


@ring_test
async def the_host_can_stop_a_job_but_not_look_into_it(ring):
    job = keyed(ring, 100_000)[0]
    slot = await ring.get("head")
    await ring.submit(job)
    while await ring.core_state() != "running":
        await ClockCycles(ring.dut.aclk, 50)
    assert (await ring.bus.read(BYTES.start + KEY_AT, 4)).resp == AxiResp.SLVERR
    assert (await ring.bus.write(REGISTERS["command"], b"\3\0\0\0")).resp == AxiResp.SLVERR
    await ring.set("last", 1, AxiResp.SLVERR)
    await ring.set("stop", slot)
    assert await ring.finish() == ["stopped"]
    await expect_recovery(ring)


@cocotb.test(skip=True, timeout_time=100, timeout_unit="ms")
async def takes_a_long_message(dut):
    """It takes minutes, so it runs only when it is named."""
    ring = await Ring.start(dut, stalls=False)
    job, expected = keyed(ring, LONG_MESSAGE)
    assert await ring.run(job) == ["ok"]
    assert ring.outputs(job) == expected
