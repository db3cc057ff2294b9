#include "runtime/hardware_board.hpp"

#include <fmt/format.h>
#include <jali/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <thread>
#include <utility>

#include "isa/isa.hpp"
#include "sim/errors.hpp"

namespace jali {
namespace {

constexpr std::chrono::seconds kPatience{5};
constexpr std::uint64_t kLongestSleep = 100'000;  // microseconds, so that `poll` gets its turn

std::atomic<HardwareBoard*> latest_board = nullptr;

// The platform's one context must stay the real one's, which its DMA functions get too.
thread_local const HardwareBoard* running_board = nullptr;

std::filesystem::path find_device() {
  std::array<char, 64> path{};
  if (jali_uio_find(nullptr, "jali", path.data(), path.size()) == 0) return path.data();
  throw UsageError("no UIO device is called 'jali': give the core's path, such as /dev/uio0");
}

bool is_core(const jali_platform& bus) {
  return bus.read(bus.context, isa::reg::kIdentity) == isa::reg::kIdentityValue;
}

}  // namespace

std::shared_ptr<const jali_platform> open_uio(const std::filesystem::path& device) {
  const std::filesystem::path path = device.empty() ? find_device() : device;
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  const auto uio = std::make_shared<jali_uio>();
  int error = 0;
  while ((error = jali_uio_open_with_dma(uio.get(), path.c_str())) == EBUSY &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  const char* cause = error == EBUSY ? "it is in use" : std::strerror(error);
  if (error == 0) {
    const auto close = [uio](const jali_platform*) { jali_uio_close(uio.get()); };
    std::shared_ptr<const jali_platform> platform(&uio->mmio.platform, close);
    if (is_core(*platform)) return platform;
  }
  if (error == 0 || error == ENODEV) cause = "it is not a Jali core";
  throw UsageError(fmt::format("cannot use the device '{}': {}", path.string(), cause));
}

HardwareBoard::HardwareBoard(std::shared_ptr<const jali_platform> platform,
                             std::function<void()> poll)
    : real_(std::move(platform)), poll_(std::move(poll)), owner_(getpid()) {
  if (!is_core(*real_)) throw UsageError("the device is not a Jali core");
  latest_board = this;
}

HardwareBoard::~HardwareBoard() {
  start_wipe();  // for a resident key, or a run that kept its secrets
  HardwareBoard* self = this;
  latest_board.compare_exchange_strong(self, nullptr);
}

void HardwareBoard::run(const BoardSettings& settings, const Observer& observer,
                        const HostProgram& program) {
  if (observer) throw UsageError("a real core has no log: use a simulated back end");
  if (settings.stall_seed) throw UsageError("only a simulated bus can be stalled at random");
  if (getpid() != owner_) throw UsageError("the core was opened before a fork, by the parent");

  platform_ = *real_;
  if (!settings.dma) platform_.dma = nullptr;
  platform_.now = [](void* context) {
    running_board->poll();
    return running_board->real_->now(context);
  };
  platform_.wait_for_interrupt = nullptr;
  if (settings.interrupt && real_->wait_for_interrupt != nullptr) {
    platform_.wait_for_interrupt = [](void* context, std::uint64_t deadline) {
      const jali_platform& real = *running_board->real_;
      real.wait_for_interrupt(context, std::min(deadline, real.now(context) + kLongestSleep));
    };
  }
  running_board = this;
  try {
    program(platform_);
  } catch (...) {
    start_wipe();
    if (const jali_dma* dma = platform_.dma) {
      dma->reset(platform_.context);
      explicit_bzero(dma->buffer, dma->buffer_size);
      if (dma->flush != nullptr) dma->flush(platform_.context, 0, dma->buffer_size);
    }
    throw;
  }
}

void HardwareBoard::poll() const {
  if (poll_) poll_();
  running_board = this;  // it may have run another
}

void HardwareBoard::wipe_before_exit() {
  if (const HardwareBoard* board = latest_board) board->start_wipe();
}

void HardwareBoard::start_wipe() const {
  if (getpid() != owner_) return;
  real_->write(real_->context, isa::reg::kIrqEnable, 0);
  for (const isa::Command command : {isa::Command::Abort, isa::Command::Wipe}) {
    real_->write(real_->context, isa::reg::kCommand, static_cast<std::uint32_t>(command));
  }
}

}  // namespace jali
