// The host's side of the core's AXI4-Lite and AXI4-Stream ports. Every wait is bounded.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "model/device.hpp"
#include "sim/beats.hpp"
#include "sim/entropy_source.hpp"
#include "sim/errors.hpp"
#include "sim/stalls.hpp"

namespace jali {

class BusMaster {
 public:
  using Observer = std::function<void(const CycleTrace&)>;

  explicit BusMaster(std::unique_ptr<Device> device) : device_(std::move(device)) {}

  void set_stalls(std::optional<std::uint64_t> seed);

  // It sees every cycle. With none, the device is spared the trace.
  void set_observer(Observer observer) { observer_ = std::move(observer); }

  [[nodiscard]] std::uint64_t cycles() const { return cycles_; }

  void reset();
  void write(std::uint32_t address, std::uint32_t value);
  std::uint32_t read(std::uint32_t address);

  // Puts all the beats on the input stream.
  void send(Beats& beats);

  // Takes one packet of `size` bytes from the output stream.
  std::vector<std::uint8_t> receive(std::size_t size);

  // Offers the beats until `irq` rises. Returns the cycles that this took, or empty after `limit`.
  std::optional<std::uint64_t> send_until_interrupt(Beats& beats, std::uint64_t limit);

  // These streams go on in the background, during any call that takes cycles.
  void start_sending(Beats beats) { outgoing_ = beats; }
  void start_receiving(std::span<std::uint8_t> packet) { incoming_ = packet; }
  [[nodiscard]] bool sending() const { return pins_.in_tvalid || !outgoing_.done(); }
  [[nodiscard]] bool receiving() const { return !incoming_.empty(); }
  void stop_streams();

  // One cycle. Returns `irq`.
  bool idle();

  // Returns false if `irq` is still low after `limit` cycles.
  bool await_interrupt(std::uint64_t limit);

 private:
  enum Channel : std::uint8_t { kAw, kW, kB, kAr, kR, kIn, kOut, kChannels };

  PortOutputs tick();
  PortOutputs tick_streaming();
  void take_beat(const PortOutputs& ports);

  // AXI's rule for a source: it may put off raising `valid`, but then holds it until it is taken.
  void offer(Channel channel, bool pending, bool& valid);
  void release_lite();

  std::unique_ptr<Device> device_;
  PortInputs pins_;
  EntropySource entropy_;
  std::array<Stalls, kChannels> stalls_;
  Beats outgoing_;
  std::span<std::uint8_t> incoming_;
  std::uint64_t cycles_ = 0;
  Observer observer_;
  CycleTrace trace_;
};

}  // namespace jali
