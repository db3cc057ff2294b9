#include "switching/circuit.hpp"

#include <bit>
#include <nlohmann/json.hpp>

#include "stress/dice.hpp"

namespace jali::switching {

Circuit::Circuit(const nlohmann::json& description)
    : changes(description.at("nets").get<std::size_t>()),
      values_(changes.size()),
      gates_of_(changes.size()),
      unsettled_((description.at("gates").size() + 63) / 64),
      ports_(description.at("ports")) {
  Dice dice(1);
  values_.at(1) = 1;
  for (const auto& gate : description.at("gates")) {
    const std::size_t index = gates_.size();
    gates_.push_back({gate.at(0), gate.at(1), gate.at(2)});
    for (const Net input : gates_.back().inputs) gates_of_.at(input).push_back(index);
    unsettled_[index / 64] |= 1ULL << (index % 64);
  }
  for (const auto& clock : description.at("clocks")) {
    clocks_.push_back({clock.at(0), clock.at(1), clock.at(2), clock.at(3)});
    for (const auto& [data, state] : clocks_.back().flip_flops) values_.at(state) = dice.below(2);
  }
  for (const auto& ports : description.at("memories")) {
    Memory& memory = memories_.emplace_back();
    for (const auto& port : ports) {
      memory.ports.push_back({port.at("valid"), port.at("read"), port.at("forget"),
                              port.at("strobes"), port.at("write_address"), port.at("data"),
                              port.at("read_address"), port.at("out")});
    }
    const MemoryPort& port = memory.ports.front();
    while (memory.bits.size() < port.data.size() << port.read_address.size()) {
      memory.bits.push_back(dice.below(2) != 0);
    }
  }
}

std::uint64_t Circuit::get(const Bus& bus) const {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bus.size(); ++i) value |= std::uint64_t{values_[bus[i]]} << i;
  return value;
}

void Circuit::set(const Bus& bus, std::uint64_t value) {
  for (std::size_t i = 0; i < bus.size(); ++i) change(bus[i], ((value >> i) & 1U) != 0);
}

void Circuit::change(Net net, bool value) {
  if ((values_[net] != 0) == value) return;
  values_[net] ^= 1U;
  if (counts) ++changes[net];
  for (const std::uint32_t gate : gates_of_[net]) unsettled_[gate / 64] |= 1ULL << (gate % 64);
}

// A gate comes after all that drive it, so one pass does, and no net changes twice.
void Circuit::settle() {
  for (std::size_t word = 0; word < unsettled_.size(); ++word) {
    for (std::uint64_t& bits = unsettled_[word]; bits != 0;) {
      const Gate& gate = gates_[(64 * word) + std::countr_zero(bits)];
      bits &= bits - 1;
      change(gate.output, ((gate.truth_table >> get(gate.inputs)) & 1U) != 0);
    }
  }
}

void Circuit::access(Memory& memory, const MemoryPort& port) {
  if (values_[port.valid] == 0) return;
  const std::size_t width = port.data.size();
  const std::size_t from = width * get(port.read_address);
  const std::size_t to = width * get(port.write_address);
  for (std::size_t bit = 0; bit < width; ++bit) {
    const bool forgets = values_[port.forget] != 0;
    if (forgets || values_[port.read] != 0) {
      after_edge_.emplace_back(port.out[bit], !forgets && memory.bits[from + bit]);
    }
    if (values_[port.strobes[bit * port.strobes.size() / width]] != 0) {
      memory.bits[to + bit] = values_[port.data[bit]] != 0;
    }
  }
}

// A clock's value is whether it has this edge.
void Circuit::take_edge() {
  after_edge_.clear();
  for (const Clock& clock : clocks_) {
    values_[clock.net] = values_[clock.parent] & values_[clock.enable];
    if (values_[clock.net] == 0) continue;
    if (counts) changes[clock.net] += 2;
    for (const auto& [data, state] : clock.flip_flops) {
      if (values_[data] != values_[state]) after_edge_.emplace_back(state, values_[data] != 0);
    }
  }
  for (Memory& memory : memories_) {
    for (const MemoryPort& port : memory.ports) access(memory, port);
  }
  for (const auto& [net, value] : after_edge_) change(net, value);
}

}  // namespace jali::switching
