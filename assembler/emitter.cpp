#include "assembler/emitter.hpp"

#include "assembler/limits.hpp"
#include "assembler/operands.hpp"

namespace jali::assembler {
namespace {

SourceLine line_of(std::span<const Token> statement, const Frame* frame) {
  while (frame != nullptr && !frame->is_macro) frame = frame->outer;
  return {statement[0].file->name, statement[0].line, spelling(statement, kMaxLineShown),
          std::string(frame == nullptr ? "" : frame->call.front().text)};
}

}  // namespace

void Emitter::emit(const Encoded& encoded, std::span<const Token> statement, const Frame* frame) {
  instructions_.push_back({encoded, statement, frame});
  if (encoded.spec != nullptr) need(encoded.spec->features_of(encoded.word));
}

void Emitter::set_target(std::size_t index, std::size_t target) {
  Instruction& branch = instructions_[index];
  branch.encoded.target = {
      branch.statement[0], make_value(Type::Number, static_cast<std::int64_t>(target)), {}};
}

void Emitter::declassify(Declassification declassification) {
  declassification.pc = here();
  notes_.declassifications.push_back(declassification);
}

void Emitter::claim(RangeClaim claim) {
  claim.pc = here();
  notes_.claims.push_back(claim);
}

void Emitter::note_label() {
  const auto mark = [this](auto& all) {
    for (auto each = all.rbegin(); each != all.rend() && each->pc == here() && !each->before_label;
         ++each) {
      each->before_label = true;
    }
  };
  mark(notes_.declassifications);
  mark(notes_.claims);
}

void Emitter::note_argument(const Argument& argument, const Frame* frame) {
  if (argument.value.type != Type::Unknown || names_choice(argument.value)) return;
  expected_labels_.emplace_back(argument, frame);
}

void Emitter::check_labels() {
  for (Instruction& each : instructions_) {
    diagnostics_.attempt(each.frame, [&] { resolve_target(each.encoded, here()); });
  }
  if (diagnostics_.any()) return;  // a misspelt argument has been reported where it was used
  for (const auto& expected : expected_labels_) {
    const Argument& argument = expected.first;
    diagnostics_.attempt(expected.second, [&] {
      require_defined(with_labels_known(argument.value, argument.at), argument.at);
    });
  }
}

void Emitter::check_stream(const Storage& storage) {
  const std::optional<Token>& stream = storage.stream_name();
  if (const auto problem = streams_problem(storage.ports()); problem && stream) {
    diagnostics_.report({*stream, *problem}, nullptr);
  }
  bool absorbed = false;
  for (const Instruction& each : instructions_) {
    const bool is_raw = each.encoded.spec == nullptr;  // those are their author's business
    absorbed |= is_raw || absorbs_stream(each.encoded.word);
    if (const auto problem = missing_port(storage.ports(), each.encoded.word); problem && !is_raw) {
      diagnostics_.report({each.statement[0], std::string(*problem)}, each.frame);
    }
  }
  if (stream && !absorbed) {
    diagnostics_.report({*stream, fmt::format("no absorb_stream reads stream '{}'", stream->text)},
                        nullptr);
  }
}

Program Emitter::finish(const Storage& storage, const Token& start) {
  if (here() > isa::kLongProgramWords) {
    const Instruction& first = instructions_[isa::kLongProgramWords];
    diagnostics_.stop({first.statement[0],
                       fmt::format("the program has {} instructions, and program memory ends here, "
                                   "after {}",
                                   here(), isa::kLongProgramWords)},
                      first.frame);
  }
  check_labels();
  diagnostics_.throw_if_any();  // what follows would only echo a statement that failed
  if (instructions_.empty()) diagnostics_.stop({start, "the program has no instructions"}, nullptr);
  check_stream(storage);
  diagnostics_.throw_if_any();

  Program program = storage.ports_with_secrets();
  program.symbols = storage.symbols().with_parts();
  program.features = features_;
  for (const Instruction& each : instructions_) {
    program.code.push_back(each.encoded.word);
    notes_.instructions.push_back({{each.statement[0], each.frame}, each.encoded.homes});
    auto& origin = program.origins.emplace_back(1, line_of(each.statement, each.frame));
    for (const Frame* frame = each.frame; frame != nullptr; frame = frame->outer) {
      if (frame->is_macro) origin.push_back(line_of(frame->call, frame->outer));
    }
  }
  return program;
}

}  // namespace jali::assembler
