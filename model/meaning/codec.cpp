// The meaning of the codec's instructions.
#include <algorithm>
#include <span>

#include "model/device.hpp"
#include "model/meaning/machine.hpp"

namespace jali::model {
namespace {

using isa::Flag;
using isa::Opcode;
using Bytes = std::span<std::uint8_t>;

void unpack(Bytes bytes, const Operation& operation, std::uint32_t q, Effect& effect) {
  Poly& poly = effect.polys.emplace_back();
  const unsigned width = operation.width;
  const bool msb_first = operation.has(Flag::Msb);
  auto next = bytes.begin();
  std::uint64_t held = 0;
  unsigned held_bits = 0;
  for (unsigned i = 0; i < operation.count; ++i) {
    for (; held_bits < width; held_bits += 8, ++next) {
      held = msb_first ? (held << 8) | *next : held | (std::uint64_t{*next} << held_bits);
    }
    held_bits -= width;
    const std::uint32_t field = (msb_first ? held >> held_bits : held) & ((1U << width) - 1);
    if (!msb_first) held >>= width;
    effect.failed |= operation.z != 0 && field >= operation.z;
    poly[i] = coefficient_of(field, operation, q);
  }
}

std::uint32_t field_of(std::int64_t coefficient, const Operation& operation, std::uint32_t q) {
  const std::uint32_t middle = operation.has(Flag::Signed) ? q / 2 : 0;
  const std::int64_t offset = operation.y + middle;
  const std::uint32_t reduced =
      lift(operation.has(Flag::Flip) ? offset - coefficient : offset + coefficient - q, q);
  return (reduced - middle) & ((1U << operation.width) - 1);
}

void pack(const Poly& poly, const Operation& operation, std::uint32_t q, Effect& effect) {
  std::uint64_t held = 0;
  unsigned held_bits = 0;
  for (unsigned i = 0; i < operation.count; ++i) {
    held |= std::uint64_t{field_of(poly[i], operation, q)} << held_bits;
    for (held_bits += operation.width; held_bits >= 8; held_bits -= 8, held >>= 8) {
      effect.bytes.push_back(held);
    }
  }
  if (held_bits > 0) effect.bytes.push_back(held);
}

void unpack_hints(Bytes positions, Effect& effect) {
  Poly& poly = effect.polys.emplace_back();
  for (const std::uint8_t position : positions) poly[position] = 1;
  effect.failed = std::ranges::adjacent_find(positions, std::greater_equal{}) != positions.end();
}

void pack_hints(Machine& machine, Bytes list, const Operation& operation, Effect& effect) {
  if (operation.y == 0) machine.hints_listed = 0;
  effect.list_start = machine.hints_listed;
  effect.steps.resize(isa::kCoefficients);
  for (unsigned i = 0; i < isa::kCoefficients; ++i) {
    if (machine.memory.slots[operation.a][i] % 2 == 0) continue;
    effect.steps[i] = 1;
    if (machine.hints_listed < operation.z) {
      list[machine.hints_listed++] = effect.bytes.emplace_back(i);
    } else {
      effect.failed = true;
    }
  }
  list.back() = machine.hints_listed;
}

void unpack_rice(Machine& machine, Bytes bytes, const Operation& operation, Effect& effect) {
  Poly& poly = effect.polys.emplace_back();
  const bool resumes = operation.has(Flag::Resume);
  effect.failed = resumes && !machine.rice_bits;
  std::uint32_t position = resumes ? machine.rice_bits.value_or(0) : 0;
  const auto next_bit = [&]() -> std::optional<unsigned> {
    const std::uint32_t at = position++;
    if (at / 8 >= bytes.size()) return std::nullopt;
    return (bytes[at / 8] >> (7 - (at % 8))) & 1U;
  };
  // Has no value if the range ends before a 1.
  const auto count_zeros = [&]() -> std::optional<std::uint32_t> {
    for (std::uint32_t zeros = 0;; ++zeros) {
      ++effect.rice_steps;
      const std::optional<unsigned> bit = next_bit();
      if (bit != 0U) return bit ? std::optional{zeros} : std::nullopt;
    }
  };

  machine.rice_bits.reset();
  for (std::uint32_t& coefficient : poly) {
    ++effect.rice_steps;
    const bool negative = next_bit() == 1U;
    std::int64_t magnitude = 0;
    for (unsigned i = 0; i < operation.width; ++i)
      magnitude = (2 * magnitude) + next_bit().value_or(0);
    const std::optional<std::uint32_t> high = count_zeros();
    if (!high) {
      effect.failed = true;
      return;
    }
    magnitude += *high << operation.width;
    effect.failed |= magnitude >= operation.y || (negative && magnitude == 0);
    if (!effect.failed) coefficient = lift(negative ? -magnitude : magnitude, machine.q());
  }
  if (operation.has(Flag::Last)) {
    effect.failed |= count_zeros().has_value();
  } else if (!effect.failed) {
    machine.rice_bits = position;
  }
}

void minmax(Bytes range, const Operation& operation, Effect& effect) {
  effect.bytes.assign(range.begin(), range.end());
  const auto word = [&](std::size_t index) { return Bytes(effect.bytes).subspan(4 * index, 4); };
  const auto key = [&](std::size_t index) {
    std::uint32_t value = 0;
    for (unsigned i = 0; i < 4; ++i) value |= std::uint32_t{word(index)[i]} << (8 * i);
    return operation.has(Flag::Signed) ? sign_extend(value, 32) : std::int64_t{value};
  };
  for (const unsigned lower : lower_words(operation)) {
    const unsigned higher = lower + operation.y;
    if (key(lower) > key(higher)) std::ranges::swap_ranges(word(lower), word(higher));
  }
}

}  // namespace

void execute_codec(Machine& machine, const Operation& operation, Effect& effect) {
  const auto range_at = [&](std::uint32_t address) {
    return Bytes(machine.memory.bytes).subspan(address, operation.length);
  };
  const Bytes range = range_at(operation.x);
  switch (operation.opcode) {
    case Opcode::Unpack:
      unpack(range, operation, machine.q(), effect);
      return;
    case Opcode::UnpackHints:
      unpack_hints(range, effect);
      return;
    case Opcode::UnpackRice:
      unpack_rice(machine, range, operation, effect);
      return;
    case Opcode::PackHints:
      pack_hints(machine, range, operation, effect);
      return;
    case Opcode::Compare:
      effect.failed = !std::ranges::equal(range, range_at(operation.y));
      return;
    case Opcode::Pack:
      pack(machine.memory.slots[operation.a], operation, machine.q(), effect);
      break;
    case Opcode::Fill:
      effect.bytes.assign(operation.length, operation.y);
      break;
    case Opcode::Store:
      effect.bytes = bytes_of(operation.y, operation);
      break;
    case Opcode::Minmax:
      minmax(range, operation, effect);
      break;
    default: {
      const bool copies = operation.opcode == Opcode::Copy || machine.failed;
      const Bytes source = copies ? range_at(operation.y) : range;
      effect.bytes.assign(source.begin(), source.end());
    }
  }
  std::ranges::copy(effect.bytes, range.begin());
}

}  // namespace jali::model
