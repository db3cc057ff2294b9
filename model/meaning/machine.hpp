// What instructions mean: the state of a machine that runs them one at a time, with no clock.
#pragma once

#include <array>
#include <cstdint>

#include "model/meaning/hash.hpp"
#include "model/meaning/trivium.hpp"
#include "model/operation.hpp"

namespace jali::model {

// What the masker keeps, as the values that its shares stand for. Those of its gadgets never show.
struct MaskedState {
  Trivium masks;
  KeccakState lanes{};
  unsigned rate = 21;  // these two in words
  unsigned position = 0;
  bool flag = false;
};

// Everything but the memories. Each run starts with a new one.
struct RunState {
  std::array<std::uint32_t, isa::kRegisters> registers{};
  unsigned modulus = 0;  // an index into isa::kModuli
  bool failed = false;
  std::uint16_t hints_made = 0;
  std::uint32_t hints_listed = 0;
  std::optional<std::uint32_t> rice_bits;  // that `unpack_rice` has used, if it can be resumed
  Hash hash;
  MaskedState masked;
};

struct Machine : RunState {
  Memory memory;

  [[nodiscard]] std::uint32_t q() const { return isa::kModuli[modulus].q; }
};

// Adds in the registers, and finds the instruction's footprint and its fault, if any.
// `program` is all that a run can address, and `features` are the core's.
Operation decode(const Machine& machine, std::span<const isa::Word> program, std::uint16_t pc,
                 std::uint32_t features);

// Each of these runs an instruction that has no fault. They fill in `effect`, and leave it to
// `execute` to write the resulting slot and flag back.
void execute_sponge(Machine& machine, const Operation& operation);
void execute_sampler(Machine& machine, const Operation& operation, Effect& effect);
void execute_codec(Machine& machine, const Operation& operation, Effect& effect);
void execute_masked(Machine& machine, const Operation& operation, Effect& effect);
void execute_arith(Machine& machine, const Operation& operation, Effect& effect);

// Runs an engine's instruction. `absorb_stream` gets its bytes later, as they arrive.
void execute(Machine& machine, const Operation& operation, Effect& effect);

// The coefficient that a field stands for, in `unpack` and `sample`.
std::uint32_t coefficient_of(std::uint32_t field, const Operation& operation, std::uint32_t q);

// The low bytes of `value`, in the order of `store` and `absorb_int`.
std::vector<std::uint8_t> bytes_of(std::uint32_t value, const Operation& operation);

// The number that `load` or `load_int` reads.
std::uint32_t number_at(const Memory& memory, const Operation& operation);

// A negative value has q added once; the result is cut to a coefficient's 24 bits.
constexpr std::uint32_t lift(std::int64_t value, std::uint32_t q) {
  return static_cast<std::uint32_t>(value < 0 ? value + q : value) & isa::kValueMask;
}

constexpr std::int64_t sign_extend(std::uint32_t field, unsigned width) {
  const std::int64_t sign = std::int64_t{1} << (width - 1);
  return (field ^ sign) - sign;
}

}  // namespace jali::model
