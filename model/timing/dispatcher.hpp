// The timing of jali_dispatcher: the engines' queues, and what each job must wait for.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/timing/cycle.hpp"

namespace jali::model {

// Engines and their queues go by the numbers of isa::Build::kind_of.
inline constexpr unsigned kMostEngines = 6;

constexpr Unit unit_of(isa::Engine engine) { return static_cast<Unit>(engine); }

class Dispatcher {
 public:
  explicit Dispatcher(const isa::Build& build);
  void reset();

  [[nodiscard]] bool full(isa::Engine kind) const;   // in any lane
  [[nodiscard]] bool empty(isa::Engine kind) const;  // in every lane
  [[nodiscard]] bool idle() const;
  [[nodiscard]] bool flag_pending() const { return flag_setters_ > 0 || now_ < flag_settles_; }
  [[nodiscard]] bool conflicts(const Footprint& footprint) const;

  // The caller fills in the job's effect. Hashes take the lanes in turn.
  Job& push(isa::Engine kind, const Operation& operation);

  // The engine's next job, if it has one that waits for nothing.
  const Job* issue(unsigned engine);

  // Ends a cycle. That cycle's retirements follow.
  void tick();
  const Job& retire(unsigned engine);

  // For an observer. `held_by` is what holds up the engine's running job, if anything.
  [[nodiscard]] Activity activity(unsigned engine, Cause held_by) const;
  [[nodiscard]] Stall conflict(const Footprint& footprint) const;
  [[nodiscard]] Stall flag_stall() const;
  [[nodiscard]] const Job* oldest() const;

 private:
  // For each queue, a number of jobs that must have retired from it.
  using Needs = std::array<std::uint64_t, kMostEngines>;

  struct Entry {
    Job job;
    Needs needs{};
    std::uint64_t earliest = 0;  // cycle
  };

  struct Queue {
    isa::Engine kind;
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

  [[nodiscard]] unsigned engine_for(isa::Engine kind) const;
  void share_hash_port(Needs& needs) const;
  [[nodiscard]] Needs needs_of(const Footprint& footprint) const;
  [[nodiscard]] Stall explain(const Footprint& footprint, const Needs& needs) const;

  std::vector<Queue> queues_;
  unsigned lanes_;
  unsigned lane_ = 0;
  std::uint64_t pushed_ = 0;
  std::uint64_t now_ = 0;
  std::uint64_t flag_settles_ = 0;
  unsigned flag_setters_ = 0;
  std::uint16_t flag_setter_pc_ = 0;  // of the last one to retire
};

}  // namespace jali::model
