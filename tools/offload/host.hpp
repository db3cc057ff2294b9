// The C driver on the SystemC platform, with a stopwatch.
#pragma once

#include <jali/driver.h>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "assembler/program.hpp"
#include "reference/bytes.hpp"
#include "soc/soc.hpp"

namespace jali::offload {

using reference::Bytes;
using Values = std::map<std::string, Bytes>;

// In core cycles.
struct Measurement {
  std::uint64_t end_to_end = 0;
  std::uint64_t running = 0;  // the sum of the core's own counts
  std::uint64_t wiping = 0;
  unsigned runs = 0;

  [[nodiscard]] std::uint64_t core() const { return running + wiping; }
  [[nodiscard]] std::uint64_t bus() const { return end_to_end - core(); }
};

class Host {
 public:
  Host();

  // Loads the program, and then times `work`, which may use the two functions below.
  Measurement measure(const Program& program, const BoardSettings& settings,
                      const std::function<void()>& work);

  // Throws std::runtime_error unless the run ends `ok`.
  Values call(const Program& program, const Values& inputs, bool then_wipe);
  void wipe();

 private:
  std::unique_ptr<Soc> board_;
  std::unique_ptr<jali_core> core_ = std::make_unique<jali_core>();
  std::uint64_t wipe_cycles_ = 0;
  Measurement measurement_;
};

}  // namespace jali::offload
