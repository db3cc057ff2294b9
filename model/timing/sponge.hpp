// The timing of jali_sponge: the absorber, and the permutation that runs behind it.
#pragma once

#include "model/meaning/hash.hpp"
#include "model/timing/cycle.hpp"

namespace jali::model {

// What the sampler does to the sponge in a cycle.
struct SpongeDemand {
  bool takes_output = false;
  bool wants_more = false;  // of a hash that it has begun to read
  bool releases = false;
};

class Sponge {
 public:
  // `absorb_stream` takes all that is left of the message.
  void start(const Job& job, std::uint32_t& message_left);

  [[nodiscard]] bool has_output(bool fresh) const { return ready_ && fresh_ == fresh; }

  // `job` is null unless one is under way. The message's bytes go to `hash` as they arrive.
  bool tick(Cycle& cycle, const Job* job, SpongeDemand demand, Hash& hash);

 private:
  enum class Step : std::uint8_t { Prepare, Move, Done };

  bool absorb(Cycle& cycle, const Job& job, Hash& hash);
  [[nodiscard]] Cause why_closed() const;
  bool permute_buffered(Cycle& cycle, bool takes_output);
  bool permute_in_place(Cycle& cycle, SpongeDemand demand);

  // The absorber, and the block that it fills.
  Step step_ = Step::Done;
  std::uint32_t remaining_ = 0;
  unsigned address_ = 0;
  unsigned position_ = 0;
  unsigned closed_for_ = 0;  // cycles since the block's last bytes were chosen; 0 while it is open
  bool first_ = false;
  bool last_ = false;
  std::uint64_t awaited_releases_ = 0;
  std::uint64_t releases_ = 0;

  // The permutation.
  unsigned rounds_left_ = 0;
  bool padded_ = false;
  bool ready_ = false;
  bool fresh_ = false;
};

}  // namespace jali::model
