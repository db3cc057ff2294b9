#include "inspect/condition.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/errors.hpp"

namespace jali::tools {
namespace {

std::vector<std::string_view> parts_of(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  parts.push_back(text);
  return parts;
}

std::int64_t parse_signed(std::string_view text) {
  return text.starts_with('-') ? -std::int64_t{parse_number(text.substr(1))} : parse_number(text);
}

}  // namespace

Condition::Condition(const Names& names, std::string_view text) {
  const std::string compact = without_spaces(text);
  for (const std::string_view part : parts_of(compact, "&&")) {
    constexpr std::string_view kSigns = "<>=!";
    const std::size_t start = std::min(part.find_first_of(kSigns), part.size());
    const std::size_t end = std::min(part.find_first_not_of(kSigns, start), part.size());
    const std::string_view sign = start == end ? "!=" : part.substr(start, end - start);
    constexpr std::array<std::string_view, 6> kKnown{"==", "!=", "<", "<=", ">", ">="};
    if (std::ranges::count(kKnown, sign) == 0) {
      throw UsageError(
          fmt::format("'{}' is no comparison: there are {}", sign, fmt::join(kKnown, " ")));
    }
    const bool differs = sign == "!=";
    comparisons_.push_back({parse_term(names, part.substr(0, start)),
                            start == end ? Term{} : parse_term(names, part.substr(end)),
                            differs || sign[0] == '<', !differs && sign.back() == '=',
                            differs || sign[0] == '>'});
  }
}

Condition::Term Condition::parse_term(const Names& names, std::string_view text) {
  if (text.find_first_of("-0123456789") == 0) return parse_signed(text);
  const Expression expression = parse_expression(names, std::string(text));
  if (expression.count != 1 || expression.inverse) {
    throw UsageError(
        fmt::format("a condition compares single values, with no intt(), and not '{}'", text));
  }
  return expression;
}

bool Condition::holds(const View& view) const {
  const auto value_of = [&](const Term& term) {
    const auto* expression = std::get_if<Expression>(&term);
    if (expression == nullptr) return std::get<std::int64_t>(term);
    const std::int64_t value = evaluate(*expression, view)[0];
    return expression->centred ? centre(value, view.machine->q()) : value;
  };
  return std::ranges::all_of(comparisons_, [&](const Comparison& each) {
    const std::int64_t difference = value_of(each.left) - value_of(each.right);
    if (difference == 0) return each.if_equal;
    return difference < 0 ? each.if_less : each.if_greater;
  });
}

void assign(const Names& names, std::string_view text, model::Machine& machine) {
  using enum Expression::Kind;
  const std::string compact = without_spaces(text);
  const auto sides = parts_of(compact, "=");
  if (sides.size() != 2) throw UsageError("set takes EXPR = NUMBER, or EXPR = {NUMBER, ...}");
  const auto [kind, first, count, inverse, centred] =
      parse_expression(names, std::string(sides[0]));
  if (kind == Pc || inverse || (kind == Register && first == 0)) {
    throw UsageError(fmt::format("'{}' cannot be set", sides[0]));
  }
  const bool is_list = sides[1].starts_with('{') && sides[1].ends_with('}');
  const auto texts =
      is_list ? parts_of(sides[1].substr(1, sides[1].size() - 2), ",") : std::vector{sides[1]};
  if (is_list && texts.size() != count) {
    throw UsageError(fmt::format("'{}' has {} values, not {}", sides[0], count, texts.size()));
  }

  std::int64_t limit = kind == Bytes ? 256 : isa::kValueMask + 1;
  if (kind == Flag) limit = 2;
  const std::int64_t modulus = kind == Coefficients ? machine.q() : limit;
  std::vector<std::uint32_t> values;
  for (const std::string_view each : texts) {
    const std::int64_t value = parse_signed(each);
    if (value < -modulus / 2 || value >= limit) {
      throw UsageError(
          fmt::format("'{}' takes {} to {}, not {}", sides[0], -modulus / 2, limit - 1, value));
    }
    values.push_back(value < 0 ? value + modulus : value);
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t at = first + i;
    const std::uint32_t value = values[is_list ? i : 0];
    if (kind == Flag) machine.failed = value != 0;
    if (kind == Register) machine.registers[at] = value;
    if (kind == Bytes) machine.memory.bytes[at] = value;
    if (kind == Coefficients)
      machine.memory.slots[at / isa::kCoefficients][at % isa::kCoefficients] = value;
  }
}

}  // namespace jali::tools
