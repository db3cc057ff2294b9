"""A host of cocotbext-axi masters. It follows docs/reference/ports.md, with no driver code."""

import logging
import random
import tomllib
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import (
    AxiLiteBus,
    AxiLiteMaster,
    AxiResp,
    AxiStreamBus,
    AxiStreamSink,
    AxiStreamSource,
)
from monitor import Monitor

MAP = tomllib.loads((Path(__file__).resolve().parents[2] / "isa/registers.toml").read_text())
REGISTERS = {name: entry["offset"] for name, entry in MAP["registers"].items()}
STATES = {entry["code"]: name for name, entry in MAP["states"].items()}
WINDOWS = {name: range(w["offset"], w["offset"] + w["size"]) for name, w in MAP["windows"].items()}
PROGRAM, BYTES = WINDOWS["program"], WINDOWS["bytes"]
BEAT = 8


class Host:
    def __init__(self, dut):
        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.WARNING)
        self.dut = dut
        self.bus = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axi"), dut.aclk)
        self.source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), dut.aclk)
        self.sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), dut.aclk)
        self.monitor = Monitor(dut)

    @classmethod
    async def start(cls, dut):
        """Resets the core, for the two cycles that it asks, and begins to stall at random."""
        dut.aresetn.value = 0
        Clock(dut.aclk, 10, "ns").start(start_high=False)
        await ClockCycles(dut.aclk, 2)
        host = cls(dut)
        dut.aresetn.value = 1
        cocotb.start_soon(host.monitor.watch())
        cocotb.start_soon(host._stall())
        return host

    async def _stall(self):
        """Pauses each channel by itself, at a rate that changes now and then."""
        writer, reader = self.bus.write_if, self.bus.read_if
        channels = [writer.aw_channel, writer.w_channel, writer.b_channel]
        channels += [reader.ar_channel, reader.r_channel, self.source, self.sink]
        edge = RisingEdge(self.dut.aclk)
        while True:
            rates = [random.choice([0, 0.2, 0.5, 0.85]) for _ in channels]
            for _ in range(40):
                for channel, rate in zip(channels, rates, strict=True):
                    channel.pause = random.random() < rate
                await edge

    async def write(self, address, data, expect=AxiResp.OKAY):
        response = await self.bus.write(address, data)
        assert response.resp == expect, f"a write to {address:#x} got {response.resp!r}"

    async def read(self, address, length, expect=AxiResp.OKAY):
        response = await self.bus.read(address, length)
        assert response.resp == expect, f"a read of {address:#x} got {response.resp!r}"
        return response.data

    async def set(self, register, value, expect=AxiResp.OKAY):
        await self.write(REGISTERS[register], value.to_bytes(4, "little"), expect)

    async def get(self, register):
        return int.from_bytes(await self.read(REGISTERS[register], 4), "little")

    async def command(self, name, expect=AxiResp.OKAY):
        await self.set("command", MAP["commands"][name]["code"], expect)

    async def state(self):
        return STATES[await self.get("state")]

    async def wait_for_zero(self, register):
        while await self.get(register):
            pass

    async def load_program(self, image):
        await self.write(PROGRAM.start, (image.code + bytes(16))[: len(PROGRAM)])
        for address in PROGRAM[len(image.code) + 16 :: 16]:
            await self.write(address, bytes(4))

    async def _transfer(self, command, address, length):
        await self.set("transfer_address", address)
        await self.set("transfer_length", length)
        await self.command(command)

    async def load(self, address, data):
        await self._transfer("load", address, len(data))
        await self.source.send(data)
        await self.wait_for_zero("transferring")

    async def store(self, address, length):
        """The frame up to TLAST, with the bytes that TKEEP leaves out."""
        await self._transfer("store", address, length)
        frame = await self.sink.recv(compact=False)
        await self.wait_for_zero("transferring")
        return frame

    async def start_run(self, message_length=0):
        await self.set("message_length", message_length)
        await self.command("run")

    async def state_by_interrupt(self):
        if not self.dut.irq.value:
            await RisingEdge(self.dut.irq)
        await self.set("irq_pending", 1)
        return await self.state()

    async def state_by_polling(self):
        while (state := await self.state()) in ("running", "wiping"):
            await ClockCycles(self.dut.aclk, 50)
        return state

    async def run_with_streams(self, image, **inputs):
        """Returns the state and the outputs. The message goes as several frames."""
        for address, data in image.blocks(inputs):
            await self.load(address, data)
        await self.set("irq_enable", 1)
        message = inputs["msg"]
        await self.start_run(len(message))
        while message:
            cut = BEAT * random.randint(1, 12)
            await self.source.send(message[:cut])
            message = message[cut:]
        state = await self.state_by_interrupt()
        outputs = {}
        for name, port in image.outputs.items():
            frame = await self.store(port.address, port.size)
            frame.compact()
            outputs[name] = bytes(frame.tdata)
        return state, outputs

    async def run_with_registers(self, image, **inputs):
        """The same, with no stream and no interrupt."""
        for address, data in image.blocks(inputs):
            await self.write(BYTES.start + address, data)
        message = inputs["msg"]
        await self.start_run(len(message))
        for at in range(0, len(message), BEAT):
            await self.write(REGISTERS["message_low"], message[at : at + BEAT].ljust(BEAT, b"\xff"))
            await self.wait_for_zero("message_waiting")
        state = await self.state_by_polling()
        return state, {
            name: await self.read(BYTES.start + port.address, port.size)
            for name, port in image.outputs.items()
        }
