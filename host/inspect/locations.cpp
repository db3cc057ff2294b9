#include "inspect/locations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assembler/disassembler.hpp"
#include "assembler/utf8.hpp"
#include "inspect/inspector.hpp"
#include "sim/errors.hpp"

namespace jali::tools {
namespace {

bool same_line(const SourceLine& one, const SourceLine& other) {
  return one.line == other.line && one.file == other.file;
}

std::vector<std::uint16_t> find_line(const Names& names, const std::string& file, unsigned line) {
  const auto matches = [&](const SourceLine& source) {
    return source.line == line && (source.file == file || source.file.ends_with("/" + file));
  };
  std::vector<std::uint16_t> found;
  std::span<const SourceLine> previous;
  for (std::size_t pc = 0; pc < names.program().code.size(); ++pc) {
    const auto chain = names.chain(pc);
    const std::span callers(std::ranges::find_if(chain, matches), chain.end());
    // Of a macro call's instructions, only the first.
    const bool goes_on =
        callers.size() < chain.size() && std::ranges::equal(callers, previous, same_line);
    if (!callers.empty() && !goes_on) found.push_back(static_cast<std::uint16_t>(pc));
    previous = callers;
  }
  if (found.empty()) throw UsageError(fmt::format("no instruction comes from {}:{}", file, line));
  return found;
}

std::vector<std::uint16_t> find_label(const Names& names, const std::string& name) {
  std::vector<std::uint16_t> found;
  std::vector<std::string> known;
  for (const Symbol& symbol : names.symbols()) {
    if (symbol.kind != Symbol::Kind::Label) continue;
    known.push_back(symbol.name);
    if (symbol.name == name) found.push_back(static_cast<std::uint16_t>(symbol.value));
  }
  if (found.empty()) {
    throw UsageError(fmt::format("no label is called '{}'{}", name, suggestion(name, known)));
  }
  return found;
}

}  // namespace

std::vector<std::uint16_t> find_location(const Names& names, const std::string& text) {
  if (text.empty()) throw UsageError("name a place: LABEL, FILE:LINE, LINE or *PC");
  if (text.starts_with('*')) {
    const std::uint32_t pc = parse_number(std::string_view(text).substr(1));
    const std::size_t size = names.program().code.size();
    if (pc >= size) throw UsageError(fmt::format("no pc {}: there are {} instructions", pc, size));
    return {static_cast<std::uint16_t>(pc)};
  }
  if (names.chain(0).empty()) throw UsageError("the program has no labels or lines: use *PC");
  if (const std::size_t colon = text.rfind(':'); colon != std::string::npos) {
    return find_line(names, text.substr(0, colon), parse_number(text.substr(colon + 1)));
  }
  if (text.find_first_of("0123456789") != 0) return find_label(names, text);
  return find_line(names, names.program().origins.back().back().file, parse_number(text));
}

std::string describe_instruction(const Names& names, std::size_t pc) {
  const std::string line = names.chain(pc).empty() ? "" : ", " + names.place(pc);
  return fmt::format("pc {}{}: {}", pc, line, names.text(pc));
}

std::string list_around(const Names& names, std::size_t pc, std::optional<std::size_t> current) {
  constexpr std::size_t kLines = 10;
  const auto& code = names.program().code;
  const std::size_t first = pc - std::min(pc, kLines / 2 - 1);
  std::string text;
  for (std::size_t i = first; i < std::min(first + kLines, code.size()); ++i) {
    const std::string source =
        names.chain(i).empty() ? "" : fmt::format("{}: {}", names.place(i), names.text(i));
    text += fmt::format("{:2} {:>3}  {:<{}}{}\n", i == current ? "=>" : "", i, disassemble(code[i]),
                        source.empty() ? 1 : 36, source.empty() ? "" : " ; " + source);
  }
  return text;
}

std::string backtrace(const Names& names, std::size_t pc, std::vector<std::uint16_t> calls) {
  std::string text;
  unsigned depth = 0;
  for (calls.push_back(pc); !calls.empty(); calls.pop_back()) {
    const auto chain = names.chain(calls.back());
    if (chain.empty())
      text += fmt::format("#{}  {}\n", depth++, describe_instruction(names, calls.back()));
    const std::string outermost =
        calls.size() > 1 ? names.routines(calls.back()).back() : "(top level)";
    for (const SourceLine& line : chain) {
      text += fmt::format("#{}  {} at {}:{}: {}\n", depth++,
                          line.macro.empty() ? outermost : line.macro, printable(line.file),
                          line.line, line.text);
    }
  }
  return text;
}

bool in_same_macro(const Names& names, std::size_t from, std::size_t pc) {
  const auto callers = names.chain(from).subspan(1);
  const auto chain = names.chain(pc);
  return chain.size() > callers.size() &&
         std::ranges::equal(chain.last(callers.size()), callers, same_line);
}

}  // namespace jali::tools
