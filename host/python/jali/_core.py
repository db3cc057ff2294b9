"""A run on the model, to step and to inspect."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass

from . import _native
from ._arguments import as_number, as_text
from ._errors import UsageError
from ._program import Program, as_program
from ._run import Input, Result, make_request, option_or_input
from ._session import choose

_MOST_STEPS = 2**64 - 1


@dataclass(frozen=True, kw_only=True)
class Activity:
    """A unit's instruction, and what it waits for, if it does."""

    pc: int
    instruction: str
    stall: str | None


class Core:
    """A run on the model, stopped before its first instruction. The arguments are those of `run`.

    `step`, `tick` and `run_to` return False once the run has ended. Places and expressions are
    those of `jali debug`.
    """

    def __init__(
        self,
        program: str | Program,
        inputs: Mapping[str, Input] | None = None,
        /,
        *,
        build: str | None = None,
        serial: bool = False,
        max_cycles: int | None = None,
        stall_seed: int | None = None,
        **named: Input,
    ) -> None:
        program = as_program(program)
        native = program._native
        build = option_or_input("build", build, native, inputs, named)
        request = make_request(inputs, named, serial, max_cycles, stall_seed)
        request.decode_keys(native, program._builtin_name)
        self._stepper = _native.Stepper(native, request, choose("model", None, build))
        self._lock = threading.RLock()  # which a signal's handler may take again

    def step(self, count: int = 1) -> bool:
        """Runs instructions. Every earlier one has then finished, and no later one has begun."""
        with self._lock:
            return self._stepper.step(as_number("count", count, 1, _MOST_STEPS))

    def tick(self, count: int = 1) -> bool:
        """Runs clock cycles. Memory is then as the hardware has it, perhaps half written."""
        with self._lock:
            return self._stepper.tick(as_number("count", count, 1, _MOST_STEPS))

    def run_to(self, place: str) -> bool:
        """Runs until the next instruction is at LABEL, FILE:LINE, LINE or *PC."""
        with self._lock:
            return self._stepper.run_to(as_text("a place", place))

    def finish(self) -> Result:
        """Runs to the end. The final state can still be inspected."""
        with self._lock:
            self._stepper.finish()
            fields = self._stepper.result()
        assert fields is not None
        return Result(**fields)

    @property
    def cycle(self) -> int:
        """The clock cycle that has just ended, counted from 0."""
        with self._lock:
            return self._stepper.cycle()

    @property
    def pc(self) -> int:
        """The index of the controller's instruction."""
        return self.register("$pc")

    @property
    def instruction(self) -> str:
        """That instruction's source, or its disassembly."""
        with self._lock:
            return self._stepper.instruction()

    @property
    def modulus(self) -> int:
        with self._lock:
            return self._stepper.modulus()

    @property
    def units(self) -> dict[str, Activity]:
        """What each unit that is not idle did in this cycle."""
        with self._lock:
            return {unit: Activity(**fields) for unit, fields in self._stepper.units().items()}

    def register(self, name: str) -> int:
        """A register by its name or as "r1"; or "$pc", or "$fail"."""
        return self._evaluate("register", name)[0]

    def buffer(self, expression: str) -> bytes:
        """Byte memory, as in "sk", "sk.pk.seed" or "$bytes[64]@8"."""
        return bytes(self._evaluate("buffer", expression))

    def slot(self, expression: str) -> list[int]:
        """Coefficients, as in "w", "s[1]", "w[0]@8", "centred(intt(w))" or "$slot[5]"."""
        return self._evaluate("slot", expression)

    def _evaluate(self, wanted: str, expression: str) -> list[int]:
        with self._lock:
            kind, values, centred = self._stepper.evaluate(as_text("an expression", expression))
            q = self._stepper.modulus()
        if kind != wanted:
            raise UsageError(f"'{expression}' is a {kind}, not a {wanted}")
        return [value - q if centred and q <= 2 * value < 2 * q else value for value in values]
