// An instruction with its registers added in, and what running it does.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "isa/masking.hpp"
#include "model/memory.hpp"

namespace jali::model {

inline constexpr unsigned kPasses = 8;  // of a transform

struct ByteRange {
  std::uint32_t address = 0;
  std::uint32_t length = 0;
};

// What an instruction touches. Two instructions conflict if one writes what the other touches.
struct Footprint {
  std::optional<std::uint32_t> slot_written;
  std::array<std::optional<std::uint32_t>, 3> slots_read;
  ByteRange bytes_read;
  ByteRange bytes_written;
  bool sets_flag = false;
};

// The fields keep the names that the manual's encoding table gives them.
struct Operation {
  isa::Opcode opcode = isa::Opcode::Halt;
  isa::Engine engine = isa::Engine::Control;
  isa::Fault fault = isa::Fault::None;
  std::uint16_t pc = 0;
  std::uint32_t flags = 0;
  std::uint32_t width = 0;
  std::uint32_t count = 0;
  std::uint32_t levels = 0;
  std::uint32_t rd = 0;
  std::uint32_t d = 0;
  std::uint32_t a = 0;
  std::uint32_t c = 0;
  std::uint32_t x = 0;
  std::uint32_t y = 0;
  std::uint32_t z = 0;
  std::uint32_t length = 0;  // of its byte ranges, unless it is masked
  bool reads_b = false;
  bool reads_c = false;
  Footprint footprint;

  [[nodiscard]] bool starts_hash() const {
    return engine == isa::Engine::Sponge && opcode != isa::Opcode::Absorb &&
           opcode != isa::Opcode::AbsorbInt && opcode != isa::Opcode::AbsorbStream;
  }

  [[nodiscard]] bool loads() const {
    return opcode == isa::Opcode::Load || opcode == isa::Opcode::LoadInt;
  }

  // Of the range at that field's address.
  [[nodiscard]] std::uint32_t length_at(isa::Field address) const {
    return isa::is_masked(opcode) ? isa::masked_parts(opcode, address, z, width).total() : length;
  }

  [[nodiscard]] bool has(isa::Flag flag) const {
    return (flags & static_cast<std::uint32_t>(flag)) != 0;
  }
};

// For `minmax`: the index of each pair's lower word, in order.
inline std::vector<unsigned> lower_words(const Operation& operation) {
  const unsigned distance = operation.y;
  std::vector<unsigned> indices;
  for (unsigned i = 0; distance > 0 && i + distance < operation.length / 4; ++i) {
    if ((i & distance & -distance) == 0) indices.push_back(i);
  }
  return indices;
}

// An instruction's whole result, worked out when it is queued and released as its engine runs.
struct Effect {
  std::vector<Poly> polys;          // the result; for a transform, that of every pass
  std::vector<std::uint8_t> bytes;  // of the range written; for `pack_hints`, what it appends
  bool failed = false;

  // What the timing depends on. For a sampler, 1 for each field that is kept and 0 for the others;
  // for `pack_hints`, the same for each coefficient that is a hint; for the masked sponge, for
  // each word that must wait for a permutation.
  std::vector<std::uint8_t> steps;
  std::uint32_t hash_bits = 0;   // of output, used up
  std::uint32_t list_start = 0;  // the hint list's length beforehand
  std::uint32_t rice_steps =
      0;                    // one for each code's sign and low bits, and one for each other bit
  unsigned rate_bytes = 0;  // of the hash in use
  bool pads = false;        // it is the first to read its hash

  // The sum of the `group`-th run of `size` steps.
  [[nodiscard]] unsigned steps_in(unsigned group, unsigned size) const {
    const auto rest = std::span(steps).subspan(std::size_t{group} * size);
    return std::ranges::count(rest.first(std::min<std::size_t>(size, rest.size())), 1);
  }

  void reset() {
    polys.clear();
    bytes.clear();
    steps.clear();
    failed = pads = false;
    hash_bits = list_start = rice_steps = 0;
  }
};

}  // namespace jali::model
