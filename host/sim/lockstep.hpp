// The model and the RTL as one Device, which compares them on every cycle.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "model/device.hpp"

namespace jali {

std::string_view name_of(Unit unit);

// The first difference between the two. what() names the thing that differs, and both values.
class Divergence : public std::runtime_error {
 public:
  struct Place {
    std::optional<std::uint32_t> cycle;  // empty between runs
    Unit unit = Unit::Host;
    std::optional<std::uint16_t> pc;  // the instruction responsible, or else the last one seen
  };

  Divergence(const Place& place, const std::string& difference)
      : std::runtime_error(difference), place_(place) {}

  [[nodiscard]] const Place& place() const { return place_; }

 private:
  Place place_;
};

// Its tick() throws Divergence if the events, the cycle number or the ports differ. Nothing is
// compared during a reset, which is how to bring the two back into step.
std::unique_ptr<Device> make_lockstep(std::unique_ptr<Device> model, std::unique_ptr<Device> rtl);

}  // namespace jali
