// The instruction set as data: what the assembler, the disassembler and the model's decoder read.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "isa/generated/constants.hpp"
#include "isa/word.hpp"

namespace jali::isa {

inline constexpr unsigned kCoefficients = 256;
inline constexpr unsigned kValueBits = 24;  // of a coefficient, and of a register
inline constexpr std::uint32_t kValueMask = (1U << kValueBits) - 1;

enum class OperandKind : std::uint8_t {
  Register,
  Target,  // an instruction's index
  Value,   // any 24 bits: negative numbers are in two's complement
  Choice,  // one of `choices`
  Slot,
  Address,   // in byte memory
  Length,    // of the instruction's byte ranges
  Constant,  // from `min` to `max`, or the instruction is illegal
};

enum class Access : std::uint8_t { None, Read, Write };

struct Choice {
  std::string_view name;
  std::uint32_t value;
};

struct OperandSpec {
  std::string_view name;
  OperandKind kind;
  Field field;
  Field index;  // names a register that is added to the field; width 0 if there is none
  Access access;
  std::uint32_t min;
  std::uint32_t max;
  std::optional<std::uint32_t> default_value;
  std::vector<Choice> choices;
  std::uint32_t multiple = 1;  // of which a constant or an address must be one
};

struct FlagSpec {
  std::string_view name;
  std::uint32_t mask;  // within field::kFlags
  unsigned max_width;  // the most that field::kWidth may hold with this flag; 0 for no limit
  std::uint32_t features = 0;  // that it needs, beyond its instruction's
};

enum class SetsFlag : std::uint8_t { No, WithBound, Yes };

struct InstructionSpec {
  std::string_view mnemonic;
  Opcode opcode;
  Engine engine;
  Word used_bits;
  std::vector<FlagSpec> flags;  // one that combines others comes before them
  std::vector<OperandSpec> operands;
  bool data_steers_time = false;
  bool data_steers_addresses = false;
  SetsFlag sets_flag = SetsFlag::No;
  std::uint32_t features = 0;  // that a core needs for it: masks of kFeatures

  // With those of the word's suffixes.
  [[nodiscard]] std::uint32_t features_of(const Word& word) const;

  [[nodiscard]] bool can_set_flag(const Word& word) const {
    return sets_flag == SetsFlag::WithBound ? word.get(field::kZ) != 0 : sets_flag == SetsFlag::Yes;
  }
};

// How many instructions a program of that length can address.
constexpr unsigned program_span(std::size_t length) {
  return length > kProgramWords ? kLongProgramWords : kProgramWords;
}

std::span<const InstructionSpec> instructions();

// Null if there is no such instruction. Mnemonics are in lower case.
const InstructionSpec* find(std::string_view mnemonic);

// Null if the word is illegal.
const InstructionSpec* decode(const Word& word);

}  // namespace jali::isa
