// One instruction's suffixes and operands to its word, by the table of isa/isa.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "assembler/expression.hpp"
#include "isa/isa.hpp"

namespace jali::assembler {

struct Encoded {
  isa::Word word;
  const isa::InstructionSpec* spec = nullptr;  // null for a raw word
  std::optional<Argument> target;              // waits until every label is known
  std::vector<const Home*> homes;              // of each operand, or null
};

// Reads what follows the mnemonic, to the end of the line.
Encoded read_instruction(const isa::InstructionSpec& spec, const Token& mnemonic, Cursor& cursor,
                         const Scope& scope);

// `arguments` has an entry for each of the instruction's operands.
Encoded encode(const isa::InstructionSpec& spec, const Token& mnemonic, std::uint32_t flags,
               const Arguments& arguments);

// Fills in the target. Call it once every label is defined.
void resolve_target(Encoded& encoded, std::size_t program_length);

// Null unless the value, or what its name has come to mean, is a subroutine's label.
const Home* subroutine_of(const Value& value);

// The label that a value's name has come to mean, or else the value itself.
Value with_labels_known(const Value& value, const Token& at);

// Whether the value is an undefined name that some operand has as a choice, such as `ok`.
bool names_choice(const Value& value);

}  // namespace jali::assembler
