// The timing of jali_sampler.
#pragma once

#include "model/timing/row_builder.hpp"
#include "model/timing/sponge.hpp"

namespace jali::model {

class Sampler {
 public:
  void start(const isa::Build& build, const Job& job);
  bool tick(Cycle& cycle, const Job& job, const Sponge& sponge, SpongeDemand& demand);

 private:
  enum class Mode : std::uint8_t { Bytes, Fields, Ball };

  // What lasts only for an instruction.
  struct Run {
    Mode mode = Mode::Bytes;
    bool rejects = false;
    bool looks_ahead = false;

    // The squeezer. Bit n of a pipeline is what happened n + 1 cycles ago.
    bool preparing = true;
    bool holding = true;
    bool wants_fresh = false;
    bool lacking = false;
    bool releases = false;
    std::int64_t missing = 0;  // words
    unsigned asked = 0;        // a pipeline
    unsigned foreseen = 0;     // a pipeline: the last word needed has been asked for

    unsigned taken = 0;  // a pipeline
    unsigned takes = 0;
    unsigned used = 0;  // takes
    unsigned appending = 0;
    bool enough = false;
    bool finished = false;
    RowBuilder builder{};
    ByteWriter writer{};
  };

  [[nodiscard]] bool fetching() const {
    return run_.preparing || run_.wants_fresh || run_.lacking || (run_.asked & 3U) != 0;
  }
  [[nodiscard]] bool wants_bits(const Job& job) const;
  bool use_bits(Cycle& cycle, const Job& job);
  void squeeze(Cycle& cycle, const Job& job, const Sponge& sponge, SpongeDemand& demand);

  Run run_;
  BitReader reader_;
  std::int64_t used_ = 0;  // bits
  std::int64_t left_ = 0;  // words of the sponge's output block
};

}  // namespace jali::model
