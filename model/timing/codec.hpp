// The timing of jali_codec and its units. Each is made when its instruction starts, and its
// tick is true in the cycle that finishes it.
#pragma once

#include <variant>

#include "model/timing/row_builder.hpp"

namespace jali::model {

// Bit n of a pipeline is what happened n + 1 cycles ago.

class Unpacker {
 public:
  Unpacker(const isa::Build& build, const Operation& operation);
  bool tick(Cycle& cycle, const Job& job);

 private:
  bool hints_;
  unsigned words_left_;
  unsigned takes_left_;
  unsigned read_ = 0;   // a pipeline
  unsigned taken_ = 0;  // a pipeline
  BitReader reader_;
  RowBuilder builder_;
};

class RiceReader {
 public:
  explicit RiceReader(const isa::Build& build) : builder_(build.rows()) {}
  bool tick(Cycle& cycle, const Job& job);

 private:
  unsigned cycles_ = 0;
  RowBuilder builder_;
};

class RowReader {
 public:
  RowReader(unsigned rows, unsigned cycles_per_row)
      : rows_(rows), cycles_per_row_(cycles_per_row) {}

  // True if a row gets its bank.
  bool tick(Cycle& cycle);
  [[nodiscard]] bool finished() const { return next_row_ == rows_; }

 private:
  unsigned rows_;
  unsigned cycles_per_row_;
  unsigned next_row_ = 0;
  unsigned rest_ = 0;
};

class Packer {
 public:
  Packer(const isa::Build& build, const Operation& operation);
  bool tick(Cycle& cycle, const Job& job);

 private:
  unsigned fields_per_beat_;
  unsigned beats_per_row_;
  RowReader reader_;
  unsigned bits_held_;
  unsigned beats_due_ = 0;  // bit n: a beat reaches byte memory n cycles from now
  ByteWriter writer_;
};

class HintPacker {
 public:
  explicit HintPacker(const isa::Build& build) : reader_(build.rows(), 1) {}
  bool tick(Cycle& cycle, const Job& job);

 private:
  RowReader reader_;
  unsigned read_ = 0;  // a pipeline
  unsigned arrived_ = 0;
  unsigned next_row_ = 0;
  unsigned pending_ = 0;
  unsigned listed_ = 0;
  unsigned found_ = 0;  // a pipeline, of hints
  unsigned ended_ = 0;  // a pipeline
};

class Mover {
 public:
  bool tick(Cycle& cycle, const Job& job);

 private:
  unsigned cycles_ = 0;
  unsigned moved_ = 0;
  ByteWriter writer_;
};

class Sorter {
 public:
  explicit Sorter(const Operation& operation);
  bool tick(Cycle& cycle, const Job& job);

 private:
  std::vector<ByteRange> writes_;  // within the instruction's range
  unsigned cycles_ = 0;
};

class Codec {
 public:
  void start(const isa::Build& build, const Job& job);
  bool tick(Cycle& cycle, const Job& job);

 private:
  std::variant<Mover, Unpacker, RiceReader, Packer, HintPacker, Sorter> unit_;
};

}  // namespace jali::model
