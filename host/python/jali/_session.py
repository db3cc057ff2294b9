"""A core that lasts from one run to the next."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol, Self

from . import _native
from ._arguments import BytesOrPath, PathName, as_contents, as_path, as_text
from ._errors import NotResidentError, UsageError


class Registers(Protocol):
    """Of 32 bits, by their offsets in bytes."""

    def read(self, offset: int, /) -> int: ...
    def write(self, offset: int, value: int, /) -> object: ...


class Session:
    """One core, which keeps its programs loaded. Give it as the `backend` of `run` or of a scheme.

    Threads that share it take turns. A real core is held until `close`, or the end of a `with`.
    """

    def __init__(
        self, backend: str = "model", *, device: PathName | None = None, build: str | None = None
    ) -> None:
        self._native = _native.Session(choose(backend, device, build))

    @classmethod
    def on_bus(cls, core: Registers, dma: Registers | None = None, buffer: object = None) -> Self:
        """A real core, and perhaps an AXI DMA with a buffer like PYNQ's. It wipes the core."""
        if (dma is None) != (buffer is None):
            raise UsageError("dma and buffer go together")
        session = cls.__new__(cls)
        session._native = _native.Session.on_bus(core, dma, buffer)
        return session

    def keep(self, key: BytesOrPath) -> "ResidentKey":
        """A key to give in the place of `sk` or `pk`, which stays in this core between runs."""
        return ResidentKey(self, key)

    def wipe(self) -> None:
        """Clears all data from the core, with any resident key."""
        self._native.wipe()

    def close(self) -> None:
        """Lets go of the core. A real one is wiped."""
        self._native.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class ResidentKey:
    """A key of Dilithium or ML-DSA that stays in a core, expanded. It comes from `Session.keep`.

    Its first run sends it, as does the first after a wipe or after any other program.
    """

    def __init__(self, session: Session, key: BytesOrPath) -> None:
        self._session = session
        self._key: bytes | None = as_contents("a key", key)
        self._sent: dict[tuple[str, str], _native.ResidentKey] = {}

    def close(self) -> None:
        """Wipes the core. The key cannot be used again."""
        self._key = None
        self._sent.clear()
        self._session.wipe()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(
        self, session: Session, program: str, port: str, request: _native.Request
    ) -> dict[str, Any]:
        if self._key is None:
            raise UsageError("the resident key is closed")
        if session is not self._session:
            raise UsageError("a resident key runs only on its own Session")
        if not program:
            raise UsageError("a resident key runs only with a built-in program")
        if sent := self._sent.get((program, port)):
            with suppress(NotResidentError):
                return session._native.run_resident(sent, request)
        fresh = _native.ResidentKey(program, port, self._key)
        fields = session._native.run_resident(fresh, request)
        self._sent[program, port] = fresh
        return fields


def choose(backend: str, device: PathName | None, build: str | None) -> _native.CoreChoice:
    path = b"" if device is None else as_path(device)
    if device is not None and not path:
        raise UsageError("device must be a path, such as /dev/uio0")
    return _native.CoreChoice(
        as_text("backend", backend), path, None if build is None else as_text("build", build)
    )


def check_choice(backend: str | Session, device: PathName | None, build: str | None) -> None:
    if not isinstance(backend, Session):
        choose(backend, device, build)
    elif device is not None or build is not None:
        raise UsageError("a Session has its core already")


@contextmanager
def session_for(
    backend: str | Session, device: PathName | None, build: str | None
) -> Iterator[Session]:
    """The one that was given, or a new one for as long as the `with` lasts."""
    check_choice(backend, device, build)
    if isinstance(backend, Session):
        yield backend
    else:
        with Session(backend, device=device, build=build) as session:
            yield session
