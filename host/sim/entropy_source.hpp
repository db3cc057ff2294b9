// What a simulated board has on the entropy port. It is a seeded generator, and no real entropy.
#pragma once

#include <cstdint>
#include <random>

#include "model/device.hpp"

namespace jali {

class EntropySource {
 public:
  explicit EntropySource(std::uint64_t seed = 0) : words_(seed) {}

  PortOutputs tick(Device& device, PortInputs inputs, CycleTrace* trace) {
    inputs.entropy_tvalid = true;
    inputs.entropy_tdata = word_;
    const PortOutputs outputs = device.tick(inputs, trace);
    if (outputs.entropy_tready) word_ = words_();
    return outputs;
  }

 private:
  std::mt19937_64 words_;
  std::uint64_t word_ = words_();
};

}  // namespace jali
