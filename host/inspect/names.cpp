#include "inspect/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "assembler/disassembler.hpp"
#include "assembler/utf8.hpp"

namespace jali::tools {
namespace {

using model::Cause;

bool same_call(std::span<const SourceLine> one, std::span<const SourceLine> other) {
  return one.size() > 1 && other.size() > 1 && one.back().line == other.back().line &&
         one.back().file == other.back().file;
}

bool holds(const Symbol& symbol, Symbol::Kind kind, std::uint32_t first, std::uint32_t count) {
  return symbol.kind == kind && symbol.value <= first &&
         first + count <= symbol.value + symbol.size;
}

}  // namespace

std::string_view name_of(Cause cause) {
  constexpr std::array<std::string_view, 12> kNames{"none",    "slot",    "buffer",  "keccak",
                                                    "sampler", "message", "bank",    "port",
                                                    "queue",   "flag",    "engines", "host"};
  return kNames.at(static_cast<std::size_t>(cause));
}

Names::Names(const Program& program) : program_(&program), symbols_(program.symbols) {
  if (symbols_.empty()) {
    for (const auto* ports : {&program.inputs, &program.outputs}) {
      for (const Port& port : *ports) {
        if (port.stream || port.piecewise) continue;
        symbols_.push_back({port.name, Symbol::Kind::Buffer, port.address, port.size});
      }
    }
  }
  // A macro's label repeats, or lies between two instructions of one call.
  std::map<std::string_view, unsigned> uses;
  for (const Symbol& symbol : symbols_) uses[symbol.name] += symbol.kind == Symbol::Kind::Label;
  for (const Symbol& symbol : symbols_) {
    if (symbol.kind != Symbol::Kind::Label || uses[symbol.name] > 1) continue;
    if (symbol.value > 0 && same_call(chain(symbol.value - 1), chain(symbol.value))) continue;
    top_labels_.push_back(symbol);
  }
  std::ranges::stable_sort(top_labels_, {}, &Symbol::value);
}

std::span<const SourceLine> Names::chain(std::size_t pc) const {
  if (pc >= program_->origins.size()) return {};
  return program_->origins[pc];
}

std::string Names::place(std::size_t pc) const {
  const auto lines = chain(pc);
  return lines.empty() ? fmt::format("pc {}", pc)
                       : fmt::format("{}:{}", printable(lines[0].file), lines[0].line);
}

std::string Names::text(std::size_t pc) const {
  if (pc >= program_->code.size()) return "(past the end of the program)";
  return chain(pc).empty() ? disassemble(program_->code[pc]) : chain(pc)[0].text;
}

std::vector<std::string> Names::routines(std::size_t pc) const {
  std::vector<std::string> names;
  for (const SourceLine& line : chain(pc)) {
    if (line.macro.empty()) continue;
    std::erase(names, line.macro);  // one that calls itself counts once
    names.push_back(line.macro);
  }
  const auto after = std::ranges::upper_bound(top_labels_, pc, {}, &Symbol::value);
  names.push_back(after == top_labels_.begin() ? "(start)" : std::prev(after)->name + ":");
  return names;
}

std::string Names::phase(std::size_t pc) const {
  const std::vector<std::string> names = routines(pc);
  return names[names.size() > 1 ? names.size() - 2 : 0];
}

// Of several names for a slot, one that the instruction's source mentions is best.
std::string Names::slot(std::uint32_t number, std::size_t pc) const {
  const Symbol* best = nullptr;
  for (const Symbol& symbol : symbols_) {
    if (!holds(symbol, Symbol::Kind::Slot, number, 1)) continue;
    const auto mentions = [&](const SourceLine& line) {
      return line.text.find(" " + symbol.name + (symbol.size > 1 ? "[" : ",")) != std::string::npos;
    };
    if (best == nullptr || std::ranges::any_of(chain(pc), mentions)) best = &symbol;
  }
  if (best == nullptr) return fmt::format("slot {}", number);
  return best->size == 1 ? fmt::format("slot `{}`", best->name)
                         : fmt::format("slot `{}[{}]`", best->name, number - best->value);
}

std::string Names::bytes(std::uint32_t address, std::uint32_t length) const {
  const Symbol* best = nullptr;
  for (const Symbol& symbol : symbols_) {
    if (!holds(symbol, Symbol::Kind::Buffer, address, length)) continue;
    if (best == nullptr || symbol.size < best->size) best = &symbol;
  }
  return best != nullptr ? fmt::format("buffer `{}`", best->name)
                         : fmt::format("bytes {} to {}", address, address + length - 1);
}

std::string Names::describe(const model::Stall& stall) const {
  const auto waits_for = [&](std::string_view what) {
    return fmt::format("waits for {}, {} at {}", what, stall.written ? "written" : "read",
                       place(stall.blocker));
  };
  switch (stall.cause) {
    case Cause::Slot:
      return waits_for(slot(stall.place, stall.blocker));
    case Cause::Bytes:
      return waits_for(bytes(stall.place, stall.length));
    case Cause::Flag:
      return waits_for("the fail flag");
    case Cause::Keccak:
      return "waits for Keccak";
    case Cause::Sampler:
      return "waits for the sampler to finish with the previous hash";
    case Cause::Message:
      return "waits for the host's message";
    case Cause::Bank:
      return "waits for a bank of polynomial memory";
    case Cause::BytePort:
      return "waits for the port of byte memory";
    case Cause::Queue:
      return fmt::format("waits for room in the {} queue", kUnitNames.at(stall.place));
    case Cause::Engines:
      return "waits for every engine to finish";
    case Cause::Host:
      return "waits for the host to end the pause";
    case Cause::None:
      break;
  }
  return "";
}

}  // namespace jali::tools
