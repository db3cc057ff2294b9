#include "inject/targets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <regex>

#include "runtime/number.hpp"

namespace jali::inject {
namespace {

using Variable = BareRtl::Variable;

// As Verilator stores it.
std::size_t element_bytes(const Variable& variable) {
  return variable.width <= 64 ? std::bit_ceil((variable.width + 7) / 8)
                              : (variable.width + 31) / 32 * 4;
}

std::size_t bit_count(const Variable& variable) {
  return variable.size / element_bytes(variable) * variable.width;
}

Bit bit_at(const Variable& variable, std::size_t index) {
  const std::size_t element = variable.offset + (index / variable.width * element_bytes(variable));
  return (8 * element) + (index % variable.width);
}

bool holds_words(const Variable& variable) {
  return variable.name.ends_with("words") && variable.size > element_bytes(variable);
}

bool is_in_datapath(const Variable& variable) {
  static constexpr std::array kUnits{"u_sponge", "u_sampler", "u_codec", "u_arith", "_memory__DOT"};
  return std::ranges::any_of(
      kUnits, [&](const char* unit) { return variable.name.find(unit) != std::string_view::npos; });
}

// Undoes Verilator's spelling.
std::string path_of(const Variable& variable) {
  static const std::regex kNoise("^jali_[a-z_]*top__DOT__|__Vcell(inp|out)__|__KET__");
  static const std::regex kDot("__DOT__|__BRA__");
  return std::regex_replace(std::regex_replace(std::string(variable.name), kNoise, ""), kDot, ".");
}

// A wire takes its value again when the design settles, and a register does not.
std::vector<Bit> register_bits(BareRtl& rtl, const Variable& variable, const State& state) {
  const std::span storage = rtl.storage();
  restore(rtl, state);
  std::vector<Bit> bits;
  for (std::size_t i = 0; i < bit_count(variable); ++i)
    flip(storage, bits.emplace_back(bit_at(variable, i)));
  rtl.settle();
  std::erase_if(
      bits, [&](Bit bit) { return (((storage[bit / 8] ^ state[bit / 8]) >> (bit % 8)) & 1) == 0; });
  return bits;
}

void add_used_words(const Variable& ram, std::span<const State> states, std::vector<Bit>& bits) {
  for (std::size_t first = 0; first < bit_count(ram); first += ram.width) {
    const auto is_used = [&](const State& state) {
      const auto word = std::span(state).subspan(bit_at(ram, first) / 8, element_bytes(ram));
      return std::ranges::any_of(word, std::identity());
    };
    if (std::ranges::none_of(states, is_used)) continue;
    for (unsigned i = 0; i < ram.width; ++i) bits.push_back(bit_at(ram, first + i));
  }
}

}  // namespace

Targets::Targets(BareRtl& rtl, std::span<const State> states) {
  for (const Variable& variable : rtl.variables()) {
    if (variable.name.find("unnamedblk") != std::string_view::npos) continue;  // a loop's counter
    if (holds_words(variable)) {
      add_used_words(variable, states, used_ram);
    } else {
      const std::vector<Bit> bits = register_bits(rtl, variable, states.back());
      if (bits.empty()) continue;
      registers.insert(registers.end(), bits.begin(), bits.end());
      if (!is_in_datapath(variable)) control.insert(control.end(), bits.begin(), bits.end());
    }
    variables_.push_back(variable);
  }
  std::ranges::sort(variables_, {}, &Variable::offset);
}

const Variable& Targets::variable_of(Bit bit) const {
  return *std::prev(std::ranges::upper_bound(variables_, bit / 8, {}, &Variable::offset));
}

bool Targets::is_ram(Bit bit) const { return holds_words(variable_of(bit)); }

bool Targets::same(std::span<const std::uint8_t> one, std::span<const std::uint8_t> other) const {
  return std::ranges::all_of(variables_, [&](const Variable& each) {
    if (each.size == 1) return one[each.offset] == other[each.offset];
    return std::memcmp(&one[each.offset], &other[each.offset], each.size) == 0;
  });
}

std::string Targets::name_of(Bit bit) const {
  const Variable& variable = variable_of(bit);
  const std::size_t place = bit - (8 * variable.offset);
  const std::size_t stride = 8 * element_bytes(variable);
  return fmt::format("{}:{}", path_of(variable),
                     (place / stride * variable.width) + (place % stride));
}

std::optional<Bit> Targets::find(std::string_view name) const {
  const std::size_t colon = name.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const auto index = to_number<std::size_t>(name.substr(colon + 1));
  const auto variable = std::ranges::find(variables_, name.substr(0, colon), path_of);
  if (!index || variable == variables_.end() || *index >= bit_count(*variable)) return std::nullopt;
  return bit_at(*variable, *index);
}

}  // namespace jali::inject
