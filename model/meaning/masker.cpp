// The meaning of the masked instructions. Each result's shares follow from its value and one draw.
#include <functional>

#include "model/meaning/machine.hpp"

namespace jali::model {
namespace {

using isa::Opcode;
using Words = std::vector<std::uint64_t>;

constexpr unsigned kNumberBits = 8 * isa::kMaskedNumberBytes;

// The equal parts of the range at an address.
std::vector<Words> read(const Machine& machine, const Operation& operation, isa::Field field) {
  const isa::Parts parts = isa::masked_parts(operation.opcode, field, operation.z, operation.width);
  std::vector<Words> result(parts.count, Words(parts.bytes / 8));
  unsigned address = field == isa::field::kX ? operation.x : operation.y;
  for (Words& part : result) {
    for (unsigned i = 0; i < parts.bytes; ++i) {
      part[i / 8] |= std::uint64_t{machine.memory.bytes[address++]} << (8 * (i % 8));
    }
  }
  return result;
}

Words joined(const std::vector<Words>& shares) {
  Words words(shares.front().size());
  for (const Words& share : shares)
    std::ranges::transform(words, share, words.begin(), std::bit_xor());
  return words;
}

unsigned field_at(const Words& words, unsigned index, unsigned bits) {
  return (words[index * bits / 64] >> (index * bits % 64)) & ((1U << bits) - 1);
}

void append(const Words& words, Effect& effect) {
  for (unsigned i = 0; i < 8 * words.size(); ++i)
    effect.bytes.push_back(words[i / 8] >> (8 * (i % 8)));
}

void split(const Words& words, MaskedState& state, Effect& effect) {
  Words first(words.size());
  std::ranges::generate(first, [&] { return state.masks.next(); });
  append(first, effect);
  append(joined({first, words}), effect);
}

std::uint64_t& next_lane(MaskedState& state, Effect& effect) {
  if (effect.steps.emplace_back(state.position == state.rate) != 0) {
    keccak(state.lanes);
    state.position = 0;
  }
  return state.lanes[state.position++];
}

// One share is the count of the first Boolean share, less a random number.
void count(const std::vector<Words>& fields, const Operation& operation, MaskedState& state,
           Effect& effect) {
  const unsigned eta = operation.width;
  const std::int64_t q = operation.z;
  const auto ones = [&](const Words& words, unsigned index) {
    if (operation.opcode == Opcode::MaskedZeros) return 0;
    const unsigned field = field_at(words, index, isa::masked_field_bits(eta));
    if (eta == 0) return static_cast<int>(field);
    return std::popcount(field % (1U << eta)) - std::popcount((field >> eta) % (1U << eta));
  };
  const Words plain = joined(fields);
  std::vector<Words> shares(2, Words(isa::kCoefficients * kNumberBits / 64));
  for (unsigned i = 0; i < isa::kCoefficients; ++i) {
    const std::int64_t random = static_cast<std::uint32_t>(state.masks.next()) * q >> 32;
    const std::int64_t first = (ones(fields[0], i) - random + 2 * q) % q;
    const std::int64_t second = (ones(plain, i) - first + 2 * q) % q;
    shares[0][i / 4] |= static_cast<std::uint64_t>(first) << (i % 4 * kNumberBits);
    shares[1][i / 4] |= static_cast<std::uint64_t>(second) << (i % 4 * kNumberBits);
  }
  for (const Words& share : shares) append(share, effect);
}

Words within(const std::vector<Words>& arrays) {
  Words bits(isa::kCoefficients / 64);
  for (unsigned i = 0; i < isa::kCoefficients; ++i) {
    const unsigned low = field_at(arrays[0], i, kNumberBits);
    const unsigned high = field_at(arrays[1], i, kNumberBits);
    const unsigned x = field_at(arrays[2], i, kNumberBits);
    const bool inside = low <= high ? low <= x && x < high : low <= x || x < high;
    bits[i / 64] |= std::uint64_t{inside} << (i % 64);
  }
  return bits;
}

}  // namespace

void execute_masked(Machine& machine, const Operation& operation, Effect& effect) {
  MaskedState& state = machine.masked;
  const auto from = [&] { return read(machine, operation, isa::field::kY); };
  switch (operation.opcode) {
    case Opcode::MaskedSponge:
      state.lanes = {};
      state.rate = operation.x / 8;
      state.position = 0;
      break;
    case Opcode::MaskedAbsorb:
    case Opcode::MaskedAbsorbPlain:
      for (const std::uint64_t word : joined(from())) next_lane(state, effect) ^= word;
      break;
    case Opcode::MaskedPad:
      next_lane(state, effect) ^= operation.x;
      state.position = state.rate - 1;
      next_lane(state, effect) ^= 1ULL << 63;
      break;
    case Opcode::MaskedSqueeze: {
      Words words(operation.z / 8);
      std::ranges::generate(words, [&] { return next_lane(state, effect); });
      split(words, state, effect);
      break;
    }
    case Opcode::MaskedCopy:
      split(joined(from()), state, effect);
      break;
    case Opcode::MaskedCmov:
      split(joined(state.flag ? from() : read(machine, operation, isa::field::kX)), state, effect);
      break;
    case Opcode::MaskedReveal:
      append(joined(from()), effect);
      break;
    case Opcode::MaskedZeros:
    case Opcode::MaskedLift:
    case Opcode::MaskedBinomial:
      count(from(), operation, state, effect);
      break;
    case Opcode::MaskedWithin:
      split(within(from()), state, effect);
      break;
    case Opcode::MaskedCheck:
      state.flag |= std::ranges::any_of(within(from()), [](auto bits) { return ~bits != 0; });
      break;
    case Opcode::MaskedClear:
      state.flag = false;
      break;
    default:  // `masked_seed` gets its words later, as they arrive
      break;
  }
  if (!effect.bytes.empty()) std::ranges::copy(effect.bytes, &machine.memory.bytes[operation.x]);
}

}  // namespace jali::model
