"""The SystemVerilog package: constants, the instruction word and its decoder."""

from collections.abc import Callable, Iterable, Iterator

from .description import NOTICE, Description, Field, Instruction, camel

# What an instruction does with each field: (name, operand kind, field, access).
TRAITS = [
    ("writes_d", "slot", "d", "write"),
    ("reads_a", "slot", "a", "read"),
    ("reads_b", "slot", "x", "read"),
    ("reads_c", "slot", "c", "read"),
    ("reads_x", "address", "x", "read"),
    ("writes_x", "address", "x", "write"),
    ("reads_y", "address", "y", "read"),
    ("has_target", "target", "y", "none"),
]


def _enum(name: str, width: int, prefix: str, members: Iterable[tuple[str, int]]) -> Iterator[str]:
    yield f"  typedef enum logic [{width - 1}:0] {{"
    yield ",\n".join(f"    {prefix}{camel(member)} = {width}'d{code}" for member, code in members)
    yield f"  }} {name};\n"


def _bits(field: Field) -> str:
    return f"word[{field.lsb + field.width - 1}:{field.lsb}]"


def _conditions(isa: Description, instruction: Instruction) -> Iterator[str]:
    fields = {field.name: field for field in isa.fields}
    if instruction.feature:
        yield f"features[Feature{camel(instruction.feature.name)}]"
    for operand in instruction.operands:
        bits, width = _bits(operand.field), operand.field.width
        if operand.choices:
            choices = ", ".join(f"{width}'d{value}" for value in operand.choices.values())
            yield f"{bits} inside {{{choices}}}"
        elif operand.kind == "constant":
            if operand.min > 0:
                yield f"{bits} >= {width}'d{operand.min}"
            if operand.max < operand.field.largest:
                yield f"{bits} <= {width}'d{operand.max}"
            if operand.multiple > 1:
                yield f"({bits} & {width}'d{operand.multiple - 1}) == '0"
    for flag in instruction.flags:
        bit = fields["flags"].lsb + flag.mask.bit_length() - 1
        if flag.feature:
            yield f"!word[{bit}] || features[Feature{camel(flag.feature.name)}]"
        if flag.max_width:
            yield f"!(word[{bit}] && {_bits(fields['width'])} > 5'd{flag.max_width})"


def _cases(isa: Description, item: Callable[[Instruction], list[str]], other: str) -> Iterator[str]:
    """A case for each opcode. A build without masking has no logic for that feature's."""
    masking = [i for i in isa.instructions if i.feature and i.feature.name == "masking"]
    yield "    if (jali_build_pkg::Masking) begin\n      case (opcode)"
    yield from (f"        {line}" for instruction in masking for line in item(instruction))
    yield "        default: ;\n      endcase\n    end\n    case (opcode)"
    yield from (f"      {line}" for i in isa.instructions if i not in masking for line in item(i))
    yield f"      default: {other};\n    endcase"


def _legal(isa: Description) -> Iterator[str]:
    def item(instruction: Instruction) -> list[str]:
        return [
            f"Op{camel(instruction.name)}: begin",
            f"  used = 128'h{instruction.used_bits:032x};",
            *(f"  in_range &= {test};" for test in _conditions(isa, instruction)),
            "end",
        ]

    yield "  // The core has the opcode, its constants are in range, and its unused bits are 0."
    yield "  function automatic logic is_legal(instruction_t word, logic [31:0] features);"
    yield "    opcode_e opcode = word.opcode;"
    yield "    logic [127:0] used = '0;\n    logic in_range = 1'b1;"
    yield from _cases(isa, item, "in_range &= jali_build_pkg::Masking && used != '0")
    yield "    return in_range && (word & ~used) == '0;\n  endfunction\n"


