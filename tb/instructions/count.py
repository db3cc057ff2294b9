"""Counts the driver's instructions on an emulated Cortex-A9, with the model as its core."""

import argparse
import csv
import ctypes
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from elftools.elf.elffile import ELFFile
from unicorn import UC_ARCH_ARM, UC_HOOK_CODE, UC_MODE_ARM, UC_PROT_ALL, Uc
from unicorn import arm_const as arm

RECORD = Path(__file__).resolve().parents[2] / "host/driver/bench/instructions.csv"
MOST_INSTRUCTIONS = 3000
KEMS = ["ml-kem-512", "ml-kem-768", "ml-kem-1024", "saber"]
SIGNATURES = ["ml-dsa-44", "ml-dsa-65", "ml-dsa-87", "dilithium3"]
LIMITED = ["loaded", "switched", "reloaded", "master"]
COLUMNS = ["program", *LIMITED, "copying", "master_copying", "first"]
# Together more than program memory holds, whichever of them is measured.
CROWD = [f"{scheme}-sign-resident" for scheme in SIGNATURES]
SMALL_PROGRAM = "ntru-443-mul"

RAM_BYTES, RETURN_ADDRESS, BUFFER = 0x1000000, 0x1000, 0x10000000
CORE, ENGINE, TIMER = 0x43C00000, 0x40400000, 0x42800000
COMMAND, LOAD_PROGRAM = 0x08, 7

Row = dict[str, int]


class Machine:
    def __init__(self, guest: Path, board_library: Path) -> None:
        self.cpu = Uc(UC_ARCH_ARM, UC_MODE_ARM)
        self.cpu.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_A9)
        self.cpu.reg_write(arm.UC_ARM_REG_C1_C0_2, 0xF << 20)  # NEON, for the C library
        self.cpu.reg_write(arm.UC_ARM_REG_FPEXC, 1 << 30)
        self.program_loads = 0
        self._load(guest)
        self.board = ctypes.CDLL(str(board_library.resolve()))
        self._attach(self.board)

    def _load(self, guest: Path) -> None:
        self.cpu.mem_map(0, RAM_BYTES)
        with guest.open("rb") as file:
            elf = ELFFile(file)
            for segment in elf.iter_segments("PT_LOAD"):
                self.cpu.mem_write(segment["p_vaddr"], segment.data())
            symbols = list(elf.get_section_by_name(".symtab").iter_symbols())
        self.addresses = {symbol.name: symbol["st_value"] for symbol in symbols}
        self.copiers = [
            range(symbol["st_value"] & ~1, (symbol["st_value"] & ~1) + symbol["st_size"])
            for symbol in symbols
            if symbol.name in {"__memcpy_neon", "memset"}
        ]

    def _attach(self, board: ctypes.CDLL) -> None:
        def write_core(_cpu: Uc, offset: int, _size: int, value: int, _data: None) -> None:
            self.program_loads += (offset, value) == (COMMAND, LOAD_PROGRAM)
            board.write_core(offset, value)

        def read_timer(_cpu: Uc, offset: int, _size: int, _data: None) -> int:
            if offset != 0:
                board.await_interrupt()
            return 0

        board.open_board.restype = ctypes.c_void_p
        board.read_core.restype = board.read_engine.restype = ctypes.c_uint32
        self.cpu.mem_map_ptr(BUFFER, 65536, UC_PROT_ALL, board.open_board())
        self.cpu.mmio_map(
            CORE, 0x10000, lambda _, at, *__: board.read_core(at), None, write_core, None
        )
        self.cpu.mmio_map(
            ENGINE,
            0x1000,
            lambda _, at, *__: board.read_engine(at),
            None,
            lambda _, at, __, value, ___: board.write_engine(at, value),
            None,
        )
        self.cpu.mmio_map(TIMER, 0x1000, read_timer, None, None, None)

    def call(self, function: str, *arguments: int) -> None:
        for number, value in enumerate(arguments):
            self.cpu.reg_write(arm.UC_ARM_REG_R0 + number, value)
        self.cpu.reg_write(arm.UC_ARM_REG_SP, RAM_BYTES)
        self.cpu.reg_write(arm.UC_ARM_REG_LR, RETURN_ADDRESS)
        self.cpu.emu_start(self.addresses[function.replace("-", "_")], RETURN_ADDRESS, 60_000_000)
        returned = self.cpu.reg_read(arm.UC_ARM_REG_PC) == RETURN_ADDRESS
        if not returned or self.cpu.reg_read(arm.UC_ARM_REG_R0) != 0:
            sys.exit(f"{function} has failed on the emulated processor")

    def start(self, *, master: bool) -> None:
        self.board.choose_top(master)
        self.call("start", CORE, 0 if master else ENGINE, TIMER, BUFFER)

    def load(self, program: str) -> None:
        self.call("load", self.addresses[f"jali_{program.replace('-', '_')}_image"])

    def count(self, program: str, *, loads: bool) -> tuple[int, int]:
        """The instructions of one call: outside memcpy and memset, and inside them."""
        visits: Counter[int] = Counter()

        def visit(_cpu: Uc, address: int, _size: int, _data: None) -> None:
            visits[address] += 1

        self.program_loads = 0
        hook = self.cpu.hook_add(UC_HOOK_CODE, visit)
        self.cpu.ctl_remove_cache(0, RAM_BYTES)  # code that is already translated has no hook
        self.call(program)
        self.cpu.hook_del(hook)
        if (self.program_loads > 0) != loads:
            sys.exit(f"{program} was {'not ' * loads}loaded, so the count is of another case")
        copying = sum(n for at, n in visits.items() if any(at in code for code in self.copiers))
        return visits.total() - copying, copying


