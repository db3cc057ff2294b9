// jali_ring_sequencer, as a coroutine that waits where the hardware does.
#pragma once

#include <bitset>
#include <coroutine>
#include <cstdint>
#include <optional>
#include <vector>

#include "isa/generated/jali_ring.h"
#include "model/master/dma.hpp"
#include "model/master/port.hpp"

namespace jali::model {

class RingSequencer {
 public:
  // What it sees in a cycle.
  struct View {
    std::optional<std::uint64_t> waiting{};
    bool stop = false;
    bool moving = false;
    bool failed = false;
    std::optional<std::uint64_t> word{};
    std::optional<Answer> answer{};
  };

  // What it does in that cycle.
  struct Acts {
    std::optional<Move> start{};
    std::optional<RingRegisters::End> end{};
  };

  RingSequencer() : script_(serve().handle) {}
  RingSequencer(const RingSequencer&) = delete;
  RingSequencer& operator=(const RingSequencer&) = delete;
  ~RingSequencer() { script_.destroy(); }

  [[nodiscard]] const std::optional<Access>& request() const { return wait_.access; }
  [[nodiscard]] bool owns_core() const { return owns_core_; }
  [[nodiscard]] bool fetching() const { return fetching_; }
  [[nodiscard]] const std::optional<std::uint64_t>& result() const { return result_; }
  [[nodiscard]] bool cancels(bool stop) const { return wait_.cancel || (wait_.stoppable && stop); }

  Acts tick(const View& view);

 private:
  struct Script {
    // NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static)
    struct promise_type {
      Script get_return_object() {
        return {std::coroutine_handle<promise_type>::from_promise(*this)};
      }
      std::suspend_always initial_suspend() { return {}; }
      std::suspend_always final_suspend() noexcept { return {}; }
      void return_void() {}
      void unhandled_exception() { throw; }
    };
    // NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)
    std::coroutine_handle<> handle;
  };

  // The script goes on in a later cycle, once all of this has happened.
  struct Wait {
    unsigned cycles = 1;
    std::optional<Access> access{};  // has been answered
    bool for_dma = false;            // to end
    bool cancel = false;
    bool stoppable = false;
  };

  struct Step;
  struct Job;

  Script serve();
  std::suspend_always until(const Wait& wait);
  std::suspend_always read(std::uint32_t address) { return until({.access = Access{address}}); }
  std::suspend_always write(std::uint32_t address, std::uint32_t data) {
    return until({.access = Access{address, data}});
  }
  std::vector<Access> begin(const Step& step, Job& job);
  void conclude(const Step& step, Job& job);

  std::coroutine_handle<> script_;
  Wait wait_;
  View view_;
  Answer answer_;
  Acts acts_;
  std::vector<std::uint64_t> words_;  // of the slot
  std::bitset<JALI_RING_TAGS> marks_;
  std::optional<std::uint64_t> result_;
  bool fetching_ = false;
  bool owns_core_ = false;
};

}  // namespace jali::model
