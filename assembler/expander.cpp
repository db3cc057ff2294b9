#include "assembler/expander.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "assembler/limits.hpp"
#include "assembler/text.hpp"

namespace jali::assembler {

Program Expander::run(std::string_view text, const std::string& file_name) {
  Sources::Entry& main = sources_.add_main(text, file_name);
  Context context;
  context.scope = &scopes_.emplace_back();
  for (const auto& [name, value] : options_.constants) {
    if (const auto problem = name_problem(name)) {
      throw SourceError(
          fmt::format("{}: error: bad predefined constant: {}", printable(file_name), *problem));
    }
    context.scope->predefine(name, make_value(Type::Number, value));
  }
  expand_file(main, context);
  place_subroutines();
  notes_.included = sources_.included();
  return emitter_.finish(storage_, main.start());
}

void Expander::expand_file(Sources::Entry& source, const Context& context) {
  const Block* statements = nullptr;
  try {
    statements = &source.parsed();
  } catch (const Error& error) {
    diagnostics_.stop(error, context.frame);
  }
  source.expanding = true;
  expand_block(*statements, context);
  source.expanding = false;
}

void Expander::expand_block(const Block& block, const Context& context) {
  for (const Statement& statement : block) {
    charge(statement, context);
    diagnostics_.attempt(context.frame, [&] { expand_statement(statement, context); });
  }
}

void Expander::expand_nested(const Statement& opener, const Block& block, Context context) {
  descend(opener, context);
  expand_block(block, context);
}

void Expander::descend(const Statement& opener, Context& context) {
  if (++context.depth <= kMaxNesting) return;
  diagnostics_.stop(
      {opener.tokens[0],
       fmt::format("macro calls, includes and blocks nest more than {} deep", kMaxNesting)},
      context.frame);
}

void Expander::charge(const Statement& statement, const Context& context) {
  bytes_ += statement.tokens.back().text.data() - statement.tokens.front().text.data();
  if (++statements_ <= kMaxStatements && bytes_ <= kMaxExpandedBytes) return;
  const std::string limit = bytes_ > kMaxExpandedBytes
                                ? fmt::format("{} bytes", kMaxExpandedBytes)
                                : fmt::format("{} statements", kMaxStatements);
  diagnostics_.stop({statement.tokens[0], "the source expands to more than " + limit},
                    context.frame);
}

void Expander::expand_statement(const Statement& statement, const Context& context) {
  Cursor cursor(statement.tokens);
  if (context.data != nullptr && statement.directive.empty()) {
    fail(statement.tokens[0], "'.data' holds no labels or instructions; write '.values 1, 2, 3'");
  } else if (statement.is_label) {
    const Token& name = cursor.expect_new_name();
    if (context.layout != nullptr) fail(name, "a layout holds no labels; write 'name, size'");
    storage_.declare_label(name, emitter_.here(), *context.scope);
    emitter_.note_label();
  } else if (!statement.directive.empty()) {
    expand_directive(statement, context);
  } else if (context.layout != nullptr) {
    add_member(*context.layout, cursor, *context.scope);
  } else {
    const Token& name = cursor.expect_name("an instruction, a directive or a label");
    if (const auto macro = macros_.find(name.text); macro != macros_.end()) {
      call_macro(macro->second, statement, context);
    } else if (const isa::InstructionSpec* spec = isa::find(lower_case(name.text))) {
      emitter_.emit(read_instruction(*spec, name, cursor, *context.scope), statement.tokens,
                    context.frame);
    } else {
      unknown_instruction(Cursor(statement.tokens));
    }
  }
}

void Expander::unknown_instruction(const Cursor& cursor) const {
  const Token& name = cursor.peek();
  if (cursor.at_named()) fail(name, "to define a name, write '.const NAME = VALUE'");
  std::vector<std::string> known;
  for (const auto& spec : isa::instructions()) known.emplace_back(spec.mnemonic);
  for (const auto& each : macros_) known.emplace_back(each.first);
  fail(name, "unknown instruction or macro {}{}", in_quotes(name.text),
       did_you_mean(name.text, known));
}

void Expander::on_macro(const Statement& statement, Cursor& cursor, const Context& context) {
  const Token& name = cursor.expect_new_name();
  if (!context.scope->is_top()) fail(name, "a macro cannot be defined inside a macro or a '.for'");
  // A source may be older than any instruction that needs a feature, so its macro wins.
  const isa::InstructionSpec* spec = isa::find(lower_case(name.text));
  if (spec != nullptr && spec->features == 0) fail(name, "'{}' is an instruction", name.text);
  const auto [place, is_new] = macros_.try_emplace(name.text);
  Macro& macro = place->second;
  if (!is_new) {
    fail(name, "macro '{}' is already defined, at {}", name.text,
         position(macro.definition->tokens[0]));
  }
  macro.definition = &statement;
  Scope seen;
  for (bool more = !cursor.at_end(); more; more = cursor.accept(",")) {
    Macro::Parameter parameter{&cursor.expect_new_name(), std::nullopt};
    if (macro.parameters.size() == kMaxParameters) {
      fail(*parameter.name, "a macro takes at most {} parameters", kMaxParameters);
    }
    seen.declare(*parameter.name);
    if (cursor.accept("=")) {
      parameter.default_value = cursor;
      skip_expression(cursor);
    }
    macro.parameter_names.emplace_back(parameter.name->text);
    macro.parameters.push_back(parameter);
  }
  cursor.expect_end();
  macro.failed = false;
}

void Expander::call_macro(const Macro& macro, const Statement& call, const Context& context) {
  if (macro.failed) throw FollowOnError();
  Cursor cursor(call.tokens);
  const Token& name = cursor.next();
  if (cursor.peek().is(".")) fail(cursor.peek(), "a macro takes no suffix");
  arguments_ += macro.parameters.size();
  if (arguments_ > kMaxArguments) {
    diagnostics_.stop(
        {name, fmt::format("the source expands to more than {} macro arguments", kMaxArguments)},
        context.frame);
  }
  const Arguments arguments =
      read_arguments(cursor, *context.scope, name.text, macro.parameter_names);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (const std::optional<Argument>& argument = arguments[i]) {
      emitter_.note_argument(*argument, context.frame);
    } else if (!macro.parameters[i].default_value) {
      fail(name, "'{}' is missing: '{}' takes {}", macro.parameter_names[i], name.text,
           fmt::join(macro.parameter_names, ", "));
    }
  }

