#include "inspect/inspector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/number.hpp"
#include "sim/errors.hpp"

namespace jali::tools {
namespace {

using Kind = Expression::Kind;
constexpr std::uint32_t kDegree = isa::kCoefficients;

std::uint32_t extent(Kind kind) {
  if (kind == Kind::Coefficients) return isa::kSlots * kDegree;
  return kind == Kind::Bytes ? isa::kByteMemory : 0;
}

// Turns "name(inner)rest" into "innerrest".
bool unwrap(std::string& text, const std::string& name) {
  const std::size_t close = text.rfind(')');
  if (!text.starts_with(name + "(") || close == std::string::npos) return false;
  text.erase(close, 1).erase(0, name.size() + 1);
  return true;
}

std::optional<Expression> find_own_name(std::string_view name) {
  if (name == "$pc") return Expression{Kind::Pc};
  if (name == "$fail") return Expression{Kind::Flag};
  if (name == "$slot") return Expression{Kind::Coefficients, 0, extent(Kind::Coefficients)};
  if (name == "$bytes") return Expression{Kind::Bytes, 0, extent(Kind::Bytes)};
  if (name.starts_with('$')) name.remove_prefix(1);
  for (std::uint32_t i = 0; i < isa::kRegisters; ++i) {
    if (name == fmt::format("r{}", i)) return Expression{Kind::Register, i};
  }
  return std::nullopt;
}

std::optional<Expression> find_name(const Names& names, std::string_view name) {
  const Symbol* found = nullptr;
  for (const Symbol& symbol : names.symbols()) {
    if (symbol.name != name || symbol.kind == Symbol::Kind::Label) continue;
    if (found != nullptr && (found->value != symbol.value || found->kind != symbol.kind)) {
      throw UsageError(fmt::format(
          "'{}' names several places, such as {} and {}: use $slot[N], $bytes[N] or $rN", name,
          found->value, symbol.value));
    }
    found = &symbol;
  }
  if (found == nullptr) return find_own_name(name);
  if (found->kind == Symbol::Kind::Register) return Expression{Kind::Register, found->value};
  if (found->kind == Symbol::Kind::Buffer)
    return Expression{Kind::Bytes, found->value, found->size};
  return Expression{Kind::Coefficients, found->value * kDegree, found->size * kDegree};
}

// A buffer's part has brackets in its name, so the longest name wins.
Expression resolve(const Names& names, std::string_view text) {
  if (const auto found = find_name(names, text)) return *found;
  const std::size_t open = text.rfind('[');
  if (open == std::string_view::npos || !text.ends_with(']')) {
    std::vector<std::string> known;
    for (const Symbol& symbol : names.symbols()) {
      if (symbol.kind != Symbol::Kind::Label) known.push_back(symbol.name);
    }
    throw UsageError(
        fmt::format("no slot, buffer or register is called '{}'{}", text, suggestion(text, known)));
  }
  const std::string_view name = text.substr(0, open);
  Expression whole = resolve(names, name);
  const std::uint32_t index = parse_number(text.substr(open + 1, text.size() - open - 2));
  const std::uint32_t step =
      whole.kind == Kind::Coefficients && whole.count > kDegree ? kDegree : 1;
  if (index >= whole.count / step) {
    throw UsageError(
        fmt::format("'{}' has no element {}: it has {}", name, index, whole.count / step));
  }
  return {whole.kind, whole.first + index * step, step};
}

// By the model's own instruction, under the current modulus.
model::Poly inverse_transform(const model::Poly& poly, const model::Machine& machine) {
  if (std::ranges::max(poly) >= machine.q()) {
    throw UsageError(
        fmt::format("the slot has a coefficient that is not below the modulus, {}", machine.q()));
  }
  const auto scratch = std::make_unique<model::Machine>();
  scratch->modulus = machine.modulus;
  scratch->memory.slots[0] = poly;
  model::Operation operation;
  operation.opcode = isa::Opcode::Intt;
  operation.width = 1;
  model::Effect effect;
  execute_arith(*scratch, operation, effect);
  return effect.polys.back();
}

std::vector<std::string> format_each(const Expression& expression, const View& view, char format) {
  if (format == 0 && expression.centred) format = 'd';
  if (format == 0) format = expression.kind == Kind::Bytes ? 'x' : 'u';
  if (std::string_view("dux").find(format) == std::string_view::npos) {
    throw UsageError(fmt::format("unknown format '{}': there are d (centred), u and x", format));
  }
  std::int64_t modulus = expression.kind == Kind::Bytes ? 256 : isa::kValueMask + 1;
  if (expression.kind == Kind::Coefficients) modulus = view.machine->q();
  std::vector<std::string> texts;
  for (const std::int64_t value : evaluate(expression, view)) {
    texts.push_back(format == 'x' ? fmt::format("{:02x}", value)
                                  : std::to_string(format == 'd' ? centre(value, modulus) : value));
  }
  return texts;
}

}  // namespace

std::string without_spaces(std::string_view text) {
  std::string compact(text);
  std::erase_if(compact, [](char c) { return c == ' ' || c == '\t'; });
  return compact;
}

std::int64_t centre(std::int64_t value, std::int64_t modulus) {
  return 2 * value >= modulus && value < modulus ? value - modulus : value;
}

std::uint32_t parse_number(std::string_view text) {
  if (const auto value = decimal_or_hex<std::uint32_t>(text)) return *value;
  throw UsageError(fmt::format("expected a whole number below 2^32, not '{}'", text));
}

Expression parse_expression(const Names& names, std::string text) {
  text = without_spaces(text);
  if (text.empty()) throw UsageError("name a slot, a buffer or a register");
  const bool centred = unwrap(text, "centred");
  const bool inverse = unwrap(text, "intt");
  const std::size_t at = text.find('@');
  Expression expression = resolve(names, std::string_view(text).substr(0, at));
  if ((centred || inverse) && expression.kind != Kind::Coefficients) {
    throw UsageError(fmt::format("centred() and intt() take a slot, and '{}' is not one", text));
  }
  if (at != std::string::npos) {
    expression.count = parse_number(std::string_view(text).substr(at + 1));
    if (expression.count == 0 ||
        std::uint64_t{expression.first} + expression.count > extent(expression.kind)) {
      throw UsageError(fmt::format("'{}' is empty, or does not lie within a memory", text));
    }
  }
  expression.centred = centred;
  expression.inverse = inverse;
  return expression;
}

std::vector<std::uint32_t> evaluate(const Expression& expression, const View& view) {
  const auto& [kind, first, count, inverse, centred] = expression;
  if (kind == Kind::Pc) return {view.pc};
  if (kind == Kind::Flag) return {view.flag ? 1U : 0U};
  if (kind == Kind::Register) return {view.machine->registers[first]};
  if (kind == Kind::Bytes) {
    const auto bytes = std::span(view.memory->bytes).subspan(first, count);
    return {bytes.begin(), bytes.end()};
  }
  std::vector<std::uint32_t> values;
  model::Poly poly{};
  for (std::uint32_t i = first; i < first + count; ++i) {
    if (i == first || i % kDegree == 0) {
      poly = view.memory->slots[i / kDegree];
      if (inverse) poly = inverse_transform(poly, *view.machine);
    }
    values.push_back(poly[i % kDegree]);
  }
  return values;
}

std::string format_value(const Expression& expression, const View& view, char format) {
  const std::vector<std::string> texts = format_each(expression, view, format);
  if (expression.kind == Kind::Bytes && (format == 0 || format == 'x')) {
    return fmt::format("{}", fmt::join(texts, ""));
  }
  const std::string prefix = format == 'x' ? "0x" : "";
  if (texts.size() == 1) return prefix + texts[0];
  return fmt::format("{{{}{}}}", prefix, fmt::join(texts, ", " + prefix));
}

std::string examine(const Names& names, const View& view, std::string_view format,
                    const std::string& text) {
  constexpr std::size_t kPerLine = 8;
  const std::size_t digits = std::min(format.find_first_not_of("0123456789"), format.size());
  std::string letters(format.substr(digits));
  std::erase(letters, 'b');  // gdb's size of a byte
  if (letters.size() > 1) throw UsageError(fmt::format("unknown format '{}'", format));

  const bool is_address = text.find_first_of("0123456789") == 0;
  const std::string count = digits == 0 ? "" : fmt::format("@{}", format.substr(0, digits));
  const Expression expression =
      parse_expression(names, (is_address ? "$bytes[" + text + "]" : text) + count);
  const auto texts = format_each(expression, view, letters.empty() ? '\0' : letters[0]);
  std::string result;
  for (std::size_t i = 0; i < texts.size(); i += kPerLine) {
    const std::size_t at = expression.first + i;
    const std::string place = expression.kind == Kind::Coefficients
                                  ? fmt::format("$slot[{}][{}]", at / kDegree, at % kDegree)
                                  : std::to_string(at);
    const auto line = std::span(texts).subspan(i, std::min(kPerLine, texts.size() - i));
    result += fmt::format("{}: {}\n", place, fmt::join(line, " "));
  }
  return result;
}

}  // namespace jali::tools
