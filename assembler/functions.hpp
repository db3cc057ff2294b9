// The functions of expressions that take numbers and give one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "assembler/lexer.hpp"

namespace jali::assembler {

struct Number {
  std::int64_t value;
  const Token* at;
};

struct Function {
  std::string_view name;
  std::size_t arguments;                           // 0 for any number of them, but at least one
  std::int64_t (*apply)(std::span<const Number>);  // raises an Error at one that does not suit
};

std::span<const Function> functions();

}  // namespace jali::assembler
