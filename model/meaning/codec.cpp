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
    default: {
      const bool copies = operation.opcode == Opcode::Copy || machine.failed;
      const Bytes source = copies ? range_at(operation.y) : range;
      effect.bytes.assign(source.begin(), source.end());
    }
  }
  std::ranges::copy(effect.bytes, range.begin());
}

}  // namespace jali::model
