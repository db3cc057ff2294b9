"""jali_top under cocotbext-axi, with random stalls on every channel. cocotb seeds `random`."""

import functools
import hashlib
import random

import cocotb
from cocotb.triggers import ClockCycles
from cocotbext.axi import AxiResp
from dilithium_py.ml_dsa import ML_DSA_44
from image import Image

from host import BEAT, BYTES, MAP, PROGRAM, REGISTERS, WINDOWS, Host

REFUSED = AxiResp.SLVERR

HASH = """\
.input msg, stream
.output digest, 32
    shake256
    absorb_stream
    squeeze digest, 32
    halt ok
"""


def port_test(body):
    """A test that gets a host, and fails if it hangs for 300,000 cycles."""

    @functools.wraps(body)
    async def test(dut):
        host = await Host.start(dut)
        await body(host)
        await ClockCycles(dut.aclk, 20)
        host.monitor.check_responses()
        assert host.source.idle()
        assert host.sink.empty()
        assert host.sink.idle()

    return cocotb.test(timeout_time=3, timeout_unit="ms")(test)


def shake(message):
    return {"digest": hashlib.shake_256(message).digest(32)}


@port_test
async def signs_and_verifies(host):
    pk, sk = ML_DSA_44.key_derive(random.randbytes(32))
    msg, ctx = random.randbytes(1003), random.randbytes(9)

    signer = Image.of_dilithium("ml-dsa-44", "sign")
    await host.load_program(signer)
    assert await host.read(PROGRAM.start, 400) == signer.code[:400]
    sig = ML_DSA_44.sign(sk, msg, ctx, deterministic=True)
    assert await host.run_with_streams(signer, sk=sk, msg=msg, ctx=ctx) == ("ok", {"sig": sig})

    verifier = Image.of_dilithium("ml-dsa-44", "verify")
    await host.load_program(verifier)
    given = {"pk": pk, "sig": sig, "ctx": ctx}
    assert await host.run_with_streams(verifier, msg=msg, **given) == ("ok", {})
    changed = msg[:-1] + bytes([msg[-1] ^ 0x80])
    assert await host.run_with_streams(verifier, msg=changed, **given) == ("invalid", {})

    orders = host.monitor.write_orders()
    waits = {prefix: channel.waits for prefix, channel in host.monitor.channels.items()}
    cocotb.log.info("writes by the order of their data: %s", dict(orders))
    cocotb.log.info("cycles of valid without ready: %s", waits)
    assert min(orders[order] for order in ("before", "with", "after")) >= 20
    assert min(waits.values()) >= 20


@port_test
async def verifies_with_no_stream_and_no_interrupt(host):
    pk, sk = ML_DSA_44.key_derive(random.randbytes(32))
    msg = random.randbytes(301)
    sig = ML_DSA_44.sign(sk, msg, deterministic=True)
    verifier = Image.of_dilithium("ml-dsa-44", "verify")
    await host.load_program(verifier)
    assert await host.run_with_registers(verifier, pk=pk, msg=msg, sig=sig) == ("ok", {})
    assert not host.dut.irq.value


@port_test
async def hashes_messages_that_end_near_a_block(host):
    hasher = Image(HASH)
    await host.load_program(hasher)
    for length in (0, 1, 8, 135, 136, 137, 272):
        for run in (host.run_with_streams, host.run_with_registers):
            msg = random.randbytes(length)
            assert await run(hasher, msg=msg) == ("ok", shake(msg))


@port_test
async def ends_output_with_tlast_and_tkeep(host):
    address = len(BYTES) - 3 * BEAT
    data = random.randbytes(3 * BEAT)
    await host.load(address, data)
    for length in range(1, len(data) + 1):
        frame = await host.store(address, length)
        assert frame.tkeep == [1] * length + [0] * (-length % BEAT)
        assert frame.tdata[:length] == data[:length]


@port_test
async def refuses_bad_addresses(host):
    edges = {at: random.randbytes(4) for w in WINDOWS.values() for at in (w.start, w.stop - 4)}
    for address, word in edges.items():
        await host.write(address, word)
    for address in (max(REGISTERS.values()) + 4, PROGRAM.start - 4, BYTES.stop, 0xFFFC):
        await host.write(address, b"\xff" * 4, REFUSED)
        assert await host.read(address, 4, REFUSED) == bytes(4)
    await host.read(REGISTERS["command"], 4, REFUSED)
    await host.set("identity", 0, REFUSED)
    await host.write(REGISTERS["message_length"], b"\x01", REFUSED)
    assert await host.get("identity") == MAP["identity"]
    assert await host.get("message_length") == 0
    for address, word in edges.items():
        assert await host.read(address, 4) == word


@port_test
async def reads_and_writes_at_once(host):
    old, new = random.randbytes(400), random.randbytes(400)
    await host.write(BYTES.start, old)
    reading = cocotb.start_soon(host.read(BYTES.start, len(old)))
    await host.write(BYTES.start + len(old) + 1, new)
    assert await reading == old
    assert await host.read(BYTES.start + len(old) + 1, len(new)) == new


@port_test
async def shuts_its_windows_during_a_run(host):
    hasher = Image(HASH)
    await host.load_program(hasher)
    msg = random.randbytes(20)
    await host.start_run(len(msg))
    for window in WINDOWS.values():
        await host.write(window.start, bytes(4), REFUSED)
        assert await host.read(window.start, 4, REFUSED) == bytes(4)
    for command in ("run", "store", "wipe"):
        await host.command(command, REFUSED)
    await host.source.send(msg)
    assert await host.state_by_polling() == "ok"
    digest = await host.read(BYTES.start + hasher.outputs["digest"].address, 32)
    assert {"digest": digest} == shake(msg)

    await host.start_run(len(msg))
    await host.command("abort")
    assert await host.state() == "aborted"
    assert await host.run_with_streams(hasher, msg=msg) == ("ok", shake(msg))


@port_test
async def holds_irq_while_pending_and_enabled(host):
    await host.write(PROGRAM.start, bytes(16))  # an illegal instruction
    await host.start_run()
    assert await host.state_by_polling() == "fault"
    assert await host.get("irq_pending") == 1
    assert not host.dut.irq.value
    for register, value, irq in (
        ("irq_enable", 1, True),
        ("irq_pending", 0, True),
        ("irq_enable", 0, False),
        ("irq_enable", 1, True),
        ("irq_pending", 1, False),
    ):
        await host.set(register, value)
        await ClockCycles(host.dut.aclk, 5)
        assert bool(host.dut.irq.value) == irq, f"after {register} = {value}"


@port_test
async def wipes_data_and_keeps_the_program(host):
    hasher = Image(HASH)
    await host.load_program(hasher)
    await host.load(0, b"\xff" * len(BYTES))
    msg = random.randbytes(50)
    assert await host.run_with_streams(hasher, msg=msg) == ("ok", shake(msg))

    await host.command("wipe")
    assert await host.state() == "wiping"
    await host.read(BYTES.start, 4, REFUSED)
    await host.command("run", REFUSED)
    assert await host.state_by_interrupt() == "wiped"
    for register in ("cycles", "message_length", "transfer_address", "transfer_length"):
        assert await host.get(register) == 0
    assert (await host.store(0, len(BYTES))).tdata == bytes(len(BYTES))
    assert await host.run_with_streams(hasher, msg=msg) == ("ok", shake(msg))
