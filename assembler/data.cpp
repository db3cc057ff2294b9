#include "assembler/data.hpp"

#include <algorithm>

#include "assembler/diagnostics.hpp"
#include "assembler/text.hpp"

namespace jali::assembler {

void Data::add(std::int64_t value, const Token& at) {
  if (items_.size() == std::size_t{8} * isa::kByteMemory) {
    fail(at, "the data does not fit in byte memory");
  }
  items_.push_back({value, &at});
}

void Data::read_values(Cursor& cursor, const Scope& scope) {
  for (bool more = true; more; more = cursor.accept(",") && !cursor.at_named()) {
    const Token& at = cursor.peek();
    if (at.kind == Token::Kind::String) {
      for (const std::uint8_t each : cursor.expect_string("text")) {
        // Its bytes would depend on the encoding in which the file was saved.
        if (each > 127) fail(at, "text in data must be ASCII; give any other byte as a number");
        add(each, at);
      }
    } else {
      add(evaluate_constant(cursor, scope), at);
    }
  }
}

void Data::read_width(Cursor& cursor, const Scope& scope) {
  if (lower_case(cursor.peek().text) != "width") cursor.unexpected("'width='");
  cursor.next();
  cursor.next();
  const Token& at = cursor.peek();
  width_ = evaluate_constant(cursor, scope);
  if (width_ < 1 || width_ > isa::kValueBits) {
    fail(at, "'width' must be 1 to {}, not {}", isa::kValueBits, width_);
  }
}

std::vector<std::uint8_t> Data::packed() const {
  const std::int64_t values = std::int64_t{1} << width_;
  std::vector<std::uint8_t> bytes(((items_.size() * width_) + 7) / 8);
  std::size_t position = 0;
  for (const auto& [value, at] : items_) {
    if (value < -values / 2 || value >= values) {
      fail(*at, "{} does not fit in {} bits", value, width_);
    }
    for (int bit = 0; bit < width_; ++bit, ++position) {
      bytes[position / 8] |= ((value >> bit) & 1) << (position % 8);
    }
  }
  return bytes;
}

std::vector<Encoded> instructions_that_write(std::span<const std::uint8_t> bytes,
                                             const Value& buffer, const Token& at) {
  constexpr std::int64_t kStored = isa::kValueBits / 8;
  const auto number = [&](std::int64_t value) {
    return Argument{at, make_value(Type::Number, value), {}};
  };
  std::vector<Encoded> code;
  Argument to{at, buffer, {}};
  while (!bytes.empty()) {
    const auto differs = [&](std::uint8_t byte) { return byte != bytes[0]; };
    const std::int64_t run = std::ranges::find_if(bytes, differs) - bytes.begin();
    const std::int64_t size = std::max(run, std::min(kStored, std::ssize(bytes)));
    const bool fills = size == run;
    std::int64_t value = 0;
    for (std::int64_t i = 0; i < (fills ? 1 : size); ++i) value |= bytes[i] << (8 * i);
    code.push_back(
        encode(*isa::find(fills ? "fill" : "store"), at, 0, {to, number(value), number(size)}));
    to.value.constant += size;
    bytes = bytes.subspan(size);
  }
  return code;
}

}  // namespace jali::assembler
