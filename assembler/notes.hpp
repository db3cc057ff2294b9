// What the source tells the checker beyond the instruction words. These point into the assembler's
// tokens, which Program::notes keeps alive.
#pragma once

#include <bitset>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string_view>
#include <vector>

#include "assembler/diagnostics.hpp"
#include "assembler/value.hpp"
#include "isa/isa.hpp"

namespace jali::assembler {

struct Site {
  Token at;
  const Frame* frame = nullptr;
};

struct InstructionNote {
  Site site;
  std::vector<const Home*> homes;  // for each operand, or null; empty for a raw word
};

struct BufferNote {
  Site site;  // of its name
  const Home* home = nullptr;
  bool is_port = false;
  bool is_alias = false;  // `at=` named a buffer, and this lies within that
};

struct Declassification {
  enum class What : std::uint8_t { Slots, Bytes, Register, FailFlag, Timing };

  What what = What::Timing;
  std::uint32_t start = 0;
  unsigned reg = 0;  // added to `start`, or the register itself
  std::uint32_t size = 0;
  std::size_t pc = 0;         // of the next instruction
  bool before_label = false;  // so a jump to that instruction passes this by
};

// Bytes of an input whose two halves are the shares of a secret.
struct SharedInput {
  std::uint32_t start = 0;
  std::uint32_t size = 0;
  std::uint32_t q = 0;  // the modulus of an arithmetic pair; 0 for a Boolean one
};

// That the coefficients of some slots stand for integers from `low` to `high`.
struct RangeClaim {
  Site site;
  std::int64_t start = 0;
  unsigned reg = 0;  // added to `start`
  std::int64_t count = 1;
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::size_t pc = 0;  // these two as in a declassification
  bool before_label = false;
};

// Of one kind of finding, in the statement at a line of the waiver's own file.
struct Waiver {
  Site site;
  std::string_view kind;
  unsigned line = 0;
};

using ByteSet = std::bitset<isa::kByteMemory>;

// The bytes whose innermost mark is `secret`, and those whose innermost mark is `public`.
struct Marks {
  ByteSet secret;
  ByteSet not_secret;
};

struct Notes {
  std::vector<std::filesystem::path> included;  // from disk; no output may replace one
  std::vector<InstructionNote> instructions;
  std::vector<BufferNote> buffers;
  std::vector<Declassification> declassifications;  // in order of pc
  std::vector<RangeClaim> claims;                   // likewise
  std::vector<Waiver> waivers;
  std::vector<SharedInput> shared_inputs;
  ByteSet secret_bytes;  // of the inputs
  bool secret_stream = false;

  // What `secret_bytes` follows from.
  ByteSet secret_in_buffers;
  ByteSet unmarked_in_inputs;
  std::map<const Layout*, Marks> layout_marks;
};

}  // namespace jali::assembler
