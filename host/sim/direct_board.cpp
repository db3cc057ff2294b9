#include "sim/direct_board.hpp"

#include <utility>
#include <vector>

#include "sim/bus_master.hpp"

namespace jali {
namespace {

constexpr std::size_t kBufferBytes = 128 << 10;

// Asking for the engine's status lets this many cycles pass, unless something happens sooner.
constexpr unsigned kPollCycles = 64;

class DirectBoard final : public Board {
 public:
  DirectBoard(std::unique_ptr<Device> core, Refusals refusals)
      : bus_(std::move(core)), refusals_(refusals) {}

  void reset() override { bus_.reset(); }

  void run(const BoardSettings& settings, const Observer& observer,
           const HostProgram& program) override {
    bus_.set_stalls(settings.stall_seed);
    bus_.set_observer(observer);
    platform_.dma = settings.dma ? &dma_ : nullptr;
    platform_.wait_for_interrupt = settings.interrupt ? wait_for_interrupt : nullptr;
    program(platform_);
  }

 private:
  static DirectBoard& self(void* context) { return *static_cast<DirectBoard*>(context); }

  static std::uint32_t read(void* context, std::uint32_t offset) try {
    return self(context).bus_.read(offset);
  } catch (const BusError&) {
    if (self(context).refusals_ == Refusals::Thrown) throw;
    return 0;
  }

  static void write(void* context, std::uint32_t offset, std::uint32_t value) try {
    self(context).bus_.write(offset, value);
  } catch (const BusError&) {
    if (self(context).refusals_ == Refusals::Thrown) throw;
  }

  static void wait_for_interrupt(void* context, std::uint64_t deadline) {
    BusMaster& bus = self(context).bus_;
    if (deadline > bus.cycles()) bus.await_interrupt(deadline - bus.cycles());
  }

  static void start(void* context, jali_direction direction, std::size_t offset,
                    std::size_t length) {
    DirectBoard& board = self(context);
    const auto bytes = std::span(board.buffer_).subspan(offset, length);
    if (direction == JALI_TO_CORE) {
      board.bus_.start_sending(Beats(bytes));
    } else {
      board.bus_.start_receiving(bytes);
    }
  }

  static jali_dma_status status(void* context, jali_direction direction) {
    BusMaster& bus = self(context).bus_;
    const auto busy = [&] { return direction == JALI_TO_CORE ? bus.sending() : bus.receiving(); };
    for (unsigned cycle = 0; cycle < kPollCycles && busy(); ++cycle) bus.idle();
    return busy() ? JALI_DMA_BUSY : JALI_DMA_IDLE;
  }

  BusMaster bus_;
  Refusals refusals_;
  std::vector<std::uint8_t> buffer_ = std::vector<std::uint8_t>(kBufferBytes);
  jali_dma dma_{.buffer = buffer_.data(),
                .buffer_size = kBufferBytes,
                .max_transfer = kBufferBytes,
                .start = start,
                .status = status,
                .reset = [](void* context) { self(context).bus_.stop_streams(); },
                .flush = nullptr,
                .invalidate = nullptr};
  jali_platform platform_{.context = this,
                          .read = read,
                          .write = write,
                          .now = [](void* context) { return self(context).bus_.cycles(); },
                          .wait_for_interrupt = nullptr,
                          .dma = nullptr};
};

}  // namespace

std::unique_ptr<Board> make_direct_board(std::unique_ptr<Device> core, Refusals refusals) {
  return std::make_unique<DirectBoard>(std::move(core), refusals);
}

}  // namespace jali
