// The timing of jali_masker, which works in beats of four cycles.
#pragma once

#include <deque>

#include "model/meaning/trivium.hpp"
#include "model/timing/cycle.hpp"

namespace jali::model {

class Masker {
 public:
  void start(const Job& job);

  // True in the cycle that finishes the job. `masks` gets any seed that arrives.
  bool tick(Cycle& cycle, const Job& job, Trivium& masks);

 private:
  // In beats. Results come from every `turns_a_result`-th turn, one a beat from `latency` on.
  struct Plan {
    unsigned turns = 1;
    bool reads = false;
    unsigned period = 1;
    unsigned latency = 2;
    unsigned results = 0;
    unsigned turns_a_result = 1;
  };

  static Plan plan_of(const Operation& operation);
  void begin_beat(const Job& job, unsigned beat);
  void write(const Cycle& cycle, const Job& job, unsigned share) const;
  void take_entropy(Cycle& cycle, Trivium& masks);

  Plan plan_;
  unsigned cycles_ = 0;
  unsigned turns_ = 0;
  unsigned next_turn_ = 0;    // the first beat for it, or for the end
  bool permuted_ = false;     // for that turn
  std::deque<unsigned> due_;  // beats that write
  bool writing_ = false;
  unsigned written_ = 0;
  bool finished_ = false;

  Trivium::Seed seed_{};
  std::optional<unsigned> seeding_;  // its steps so far
  bool seeded_ = false;
  unsigned waited_ = 0;
};

}  // namespace jali::model
