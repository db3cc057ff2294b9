// jali_ring_dma and its buffer: one transfer between memory and a stream of words.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "model/master/ring.hpp"

namespace jali::model {

struct Move {
  std::uint64_t address = 0;
  std::uint32_t length = 0;
  bool writes = false;  // memory
};

// It is made at the edge that starts it.
class RingDma {
 public:
  struct Word {
    std::uint64_t data = 0;
    bool last = false;
  };

  struct Inputs {
    bool cancel = false;
    bool out_ready = false;
    std::optional<Word> in{};
  };

  explicit RingDma(const Move& move);

  [[nodiscard]] const MemoryRequests& requests() const { return requests_; }
  [[nodiscard]] const std::optional<std::uint64_t>& out() const { return out_; }
  [[nodiscard]] bool in_ready() const { return in_ready_; }
  [[nodiscard]] bool busy() const { return busy_; }
  [[nodiscard]] bool failed() const { return failed_; }

  void tick(const Inputs& inputs, const MemoryAnswers& memory);

 private:
  static constexpr unsigned kPlanningCycles = 3;

  [[nodiscard]] unsigned next_beats() const;
  [[nodiscard]] bool has_drained() const;
  void give(bool ready);
  void send(bool ready);
  void receive(const Inputs& inputs, const MemoryAnswers& memory, bool all_read);
  void ask(const MemoryAnswers& memory);

  Move move_;
  std::uint64_t asked_;  // the address of the first beat that no burst has asked for
  std::uint64_t moved_;  // and of the first that has not been read, or offered for writing
  std::uint64_t end_;
  unsigned responses_ = 0;                   // that are owed
  unsigned planning_ = kPlanningCycles + 1;  // cycles until the next burst may be asked for
  bool fitted_ = false;                      // that burst, a cycle ago
  bool draining_ = false;
  bool halting_ = false;
  bool failed_ = false;
  bool busy_ = true;

  bool open_ = false;  // to the stream's words
  bool begun_ = false;
  bool pad_ = false;  // a word of zeros must push the last bytes out
  std::optional<std::uint64_t> arriving_;
  unsigned to_drop_ = 0;
  std::deque<std::uint8_t> bytes_;  // each eight are a word of the queue

  MemoryRequests requests_;
  std::optional<std::uint64_t> out_;
  bool in_ready_ = false;
};

}  // namespace jali::model
