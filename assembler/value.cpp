#include "assembler/value.hpp"

#include <algorithm>
#include <limits>

#include "assembler/diagnostics.hpp"
#include "assembler/scope.hpp"
#include "assembler/text.hpp"
#include "isa/isa.hpp"

namespace jali::assembler {
namespace {

std::string_view describe(const Value& value) {
  switch (value.type) {
    case Type::Number:
      if (!value.reg) return "a number";
      return value.constant == 0 ? "a register" : "a register plus a number";
    case Type::Slot:
      return "a slot";
    case Type::Address:
      return "a byte address";
    case Type::Layout:
      return "a layout";
    case Type::Stream:
      if (value.shape) return "a piecewise port, which has no address";
      return "the streamed input, which only absorb_stream can read";
    default:
      return "a label";
  }
}

void require_arithmetic(const Value& value, const Token& at) {
  if (value.type != Type::Number && value.type != Type::Slot && value.type != Type::Address) {
    wrong_type(value, at, "a number, a slot or a byte address");
  }
}

[[noreturn]] void overflow(const Token& op) { fail(op, "the result does not fit in 64 bits"); }

std::int64_t subtract(const Token& op, std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  if (__builtin_sub_overflow(a, b, &result)) overflow(op);
  return result;
}

std::int64_t divide(const Token& op, std::int64_t a, std::int64_t b) {
  if (b == 0) fail(op, "division by zero");
  if (b == -1) return op.is("/") ? subtract(op, 0, a) : 0;
  const bool rounded_up = a % b != 0 && (a < 0) != (b < 0);
  if (op.is("/")) return rounded_up ? a / b - 1 : a / b;
  return rounded_up ? a % b + b : a % b;
}

std::int64_t shift(const Token& op, std::int64_t a, std::int64_t count) {
  if (count < 0 || count > std::numeric_limits<std::int64_t>::digits) {
    fail(op, "a shift must be by 0 to 63, not {}", count);
  }
  if (op.is(">>")) return a >> count;
  if ((a << count) >> count != a) overflow(op);
  return a << count;
}

std::int64_t calculate(const Token& op, std::int64_t a, std::int64_t b) {
  if (op.is("/") || op.is("%")) return divide(op, a, b);
  if (op.is("<<") || op.is(">>")) return shift(op, a, b);
  if (op.is("&")) return a & b;
  if (op.is("|")) return a | b;
  if (op.is("^")) return a ^ b;
  std::int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) overflow(op);
  return product;
}

std::optional<bool> compare(const Token& op, std::int64_t a, std::int64_t b) {
  if (op.is("==")) return a == b;
  if (op.is("!=")) return a != b;
  if (op.is("<")) return a < b;
  if (op.is("<=")) return a <= b;
  if (op.is(">")) return a > b;
  if (op.is(">=")) return a >= b;
  return std::nullopt;
}

Value add(const Token& op, const Value& left, const Value& right) {
  if (left.type != Type::Number && right.type != Type::Number) {
    fail(op, "cannot add {} to {}", describe(right), describe(left));
  }
  if (left.reg && right.reg) fail(op, "a value may hold only one register");
  const Value& base = right.type == Type::Number ? left : right;
  const Value& step = right.type == Type::Number ? right : left;
  Value sum = make_value(base.type, 0);
  if (__builtin_add_overflow(base.constant, step.constant, &sum.constant)) overflow(op);
  sum.home = base.home;
  sum.reg = base.reg ? base.reg : step.reg;
  if (base.type == Type::Slot && base.shape && step.constant >= 0 &&
      step.constant < base.shape->total()) {
    sum.shape = Shape{1, nullptr, base.shape->total() - step.constant};
  }
  return sum;
}

Value difference(const Token& op, const Value& left, const Value& right) {
  if (right.reg) fail(op, "a register can only be added");
  if (right.type != Type::Number && right.type != left.type) {
    fail(op, "cannot subtract {} from {}", describe(right), describe(left));
  }
  Value result = make_value(right.type == Type::Number ? left.type : Type::Number,
                            subtract(op, left.constant, right.constant));
  result.reg = left.reg;
  if (right.type == Type::Number) result.home = left.home;
  return result;
}

}  // namespace

Value make_value(Type type, std::int64_t constant, std::optional<Shape> shape) {
  return {type, constant, std::nullopt, shape, std::nullopt};
}

Value make_register(unsigned number) {
  return {Type::Number, 0, number, std::nullopt, std::nullopt};
}

