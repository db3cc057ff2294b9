// Collects the instructions, and makes the checks that need all of them.
#pragma once

#include <span>
#include <vector>

#include "assembler/diagnostics.hpp"
#include "assembler/encoder.hpp"
#include "assembler/storage.hpp"

namespace jali::assembler {

class Emitter {
 public:
  struct Instruction {
    Encoded encoded;
    std::span<const Token> statement;
    const Frame* frame = nullptr;
  };

  Emitter(Diagnostics& diagnostics, Notes& notes) : diagnostics_(diagnostics), notes_(notes) {}

  // The index of the next instruction.
  [[nodiscard]] std::size_t here() const { return instructions_.size(); }
  [[nodiscard]] const Instruction& at(std::size_t index) const { return instructions_[index]; }

  void emit(const Encoded& encoded, std::span<const Token> statement, const Frame* frame);
  void set_target(std::size_t index, std::size_t target);
  void declassify(Declassification declassification);
  void claim(RangeClaim claim);
  void note_label();
  void need(std::uint32_t features) { features_ |= features; }

  // If a macro's argument is a name with no meaning so far, it must be a label by the end.
  void note_argument(const Argument& argument, const Frame* frame);

  // Throws SourceError if the run has had any error. `start` is that of the main file.
  Program finish(const Storage& storage, const Token& start);

 private:
  void check_labels();
  void check_stream(const Storage& storage);

  Diagnostics& diagnostics_;
  Notes& notes_;
  std::vector<Instruction> instructions_;
  std::vector<std::pair<Argument, const Frame*>> expected_labels_;
  std::uint32_t features_ = 0;
};

}  // namespace jali::assembler
