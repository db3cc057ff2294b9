"""The PYNQ class, under PYNQ's own MMIO, DMA and buffer classes, on the stand-in board."""

import mmap
import os
import socket
import struct
import subprocess
from pathlib import Path

import jali
import jali_pynq
import pynq
import pytest
from pynq.buffer import PynqBuffer
from pynq.lib.dma import DMA

ROOT = Path(__file__).resolve().parents[2]
CORE, ENGINE, BYTES_WINDOW, TOTALS = 0, 0x10000, range(0x4000, 0x8000, 4), 0x100
BUFFER_ADDRESS = 0x1000
WRITE, READ = 4, 5


class Board(pynq.Device):
    """Its buffers are cached: the engine sees them only after a flush, and so the other way."""

    def __init__(self):
        super().__init__("stand-in")
        self.capabilities = {"REGISTER_RW": True}
        self.socket, far = socket.socketpair()
        memory = os.memfd_create("board")
        os.ftruncate(memory, 1 << 16)
        self.memory = mmap.mmap(memory, 0)
        files = [far.fileno(), memory]
        command = [ROOT / "build/bin/stand_in_board", *map(str, files)]
        self.process = subprocess.Popen(command, pass_fds=files)
        far.close()
        os.close(memory)

    def access(self, request, address, value=0):
        self.socket.sendall(struct.pack("<i4xQQQI4x", request, 24, address, value, 4))
        return self.socket.recv(24, socket.MSG_WAITALL)[16:20]

    def read_registers(self, address, length):
        return self.access(READ, address)

    def write_registers(self, address, data):
        self.access(WRITE, address, int.from_bytes(data, "little"))

    def allocate(self, shape, dtype):
        self.cache = memoryview(mmap.mmap(-1, shape[0]))
        return PynqBuffer(shape, dtype, self.cache, device=self, device_address=BUFFER_ADDRESS)

    def flush(self, _bo, _offset, _address, size):
        self.memory[BUFFER_ADDRESS : BUFFER_ADDRESS + size] = self.cache

    def invalidate(self, _bo, _offset, _address, size):
        self.cache[:] = self.memory[BUFFER_ADDRESS : BUFFER_ADDRESS + size]

    def describe(self, address):
        return {"device": self, "phys_addr": address, "addr_range": 0x10000, "interrupts": {}}


@pytest.fixture
def board():
    board = Board()
    yield board
    board.socket.close()
    assert board.process.wait() == 0, "the core or the engine refused an access"


@pytest.fixture
def core(board):
    return jali_pynq.Jali(board.describe(CORE))


@pytest.fixture
def dma(board):
    parameters = {"c_include_mm2s": "1", "c_m_axi_mm2s_data_width": "64"}
    parameters |= {"c_include_s2mm": "1", "c_m_axi_s2mm_data_width": "64"}
    return DMA(board.describe(ENGINE) | {"parameters": parameters})


def byte_memory(core):
    while core.read(0xC) == 6:  # wiping
        pass
    return b"".join(core.read(offset).to_bytes(4, "little") for offset in BYTES_WINDOW)


def test_pynq_picks_the_class_for_the_packaged_core():
    vlnv = (
        (ROOT / "targets/fpga/vivado/common.tcl").read_text().split("variable vlnv")[1].split()[0]
    )
    assert pynq.overlay._ip_drivers[vlnv] is jali_pynq.Jali


@pytest.mark.parametrize("by_dma", [False, True])
def test_it_gives_the_models_bytes(core, dma, by_dma):
    keys = jali.run("ml-dsa-44-keygen", seed=bytes(32)).outputs
    jobs = {
        "ml-kem-768-keygen": {"coins": bytes(range(64))},
        "ml-dsa-44-sign": {"sk": keys["sk"], "msg": b"m" * 20001, "rnd": bytes(32)},
    }
    with core.session(dma if by_dma else None) as session:
        for name, inputs in jobs.items():
            result = jali.run(name, inputs, backend=session)
            assert (result.status, result.outputs) == ("ok", jali.run(name, inputs).outputs)
    assert (dma.read(TOTALS) > 20001) == (dma.read(TOTALS + 4) >= 2420) == by_dma


def test_the_manuals_example(core, dma, monkeypatch):
    overlay = type("Overlay", (), {"core": core, "dma": dma})
    monkeypatch.setattr(pynq, "Overlay", lambda _bitstream: overlay)
    page = (ROOT / "docs/integrate/pynq.md").read_text()
    exec(page.split("```python\n")[1].split("```")[0], {})
    assert dma.read(TOTALS) > 0


def test_a_session_wipes_at_its_start_and_its_end(core):
    core.write(BYTES_WINDOW[5], 0x5EC2E7)
    with core.session():
        assert not any(byte_memory(core))
        core.write(BYTES_WINDOW[5], 0x5EC2E7)
    assert not any(byte_memory(core))


def test_another_block_is_refused(board):
    with pytest.raises(jali.UsageError, match="not a Jali core"):
        jali_pynq.Jali(board.describe(ENGINE)).session()


def test_a_buffer_must_suit_the_engine(board, core, dma):
    buffer = board.allocate((4096,), "u1")
    for wrong in (buffer[8:], buffer[::2], buffer[:128]):
        with pytest.raises(jali.UsageError, match="buffer"):
            jali.Session.on_bus(core.mmio, dma.mmio, wrong)
    with pytest.raises(jali.UsageError, match="go together"):
        jali.Session.on_bus(core.mmio, dma.mmio)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_bus_that_fails_raises_its_own_error(board, core):
    def fail(*_):
        raise OSError("the cable is out")

    with core.session() as session:
        board.write_registers = fail
        with pytest.raises(OSError, match="the cable is out"):
            jali.run("ml-kem-512-keygen", coins=bytes(64), backend=session)