void require_defined(const Value& value, const Token& at) {
  if (value.type == Type::Failed) throw FollowOnError();
  if (value.type != Type::Unknown || !value.reference) return;
  const auto& [name, scope] = *value.reference;
  const bool like_register = name.text.size() > 1 && lower_case(name.text)[0] == 'r' &&
                             std::ranges::all_of(name.text.substr(1), is_digit);
  // A name that came in as a macro's argument is reported where the macro uses it.
  const bool same_line = name.file == at.file && name.line == at.line;
  fail(same_line ? name : at, "{} is not defined{}", in_quotes(name.text),
       like_register ? fmt::format("; the registers are r0 to r{}", isa::kRegisters - 1)
                     : did_you_mean(name.text, scope->visible_names()));
}

void wrong_type(const Value& value, const Token& at, std::string_view wanted) {
  require_defined(value, at);
  fail(at, "expected {}, but found {}", wanted, describe(value));
}

std::int64_t as_constant(const Value& value, const Token& at) {
  if (value.type != Type::Number || value.reg) wrong_type(value, at, "a constant");
  return value.constant;
}

unsigned as_register(const Value& value, const Token& at) {
  if (value.type != Type::Number || !value.reg || value.constant != 0) {
    wrong_type(value, at, "a register");
  }
  return *value.reg;
}

std::int64_t size_of(const Value& value, const Token& at) {
  if (!value.shape) wrong_type(value, at, "a whole buffer, part, layout or array of slots");
  return value.shape->total();
}

Value apply_unary(const Token& op, const Value& operand) {
  const std::int64_t n = as_constant(operand, op);
  if (op.is("-")) return make_value(Type::Number, subtract(op, 0, n));
  if (op.is("!")) return make_value(Type::Number, n == 0 ? 1 : 0);
  return make_value(Type::Number, op.is("~") ? ~n : n);
}

Value apply_binary(const Token& op, const Value& left, const Value& right) {
  require_arithmetic(left, op);
  require_arithmetic(right, op);
  if (op.is("+")) return add(op, left, right);
  if (op.is("-")) return difference(op, left, right);
  if (left.reg || right.reg) fail(op, "a register can only be added");
  if (const auto holds = compare(op, left.constant, right.constant)) {
    if (left.type != right.type && left.type != Type::Number && right.type != Type::Number) {
      fail(op, "cannot compare {} with {}", describe(left), describe(right));
    }
    return make_value(Type::Number, *holds ? 1 : 0);
  }
  const std::int64_t a = as_constant(left, op);
  return make_value(Type::Number, calculate(op, a, as_constant(right, op)));
}

Value element_of(const Value& array, const Value& index, const Token& at) {
  if (index.type != Type::Number) wrong_type(index, at, "a number as the index");
  if (array.type == Type::Slot && !array.shape) return add(at, array, index);
  if (!array.shape) wrong_type(array, at, "a whole buffer, part or array of slots before '['");
  Shape shape = *array.shape;
  if (!shape.count && shape.layout != nullptr) fail(at, "this is not an array; name a member");
  if (!shape.count) shape = {1, nullptr, shape.size, shape.secrecy};
  if (index.constant < 0 || index.constant >= shape.count) {
    fail(at, "index {} is out of range for {} element{}", index.constant, shape.count.value_or(0),
         shape.count == 1 ? "" : "s");
  }
  if (index.reg && shape.size != 1) {
    fail(at, "a register can index only single bytes, and these elements have {}", shape.size);
  }
  Value offset = index;
  offset.constant *= shape.size;
  Value element = add(at, array, offset);
  if (array.type != Type::Slot)
    element.shape = Shape{shape.size, shape.layout, std::nullopt, shape.secrecy};
  return element;
}

Value member_of(const Value& whole, const Token& name) {
  if (!whole.shape || whole.shape->layout == nullptr) {
    wrong_type(whole, name, "something with a layout before '.'");
  }
  if (whole.shape->count) fail(name, "this is an array; choose an element before a member");
  const auto& members = whole.shape->layout->members;
  const auto found = members.find(name.text);
  if (found == members.end()) {
    std::vector<std::string> names;
    names.reserve(members.size());
    for (const auto& each : members) names.push_back(each.first);
    fail(name, "there is no member {}{}", in_quotes(name.text), did_you_mean(name.text, names));
  }
  Shape shape = found->second.shape;
  if (shape.secrecy == Secrecy::Unmarked) shape.secrecy = whole.shape->secrecy;
  Value member = make_value(whole.type, whole.constant + found->second.offset, shape);
  member.home = whole.home;
  member.reg = whole.reg;
  return member;
}

}  // namespace jali::assembler
