// Rules on operands that the assembler and the disassembler must agree on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "isa/isa.hpp"

namespace jali::assembler {

struct Range {
  std::int64_t min = 0;
  std::int64_t max = 0;

  [[nodiscard]] bool holds(std::int64_t value) const { return value >= min && value <= max; }
};

// What source text may give as the operand's constant. Only a target depends on the length.
Range range_of(const isa::OperandSpec& operand, std::size_t program_length = 0);

// The operand's constant, with its sign if the operand has one.
std::int64_t constant_in(const isa::Word& word, const isa::OperandSpec& operand);

// The register added to the operand, or 0.
unsigned index_in(const isa::Word& word, const isa::OperandSpec& operand);

// Why the bytes at an address operand leave byte memory or are misaligned, if that is certain
// before the run.
std::optional<std::string> byte_range_problem(const isa::InstructionSpec& spec,
                                              const isa::OperandSpec& operand,
                                              const isa::Word& word);

bool absorbs_stream(const isa::Word& word);

}  // namespace jali::assembler
