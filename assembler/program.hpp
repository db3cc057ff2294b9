// An assembled program: what the assembler makes, an image stores and the runtime runs.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "isa/word.hpp"

namespace jali {

// A named input or output. Inputs start at a multiple of 8; outputs may start anywhere.
struct Port {
  std::string name;
  std::uint32_t address = 0;
  std::uint32_t size = 0;
  bool stream = false;         // an input of any length, which `absorb_stream` reads
  bool reject_length = false;  // an input whose wrong length means `invalid`, not wrong usage
  bool optional = false;       // an input that may be left out; the host then writes zeros

  // Where the host writes the input's length. With this, it may have `min_size` to `size` bytes.
  std::optional<std::uint32_t> length_at{};
  std::uint32_t min_size = 0;

  // Where the host writes a byte: 1 if the input was given, and 0 if not.
  std::optional<std::uint32_t> given_at{};

  bool secret = false;  // all or part of it

  // It has no address: `receive` or `send` moves its `size` bytes, in order.
  bool piecewise = false;

  bool operator==(const Port&) const = default;
};

inline constexpr std::uint32_t kLengthBytes = 4;  // at `length_at`, least significant first

// The names of inputs that may be given together.
using Combination = std::vector<std::string>;

struct SourceLine {
  std::string file;
  unsigned line = 0;
  std::string text;     // without its indentation and comment
  std::string macro{};  // whose body holds the line; empty at the top level
};

// A name from the source. One that is local to a macro or a `.for` comes once for each expansion.
struct Symbol {
  enum class Kind : std::uint8_t { Label, Slot, Buffer, Register };

  std::string name;
  Kind kind = Kind::Label;
  std::uint32_t value = 0;  // an instruction's index, a first slot, an address or a register
  std::uint32_t size = 0;   // in slots or bytes
};

namespace assembler {
struct Notes;
}

struct Program {
  std::vector<isa::Word> code;
  std::vector<Port> inputs;
  std::vector<Port> outputs;

  // Of the inputs that these name, a run takes those of one combination and no others.
  std::vector<Combination> combinations;

  // For each instruction, its own line and then each macro call that led to it. An image does not
  // store these, so a program read from one has none.
  std::vector<std::vector<SourceLine>> origins;

  // In order of definition, and then the parts of buffers, as `sk.pk.seed` and `sk.s1[2]`, outer
  // ones first. An image does not store these.
  std::vector<Symbol> symbols{};

  // For the checker. Null in a program from an image.
  std::shared_ptr<const assembler::Notes> notes{};

  // What a host has attached for its own use, or null. An image does not store this either.
  std::shared_ptr<const void> host_share{};

  // What a core must have to run it: masks of isa::kFeatures.
  std::uint32_t features = 0;
};

}  // namespace jali
