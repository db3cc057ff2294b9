// What a split asks of the core, and how long that takes on the SystemC platform.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "reference/bytes.hpp"
#include "runtime/runner.hpp"

namespace jali::offload {

using reference::Bytes;
using Values = std::map<std::string, Bytes>;

struct Run {
  Program program;
  Inputs inputs;
  Values outputs;  // as software computes them
};

using Runs = std::vector<Run>;

// In core cycles.
struct Measurement {
  std::uint64_t end_to_end = 0;
  std::uint64_t running = 0;  // the sum of the core's own counts
  std::uint64_t wiping = 0;
  std::size_t runs = 0;

  [[nodiscard]] std::uint64_t core() const { return running + wiping; }
  [[nodiscard]] std::uint64_t bus() const { return end_to_end - core(); }
};

class Host {
 public:
  Host();

  // With `secret`, the last run ends with a wipe. Loading a program is not counted. Throws
  // std::runtime_error unless every run gives its outputs.
  Measurement measure(const Runs& runs, bool secret, const BoardSettings& board);

 private:
  Runner runner_{Backend::Soc};
  std::uint64_t wipe_cycles_ = 0;
};

}  // namespace jali::offload
