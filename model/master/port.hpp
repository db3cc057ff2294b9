// jali_ring_port: shares the core's registers between the host and the job.
#pragma once

#include <cstdint>
#include <optional>

#include "model/master/registers.hpp"
#include "model/master/ring.hpp"

namespace jali::model {

// A read, unless it has data.
struct Access {
  std::uint32_t address = 0;
  std::optional<std::uint32_t> data{};
};

struct Answer {
  bool refused = false;
  std::uint32_t data = 0;
};

class RingPort {
 public:
  void show(RingOutputs& outputs) const;

  // To the job's access, if it comes in this cycle.
  [[nodiscard]] std::optional<Answer> answer(const PortOutputs& core) const;

  // Returns the write that the ring's registers have accepted, if any.
  std::optional<RingRegisters::Write> tick(const PortInputs& host, const PortOutputs& core,
                                           const RingRegisters& registers,
                                           const std::optional<Access>& request,
                                           bool job_owns_core);

 private:
  enum class User : std::uint8_t { Nobody, Host, Job };

  struct Data {
    std::uint32_t value = 0;
    std::uint8_t strobe = 0;
  };

  void pass(User user, const Access& access, std::uint8_t strobe = 0xF);
  void shake_hands(const PortInputs& host, const PortOutputs& core);
  void end_write(bool refused);
  void end_read(std::optional<std::uint32_t> data);

  std::optional<std::uint16_t> write_address_;
  std::optional<Data> write_data_;
  std::optional<std::uint16_t> read_address_;
  PortOutputs responses_;
  User user_ = User::Nobody;
  PortInputs to_core_;
};

}  // namespace jali::model
