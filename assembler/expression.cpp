#include "assembler/expression.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>

#include "assembler/diagnostics.hpp"
#include "assembler/functions.hpp"
#include "assembler/limits.hpp"
#include "assembler/text.hpp"

namespace jali::assembler {
namespace {

struct BinaryOperator {
  std::string_view text;
  int precedence;
};

constexpr std::array<BinaryOperator, 18> kBinaryOperators{{
    {"||", 1},
    {"&&", 2},
    {"|", 3},
    {"^", 4},
    {"&", 5},
    {"==", 6},
    {"!=", 6},
    {"<", 7},
    {"<=", 7},
    {">", 7},
    {">=", 7},
    {"<<", 8},
    {">>", 8},
    {"+", 9},
    {"-", 9},
    {"*", 10},
    {"/", 10},
    {"%", 10},
}};

// 0 if the token is no binary operator.
int precedence_of(const Token& token) {
  if (token.kind != Token::Kind::Punctuation) return 0;
  const auto* found = std::ranges::find(kBinaryOperators, token.text, &BinaryOperator::text);
  return found == kBinaryOperators.end() ? 0 : found->precedence;
}

Value truth(bool holds) { return make_value(Type::Number, holds ? 1 : 0); }

// Where `live` is false, as on the unused side of `&&`, only the syntax is checked.
class Evaluator {
 public:
  Evaluator(Cursor& cursor, const Scope& scope) : cursor_(cursor), scope_(scope) {}

  Value conditional(bool live) {
    const Value condition = binary(1, live);
    if (!cursor_.peek().is("?")) return condition;
    const Token& op = cursor_.next();
    const bool first = live && as_constant(condition, op) != 0;
    const Value if_true = nested(live && first);
    cursor_.expect(":");
    const Value if_false = nested(live && !first);
    return first ? if_true : if_false;
  }

 private:
  Value nested(bool live) {
    descend();
    const Value value = conditional(live);
    --depth_;
    return value;
  }

  void descend() {
    if (++depth_ > kMaxExpressionDepth) {
      fail(cursor_.peek(), "the expression nests more than {} deep", kMaxExpressionDepth);
    }
  }

  Value binary(int lowest, bool live) {
    Value left = unary(live);
    while (precedence_of(cursor_.peek()) >= lowest) {
      if (cursor_.peek().is("/") && cursor_.peek(1).is("/")) cursor_.unexpected("an operator");
      const Token& op = cursor_.next();
      const int tighter = precedence_of(op) + 1;
      if (op.is("&&") || op.is("||")) {
        const bool needs_right = live && (as_constant(left, op) != 0) == op.is("&&");
        const Value right = binary(tighter, needs_right);
        left = truth(needs_right ? as_constant(right, op) != 0 : op.is("||"));
      } else {
        const Value right = binary(tighter, live);
        if (live) left = apply_binary(op, left, right);
      }
    }
    return left;
  }

  Value unary(bool live) {
    const Token& op = cursor_.peek();
    if (!op.is("-") && !op.is("+") && !op.is("~") && !op.is("!")) return postfix(live);
    cursor_.next();
    descend();
    const Value operand = unary(live);
    --depth_;
    return live ? apply_unary(op, operand) : operand;
  }

  Value postfix(bool live) {
    Value value = primary(live);
    while (true) {
      if (cursor_.accept("[")) {
        const Token& at = cursor_.peek();
        const Value index = nested(live);
        cursor_.expect("]");
        if (live) value = element_of(value, index, at);
      } else if (cursor_.accept(".")) {
        const Token& name = cursor_.expect_name("a member's name");
        if (live) value = member_of(value, name);
      } else {
        return value;
      }
    }
  }

  Value primary(bool live) {
    if (cursor_.accept("(")) {
      const Value value = nested(live);
      cursor_.expect(")");
      return value;
    }
    const Token& token = cursor_.peek();
    if (token.kind == Token::Kind::Name) {
      cursor_.next();
      if (!cursor_.accept("(")) return look_up(token);
      const Value result = call(token, live);
      cursor_.expect(")");
      return result;
    }
    const std::uint64_t literal = cursor_.expect_literal();
    if (literal > std::numeric_limits<std::int64_t>::max()) {
      fail(token, "the number does not fit in 64 bits with a sign");
    }
    return make_value(Type::Number, static_cast<std::int64_t>(literal));
  }

