// The timing of jali_arith. Nothing stalls it, so each beat books its future cycles as it is made.
#pragma once

#include <array>

#include "model/timing/cycle.hpp"

namespace jali::model {

class Arith {
 public:
  // After a tick. The first beat comes in the next.
  void start(const Job& job);

  // True in the cycle of an instruction's last write.
  bool tick(Cycle& cycle);

  // After a tick: whether an instruction may start in the next cycle.
  [[nodiscard]] bool ready() const;

 private:
  struct Booking {
    unsigned banks_read = 0;
    unsigned banks_written = 0;
    const Job* job = nullptr;  // whose beat reaches the write stage
    unsigned beat = 0;
  };

  struct Previous {
    std::uint32_t slot = isa::kSlots;  // that it wrote
    bool transform = false;
    bool inverse = false;
  };

  Booking& booking(unsigned cycles_ahead) {
    return bookings_[(now_ + cycles_ahead) % bookings_.size()];
  }
  void make_beat();

  std::array<Booking, 16> bookings_{};
  unsigned now_ = 0;
  const Job* job_ = nullptr;
  unsigned beat_ = 0;
  unsigned pause_ = 0;
  Previous previous_;
};

}  // namespace jali::model
