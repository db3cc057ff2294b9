#include "assembler/checker/state.hpp"

namespace jali::checker {
namespace {

void merge_register(Register& one, const Register& other) {
  const bool same_source = one.origin && one.origin == other.origin;
  one.fit = std::max(one.fit, other.fit);
  if (one.range != other.range && !same_source) one.fit = std::max(one.fit, Fit::Merged);
  if (!same_source) one.origin.reset();
  one.range = one.range.joined(other.range);
  one.secret |= other.secret;
}

}  // namespace

void State::set_register(std::size_t number, Register value) {
  value.secret &= !value.range.known();
  if (number != 0) registers[number] = value;
}

bool State::is_like(const State& other, RegisterSet compared) const {
  for (std::size_t i = 0; i < registers.size(); ++i) {
    if (compared[i] && registers[i].range != other.registers[i].range) return false;
  }
  return static_cast<const Mode&>(*this) == other;
}

bool State::covers(const State& other) const {
  const auto covers_register = [](const Register& mine, const Register& theirs) {
    return mine.range.holds(theirs.range) && (mine.secret || !theirs.secret);
  };
  const auto covers_form = [](const Form& mine, const Form& theirs) {
    return mine == theirs || mine == Form{};
  };
  const auto implies = [](bool cause, bool effect) { return effect || !cause; };
  return is_like(other, {}) && std::ranges::equal(registers, other.registers, covers_register) &&
         implies(host_bytes_intact, other.host_bytes_intact) &&
         implies(other.stream_absorbed, stream_absorbed) &&
         implies(other.secret.flag, secret.flag) && implies(other.secret.hash, secret.hash) &&
         implies(other.secret.hint_count, secret.hint_count) &&
         implies(other.secret.hint_list, secret.hint_list) &&
         implies(other.secret.rice_place, secret.rice_place) &&
         secret.cells.holds(other.secret.cells) && written_on_some.holds(other.written_on_some) &&
         other.written_on_all.holds(written_on_all) && leftovers.holds(other.leftovers) &&
         std::ranges::equal(forms, other.forms, covers_form) &&
         std::ranges::equal(ranges, other.ranges, &Range::holds) &&
         std::ranges::equal(shares, other.shares, &Shares::holds) &&
         implies(seeded, other.seeded) &&
         std::ranges::equal(largest, other.largest, std::greater_equal{});
}

void State::merge(const State& other) {
  for (std::size_t i = 0; i < registers.size(); ++i) {
    merge_register(registers[i], other.registers[i]);
  }
  host_bytes_intact &= other.host_bytes_intact;
  stream_absorbed |= other.stream_absorbed;
  doubtful &= other.doubtful;
  written_on_some |= other.written_on_some;
  written_on_all &= other.written_on_all;
  leftovers |= other.leftovers;
  arbitrary &= other.arbitrary;
  secret.cells |= other.secret.cells;
  secret.flag |= other.secret.flag;
  secret.hash |= other.secret.hash;
  secret.hint_count |= other.secret.hint_count;
  secret.hint_list |= other.secret.hint_list;
  secret.rice_place |= other.secret.rice_place;
  for (std::size_t slot = 0; slot < forms.size(); ++slot) {
    if (forms[slot] != other.forms[slot]) forms[slot] = {};
  }
  std::ranges::transform(ranges, other.ranges, ranges.begin(), &Range::joined);
  std::ranges::transform(shares, other.shares, shares.begin(), std::bit_or());
  seeded &= other.seeded;
  std::ranges::transform(largest, other.largest, largest.begin(),
                         [](auto one, auto two) { return std::max(one, two); });
}

}  // namespace jali::checker