  [[nodiscard]] Value look_up(const Token& name) const {
    if (const auto number = register_number(name.text)) return make_register(*number);
    const Value* found = scope_.find(name.text);
    Value value = found == nullptr ? make_value(Type::Unknown, 0) : *found;
    if (!value.reference) value.reference = Reference{name, &scope_};
    return value;
  }

  Number number(bool live) {
    const Token& at = cursor_.peek();
    const Value value = nested(live);
    return {live ? as_constant(value, at) : 0, &at};
  }

  Value call(const Token& name, bool live) {
    const std::string function = lower_case(name.text);
    const Token& at = cursor_.peek();
    if (function == "defined") {
      return truth(scope_.find(cursor_.expect_name("a name").text) != nullptr);
    }
    if (function == "sizeof") {
      const Value value = nested(live);
      return make_value(Type::Number, live ? size_of(value, at) : 0);
    }
    const auto found = std::ranges::find(functions(), function, &Function::name);
    if (found == functions().end()) {
      std::vector<std::string> known{"sizeof", "defined"};
      for (const Function& each : functions()) known.emplace_back(each.name);
      fail(name, "unknown function {}{}", in_quotes(name.text), did_you_mean(function, known));
    }
    std::vector<Number> numbers{number(live)};
    while (found->arguments == 0 ? cursor_.peek().is(",") : numbers.size() < found->arguments) {
      cursor_.expect(",");
      numbers.push_back(number(live));
    }
    return make_value(Type::Number, live ? found->apply(numbers) : 0);
  }

  Cursor& cursor_;
  const Scope& scope_;
  std::size_t depth_ = 0;
};

std::string listed(const std::vector<std::string>& parameters) {
  return parameters.empty() ? "no operands" : fmt::format("{}", fmt::join(parameters, ", "));
}

}  // namespace

Value evaluate(Cursor& cursor, const Scope& scope) {
  return Evaluator(cursor, scope).conditional(true);
}

std::int64_t evaluate_constant(Cursor& cursor, const Scope& scope) {
  const Token& at = cursor.peek();
  return as_constant(evaluate(cursor, scope), at);
}

void skip_expression(Cursor& cursor) {
  const Scope empty;
  Evaluator(cursor, empty).conditional(false);
}

Argument read_argument(Cursor& cursor, const Scope& scope) {
  const Token& at = cursor.peek();
  const bool bare = cursor.at_lone(Token::Kind::Name);
  return {at, evaluate(cursor, scope), bare ? at.text : ""};
}

Arguments read_arguments(Cursor& cursor, const Scope& scope, std::string_view callee,
                         const std::vector<std::string>& parameters) {
  Arguments arguments(parameters.size());
  bool any_named = false;
  for (std::size_t given = 0; !cursor.at_end(); ++given) {
    if (given > 0 && !cursor.accept(",")) cursor.unexpected("',' or the end of the line");
    const Token& at = cursor.peek();
    std::size_t place = given;
    if (cursor.at_named()) {
      any_named = true;
      place = std::ranges::find(parameters, at.text) - parameters.begin();
      if (place == parameters.size()) {
        fail(at, "'{}' has no operand {} (it takes {}){}", callee, in_quotes(at.text),
             listed(parameters), did_you_mean(at.text, parameters));
      }
      if (arguments[place]) fail(at, "'{}' is given twice", at.text);
      cursor.next();
      cursor.next();
    }
    const bool follows_named = any_named && &at == &cursor.peek();
    const Argument argument = read_argument(cursor, scope);
    if (follows_named) fail(at, "an operand after a named one needs a name too");
    if (place >= parameters.size()) {
      fail(at, "too many operands: '{}' takes {}", callee, listed(parameters));
    }
    arguments[place] = argument;
  }
  return arguments;
}

}  // namespace jali::assembler
