"""The SoC that the simulator and the Arty share: a VexRiscv and Jali, with firmware/ in its ROM."""

import os
from pathlib import Path
from typing import Any

from litex.build.generic_platform import GenericPlatform
from litex.soc.integration.builder import Builder
from litex.soc.integration.common import get_mem_data
from litex.soc.integration.soc_core import SoCCore

from targets.litex.litejali import RTL, add_jali

LIBRARIES = ["libc", "libcompiler_rt", "libbase"]
ROM_BYTES = 32 << 10


class DemoSoc(SoCCore):
    """The ROM is in two parts, so that no tool rounds it up to 64 KiB. Signing needs more of it."""

    def __init__(
        self, platform: GenericPlatform, hertz: int, build: str, signs: bool, **options: Any
    ) -> None:
        super().__init__(
            platform,
            hertz,
            cpu_type="vexriscv",
            cpu_variant="lite",
            integrated_rom_size=ROM_BYTES,
            integrated_rom_init=[0],  # so that no BIOS is built
            integrated_sram_size=(32 if signs else 16) << 10,
            **options,
        )
        self.add_rom("rom_tail", ROM_BYTES, (32 if signs else 8) << 10, contents=[0])
        add_jali(self, build)
        self.add_constant("UART_POLLING")
        self.add_constant("DEMO_SIGNS", int(signs))

    def init_mems(self, **_: Any) -> None:
        """LiteX calls this between the software's build and the gateware's."""
        image = Path(self.builder.software_dir, "firmware/firmware.bin")
        words = get_mem_data(str(image), endianness=self.cpu.endianness)
        self.init_rom("rom", words[: ROM_BYTES // 4], auto_size=False)
        self.init_rom("rom_tail", words[ROM_BYTES // 4 :] or [0], auto_size=False)


def make_builder(soc: DemoSoc, folder: str) -> Builder:
    builder = Builder(soc, output_dir=str(RTL.parent / "build/litex" / folder))
    builder.software_packages = [each for each in builder.software_packages if each[0] in LIBRARIES]
    builder.software_libraries = LIBRARIES
    builder.add_software_package("firmware", os.fspath(Path(__file__).with_name("firmware")))
    return builder
