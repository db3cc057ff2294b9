// jali_transfer: moves a range of byte memory from or to a stream, or loads program memory.
#pragma once

#include "model/host/program_memory.hpp"
#include "model/timing/cycle.hpp"

namespace jali::model {

inline std::uint64_t word_at(const Memory& memory, unsigned address) {
  std::uint64_t word = 0;
  for (unsigned i = 0; i < 8; ++i) word |= std::uint64_t{memory.bytes[address + i]} << (8 * i);
  return word;
}

class Transfer {
 public:
  void start(isa::Command command, ByteRange range) {
    loads_ = command != isa::Command::Store;
    to_program_ = command == isa::Command::LoadProgram;
    left_ = range;
  }

  [[nodiscard]] bool busy() const { return left_.length > 0 || beat_keep_ != 0; }

  [[nodiscard]] bool loads_program() const { return to_program_ && left_.length != 0; }

  void show(PortOutputs& outputs) const {
    outputs.in_tready = loads_ && left_.length > 0;
    if (beat_keep_ == 0) return;
    outputs.out_tvalid = true;
    outputs.out_tlast = left_.length == 0;
    outputs.out_tkeep = beat_keep_;
    outputs.out_tdata = beat_;
  }

  void tick(const Cycle& cycle, bool beat_taken, ProgramMemory& programs, ProgramRange program) {
    if (beat_taken) beat_keep_ = 0;
    if (left_.length == 0 || (loads_ ? !cycle.stream.valid : beat_keep_ != 0)) return;
    const unsigned size = std::min(left_.length, 8U);
    const std::uint8_t strobe = (1U << size) - 1;
    if (to_program_) {
      programs.write(program, left_.address, strobe, cycle.stream.data);
    } else if (loads_) {
      cycle.write_word(Unit::Host, 0, left_.address, strobe, cycle.stream.data);
    } else {
      beat_ = word_at(cycle.memory, left_.address);
      beat_keep_ = strobe;
    }
    left_ = {.address = left_.address + 8, .length = left_.length - size};
  }

 private:
  bool loads_ = false;
  bool to_program_ = false;
  ByteRange left_;
  std::uint64_t beat_ = 0;
  std::uint8_t beat_keep_ = 0;  // 0 while no beat is offered
};

}  // namespace jali::model
