// jali_ring_registers.
#pragma once

#include <cstdint>
#include <optional>

namespace jali::model {

class RingRegisters {
 public:
  struct Write {
    std::uint16_t address = 0;
    std::uint32_t data = 0;
  };

  struct End {
    bool quiet = false;
    bool lost = false;
  };

  [[nodiscard]] bool accepts(const Write& write) const;
  [[nodiscard]] std::optional<std::uint32_t> read(std::uint16_t address) const;

  // The address of a job that may begin.
  [[nodiscard]] std::optional<std::uint64_t> waiting() const { return waiting_; }
  [[nodiscard]] bool stop() const { return stop_; }
  [[nodiscard]] bool irq() const { return irq_enable_ && irq_pending_; }

  // `write` has been accepted, and takes effect a cycle later.
  void tick(const std::optional<Write>& write, const std::optional<End>& end);

 private:
  [[nodiscard]] std::uint32_t next() const { return (head_ + 1) % (last_ + 1); }
  void apply(const Write& write);

  std::optional<Write> accepted_;
  std::optional<std::uint64_t> waiting_;
  std::uint32_t low_ = 0;
  std::uint32_t high_ = 0;
  std::uint32_t last_ = 0;
  std::uint32_t head_ = 0;
  std::uint32_t tail_ = 0;
  bool stop_ = false;
  bool irq_enable_ = false;
  bool irq_pending_ = false;
  bool lost_ = false;
};

}  // namespace jali::model
