#include "assembler/encoder.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "assembler/diagnostics.hpp"
#include "assembler/operands.hpp"
#include "assembler/text.hpp"
#include "isa/masking.hpp"

namespace jali::assembler {
namespace {

using isa::InstructionSpec;
using isa::OperandKind;
using isa::OperandSpec;

template <typename Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

std::uint32_t read_flags(const InstructionSpec& spec, Cursor& cursor) {
  std::uint32_t flags = 0;
  while (cursor.accept(".")) {
    const Token& name = cursor.expect_name("a suffix");
    const auto flag = std::ranges::find(spec.flags, lower_case(name.text), &isa::FlagSpec::name);
    if (spec.flags.empty()) fail(name, "'{}' takes no suffix", spec.mnemonic);
    if (flag == spec.flags.end()) {
      const std::vector<std::string> known = names_of(spec.flags);
      fail(name, "'{}' has no suffix {} (it takes {}){}", spec.mnemonic, in_quotes(name.text),
           fmt::join(known, ", "), did_you_mean(name.text, known));
    }
    if ((flags & flag->mask) != 0) fail(name, "'.{}' repeats an earlier suffix", flag->name);
    flags |= flag->mask;
  }
  return flags;
}

std::int64_t choose(const OperandSpec& operand, const Argument& argument) {
  const Value& value = argument.value;
  const bool is_name =
      value.reference && (value.type == Type::Unknown || value.type == Type::Label);
  const std::string name = is_name ? lower_case(value.reference->name.text) : "";
  std::vector<std::string> described;
  for (const isa::Choice& choice : operand.choices) {
    if (choice.name == argument.bare_name || choice.name == name) return choice.value;
    described.push_back(fmt::format("{} ({})", choice.name, choice.value));
  }
  const std::string rule =
      fmt::format("'{}' must be one of {}", operand.name, fmt::join(described, ", "));
  if (is_name) {
    fail(argument.at, "{}, not {}{}", rule, in_quotes(value.reference->name.text),
         did_you_mean(name, names_of(operand.choices)));
  }
  const std::int64_t number = as_constant(value, argument.at);
  if (std::ranges::find(operand.choices, number, &isa::Choice::value) == operand.choices.end()) {
    fail(argument.at, "{}, not {}", rule, number);
  }
  return number;
}

void check_type(const InstructionSpec& spec, const OperandSpec& operand, const Argument& argument) {
  const Type type = argument.value.type;
  bool suits = type == Type::Number;
  std::string_view wanted = "a number";
  if (operand.kind == OperandKind::Slot) {
    suits |= type == Type::Slot;
    wanted = "a slot";
  } else if (operand.kind == OperandKind::Address) {
    suits |= type == Type::Address;
    wanted = "a byte address";
  } else if (operand.kind == OperandKind::Target) {
    suits |= type == Type::Label;
    wanted = "a label";
  } else if (operand.kind == OperandKind::Value && spec.engine == isa::Engine::Control) {
    // A register may point at things. To an engine, a value is data, and a pointer is a slip.
    suits |= type == Type::Slot || type == Type::Address;
  }
  if (!suits)
    wrong_type(argument.value, argument.at, fmt::format("{} for '{}'", wanted, operand.name));
}

void store(isa::Word& word, const InstructionSpec& spec, const OperandSpec& operand,
           const Argument& argument, std::size_t program_length = 0) {
  const Value& value = argument.value;
  if (operand.kind == OperandKind::Register) {
    word.set(operand.field, as_register(value, argument.at));
    return;
  }
  if (operand.kind == OperandKind::Choice) {
    word.set(operand.field, static_cast<std::uint32_t>(choose(operand, argument)));
    return;
  }
  check_type(spec, operand, argument);
  if (value.reg) {
    if (operand.index.width == 0) fail(argument.at, "'{}' cannot take a register", operand.name);
    word.set(operand.index, *value.reg);
  }
  const Range range = range_of(operand, program_length);
  if (!range.holds(value.constant)) {
    fail(argument.at, "'{}' must be {} to {}, not {}", operand.name, range.min, range.max,
         value.constant);
  }
  if (operand.kind == OperandKind::Constant && value.constant % operand.multiple != 0) {
    fail(argument.at, "'{}' must be a multiple of {}, not {}", operand.name, operand.multiple,
         value.constant);
  }
  word.set(operand.field, static_cast<std::uint32_t>(value.constant) & operand.field.largest());
}

// The size of the whole buffers among the operands, or of one share of those that are pairs.
std::int64_t implied_length(const InstructionSpec& spec, const Token& mnemonic,
                            const Arguments& arguments) {
  std::optional<std::int64_t> length;
  for (std::size_t i = 0; i < spec.operands.size(); ++i) {
    const std::optional<Argument>& argument = arguments[i];
    if (!argument || argument->value.type != Type::Address || !argument->value.shape) continue;
    std::int64_t size = size_of(argument->value, argument->at);
    if (isa::is_masked(spec.opcode))
      size /= isa::masked_parts(spec.opcode, spec.operands[i].field, 0, 0).count;
    if (length && *length != size) {
      fail(argument->at, "the buffers have {} and {} bytes, so give a length", *length, size);
    }
    length = size;
  }
  if (!length) fail(mnemonic, "give a length, as no operand is a whole buffer or part");
  return *length;
}

Argument left_out(const InstructionSpec& spec, const OperandSpec& operand, const Token& mnemonic,
                  const Arguments& arguments) {
  if (!operand.default_value && operand.name != "length") {
    fail(mnemonic, "'{}' is missing: '{}' takes {}", operand.name, spec.mnemonic,
         fmt::join(names_of(spec.operands), ", "));
  }
  const std::int64_t value =
      operand.default_value ? *operand.default_value : implied_length(spec, mnemonic, arguments);
  return {mnemonic, make_value(Type::Number, value), {}};
}

void check_together(const InstructionSpec& spec, const OperandSpec& operand, const isa::Word& word,
                    const Token& at) {
  if (const auto problem = byte_range_problem(spec, operand, word)) throw Error(at, *problem);
  if (operand.field != isa::field::kWidth) return;
  for (const isa::FlagSpec& flag : spec.flags) {
    const bool limited = flag.max_width != 0 && (word.get(isa::field::kFlags) & flag.mask) != 0;
    if (limited && word.get(operand.field) > flag.max_width) {
      fail(at, "with '.{}', '{}' must be at most {}, not {}", flag.name, operand.name,
           flag.max_width, word.get(operand.field));
    }
  }
}

}  // namespace

Encoded read_instruction(const InstructionSpec& spec, const Token& mnemonic, Cursor& cursor,
                         const Scope& scope) {
  const std::uint32_t flags = read_flags(spec, cursor);
  return encode(spec, mnemonic, flags,
                read_arguments(cursor, scope, spec.mnemonic, names_of(spec.operands)));
}

Encoded encode(const InstructionSpec& spec, const Token& mnemonic, std::uint32_t flags,
               const Arguments& arguments) {
  Encoded encoded;
  encoded.spec = &spec;
  encoded.word.set(isa::field::kOpcode, static_cast<std::uint32_t>(spec.opcode));
  encoded.word.set(isa::field::kFlags, flags);
  std::vector<Token> places;
  for (std::size_t i = 0; i < spec.operands.size(); ++i) {
    const OperandSpec& operand = spec.operands[i];
    const std::optional<Argument>& given = arguments[i];
    const Argument argument = given ? *given : left_out(spec, operand, mnemonic, arguments);
    places.push_back(argument.at);
    encoded.homes.push_back(argument.value.home);
    if (operand.kind == OperandKind::Target) {
      encoded.target = argument;
    } else {
      store(encoded.word, spec, operand, argument);
    }
  }
  for (std::size_t i = 0; i < spec.operands.size(); ++i) {
    check_together(spec, spec.operands[i], encoded.word, places[i]);
  }
  return encoded;
}

void resolve_target(Encoded& encoded, std::size_t program_length) {
  if (!encoded.target) return;
  Argument target = *encoded.target;
  target.value = with_labels_known(target.value, target.at);
  if (const Home* body = subroutine_of(target.value)) target.value.constant = body->start;
  const auto& operands = encoded.spec->operands;
  store(encoded.word, *encoded.spec,
        *std::ranges::find(operands, OperandKind::Target, &OperandSpec::kind), target,
        program_length);
}

const Home* subroutine_of(const Value& value) {
  const Value* found = &value;
  if (value.reference) found = value.reference->scope->find(value.reference->name.text);
  if (found == nullptr || found->type != Type::Label) found = &value;
  return found->type == Type::Label ? found->home : nullptr;
}

Value with_labels_known(const Value& value, const Token& at) {
  if (!value.reference) return value;
  const auto& [name, scope] = *value.reference;
  const Value* found = scope->find(name.text);
  if (found == nullptr) return value;
  if (found->type == Type::Label || found->type == Type::Failed) return *found;
  if (value.type == Type::Unknown && !names_choice(value)) {
    fail(at, "'{}' is used before its definition, as only a label may be", name.text);
  }
  return value;
}

bool names_choice(const Value& value) {
  if (value.type != Type::Unknown || !value.reference) return false;
  const std::string wanted = lower_case(value.reference->name.text);
  for (const InstructionSpec& spec : isa::instructions()) {
    for (const OperandSpec& operand : spec.operands) {
      if (std::ranges::count(operand.choices, wanted, &isa::Choice::name) != 0) return true;
    }
  }
  return false;
}

}  // namespace jali::assembler
