#include "leakage/secrets.hpp"

#include <algorithm>

#include "assembler/notes.hpp"
#include "runtime/host_share.hpp"

namespace jali::leakage {
namespace {

using Bytes = std::vector<std::uint8_t>;

void split_numbers(std::span<std::uint8_t> first, std::span<std::uint8_t> second, unsigned q,
                   Dice* dice) {
  for (std::size_t i = 0; i < first.size(); i += 2) {
    const unsigned value = (first[i] + second[i] + (256 * (first[i + 1] + second[i + 1]))) % q;
    const unsigned mask = dice != nullptr ? dice->below(q) : 0;
    for (unsigned byte = 0; byte < 2; ++byte) {
      first[i + byte] = mask >> (8 * byte);
      second[i + byte] = (value + q - mask) % q >> (8 * byte);
    }
  }
}

void split_bytes(std::span<std::uint8_t> first, std::span<std::uint8_t> second, Dice* dice) {
  for (std::size_t i = 0; i < first.size(); ++i) {
    const std::uint8_t mask = dice != nullptr ? dice->below(256) : 0;
    second[i] ^= first[i] ^ mask;
    first[i] = mask;
  }
}

}  // namespace

void take_secrets(const Program& program, const Inputs& other, Inputs& inputs) {
  for (const Port& port : face_of(program).inputs) {
    if (!port.secret || !inputs.contains(port.name) || !other.contains(port.name)) continue;
    const bool by_byte = program.notes && !port.stream && !port.piecewise &&
                         std::ranges::count(program.inputs, port) != 0;
    Bytes bytes = *inputs.at(port.name).bytes();
    const Bytes& others = *other.at(port.name).bytes();
    for (std::size_t i = 0; i < std::min(bytes.size(), others.size()); ++i) {
      if (!by_byte || program.notes->secret_bytes[port.address + i]) bytes[i] = others[i];
    }
    inputs[port.name] = bytes;
  }
}

void split_anew(const Program& program, Dice* dice, Inputs& inputs) {
  if (!program.notes) return;
  for (const Port& port : program.inputs) {
    if (!inputs.contains(port.name) || port.stream || port.piecewise) continue;
    Bytes bytes = *inputs.at(port.name).bytes();
    for (const auto& [start, size, q] : program.notes->shared_inputs) {
      if (start < port.address || start + size > port.address + bytes.size()) continue;
      const auto pair = std::span(bytes).subspan(start - port.address, size);
      if (q != 0) {
        split_numbers(pair.first(size / 2), pair.last(size / 2), q, dice);
      } else {
        split_bytes(pair.first(size / 2), pair.last(size / 2), dice);
      }
    }
    inputs[port.name] = bytes;
  }
}

}  // namespace jali::leakage
