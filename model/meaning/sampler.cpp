// The meaning of the sponge's and the sampler's instructions.
#include <algorithm>
#include <bit>
#include <optional>

#include "model/meaning/machine.hpp"

namespace jali::model {
namespace {

using isa::Opcode;

constexpr std::uint8_t kSha3Padding = 0x06;
constexpr std::uint8_t kShakePadding = 0x1F;

// Reads fields until `convert` has made 256 coefficients of them.
template <typename Convert>
void sample(Hash& hash, unsigned width, Effect& effect, Convert convert) {
  Poly& poly = effect.polys.emplace_back();
  for (unsigned kept = 0; kept < poly.size();) {
    const std::optional<std::uint32_t> coefficient = convert(hash.read(width));
    effect.steps.push_back(coefficient.has_value());
    if (coefficient) poly[kept++] = *coefficient;
  }
  effect.hash_bits = effect.steps.size() * width;
}

void sample_below(Hash& hash, const Operation& operation, Effect& effect) {
  const std::uint32_t cut = std::bit_ceil(operation.z) - 1;
  sample(hash, operation.width, effect, [&](std::uint32_t field) {
    if (operation.has(isa::Flag::Big)) {
      field = (field & 0xFF0000U) | ((field & 0xFFU) << 8) | ((field >> 8) & 0xFFU);
    }
    return (field & cut) < operation.z ? std::optional{field & cut} : std::nullopt;
  });
}

void sample_small(Hash& hash, unsigned eta, std::uint32_t q, Effect& effect) {
  const unsigned values = (2 * eta) + 1;
  sample(hash, 4, effect, [&](std::uint32_t field) {
    const std::uint32_t coefficient = lift(std::int64_t{eta} - (field % values), q);
    return field < 16 / values * values ? std::optional{coefficient} : std::nullopt;
  });
}

void sample_binomial(Hash& hash, unsigned eta, std::uint32_t q, Effect& effect) {
  sample(hash, 2 * eta, effect, [&](std::uint32_t field) {
    return lift(std::popcount(field & ((1U << eta) - 1)) - std::popcount(field >> eta), q);
  });
}

void sample_ball(Hash& hash, unsigned tau, std::uint32_t q, Effect& effect) {
  Poly& poly = effect.polys.emplace_back();
  std::uint64_t signs = hash.read(32);
  signs |= std::uint64_t{hash.read(32)} << 32;
  for (unsigned i = isa::kCoefficients - tau; i < isa::kCoefficients;) {
    const std::uint32_t j = hash.read(8);
    effect.hash_bits += 8;
    if (j > i) continue;
    poly[i++] = poly[j];
    poly[j] = (signs & 1U) != 0 ? q - 1 : 1;
    signs >>= 1;
  }
  effect.hash_bits += 64;
}

void squeeze(Machine& machine, const Operation& operation, Effect& effect) {
  effect.bytes.resize(operation.length);
  for (std::uint8_t& byte : effect.bytes) byte = machine.hash.read(8);
  std::ranges::copy(effect.bytes, machine.memory.bytes.begin() + operation.x);
  effect.hash_bits = 8 * operation.length;
}

}  // namespace

void execute_sponge(Machine& machine, const Operation& operation) {
  Hash& hash = machine.hash;
  switch (operation.opcode) {
    case Opcode::Sha3256:
      hash.start(136, kSha3Padding);
      break;
    case Opcode::Sha3512:
      hash.start(72, kSha3Padding);
      break;
    case Opcode::Shake128:
      hash.start(168, kShakePadding);
      break;
    case Opcode::Shake256:
      hash.start(136, kShakePadding);
      break;
    case Opcode::Sponge:
      hash.start(operation.x, operation.y);
      break;
    case Opcode::Absorb:
      for (unsigned i = 0; i < operation.length; ++i) {
        hash.absorb(machine.memory.bytes[operation.x + i]);
      }
      break;
    case Opcode::AbsorbInt:
      for (const std::uint8_t byte : bytes_of(operation.x, operation)) hash.absorb(byte);
      break;
    default:
      break;
  }
}

void execute_sampler(Machine& machine, const Operation& operation, Effect& effect) {
  Hash& hash = machine.hash;
  const std::uint32_t q = machine.q();
  effect.pads = hash.phase() == Hash::Phase::Absorbing;
  if (effect.pads) hash.pad();
  switch (operation.opcode) {
    case Opcode::Squeeze:
      squeeze(machine, operation, effect);
      break;
    case Opcode::SampleBelow:
      sample_below(hash, operation, effect);
      break;
    case Opcode::SampleSmall:
      sample_small(hash, operation.width, q, effect);
      break;
    case Opcode::SampleBinomial:
      sample_binomial(hash, operation.width, q, effect);
      break;
    case Opcode::SampleBall:
      sample_ball(hash, operation.y, q, effect);
      break;
    default:
      sample(hash, operation.width, effect,
             [&](std::uint32_t field) { return coefficient_of(field, operation, q); });
  }
}

}  // namespace jali::model
