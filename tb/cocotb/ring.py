"""Jobs for jali_master_top, in cocotbext-axi's memory. It follows docs/integrate/master.md."""

import logging
import random
import struct
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotbext.axi import AxiBus, AxiLiteBus, AxiLiteMaster, AxiRam, AxiResp

from host import REGISTERS, STATES

RING = tomllib.loads((Path(__file__).resolve().parents[2] / "isa/ring.toml").read_text())
STEPS, FLAGS, STATUSES = (
    {name: entry["code"] for name, entry in RING[table].items()}
    for table in ("steps", "flags", "statuses")
)
SLOTS, SLOT, RESULT = 5, 256, 240
BASE = 0x1234_5678_0000_0F00  # the ring crosses a page
GUARD = b"\xa5" * 24


@dataclass
class Step:
    kind: str | int
    address: int = 0
    length: int = 0
    target: int = 0
    flags: int = 0

    def __bytes__(self):
        kind = STEPS.get(self.kind, self.kind)
        return struct.pack("<QIBBH", self.address, self.length, kind, self.flags, self.target)


@dataclass
class Job:
    steps: list[Step]
    outputs: dict[str, Step] = field(default_factory=dict)
    status: str = ""
    detail: int = 0
    pc: int = 0
    cycles: int = 0

    def step(self, kind):
        return next(step for step in self.steps if step.kind == kind)


class Ring:
    """Fails the test if the master touches a byte that no queued job names."""

    def __init__(self, dut):
        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.ERROR)
        self.dut = dut
        self.bus = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axi"), dut.aclk)
        self.memory = AxiRam(AxiBus.from_prefix(dut, "m_axi"), dut.aclk, size=2**62)
        self.bad_reads, self.bad_writes = set(), set()  # of beats, which get an error response
        self._readable, self._writable, self.strays = [], [], []
        self._free = 0x2000_0000_0000_0000
        self._tail = 0
        self.memory.read_if._read = self._read
        self.memory.write_if._write = self._write

    @classmethod
    async def start(cls, dut, stalls=True):
        dut.aresetn.value = 0
        Clock(dut.aclk, 10, "ns", impl="gpi").start(start_high=False)
        await ClockCycles(dut.aclk, 2)
        ring = cls(dut)
        dut.aresetn.value = 1
        if stalls:
            cocotb.start_soon(ring._stall())
        await ring.set("address_low", BASE % 2**32)
        await ring.set("address_high", BASE >> 32)
        await ring.set("last", SLOTS - 1)
        await ring.set("irq_enable", 1)
        return ring

    async def _stall(self):
        writer, reader = self.memory.write_if, self.memory.read_if
        channels = [writer.aw_channel, writer.w_channel, writer.b_channel]
        channels += [reader.ar_channel, reader.r_channel]
        channels += [self.bus.write_if.w_channel, self.bus.write_if.b_channel]
        channels += [self.bus.read_if.r_channel]
        while True:
            rate = random.choice([0, 0.2, 0.5, 0.8])
            for _ in range(20):
                for channel in channels:
                    channel.pause = random.random() < rate
                await ClockCycles(self.dut.aclk, random.choice([1, 1, 2, 9]))

    async def _read(self, address, length):
        if not any(start - length < address < end for start, end in self._readable):
            self.strays.append(f"a read of {address:#x}")
        if address in self.bad_reads:
            raise OSError
        return self.memory.read(address, length)

    async def _write(self, address, data):
        if not any(start <= address <= end - len(data) for start, end in self._writable):
            self.strays.append(f"a write to {address:#x}")
        if address // 8 * 8 in self.bad_writes:
            raise OSError
        self.memory.write(address, data)

    async def set(self, register, value, expect=AxiResp.OKAY):
        offset = RING["registers"][register]["offset"]
        assert (await self.bus.write(offset, value.to_bytes(4, "little"))).resp == expect

    async def get(self, register):
        return await self.bus.read_dword(RING["registers"][register]["offset"])

    async def core_state(self):
        return STATES[await self.bus.read_dword(REGISTERS["state"])]

    def place(self, kind, data, target=0):
        """At any alignment, and across or next to a boundary of 4 KiB, 64 MiB or 4 GiB."""
        boundary = random.choice([2**12, 2**26, 2**32, 2**45])
        after = self._free + len(data) + 2 * len(GUARD)
        address = (after // boundary + 1) * boundary - random.randint(0, len(data))
        self._free = address + len(data) + len(GUARD)
        self.memory.write(address - len(GUARD), GUARD + data + GUARD)
        return Step(kind, address, len(data), target)

    def job(self, image, base=0, **inputs):
        steps = [self.place("program", image.code, base)]
        steps += [self.place("input", data, address) for address, data in image.blocks(inputs)]
        steps += [self.place("run", inputs.get("msg", b""))]
        outputs = {
            name: self.place("output", b"\xa5" * port.size, port.address)
            for name, port in image.outputs.items()
        }
        return Job([*steps, *outputs.values(), Step("end")], outputs)

    def outputs(self, job):
        return {name: self.memory.read(s.address, s.length) for name, s in job.outputs.items()}

    @property
    def next_slot(self):
        return BASE + SLOT * self._tail

    async def submit(self, *jobs):
        self._queued = []
        self._readable, self._writable = [], []
        for job in jobs:
            slot = self.next_slot
            self.memory.write(slot, b"".join(map(bytes, job.steps)).ljust(SLOT, b"\0"))
            self._readable.append((slot, slot + RESULT))
            self._writable.append((slot + RESULT, slot + RESULT + 8))
            for step in job.steps:
                writes = step.kind in ("output", "receive")
                ranges = self._writable if writes else self._readable
                ranges += [(step.address, step.address + step.length)] * (step.length > 0)
            self._queued.append((job, slot))
            self._tail = (self._tail + 1) % SLOTS
        await self.set("tail", self._tail)

    async def finish(self):
        """Returns the statuses."""
        while await self.get("head") != self._tail:
            if not self.dut.irq.value:
                await RisingEdge(self.dut.irq)
            await self.set("irq_pending", 1)
        assert self.strays == []
        for job, slot in self._queued:
            result = struct.unpack("<BBHI", self.memory.read(slot + RESULT, 8))
            code, job.detail, job.pc, job.cycles = result
            job.status = next(name for name in STATUSES if STATUSES[name] == code)
        return [job.status for job, _ in self._queued]

    async def run(self, *jobs):
        await self.submit(*jobs)
        return await self.finish()
