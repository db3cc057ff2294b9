"""The instruction reference and the register map, as Markdown."""

from collections.abc import Iterable, Iterator

from .description import NOTICE, Code, Description, Instruction, Operand

INTRODUCTION = """\
A program means what it would mean if run one instruction at a time; the hardware finds the
overlap. It works on {slots} *slots*, each a polynomial of 256 coefficients of 24 bits, on
{byte_memory} bytes of *byte memory*, and on {registers} registers. Every core holds {program_words}
instructions; a longer program, of up to {long_program_words}, needs a core with room for it.
Memories keep their contents from one run to the next.
[The assembly language](../program/assembly.md) tells how to write one, and
[the architecture](../develop/architecture.md) how long each instruction takes.

Below, `name=value` marks an operand that may be left out, and `[.flag]` a suffix.
*Data steers* tells what may depend on the data that an instruction reads, or on the register or
flag that it tests: its time, or the addresses that it gives a RAM.
[The checker](../program/checker.md) keeps secrets away from those. *Fail flag* tells whether the
instruction can set that flag."""

KINDS = {
    "register": "a register",
    "target": "a label",
    "value": "a number, plus a register if wanted",
    "slot": "a slot, plus a register if wanted",
    "address": "a byte address, plus a register if wanted",
    "length": "a number of bytes, plus a register if wanted",
}


def _table(header: list[str], rows: Iterable[list[object]]) -> Iterator[str]:
    lines: list[list[object]] = [list(header), ["---"] * len(header), *rows]
    yield from ("| " + " | ".join(map(str, line)) + " |" for line in lines)
    yield ""


def _codes(title: str, codes: list[Code]) -> Iterator[str]:
    return _table([title, "Code", "Meaning"], ([f"`{c.name}`", c.code, c.doc] for c in codes))


def _syntax(instruction: Instruction) -> str:
    flags = "".join(f"[.{flag.name}]" for flag in instruction.flags)
    operands = (
        o.name if o.default is None else f"{o.name}={o.default}" for o in instruction.operands
    )
    return f"`{instruction.name}{flags} {', '.join(operands)}".rstrip() + "`"


def _traits(instruction: Instruction) -> list[object]:
    flag = "" if instruction.sets_flag == "no" else "yes"
    if flag and any(o.name == "bound" and o.min == 0 for o in instruction.operands):
        flag = "with a `bound`"
    return [", ".join(instruction.data_steers), flag]


def _takes(operand: Operand) -> str:
    if operand.choices:
        return ", ".join(f"`{name}` ({value})" for name, value in operand.choices.items())
    takes = KINDS.get(operand.kind, f"{operand.min} to {operand.max}")
    return takes + (f"; a multiple of {operand.multiple}" if operand.multiple > 1 else "")


def _feature_rows(isa: Description) -> Iterator[list[object]]:
    for feature in isa.features:
        names = [i.name for i in isa.instructions if i.feature == feature]
        names += [
            f"{i.name}.{f.name}" for i in isa.instructions for f in i.flags if f.feature == feature
        ]
        listed = ", ".join(f"`{name}`" for name in names)
        yield [f"`{feature.name}`", feature.code, listed, feature.doc]


def _operand_rows(isa: Description) -> Iterator[list[object]]:
    users: dict[tuple[str, str, str], list[str]] = {}
    for instruction in isa.instructions:
        for operand in instruction.operands:
            fields = " + ".join(field.name for field in (operand.field, operand.index) if field)
            users.setdefault((operand.name, _takes(operand), fields), []).append(instruction.name)
    for (name, takes, fields), names in sorted(users.items()):
        ambiguous = sum(key[0] == name for key in users) > 1
        yield [f"`{name}`" + (f" of {', '.join(names)}" if ambiguous else ""), takes, fields]


def instructions(isa: Description) -> Iterator[str]:
    yield f"<!-- {NOTICE} -->\n# Instruction set, version {isa.version}\n"
    yield INTRODUCTION.format(**isa.sizes) + "\n"
    for engine, doc in isa.engines.items():
        yield f"## {engine.capitalize()}\n\n{doc}\n"
        rows: list[list[object]] = [
            [_syntax(i), i.opcode, *_traits(i), i.doc]
            for i in isa.instructions
            if i.engine == engine
        ]
        yield from _table(["Instruction", "Opcode", "Data steers", "Fail flag", "Meaning"], rows)
    yield "## Suffixes\n"
    yield from _table(
        ["Suffix", "Mask", "Meaning"], ([f"`.{f.name}`", f.mask, f.doc] for f in isa.flags)
    )
    yield "## Features\n"
    yield "An image lists the features that it needs, and the driver refuses it on a core without"
    yield "them. To such a core, these instructions are illegal.\n"
    yield from _table(["Feature", "Bit", "Instructions", "Meaning"], _feature_rows(isa))
    yield "## Operands\n"
    yield from _table(["Operand", "Takes", "Fields"], _operand_rows(isa))
    yield "## Moduli\n\nTwiddle k is the root to the power of k with its bits reversed.\n"
    yield from _table(
        ["Name", "q", "Root", "Bits reversed"],
        ([m.name, m.q, m.root, m.table_bits] for m in isa.moduli),
    )
    yield "## Faults\n"
    yield "Everything before the faulting instruction completes; nothing after it starts.\n"
    yield from _codes("Cause", isa.faults)
    yield "## Encoding\n"
    yield "An instruction has 128 bits. It is illegal if its opcode is unknown, a constant"
    yield "is out of range, or a bit that it does not use is set.\n"
    yield from _table(
        ["Field", "Bits"],
        ([f.name, f"{f.lsb + f.width - 1}:{f.lsb}"] for f in isa.fields + isa.overlays),
    )


def registers(isa: Description) -> Iterator[str]:
    yield f"<!-- {NOTICE} -->\n# Register map\n"
    yield "Registers have 32 bits. [The ports](ports.md) tells how to use them.\n"
    yield from _table(
        ["Offset", "Register", "Access", "Meaning"],
        ([f"0x{r.offset:02X}", f"`{r.name}`", r.access, r.doc] for r in isa.registers),
    )
    yield from _table(
        ["Offsets", "Window"],
        ([f"0x{w.offset:X} to 0x{w.offset + w.size - 1:X}", w.doc] for w in isa.windows),
    )
    yield from _codes("Command", isa.commands)
    yield from _codes("State", isa.states)
    yield "[The instruction set](isa.md#faults) lists the causes of faults."
