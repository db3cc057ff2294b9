#include "assembler/checker/data_flow.hpp"

#include "assembler/checker/rules.hpp"
#include "assembler/ports.hpp"

namespace jali::checker {
namespace {

using isa::Opcode;
namespace field = isa::field;

bool rejects_nothing(const Step& step) {
  return step.opcode == Opcode::SampleBelow && largest_candidate(step) < step.constant(field::kZ);
}

// Notes the bytes that a write may stop short of. It must come before they count as written.
void note_leftovers(const Step& step, const Operand& operand, State& state) {
  const CellRange possible = possible_cells(step, operand);
  const bool start_varies = !operand.value.known();
  const bool length_varies = !step.length.known();
  if (step.opcode == Opcode::PackHints && !start_varies && !length_varies) {
    state.leftovers.add_unless_in(possible, state.written_on_all);
    state.leftovers.remove({possible.first + possible.count - 1, 1});  // the list's length
  } else if (!start_varies && length_varies && step.length_operand().sum.fit == Fit::Tight) {
    state.leftovers.add_unless_in(possible, state.written_on_all);
    state.leftovers.remove(certain_cells(step, operand));
  } else {
    // It gets the benefit of the doubt, and may well complete an earlier write.
    state.leftovers.remove(possible);
    if (start_varies && !length_varies && operand.sum.fit == Fit::Tight) {
      state.leftovers.add_unless_in(possible, state.written_on_all);
    }
  }
}

}  // namespace

DataFlow::DataFlow(const Program& program, Findings& findings)
    : program_(program), findings_(findings), needs_(program.code.size()) {
  for (const Port& input : program.inputs) {
    if (input.length_at) host_bytes_.add({*input.length_at, kLengthBytes});
    if (input.given_at) host_bytes_.add({*input.given_at, 1});
  }
}

State DataFlow::initial_state() const {
  State state;
  state.written_on_all = host_bytes_;
  for (const Port& input : program_.inputs) {
    state.stream_absorbed |= input.piecewise;
    if (input.piecewise) continue;
    state.written_on_all.add({input.address, input.size});
    for (std::int64_t byte = input.address; byte < input.address + input.size; ++byte) {
      if (program_.notes->secret_bytes[byte]) state.secret.cells.add({byte, 1});
    }
  }
  state.written_on_some = state.arbitrary = state.written_on_all;
  return state;
}

bool DataFlow::require_written(CellRange cells, const State& state, bool is_output) {
  Needs& needs = needs_[state.pc];
  // A spoiled path vouches for nothing, or a loop's second round would excuse its first.
  if (!state.spoiled || is_output) needs.written.add_if_in(cells, state.written_on_some);
  if (state.written_on_all.has_all(cells)) return true;
  needs.unwritten.add_unless_in(cells, state.written_on_all);
  needs.are_outputs = is_output;
  needs.doubtful &= state.doubtful;
  return false;
}

bool DataFlow::read(const Step& step, const Operand& operand, State& state) {
  const CellRange cells = certain_cells(step, operand);
  if (!require_written(cells, state, false)) {
    state.spoiled = true;
    state.written_on_some.add(cells);  // so that only the first read is reported
    state.written_on_all.add(cells);
  }
  const CellRange possible = possible_cells(step, operand);
  // What the codec unpacks or compares may be tested through the fail flag.
  if (step.engine == isa::Engine::Codec && step.opcode != Opcode::Copy) {
    state.arbitrary.remove(possible);
  }
  return state.secret.cells.has_any(possible);
}

// What may have been written counts as written, but keeps any secret that it had.
void DataFlow::write(const Step& step, const Operand& operand, bool secret, State& state) const {
  const CellRange possible = possible_cells(step, operand);
  const CellRange certain = certain_cells(step, operand);
  const Interval source = step[field::kY].value;
  if (step.opcode == Opcode::Copy && certain == possible && source.known()) {
    // Byte by byte, so that the public parts of a key stay public.
    for (Cells* each : {&state.secret.cells, &state.leftovers, &state.arbitrary}) {
      each->copy(certain, source.low);
    }
  } else {
    const bool is_cmov = step.opcode == Opcode::Cmov;
    if (secret || (is_cmov && state.secret.flag)) {
      state.secret.cells.add(possible);
    } else if (!is_cmov && step.opcode != Opcode::PackHints) {
      state.secret.cells.remove(certain);
    }
    if (operand.is_address()) {
      if (!is_cmov || state.flag == FailFlag::Set) note_leftovers(step, operand, state);
      state.arbitrary.remove(possible);
      if (step.opcode == Opcode::Squeeze || step.opcode == Opcode::Receive) {
        state.arbitrary.add(certain);
      }
    }
  }
  state.written_on_some.add(possible);
  state.written_on_all.add(possible);
  if (host_bytes_.has_any(possible)) state.host_bytes_intact = false;
}

bool DataFlow::execute(const Step& step, State& state, bool timing_is_public) {
  Secrets& known = state.secret;
  bool secret = step.opcode == Opcode::AbsorbStream && program_.notes->secret_stream;
  secret |= isa::is_masked(step.opcode);
  if (step.opcode == Opcode::AbsorbStream) absorb_stream(step, state);
  for (const Operand& operand : step.operands) {
    secret |= operand.sum.secret;
    if (operand.is_read()) {
      secret |= read(step, operand, state);
    } else if (step.rewrites() && operand.is_address()) {
      // `cmov` leaves each old byte or replaces it, so it spreads none of their secrets.
      const bool is_cmov = step.opcode == Opcode::Cmov;
      if (!is_cmov || state.flag != FailFlag::Set) secret |= read(step, operand, state) && !is_cmov;
    }
  }
  if (step.engine == isa::Engine::Sponge) {
    state.hash = HashPhase::Absorbing;
    known.hash = step.absorbs() && (known.hash || secret);
  } else if (step.engine == isa::Engine::Sampler) {
    state.hash = HashPhase::Squeezing;
    secret |= known.hash;
  } else if (step.opcode == Opcode::PackHints) {
    secret |= known.hint_list && step[field::kY].value.high != 0;
    known.hint_list = secret;
  } else if (step.opcode == Opcode::UnpackRice) {
    secret |= known.rice_place && step.has(isa::Flag::Resume);
    known.rice_place = secret;
  } else if (step.opcode == Opcode::Makehint) {
    known.hint_count |= secret;
  }
  if (secret && step.data_shows && !timing_is_public && !rejects_nothing(step)) report_leak(step);
  for (const Operand& operand : step.operands) {
    if (operand.spec->access == isa::Access::Write) write(step, operand, secret, state);
  }
  if (step.can_set_flag && state.flag != FailFlag::Set) {
    state.flag = FailFlag::Unknown;
    known.flag |= secret || (step.opcode == Opcode::Makehint && known.hint_count);
  }
  return secret;
}

void DataFlow::absorb_stream(const Step& step, State& state) {
  if (state.stream_absorbed) {
    findings_.warning("stream-reused", step.pc, [&] {
      const bool has_pieces = assembler::piecewise_of(program_.inputs) != nullptr ||
                              assembler::piecewise_of(program_.outputs) != nullptr;
      return has_pieces
                 ? "the stream may have ended, or not yet begun, so 'rewind' it first"
                 : "the stream may have been absorbed already, and then this absorbs nothing";
    });
  }
  state.stream_absorbed = true;
}

void DataFlow::report_leak(const Step& step) {
  const bool in_time = step.spec->data_steers_time;
  findings_.leak(in_time ? "secret-timing" : "secret-address", step.pc, [&] {
    return in_time
               ? fmt::format("the time that '{}' takes depends on a secret", step.spec->mnemonic)
               : fmt::format("'{}' addresses a RAM with a secret", step.spec->mnemonic);
  });
}

Interval DataFlow::byte_at(std::int64_t address, const State& state) const {
  Interval values{0, 255};
  if (!state.host_bytes_intact || !host_bytes_.has_any({address, 1})) return values;
  for (const Port& input : program_.inputs) {
    if (input.given_at == address) values = {0, 1};
    const std::int64_t byte = input.length_at ? address - *input.length_at : -1;
    if (byte >= 0 && byte < kLengthBytes) values = values.within({0, input.size >> (8 * byte)});
  }
  return values;
}

void DataFlow::load(const Step& step, State& state) {
  const Operand& from = step[field::kX];
  const bool holds_secret = read(step, from, state);
  const std::int64_t address = from.value.low;
  const std::int64_t bytes = step.length.low;
  const bool big = step.has(isa::Flag::Big);
  Register loaded{{0, 0}, holds_secret || from.sum.secret, Fit::Loose};
  for (std::int64_t i = 0; i < bytes; ++i) {
    const std::int64_t most = from.value.known() ? byte_at(address + i, state).high : 255;
    loaded.range.high += most << (8 * (big ? bytes - 1 - i : i));
  }
  const auto input = std::ranges::find(program_.inputs, address, &Port::length_at);
  const bool is_length =
      from.value.known() && input != program_.inputs.end() && state.host_bytes_intact && !big;
  if (is_length) loaded.range = loaded.range.within({0, input->size});
  // A register keeps one origin, so wider loads of other bytes could not be told from their parts.
  if (from.value.known() && (bytes == 1 || is_length) && state.arbitrary.has_any({address, 1})) {
    loaded.fit = Fit::Tight;
    loaded.origin = static_cast<std::uint16_t>(address);
  }
  state.set_register(step.rd, loaded);
}

void DataFlow::transfer(const Step& step, State& state) {
  const Operand& range = step[field::kX];
  if (range.is_read()) {
    read(step, range, state);
    report_leftovers(certain_cells(step, range), state);
  } else {
    const Port* input = assembler::piecewise_of(program_.inputs);
    write(step, range, range.sum.secret || (input != nullptr && input->secret), state);
  }
  state.stream_absorbed |= step.length.high > 0;
}

void DataFlow::require_outputs(const State& state) {
  for (const Port& output : program_.outputs) {
    const CellRange cells{output.address, output.size};
    if (!output.piecewise && require_written(cells, state, true)) report_leftovers(cells, state);
  }
}

void DataFlow::report_leftovers(CellRange cells, const State& state) {
  if (!state.leftovers.has_any(cells)) return;
  findings_.warning("unwritten-output", state.pc, [&] {
    std::int64_t cell = cells.first;
    while (!state.leftovers.has_any({cell, 1})) ++cell;
    return fmt::format(
        "{} is output, but the data decides whether it is written, so it may hold what an "
        "earlier run left; 'fill' it first",
        findings_.cell_name(cell));
  });
}

void DataFlow::report_unwritten(bool closely) {
  for (std::size_t pc = 0; pc < needs_.size(); ++pc) {
    const Needs& needs = needs_[pc];
    const std::optional<std::int64_t> sometimes = needs.unwritten.first_not_in({});
    if (!sometimes) continue;
    const std::optional<std::int64_t> always = needs.unwritten.first_not_in(needs.written);
    findings_.doubtful = needs.doubtful;
    const std::string_view kind = needs.are_outputs ? "unwritten-output" : "unwritten-read";
    findings_.add(always.has_value(), kind, pc, [&] {
      return fmt::format(
          "{}{} {}{}", always ? "" : "on some paths, ",
          findings_.cell_name(always.value_or(*sometimes)),
          needs.are_outputs ? "is output, but has not been written"
                            : "is read before anything writes it",
          always || closely ? "" : "; the loops are too long to tell whether a run takes them");
    });
  }
}

}  // namespace jali::checker
