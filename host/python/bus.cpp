#include "python/bus.hpp"

#include <jali/mmio.h>

#include <array>
#include <chrono>
#include <utility>

#include "runtime/hardware_board.hpp"
#include "sim/errors.hpp"

namespace jali::python {
namespace {

namespace py = pybind11;

constexpr std::uint64_t kWipeMicroseconds = 1'000'000;

class BusBoard final : public Board {
 public:
  BusBoard(py::object core, py::object engine, py::object buffer, std::function<void()> poll)
      : held_(new Held{std::move(core), std::move(engine), std::move(buffer), {}}) {
    jali_mmio_config config{};
    config.core = addresses_.data();
    config.context = this;
    config.now = now;
    config.read = read;
    config.write = write;
    if (!held_->engine.is_none()) add_dma(config);
    if (jali_mmio_init(&mmio_, &config) != JALI_OK) {
      throw UsageError(
          "the engine must have no scatter-gather, and its buffer at least 256 bytes, with a size "
          "and an address that are multiples of 64");
    }
    wipe_leftovers();
    const std::shared_ptr<const jali_platform> platform(&mmio_.platform, [](auto*) {});
    board_ = std::make_unique<HardwareBoard>(platform, std::move(poll));
  }

  ~BusBoard() override {  // NOLINT(bugprone-exception-escape): only pybind11's own start could
    closing_ = true;
    board_ = nullptr;
    const py::gil_scoped_acquire locked;
    held_.reset();
  }

  void reset() override { (*board_).reset(); }

  void run(const BoardSettings& settings, const Observer& observer,
           const HostProgram& program) override {
    board_->run(settings, observer, program);
  }

 private:
  static constexpr std::size_t kCoreWords = 0x4000;
  static constexpr std::size_t kEngineWords = 0x20;

  struct Held {
    py::object core, engine, buffer;
    py::buffer_info bytes;
  };

  void add_dma(jali_mmio_config& config) {
    held_->bytes = py::buffer(held_->buffer).request(true);
    if (PyBuffer_IsContiguous(held_->bytes.view(), 'C') == 0) {
      throw UsageError("the DMA's buffer must be contiguous");
    }
    config.dma = &addresses_[kCoreWords];
    config.buffer.data = static_cast<std::uint8_t*>(held_->bytes.ptr);
    config.buffer.size = held_->bytes.view()->len;
    config.buffer.address = py::int_(held_->buffer.attr("device_address"));
    config.buffer.context = this;
    config.buffer.flush = [](void* self, void*, std::size_t) { keep_up(self, "flush"); };
    config.buffer.invalidate = [](void* self, void*, std::size_t) { keep_up(self, "invalidate"); };
  }

  // As jali_uio_open does, for a process that was killed.
  void wipe_leftovers() const {
    jali_platform registers = mmio_.platform;
    registers.dma = nullptr;
    const auto core = std::make_unique<jali_core>();
    if (jali_init(core.get(), &registers, kWipeMicroseconds) != JALI_OK) return;
    jali_wipe(core.get());
    if (const jali_dma* dma = mmio_.platform.dma) dma->reset(registers.context);
  }

  // The addresses only tell the callbacks which block and register is meant.
  std::pair<py::handle, std::size_t> register_at(const volatile std::uint32_t* address) const {
    const std::size_t word = address - addresses_.data();
    return {word < kCoreWords ? held_->core : held_->engine, word % kCoreWords * 4};
  }

  static std::uint64_t now(void* /*context*/) {
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::microseconds>(time).count();
  }

  static std::uint32_t read(void* context, const volatile std::uint32_t* address) {
    const py::gil_scoped_acquire locked;
    const auto [block, offset] = static_cast<BusBoard*>(context)->register_at(address);
    return py::int_(block.attr("read")(offset));
  }

  static void write(void* context, volatile std::uint32_t* address, std::uint32_t value) {
    const BusBoard& self = *static_cast<BusBoard*>(context);
    const py::gil_scoped_acquire locked;
    const auto [block, offset] = self.register_at(address);
    try {
      block.attr("write")(offset, value);
    } catch (py::error_already_set& error) {
      if (!self.closing_) throw;
      error.discard_as_unraisable("the last wipe of a Jali core");
    }
  }

  static void keep_up(void* context, const char* method) {
    const py::gil_scoped_acquire locked;
    static_cast<BusBoard*>(context)->held_->buffer.attr(method)();
  }

  std::unique_ptr<Held> held_;
  std::array<std::uint32_t, kCoreWords + kEngineWords> addresses_{};
  jali_mmio mmio_{};
  std::unique_ptr<Board> board_;
  bool closing_ = false;
};

}  // namespace

std::unique_ptr<Board> make_bus_board(const py::object& core, const py::object& engine,
                                      const py::object& buffer, std::function<void()> poll) {
  return std::make_unique<BusBoard>(core, engine, buffer, std::move(poll));
}

}  // namespace jali::python