def measure_program(machine: Machine, program: str) -> Row:
    machine.start(master=False)
    row = {"first": machine.count(program, loads=True)[0]}
    row["loaded"], _ = machine.count(program, loads=False)
    machine.load(SMALL_PROGRAM)
    row["switched"], _ = machine.count(program, loads=False)
    for other in CROWD:
        machine.load(other)
    row["reloaded"], row["copying"] = machine.count(program, loads=True)

    # The master loads programs itself, so the driver's work is the same either way.
    machine.start(master=True)
    machine.call(program)
    machine.load(SMALL_PROGRAM)
    row["master"], row["master_copying"] = machine.count(program, loads=False)
    return row


def measure(machine: Machine) -> Iterator[tuple[str, Row]]:
    for scheme in KEMS + SIGNATURES:
        for operation in [
            "keygen",
            *(["encaps", "decaps"] if scheme in KEMS else ["sign", "verify"]),
        ]:
            yield f"{scheme}-{operation}", measure_program(machine, f"{scheme}-{operation}")
        if scheme in KEMS:
            machine.call("secrets_agree")


def complaints(rows: dict[str, Row], *, may_grow: bool) -> Iterator[str]:
    with RECORD.open(newline="") as file:
        recorded = {row["program"]: row for row in csv.DictReader(file)}
    for program, row in rows.items():
        for column in LIMITED:
            found = f"{program}, {column}: {row[column]} instructions"
            if row[column] > MOST_INSTRUCTIONS:
                yield f"{found}, and the limit is {MOST_INSTRUCTIONS}"
            elif not may_grow and row[column] > int(recorded[program][column]):
                yield f"{found}, up from {recorded[program][column]}; --record accepts that"


def as_table(rows: dict[str, Row]) -> str:
    lines = [[name, *(str(row[column]) for column in COLUMNS[1:])] for name, row in rows.items()]
    return "".join(",".join(line) + "\n" for line in [COLUMNS, *lines])


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev instructions", description=__doc__)
    parser.add_argument("--guest", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--board", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--record", action="store_true", help=f"rewrite {RECORD.name}")
    arguments = parser.parse_args()
    rows = dict(measure(Machine(arguments.guest, arguments.board)))
    print(as_table(rows), end="")
    problems = list(complaints(rows, may_grow=arguments.record))
    if problems:
        sys.exit("\n".join(problems))
    if arguments.record:
        RECORD.write_text(as_table(rows))
    return 0


if __name__ == "__main__":
    sys.exit(main())
