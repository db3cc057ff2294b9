"""Writes a Vivado project for the Arty A7-35: a VexRiscv with the compact build and the firmware.

Neither Vivado nor a board has run it.
"""

import argparse
import shutil

from litex.gen import LiteXModule
from litex.soc.cores.clock import S7PLL
from litex_boards.platforms.digilent_arty import Platform
from migen import ClockDomain

from targets.litex.demo import DemoSoc, make_builder


class Clocks(LiteXModule):
    def __init__(self, platform: Platform, hertz: int) -> None:
        self.cd_sys = ClockDomain()
        self.pll = S7PLL(speedgrade=-1)
        self.comb += self.pll.reset.eq(~platform.request("cpu_reset"))
        self.pll.register_clkin(platform.request("clk100"), 100e6)
        self.pll.create_clkout(self.cd_sys, hertz)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev arty", description=__doc__)
    parser.add_argument("--mhz", type=int, choices=range(10, 201), metavar="N", default=100)
    parser.add_argument("--bitstream", action="store_true", help="also run Vivado")
    arguments = parser.parse_args()
    if arguments.bitstream and not shutil.which("vivado"):
        parser.error("there is no vivado on the path")
    platform, hertz = Platform(variant="a7-35"), arguments.mhz * 1_000_000
    soc = DemoSoc(platform, hertz, "compact", signs=False)  # block RAM is short
    soc.crg = Clocks(platform, hertz)
    builder = make_builder(soc, "arty")
    builder.build(run=arguments.bitstream)
    print(f"The project is in {builder.gateware_dir}")


if __name__ == "__main__":
    main()
