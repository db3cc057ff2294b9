// A real core, as a Board.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "sim/board.hpp"

namespace jali {

// Opens a UIO device, or the first one called "jali" if `device` is empty. It waits a few seconds
// for one that is in use. Throws UsageError if there is no core.
std::shared_ptr<const jali_platform> open_uio(const std::filesystem::path& device);

class HardwareBoard final : public Board {
 public:
  // The platform's clock counts microseconds. `poll` is called now and then during a run, and may
  // throw to end it.
  explicit HardwareBoard(std::shared_ptr<const jali_platform> platform,
                         std::function<void()> poll = {});
  ~HardwareBoard() override;

  void reset() override {}  // software cannot; jali_init stops whatever runs
  void run(const BoardSettings& settings, const Observer& observer,
           const HostProgram& program) override;

  // Starts a wipe of the board that this process made last, if it is still there. A signal's
  // handler may call it.
  static void wipe_before_exit();

 private:
  void start_wipe() const;
  void poll() const;

  std::shared_ptr<const jali_platform> real_;
  std::function<void()> poll_;
  int owner_;  // a child of fork shares the device, and must leave it alone

  jali_platform platform_{};  // `real_`, as the settings and `poll_` change it
};

}  // namespace jali
