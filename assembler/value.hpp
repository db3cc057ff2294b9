// What an expression yields, and the operations on it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/lexer.hpp"

namespace jali::assembler {

class Scope;
struct Layout;

enum class Secrecy : std::uint8_t { Unmarked, Secret, Public };

// A declared buffer or array of slots, or the body of a subroutine.
struct Home {
  std::string_view name;
  std::int64_t start = 0;
  std::int64_t size = 0;

  [[nodiscard]] std::int64_t end() const { return start + size; }
};

// `count` elements of `size` bytes each, or a single one. For slots, the size is 1 and the count is
// of those from here to the end of the array.
struct Shape {
  std::int64_t size = 0;
  const Layout* layout = nullptr;
  std::optional<std::int64_t> count;
  Secrecy secrecy = Secrecy::Unmarked;

  [[nodiscard]] std::int64_t total() const { return size * count.value_or(1); }
};

struct Layout {
  struct Member {
    std::int64_t offset = 0;
    Shape shape;
  };
  std::map<std::string, Member, std::less<>> members;
  std::vector<Member> filled;  // those that have bytes
  std::size_t depth = 1;       // of layouts within layouts
  bool has_secret = false;
  std::int64_t size = 0;
  bool failed = false;  // a member was an error
};

// A name as it was written, to be looked up again once every label is known.
struct Reference {
  Token name;
  const Scope* scope = nullptr;
};

enum class Type : std::uint8_t {
  Number,
  Slot,
  Address,
  Layout,
  Stream,  // or, with a shape, a piecewise port
  Label,
  Unknown,  // a name with no definition so far: a later label, a choice or a mistake
  Failed,   // a name whose definition was an error
};

struct Value {
  Type type = Type::Number;
  std::int64_t constant = 0;
  std::optional<unsigned> reg;         // added at run time
  std::optional<Shape> shape;          // of something whole and named
  std::optional<Reference> reference;  // if the expression was just a name
  const Home* home = nullptr;          // what a slot or an address was reckoned from
};

Value make_value(Type type, std::int64_t constant, std::optional<Shape> shape = std::nullopt);
Value make_register(unsigned number);

// Each of the following raises an Error at `at` if the values do not suit it.

// Explains an Unknown value, and passes on a Failed one.
void require_defined(const Value& value, const Token& at);
[[noreturn]] void wrong_type(const Value& value, const Token& at, std::string_view wanted);

std::int64_t as_constant(const Value& value, const Token& at);
unsigned as_register(const Value& value, const Token& at);
std::int64_t size_of(const Value& value, const Token& at);

Value apply_unary(const Token& op, const Value& operand);
Value apply_binary(const Token& op, const Value& left, const Value& right);
Value element_of(const Value& array, const Value& index, const Token& at);
Value member_of(const Value& whole, const Token& name);

}  // namespace jali::assembler
