"""The C++ constants and instruction tables, and the C header of the register map."""

from collections.abc import Iterable, Iterator

from .description import NOTICE, Code, Description, Field, Instruction, Operand, camel


def _enum(name: str, members: Iterable[tuple[str, int]]) -> Iterator[str]:
    yield f"enum class {name} : std::uint8_t {{"
    yield from (f"  {camel(member)} = {value}," for member, value in members)
    yield "};\n"


def _field(field: Field | None) -> str:
    return f"field::k{camel(field.name)}" if field else "Field{}"


def _mask(feature: Code | None) -> int:
    return 1 << feature.code if feature else 0


def constants(isa: Description) -> Iterator[str]:
    yield f"// {NOTICE}\n#pragma once\n\n#include <array>\n#include <cstdint>"
    yield '#include <string_view>\n\n#include "isa/word.hpp"\n\nnamespace jali::isa {\n'
    yield f"inline constexpr unsigned kVersion = {isa.version};"
    for name, size in isa.sizes.items():
        yield f"inline constexpr unsigned k{camel(name)} = {size};"
    yield "\nstruct Modulus {\n  std::uint32_t q;\n  std::uint32_t root;\n  unsigned table_bits;"
    yield "};"
    yield f"inline constexpr std::array<Modulus, {len(isa.moduli)}> kModuli{{{{"
    yield from (f"    {{{m.q}, {m.root}, {m.table_bits}}},  // {m.name}" for m in isa.moduli)
    yield "}};\n\nstruct Feature {\n  std::string_view name;\n  std::uint32_t mask;\n};"
    yield f"inline constexpr std::array<Feature, {len(isa.features)}> kFeatures{{{{"
    yield from (f'    {{"{f.name}", {_mask(f)}}},' for f in isa.features)
    yield "}};"
    for feature in isa.features:
        yield f"inline constexpr std::uint32_t kFeature{camel(feature.name)} = {_mask(feature)};"
    yield f"inline constexpr std::uint32_t kAllFeatures = {sum(map(_mask, isa.features))};"
    yield "\nnamespace field {"
    for field in isa.fields + isa.overlays:
        yield f"inline constexpr Field k{camel(field.name)}{{{field.lsb}, {field.width}}};"
    yield "}  // namespace field\n"
    yield from _enum("Flag", ((flag.name, flag.mask) for flag in isa.flags))
    yield from _enum("Engine", ((name, n) for n, name in enumerate(isa.engines)))
    yield from _enum("Opcode", ((i.name, i.opcode) for i in isa.instructions))
    yield from _enum("Fault", [("none", 0), *((fault.name, fault.code) for fault in isa.faults)])
    yield from _enum("Command", ((command.name, command.code) for command in isa.commands))
    yield from _enum("State", ((state.name, state.code) for state in isa.states))
    yield "constexpr std::string_view name_of(Engine engine) {\n  switch (engine) {"
    yield from (f'    case Engine::{camel(name)}: return "{name}";' for name in isa.engines)
    yield '  }\n  return "unknown";\n}\n'
    yield "constexpr std::string_view describe(Fault fault) {\n  switch (fault) {"
    yield '    case Fault::None: return "no fault";'
    yield from (f'    case Fault::{camel(f.name)}: return "{f.doc}";' for f in isa.faults)
    yield '  }\n  return "unknown fault";\n}\n\nnamespace reg {'
    yield f"inline constexpr std::uint32_t kIdentityValue = {isa.identity:#x};"
    yield f"inline constexpr std::uint32_t kGoodVerdict = {isa.good_verdict:#x};"
    for register in isa.registers:
        yield f"inline constexpr std::uint32_t k{camel(register.name)} = {register.offset:#x};"
    for window in isa.windows:
        yield f"inline constexpr std::uint32_t k{camel(window.name)}Window = {window.offset:#x};"
        yield f"inline constexpr std::uint32_t k{camel(window.name)}WindowSize = {window.size:#x};"
    yield "}  // namespace reg\n\n}  // namespace jali::isa"


def _operand(operand: Operand) -> str:
    choices = ", ".join(f'{{"{name}", {value}}}' for name, value in operand.choices.items())
    default = "std::nullopt" if operand.default is None else operand.default
    return (
        f'{{"{operand.name}", OperandKind::{camel(operand.kind)}, {_field(operand.field)}, '
        f"{_field(operand.index)}, Access::{camel(operand.access)}, {operand.min}, {operand.max}, "
        f"{default}, {{{choices}}}, {operand.multiple}}}"
    )


def _instruction(instruction: Instruction) -> Iterator[str]:
    flags = ", ".join(
        f'{{"{f.name}", {f.mask}, {f.max_width}, {_mask(f.feature)}}}' for f in instruction.flags
    )
    low, high = instruction.used_bits % 2**64, instruction.used_bits >> 64
    yield (
        f'{{"{instruction.name}", Opcode::{camel(instruction.name)}, '
        f"Engine::{camel(instruction.engine)}, Word{{{low:#x}U, {high:#x}U}}, {{{flags}}}, {{"
    )
    yield from (f"    {_operand(operand)}," for operand in instruction.operands)
    steers = (str(what in instruction.data_steers).lower() for what in ("time", "addresses"))
    sets_flag = f"SetsFlag::{camel(instruction.sets_flag)}"
    yield f"}}, {', '.join(steers)}, {sets_flag}, {_mask(instruction.feature)}}},"


def table(isa: Description) -> Iterator[str]:
    yield f"// {NOTICE}"
    for instruction in isa.instructions:
        yield from _instruction(instruction)


def c_header(isa: Description) -> Iterator[str]:
    yield f"/* {NOTICE} */\n#ifndef JALI_REGISTERS_H\n#define JALI_REGISTERS_H\n"
    yield f"#define JALI_IDENTITY {isa.identity:#x}u\n#define JALI_ISA_VERSION {isa.version}u\n"
    yield f"#define JALI_GOOD_VERDICT {isa.good_verdict:#x}u"
    yield from (f"#define JALI_FEATURE_{f.name.upper()} {_mask(f)}u" for f in isa.features)
    yield ""
    yield from (f"#define JALI_REG_{r.name.upper()} {r.offset:#x}u" for r in isa.registers)
    for window in isa.windows:
        yield f"#define JALI_WINDOW_{window.name.upper()} {window.offset:#x}u"
        yield f"#define JALI_WINDOW_{window.name.upper()}_SIZE {window.size:#x}u"
    for prefix, codes in (("COMMAND", isa.commands), ("STATE", isa.states), ("FAULT", isa.faults)):
        yield ""
        yield from (f"#define JALI_{prefix}_{code.name.upper()} {code.code}u" for code in codes)
    yield "\n#endif"
