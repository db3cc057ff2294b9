// Constant data: the values of a `.data`, and the instructions that put them in byte memory.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "assembler/encoder.hpp"

namespace jali::assembler {

class Data {
 public:
  // Reads numbers and strings, up to the end of the line or a `name=`.
  void read_values(Cursor& cursor, const Scope& scope);
  // Reads `width=BITS`.
  void read_width(Cursor& cursor, const Scope& scope);

  // As `pack` would write them.
  [[nodiscard]] std::vector<std::uint8_t> packed() const;

 private:
  struct Item {
    std::int64_t value;
    const Token* at;
  };

  void add(std::int64_t value, const Token& at);

  std::int64_t width_ = 8;
  std::vector<Item> items_;
};

std::vector<Encoded> instructions_that_write(std::span<const std::uint8_t> bytes,
                                             const Value& buffer, const Token& at);

}  // namespace jali::assembler