def _traits(isa: Description) -> Iterator[str]:
    def item(instruction: Instruction) -> list[str]:
        uses = {(o.kind, o.field.name, o.access) for o in instruction.operands}
        indexed = {o.field.name for o in instruction.operands if o.index}
        bits = [trait[1:] in uses for trait in TRAITS] + ["y" in indexed, "z" in indexed]
        bits += [instruction.sets_flag == "yes", instruction.sets_flag == "with_bound"]
        literal = f"{len(bits)}'b" + "".join(str(int(bit)) for bit in bits)
        engine = f"Engine{camel(instruction.engine)}"
        return [f"Op{camel(instruction.name)}: return {{{engine}, {literal}}};"]

    yield "  typedef struct packed {\n    engine_e engine;"
    yield from (f"    logic {name};" for name, *_ in TRAITS)
    yield "    logic y_indexed;\n    logic z_indexed;"
    yield "    logic sets_flag;\n    logic sets_flag_with_bound;\n  } traits_t;\n"
    yield "  function automatic traits_t traits_of(opcode_e opcode);"
    yield from _cases(isa, item, "return '0")
    yield "  endfunction\n\n  function automatic engine_e engine_of(opcode_e opcode);"
    yield "    traits_t traits = traits_of(opcode);\n    return traits.engine;\n  endfunction\n"


def package(isa: Description) -> Iterator[str]:
    yield f"// {NOTICE}\npackage jali_isa_pkg;\n"
    yield "  // The package describes the whole ISA, whether or not the RTL needs each part."
    yield "  /* verilator lint_off UNUSEDPARAM */\n  /* verilator lint_off UNUSEDSIGNAL */"
    yield f"  localparam int unsigned IsaVersion = {isa.version};"
    yield from (f"  localparam int unsigned {camel(k)} = {v};" for k, v in isa.sizes.items())
    for feature in isa.features:
        yield f"  localparam int unsigned Feature{camel(feature.name)} = {feature.code};"
    yield ""
    yield from _enum("modulus_e", 2, "Mod", ((m.name, n) for n, m in enumerate(isa.moduli)))
    for name, width, values in (
        ("Primes", 24, [m.q for m in isa.moduli]),
        ("PrimeBits", 5, [m.q.bit_length() for m in isa.moduli]),
        ("Roots", 24, [m.root for m in isa.moduli]),
        ("TableBits", 5, [m.table_bits for m in isa.moduli]),
    ):
        entries = ", ".join(f"{width}'d{value}" for value in reversed(values))
        yield f"  localparam logic [3:0][{width - 1}:0] {name} = {{{entries}}};"
    yield ""
    yield from _enum("engine_e", 3, "Engine", ((name, n) for n, name in enumerate(isa.engines)))
    yield from _enum("opcode_e", 7, "Op", ((i.name, i.opcode) for i in isa.instructions))
    yield from _enum("fault_e", 3, "Fault", [("none", 0), *((f.name, f.code) for f in isa.faults)])
    yield from _enum("command_e", 4, "Command", ((c.name, c.code) for c in isa.commands))
    yield from _enum("state_e", 4, "State", ((s.name, s.code) for s in isa.states))
    yield f"  localparam logic [31:0] Identity = 32'h{isa.identity:x};"
    yield f"  localparam logic [31:0] GoodVerdict = 32'h{isa.good_verdict:x};"
    for register in isa.registers:
        yield f"  localparam logic [15:0] Reg{camel(register.name)} = 16'h{register.offset:x};"
    for window in isa.windows:
        yield f"  localparam logic [15:0] {camel(window.name)}Window = 16'h{window.offset:x};"
        yield f"  localparam logic [15:0] {camel(window.name)}WindowSize = 16'h{window.size:x};"
    yield ""
    for flag in isa.flags:
        if flag.mask.bit_count() == 1:
            bit = flag.mask.bit_length() - 1
            yield f"  localparam int unsigned Flag{camel(flag.name)} = {bit};"
    yield "\n  typedef struct packed {"
    for field in reversed(isa.fields):
        kind = "opcode_e" if field.name == "opcode" else f"logic [{field.width - 1}:0]"
        yield f"    {kind} {field.name};"
    yield "  } instruction_t;\n"
    for field in isa.overlays:
        kind = f"logic [{field.width - 1}:0]"
        yield f"  function automatic {kind} {field.name}_of(instruction_t word);"
        yield f"    return {_bits(field)};\n  endfunction\n"
    yield from _legal(isa)
    yield from _traits(isa)
    yield "  /* verilator lint_on UNUSEDSIGNAL */\n  /* verilator lint_on UNUSEDPARAM */\n"
    yield "endpackage"