  Context inner = context;
  inner.scope = &scopes_.emplace_back(*context.scope, true);
  inner.frame = &frames_.emplace_back(Frame{call.tokens, true, context.frame});
  charge(*macro.definition, inner);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::optional<Argument>& argument = arguments[i];
    Macro::Parameter parameter = macro.parameters[i];
    diagnostics_.attempt(inner.frame, [&] {
      inner.scope->define(*parameter.name, [&] {
        return argument ? argument->value : evaluate(parameter.default_value.value(), *inner.scope);
      });
    });
  }
  expand_nested(call, macro.definition->body, inner);
}

void Expander::on_subroutine(const Statement& statement, Cursor& cursor, const Context& context) {
  const Token& name = cursor.expect_new_name();
  if (!context.scope->is_top()) {
    fail(name, "a subroutine cannot be defined inside a macro, a '.for' or another subroutine");
  }
  context.scope->define(name, [&] {
    cursor.expect(",");
    const Argument link = read_argument(cursor, *context.scope);
    if (as_register(link.value, link.at) == 0) fail(link.at, "r0 cannot keep a return address");
    cursor.expect_end();
    Subroutine& subroutine = subroutines_[name.text] = {&statement, context, link, {name.text}};
    Value label = make_value(Type::Label, 0);
    label.home = &subroutine.body;
    return label;
  });
}

// Each goes after the code so far, which thus grows while it is searched for calls.
void Expander::place_subroutines() {
  for (std::size_t index = 0; index < emitter_.here(); ++index) {
    const auto& [encoded, statement, frame] = emitter_.at(index);
    const Home* body = encoded.target ? subroutine_of(encoded.target->value) : nullptr;
    if (body == nullptr) continue;
    Subroutine& subroutine = subroutines_.at(body->name);
    if (encoded.spec->opcode == isa::Opcode::Call &&
        encoded.word.get(isa::field::kRd) != subroutine.link.value.reg) {
      diagnostics_.report(
          {statement[0], fmt::format("'{}' returns through '{}', so call it with that", body->name,
                                     subroutine.link.at.text)},
          frame);
    }
    if (!std::exchange(subroutine.placed, true)) place(subroutine);
  }
}

void Expander::place(Subroutine& subroutine) {
  const Statement& definition = *subroutine.definition;
  subroutine.body.start = static_cast<std::int64_t>(emitter_.here());
  storage_.add_label(definition.tokens[2], emitter_.here());
  emitter_.note_label();
  Context inner = subroutine.context;
  inner.scope = &scopes_.emplace_back(*inner.scope, true);
  inner.counters = 0;
  expand_nested(definition, definition.body, inner);
  emitter_.emit(encode(*isa::find("ret"), definition.tokens[0], 0, {subroutine.link}),
                definition.tokens, inner.frame);
}

void Expander::on_include(const Statement& statement, Cursor& cursor, const Context& context) {
  const Token& at = cursor.peek();
  Sources::Entry* source = nullptr;
  try {
    const std::string_view path = cursor.expect_string("a path");
    cursor.expect_end();
    source = &sources_.include(path, at);
  } catch (const Error& error) {
    diagnostics_.stop(error, context.frame);  // every name that it defines would be an error too
  }
  Context inner = context;
  descend(statement, inner);
  inner.frame = &frames_.emplace_back(Frame{statement.tokens, false, context.frame});
  expand_file(*source, inner);
}

}  // namespace jali::assembler
