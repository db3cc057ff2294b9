// The timing of jali_dispatcher: the engines' queues, and what each job must wait for.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/timing/cycle.hpp"

namespace jali::model {

inline constexpr std::array kEngines{isa::Engine::Sponge, isa::Engine::Sampler, isa::Engine::Codec,
                                     isa::Engine::Arith};

constexpr std::size_t queue_index(isa::Engine engine) {
  return static_cast<std::size_t>(engine) - 1;
}
constexpr Unit unit_of(isa::Engine engine) { return static_cast<Unit>(engine); }

class Dispatcher {
 public:
  Dispatcher();
  void reset();

  [[nodiscard]] bool full(isa::Engine engine) const;
  [[nodiscard]] bool empty(isa::Engine engine) const;
  [[nodiscard]] bool idle() const;
  [[nodiscard]] bool flag_pending() const { return flag_setters_ > 0 || now_ < flag_settles_; }
  [[nodiscard]] bool conflicts(const Footprint& footprint) const;

  // The caller fills in the job's effect.
  Job& push(isa::Engine engine, const Operation& operation);

  // The engine's next job, if it has one that waits for nothing.
  const Job* issue(isa::Engine engine);

  // Ends a cycle. That cycle's retirements follow.
  void tick();
  const Job& retire(isa::Engine engine);

  // For an observer. `held_by` is what holds up the engine's running job, if anything.
  [[nodiscard]] Activity activity(isa::Engine engine, Cause held_by) const;
  [[nodiscard]] Stall conflict(const Footprint& footprint) const;
  [[nodiscard]] Stall flag_stall() const;
  [[nodiscard]] const Job* oldest() const;

 private:
  // For each queue, a number of jobs that must have retired from it.
  using Needs = std::array<std::uint64_t, kEngines.size()>;

  struct Entry {
    Job job;
    Needs needs{};
    std::uint64_t earliest = 0;  // cycle
  };

  struct Queue {
    std::vector<Entry> entries;  // a ring, whose size is a power of two
    std::uint64_t pushed = 0;
    std::uint64_t issued = 0;
    std::uint64_t retired = 0;
    std::uint64_t settled = 0;  // `retired`, as the other units see it: a cycle late

    [[nodiscard]] std::size_t place(std::uint64_t number) const {
      return number & (entries.size() - 1);
    }
    [[nodiscard]] const Job& job(std::uint64_t number) const { return entries[place(number)].job; }
  };

  [[nodiscard]] Needs needs_of(const Footprint& footprint) const;
  [[nodiscard]] Stall explain(const Footprint& footprint, const Needs& needs) const;

  std::array<Queue, kEngines.size()> queues_;
  std::uint64_t pushed_ = 0;
  std::uint64_t now_ = 0;
  std::uint64_t flag_settles_ = 0;
  unsigned flag_setters_ = 0;
  std::uint16_t flag_setter_pc_ = 0;  // of the last one to retire
};

}  // namespace jali::model
