"""Jali's driver for PYNQ. Import this before the overlay is loaded."""

import jali
from pynq import DefaultIP, allocate

__all__ = ["Jali"]

_BUFFER_BYTES = 16384


class Jali(DefaultIP):
    """The core, as `overlay.core`."""

    bindto = ("jali:crypto:jali:0.1",)

    def session(self, dma: DefaultIP | None = None) -> jali.Session:
        """Wipes the core, and gives it as a `backend` for `jali.run` and the schemes.

        `dma` is the AXI DMA on its streams, as `overlay.dma`. Keep one session open at a time.
        """
        if dma is None:
            return jali.Session.on_bus(self.mmio)
        buffer = allocate((_BUFFER_BYTES,), "u1", target=self.device)
        return jali.Session.on_bus(self.mmio, dma.mmio, buffer)
