"""Jali as a LiteX core. This file needs nothing of the project but its RTL."""

from pathlib import Path

from litex.build.generic_platform import GenericPlatform
from litex.gen import LiteXModule
from litex.soc.integration.soc import SoC, SoCRegion
from litex.soc.interconnect import axi, stream
from litex.soc.interconnect.csr_eventmanager import EventManager, EventSourceLevel
from migen import ClockSignal, Instance, ResetSignal

RTL = Path(__file__).resolve().parents[2] / "rtl"
FILE_LISTS = {"compact": "jali_compact.f", "standard": "jali.f", "fast": "jali_fast.f"}
ADDRESS_BITS = 16


def sources(file_list: Path) -> list[Path]:
    return [RTL / name for name in file_list.read_text("utf-8").split()]


class Jali(LiteXModule):
    """`jali_top`, in the `sys` clock domain.

    `bus` is its AXI4-Lite port, and `ev` its interrupt. `sink` and `source` are its two streams,
    which need no connection.
    """

    def __init__(self, platform: GenericPlatform, build: str = "standard") -> None:
        if build not in FILE_LISTS:
            raise ValueError(f"Jali has no build {build!r}: choose {', '.join(FILE_LISTS)}")
        for path in sources(RTL / FILE_LISTS[build]):
            platform.add_source(str(path))

        self.bus = bus = axi.AXILiteInterface(data_width=32)
        self.sink = sink = stream.Endpoint([("data", 64)])
        self.source = source = stream.Endpoint([("data", 64), ("keep", 8)])
        self.ev = EventManager()
        self.ev.done = EventSourceLevel(description="A run or a wipe has ended.")
        self.ev.finalize()

        self.specials += Instance(
            "jali_top",
            i_aclk=ClockSignal(),
            i_aresetn=~ResetSignal(),
            i_s_axi_awvalid=bus.aw.valid,
            o_s_axi_awready=bus.aw.ready,
            i_s_axi_awaddr=bus.aw.addr[:ADDRESS_BITS],
            i_s_axi_wvalid=bus.w.valid,
            o_s_axi_wready=bus.w.ready,
            i_s_axi_wdata=bus.w.data,
            i_s_axi_wstrb=bus.w.strb,
            o_s_axi_bvalid=bus.b.valid,
            i_s_axi_bready=bus.b.ready,
            o_s_axi_bresp=bus.b.resp,
            i_s_axi_arvalid=bus.ar.valid,
            o_s_axi_arready=bus.ar.ready,
            i_s_axi_araddr=bus.ar.addr[:ADDRESS_BITS],
            o_s_axi_rvalid=bus.r.valid,
            i_s_axi_rready=bus.r.ready,
            o_s_axi_rdata=bus.r.data,
            o_s_axi_rresp=bus.r.resp,
            i_s_axis_tvalid=sink.valid,
            o_s_axis_tready=sink.ready,
            i_s_axis_tdata=sink.data,
            i_s_axis_tkeep=0xFF,
            i_s_axis_tlast=sink.last,
            o_m_axis_tvalid=source.valid,
            i_m_axis_tready=source.ready,
            o_m_axis_tdata=source.data,
            o_m_axis_tkeep=source.keep,
            o_m_axis_tlast=source.last,
            o_irq=self.ev.done.trigger,
        )


def add_jali(soc: SoC, build: str = "standard", origin: int | None = None) -> None:
    """Adds `soc.jali`, with the addresses, interrupt and clock that firmware/jali_litex.c uses."""
    soc.jali = Jali(soc.platform, build)
    soc.bus.add_slave("jali", soc.jali.bus, SoCRegion(origin, 1 << ADDRESS_BITS, cached=False))
    if soc.irq.enabled:
        soc.irq.add("jali", use_loc_if_exists=True)
    soc.timer0.add_uptime()
