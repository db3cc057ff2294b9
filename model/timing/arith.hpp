// The timing of jali_arith. Nothing stalls it, so each beat books its future cycles as it is made.
#pragma once

#include <array>

#include "model/timing/cycle.hpp"

namespace jali::model {

class Arith {
 public:
  explicit Arith(const isa::Build& build);

  // After a tick. The first beat comes in the next.
  void start(const Job& job);

  // True in the cycle of an instruction's last write.
  bool tick(Cycle& cycle);

  // After a tick: whether an instruction may start in the next cycle.
  [[nodiscard]] bool ready() const;

 private:
  enum Order : std::uint8_t { kPointwise, kForward, kInverse, kOrders };

  struct Booking {
    unsigned banks_read = 0;
    unsigned banks_written = 0;
    const Job* job = nullptr;  // whose beat reaches the write stage
    std::array<unsigned, 2> rows{};
    unsigned pass = 0;
    bool last = false;
  };

  Booking& booking(unsigned cycles_ahead) {
    return bookings_[(now_ + cycles_ahead) % bookings_.size()];
  }
  [[nodiscard]] unsigned beats_of(Order order) const;
  [[nodiscard]] std::array<unsigned, 2> rows_of(Order order, unsigned beat, bool writing) const;
  [[nodiscard]] unsigned pause_between(Order earlier, unsigned end, Order later,
                                       unsigned first) const;
  void make_beat();

  const isa::Build* build_;
  unsigned pairs_;  // of rows in a slot: the beats of a transform's pass
  std::array<std::array<unsigned, kOrders>, kOrders> opening_pauses_{};
  std::array<std::array<unsigned, 8>, kOrders> pass_pauses_{};

  std::array<Booking, 16> bookings_{};
  unsigned now_ = 0;
  const Job* job_ = nullptr;
  unsigned beat_ = 0;
  unsigned pause_ = 0;
  Order order_ = kPointwise;
  std::uint32_t previous_slot_ = isa::kSlots;  // that the last instruction wrote
};

}  // namespace jali::model
