#include <algorithm>
#include <array>
#include <utility>

#include "assembler/expander.hpp"
#include "assembler/secrets.hpp"
#include "assembler/text.hpp"

namespace jali::assembler {
namespace {

struct Bounds {
  Argument from;
  Argument to;
};

// Reads `, count` or `, from, to`.
Bounds read_bounds(Cursor& cursor, const Scope& scope) {
  cursor.expect(",");
  const Argument first = read_argument(cursor, scope);
  const Bounds bounds = cursor.accept(",") ? Bounds{first, read_argument(cursor, scope)}
                                           : Bounds{{first.at, Value{}, {}}, first};
  cursor.expect_end();
  return bounds;
}

std::uint64_t read_half_word(Cursor& cursor, const Scope& scope) {
  if (cursor.at_lone(Token::Kind::Number)) return cursor.expect_literal();
  const Token& at = cursor.peek();
  const std::int64_t value = evaluate_constant(cursor, scope);
  if (value < 0) fail(at, "half a word cannot be negative, and this is {}", value);
  return static_cast<std::uint64_t>(value);
}

void declare_constant(Cursor& cursor, Scope& scope) {
  scope.define(cursor.expect_new_name(), [&] {
    cursor.expect("=");
    const Argument argument = read_argument(cursor, scope);
    cursor.expect_end();
    // Only a macro's argument may bring in a label that is still to come.
    const bool is_parameter = scope.find(argument.bare_name) != nullptr;
    if (!is_parameter && !names_choice(argument.value)) {
      require_defined(argument.value, argument.at);
    }
    return argument.value;
  });
}

// Reads one of the checker's kinds of finding, whose words are joined by hyphens.
std::string_view read_waivable_kind(Cursor& cursor) {
  static const std::vector<std::string> kinds{
      "domain",           "imprecise",      "modulus",       "no-halt",        "out-of-bounds",
      "overlap",          "secret-address", "secret-branch", "secret-operand", "secret-timing",
      "stream-reused",    "trap",           "truncated",     "unreachable",    "unreduced",
      "unwritten-output", "unwritten-read", "range",         "shares-joined",  "shares-meet",
      "unseeded"};
  const Token& at = cursor.expect_name("a kind of finding");
  std::string name = lower_case(at.text);
  while (cursor.accept("-"))
    name += fmt::format("-{}", lower_case(cursor.expect_name("a word").text));
  const auto found = std::ranges::find(kinds, name);
  if (found == kinds.end()) {
    fail(at, "{} is no kind of finding that can be waived{}", in_quotes(name),
         did_you_mean(name, kinds));
  }
  return *found;
}

}  // namespace

void Expander::expand_directive(const Statement& statement, const Context& context) {
  static constexpr std::array<Directive, 23> kDirectives{{
      {".accept", false, false, &Expander::on_declaration},
      {".assert", true, true, &Expander::on_assert},
      {".buffer", false, false, &Expander::on_declaration},
      {".const", true, true, &Expander::on_declaration},
      {".data", false, false, &Expander::on_data},
      {".declassify", false, false, &Expander::on_declassify},
      {".for", false, true, &Expander::on_for},
      {".if", true, true, &Expander::on_if},
      {".include", false, false, &Expander::on_include},
      {".input", false, false, &Expander::on_declaration},
      {".layout", false, false, &Expander::on_layout},
      {".loop", false, false, &Expander::on_loop},
      {".macro", false, false, &Expander::on_macro},
      {".needs", false, false, &Expander::on_needs},
      {".output", false, false, &Expander::on_declaration},
      {".range", false, false, &Expander::on_range},
      {".reg", false, false, &Expander::on_declaration},
      {".shares", false, false, &Expander::on_shares},
      {".slot", false, false, &Expander::on_declaration},
      {".subroutine", false, false, &Expander::on_subroutine},
      {".values", false, true, &Expander::on_values},
      {".waive", false, false, &Expander::on_waive},
      {".word", false, false, &Expander::on_word},
  }};
  const Token& at = statement.tokens[0];
  const auto* found = std::ranges::find(kDirectives, statement.directive, &Directive::name);
  if (found == kDirectives.end()) {
    std::vector<std::string> known = closing_directives();
    for (const Directive& each : kDirectives) known.emplace_back(each.name);
    fail(at, "unknown directive {}{}", in_quotes(statement.directive),
         did_you_mean(statement.directive, known));
  }
  if (context.layout != nullptr && !found->allowed_in_layout) {
    fail(at, "'{}' cannot stand inside a layout", found->name);
  }
  if (context.data != nullptr && !found->allowed_in_data) {
    fail(at, "'{}' cannot stand inside '.data'", found->name);
  }
  Cursor cursor(statement.tokens.subspan(2));
  (this->*found->expand)(statement, cursor, context);
}

void Expander::on_assert(const Statement& statement, Cursor& cursor, const Context& context) {
  const bool holds = evaluate_constant(cursor, *context.scope) != 0;
  const std::string_view message = cursor.accept(",") ? cursor.expect_string("a message") : "";
  cursor.expect_end();
  if (holds) return;
  diagnostics_.report(
      {statement.tokens[0],
       fmt::format("assertion failed{}{}", message.empty() ? "" : ": ", printable(message))},
      context.frame);
}

void Expander::on_if(const Statement& statement, Cursor& /*cursor*/, const Context& context) {
  const auto expand_if_taken = [&](const Statement& branch) {
    Cursor condition(branch.tokens.subspan(2));
    const bool taken =
        branch.directive == ".else" || evaluate_constant(condition, *context.scope) != 0;
    condition.expect_end();
    if (taken) expand_nested(branch, branch.body, context);
    return taken;
  };
  if (expand_if_taken(statement)) return;
  for (const Statement& branch : statement.branches) {
    charge(branch, context);
    if (expand_if_taken(branch)) return;
  }
}

void Expander::on_for(const Statement& statement, Cursor& cursor, const Context& context) {
  const Token& name = cursor.expect_new_name();
  const auto [from, to] = read_bounds(cursor, *context.scope);
  const std::int64_t first = as_constant(from.value, from.at);
  const std::int64_t end = as_constant(to.value, to.at);
  for (std::int64_t i = first; i < end; ++i) {
    charge(statement, context);
    Context inner = context;
    inner.scope = &scopes_.emplace_back(*context.scope, false);
    inner.scope->declare(name) = make_value(Type::Number, i);
    expand_nested(statement, statement.body, inner);
  }
}

void Expander::on_loop(const Statement& statement, Cursor& cursor, const Context& context) {
  const Argument counter = read_argument(cursor, *context.scope);
  const unsigned reg = as_register(counter.value, counter.at);
  const auto [from, to] = read_bounds(cursor, *context.scope);
  if (reg == 0) fail(counter.at, "r0 stays zero, so it cannot count");
  if ((context.counters >> reg & 1U) != 0) {
    fail(counter.at, "r{} already counts an enclosing loop", reg);
  }
  if (to.value.reg == reg) fail(to.at, "the loop's end cannot depend on its own counter");
  for (const Argument& bound : {from, to}) {
    if (!bound.value.reg && bound.value.constant < 0) {
      fail(bound.at, "a loop counts without a sign, so a bound cannot be {}", bound.value.constant);
    }
  }

  const Token& at = statement.tokens[0];
  const Argument unset{at, Value{}, {}};
  const Encoded start = encode(*isa::find("set"), at, 0, {counter, from});
  const Encoded skip = encode(*isa::find("bge"), at, 0, {counter, to, unset});
  const Encoded repeat = encode(*isa::find("loop"), at, 0, {counter, to, unset});
  const bool guarded = from.value.reg || to.value.reg;
  if (!guarded && from.value.constant >= to.value.constant) return;

  emitter_.emit(start, statement.tokens, context.frame);
  if (guarded) emitter_.emit(skip, statement.tokens, context.frame);
  const std::size_t body = emitter_.here();
  Context inner = context;
  inner.counters |= 1U << reg;
  expand_nested(statement, statement.body, inner);
  emitter_.emit(repeat, statement.tokens, context.frame);
  emitter_.set_target(emitter_.here() - 1, body);
  if (guarded) emitter_.set_target(body - 1, emitter_.here());
}

void Expander::on_layout(const Statement& statement, Cursor& cursor, const Context& context) {
  context.scope->define(cursor.expect_new_name(), [&] {
    cursor.expect_end();
    Context inner = context;
    inner.layout = &layouts_.emplace_back();
    expand_nested(statement, statement.body, inner);
    if (inner.layout->failed) throw FollowOnError();
    return make_value(Type::Layout, 0, Shape{inner.layout->size, inner.layout, std::nullopt});
  });
}

void Expander::on_data(const Statement& statement, Cursor& cursor, const Context& context) {
  const Token& name = cursor.expect_new_name();
  context.scope->define(name, [&] {
    Data data;
    if (cursor.accept(",") && !cursor.at_named()) data.read_values(cursor, *context.scope);
    if (cursor.at_named()) data.read_width(cursor, *context.scope);
    cursor.expect_end();
    Context inner = context;
    inner.data = &data;
    expand_nested(statement, statement.body, inner);
    const std::vector<std::uint8_t> bytes = data.packed();
    const Value buffer = storage_.take_data({name, context.frame}, std::ssize(bytes));
    for (const Encoded& each : instructions_that_write(bytes, buffer, statement.tokens[0])) {
      emitter_.emit(each, statement.tokens, context.frame);
    }
    return buffer;
  });
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the table holds members
void Expander::on_values(const Statement& statement, Cursor& cursor, const Context& context) {
  if (context.data == nullptr) fail(statement.tokens[0], "'.values' belongs inside '.data'");
  context.data->read_values(cursor, *context.scope);
  cursor.expect_end();
}

void Expander::on_needs(const Statement& /*statement*/, Cursor& cursor,
                        const Context& /*context*/) {
  const Token& name = cursor.expect_name("a feature");
  cursor.expect_end();
  std::vector<std::string> known;
  for (const isa::Feature& feature : isa::kFeatures) {
    if (feature.name == lower_case(name.text)) {
      emitter_.need(feature.mask);
      return;
    }
    known.emplace_back(feature.name);
  }
  fail(name, "there is no feature {}{}", in_quotes(name.text), did_you_mean(name.text, known));
}

void Expander::on_declaration(const Statement& statement, Cursor& cursor, const Context& context) {
  Scope& scope = *context.scope;
  if (statement.directive == ".const") {
    declare_constant(cursor, scope);
  } else if (statement.directive == ".accept") {
    storage_.declare_combination(cursor, scope);
  } else if (statement.directive == ".reg") {
    storage_.declare_registers(cursor, scope);
  } else if (statement.directive == ".slot") {
    storage_.declare_slots(cursor, scope);
  } else if (statement.directive == ".buffer") {
    storage_.declare_buffer(cursor, scope, context.frame);
  } else {
    storage_.declare_port(statement.directive == ".input" ? Direction::Input : Direction::Output,
                          cursor, scope, context.frame);
  }
}

void Expander::on_declassify(const Statement& /*statement*/, Cursor& cursor,
                             const Context& context) {
  emitter_.declassify(read_declassification(cursor, *context.scope));
}

void Expander::on_shares(const Statement& /*statement*/, Cursor& cursor, const Context& context) {
  notes_.shared_inputs.push_back(read_shared_input(cursor, *context.scope, notes_));
}

void Expander::on_range(const Statement& statement, Cursor& cursor, const Context& context) {
  const Argument slot = read_argument(cursor, *context.scope);
  require_defined(slot.value, slot.at);
  if (slot.value.type != Type::Slot && slot.value.type != Type::Number) {
    fail(slot.at, "'.range' takes a slot");
  }
  const auto number = [&] {
    cursor.expect(",");
    return evaluate_constant(cursor, *context.scope);
  };
  RangeClaim claim{
      {statement.tokens[0], context.frame}, slot.value.constant, slot.value.reg.value_or(0)};
  claim.low = number();
  claim.high = number();
  if (!cursor.at_end()) claim.count = std::exchange(claim.low, std::exchange(claim.high, number()));
  cursor.expect_end();
  if (claim.count < 1 || claim.count > isa::kSlots || claim.start < 0 ||
      claim.start > isa::kSlots - claim.count) {
    fail(slot.at, "there are no {} slots from slot {} on", claim.count, claim.start);
  }
  if (claim.low > claim.high) fail(slot.at, "no number is from {} to {}", claim.low, claim.high);
  emitter_.claim(claim);
}

void Expander::on_waive(const Statement& statement, Cursor& cursor, const Context& context) {
  const std::string_view kind = read_waivable_kind(cursor);
  if (!cursor.accept(",")) cursor.unexpected("',' and a reason");
  const Token& at = cursor.peek();
  if (cursor.expect_string("a reason").empty()) fail(at, "say why this is no mistake");
  cursor.expect_end();
  notes_.waivers.push_back({{statement.tokens[0], context.frame}, kind, statement.next_line});
}

void Expander::on_word(const Statement& statement, Cursor& cursor, const Context& context) {
  Encoded raw;
  raw.word.low = read_half_word(cursor, *context.scope);
  cursor.expect(",");
  raw.word.high = read_half_word(cursor, *context.scope);
  cursor.expect_end();
  emitter_.emit(raw, statement.tokens, context.frame);
}

}  // namespace jali::assembler
