// What the checker knows of the machine at one point of a path.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "assembler/checker/cells.hpp"
#include "assembler/checker/interval.hpp"
#include "assembler/checker/range.hpp"
#include "assembler/checker/shares.hpp"

namespace jali::checker {

// How well an interval fits the values that runs can give, from best to worst.
enum class Fit : std::uint8_t {
  Tight,    // some input gives each of them
  Loose,    // they depend on data in a way that is not followed
  Merged,   // the checker has stopped keeping paths apart
  Widened,  // it has stopped following a loop round by round
};

struct Register {
  Interval range;
  bool secret = false;
  Fit fit = Fit::Tight;
  std::optional<std::uint16_t> origin{};  // the address of the byte that a tight one came from
};

using RegisterSet = std::bitset<isa::kRegisters>;

enum class Domain : std::uint8_t { Unknown, Coefficients, Ntt };

// What a slot's numbers stand for.
struct Form {
  Domain domain = Domain::Unknown;
  bool certain = false;   // a transform gave the domain; otherwise it is a guess from use
  std::uint8_t root = 0;  // of that transform, in the NTT domain; 0 if unknown
  std::uint32_t q = 0;    // 0 for plain numbers, which mean the same under any modulus

  bool operator==(const Form&) const = default;
};

enum class FailFlag : std::uint8_t { Clear, Set, Unknown };
enum class HashPhase : std::uint8_t { None, Absorbing, Squeezing };

// Paths that differ in any of this are always kept apart.
struct Mode {
  FailFlag flag = FailFlag::Clear;
  HashPhase hash = HashPhase::None;
  std::uint32_t q = isa::kModuli[0].q;
  bool spoiled = false;  // the path has read something unwritten

  bool operator==(const Mode&) const = default;
};

// What may depend on a secret, besides registers.
struct Secrets {
  Cells cells;
  bool flag = false;
  bool hash = false;
  bool hint_count = false;  // which `makehint` keeps
  bool hint_list = false;   // its length, which `pack_hints` keeps
  bool rice_place = false;  // where `unpack_rice` stopped
};

struct State : Mode {
  std::size_t pc = 0;
  std::array<Register, isa::kRegisters> registers{};
  bool host_bytes_intact = true;  // those of `length=` and `given=`
  bool stream_absorbed = false;   // or otherwise ended
  bool doubtful = false;          // it has stayed very long in a loop that other inputs leave
  Cells written_on_some;          // of the paths merged here
  Cells written_on_all;
  Cells leftovers;  // which count as written, though a write may have stopped short of them
  Cells arbitrary;  // bytes of an input or a hash that nothing has tested
  Secrets secret;
  std::array<Form, isa::kSlots> forms{};
  std::array<std::uint32_t, isa::kSlots> largest{};  // a coefficient that may occur; 0 if unknown
  std::vector<Range> ranges;   // of each slot; none unless the program makes a claim
  std::vector<Shares> shares;  // see share_flow.cpp; none unless the program has shares
  bool seeded = false;

  void set_register(std::size_t number, Register value);

  // Whether the modes and those registers' intervals are the same.
  [[nodiscard]] bool is_like(const State& other, RegisterSet compared) const;

  // Whether following this path also follows every run of the other.
  [[nodiscard]] bool covers(const State& other) const;

  // Makes this cover another path of the same mode.
  void merge(const State& other);
};

// Paths that have come to the same place. A state has about 12 KB.
using Paths = std::vector<std::unique_ptr<State>>;

}  // namespace jali::checker
