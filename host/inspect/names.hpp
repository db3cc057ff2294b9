// The source's names for the places in a program. One from an image has only numbers and ports.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/program.hpp"
#include "model/observer.hpp"

namespace jali::tools {

inline constexpr std::array<std::string_view, model::kUnits> kUnitNames{
    "controller", "sponge", "sampler", "codec", "arith"};

// One word, as in "slot" or "keccak".
std::string_view name_of(model::Cause cause);

class Names {
 public:
  // The program must outlive this.
  explicit Names(const Program& program);

  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] const std::vector<Symbol>& symbols() const { return symbols_; }

  // An instruction's own line, and then each macro call that led to it.
  [[nodiscard]] std::span<const SourceLine> chain(std::size_t pc) const;

  [[nodiscard]] std::string place(std::size_t pc) const;  // "sign.s:41", or "pc 7"
  [[nodiscard]] std::string text(std::size_t pc) const;   // its source, or its disassembly

  // The instruction's macros, innermost first, and then the top-level label that it follows, with a
  // colon, or "(start)".
  [[nodiscard]] std::vector<std::string> routines(std::size_t pc) const;

  // The macro that the top level calls there, or else the label.
  [[nodiscard]] std::string phase(std::size_t pc) const;

  // As in "waits for slot `w`, written at sign.s:41".
  [[nodiscard]] std::string describe(const model::Stall& stall) const;

 private:
  [[nodiscard]] std::string slot(std::uint32_t number, std::size_t pc) const;
  [[nodiscard]] std::string bytes(std::uint32_t address, std::uint32_t length) const;

  const Program* program_;
  std::vector<Symbol> symbols_;
  std::vector<Symbol> top_labels_;
};

}  // namespace jali::tools
