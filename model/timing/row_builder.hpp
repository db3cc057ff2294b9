// The timing of jali_row_builder, and of the jali_bit_reader that feeds it.
#pragma once

#include "model/timing/cycle.hpp"

namespace jali::model {

struct BitReader {
  std::int64_t pushed = 0;  // all in bits
  std::int64_t position = 0;
  unsigned step = 0;

  [[nodiscard]] bool has_room() const { return pushed - position - step < 1024; }
  [[nodiscard]] bool has_step() const { return pushed - position >= step; }
};

class RowBuilder {
 public:
  explicit RowBuilder(unsigned rows_to_clear = 0) : to_clear_(rows_to_clear) {}

  [[nodiscard]] bool cleared() const { return to_clear_ == 0; }

  // Is told of `appended` coefficients; sealing is appending all 256. A full row asks for its bank
  // two cycles later, and is written in the cycle after it gets it. True when the last one is.
  bool tick(Cycle& cycle, Unit unit, const Job& job, unsigned appended) {
    const Operation& operation = job.operation;
    const unsigned rows = cycle.build.rows();
    if (written_ < granted_) {
      cycle.write_row(unit, operation.pc, operation.d, written_++, job.effect.polys[0]);
    }
    if (to_clear_ > 0) --to_clear_;
    if (granted_ < ready_ && !cycle.set_one_writes &&
        (cycle.banks_written & bank_bit(cycle.build, granted_)) == 0) {
      ++granted_;
      cycle.set_one_writes = true;
    } else if (ready_ == rows && granted_ < rows) {
      cycle.held_by = Cause::Bank;  // only the writing is left
    }
    ready_ = std::min(filled_ / cycle.build.butterflies, rows);
    filled_ += appended;
    return written_ == rows;
  }

 private:
  unsigned to_clear_;
  unsigned filled_ = 0;  // coefficients; the rest count rows
  unsigned ready_ = 0;
  unsigned granted_ = 0;
  unsigned written_ = 0;
};

}  // namespace jali::model
