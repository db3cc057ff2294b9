#include "sim/bus_master.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jali {
namespace {

// Cycles to wait for one handshake. The core needs a few, and random stalls a few hundred at worst.
constexpr unsigned kPatience = 10'000;
constexpr unsigned kResetCycles = 2;

}  // namespace

void BusMaster::set_stalls(std::optional<std::uint64_t> seed) {
  for (unsigned channel = 0; channel < kChannels; ++channel) {
    stalls_[channel] = seed ? Stalls(*seed, channel) : Stalls();
  }
}

inline PortOutputs BusMaster::tick() {
  ++cycles_;
  if (!observer_) return entropy_.tick(*device_, pins_, nullptr);
  const PortOutputs ports = entropy_.tick(*device_, pins_, &trace_);
  observer_(trace_);
  return ports;
}

inline void BusMaster::offer(Channel channel, bool pending, bool& valid) {
  valid = pending && (valid || stalls_[channel].allow());
}

void BusMaster::take_beat(const PortOutputs& ports) {
  const std::size_t left = incoming_.size();
  const std::size_t count = std::min<std::size_t>(left, kBeatBytes);
  if (ports.out_tkeep != (1U << count) - 1 || ports.out_tlast != (count == left)) {
    throw BusError(
        fmt::format("the output stream has TKEEP {:#x} and TLAST {:d} with {} bytes left",
                    ports.out_tkeep, ports.out_tlast, left));
  }
  for (std::size_t i = 0; i < count; ++i) {
    incoming_[i] = static_cast<std::uint8_t>(ports.out_tdata >> (8 * i));
  }
  incoming_ = incoming_.subspan(count);
}

inline PortOutputs BusMaster::tick_streaming() {
  if (!pins_.in_tvalid && !outgoing_.done() && stalls_[kIn].allow()) {
    pins_.in_tvalid = true;
    pins_.in_tdata = outgoing_.next();
  }
  pins_.out_tready = receiving() && stalls_[kOut].allow();
  const PortOutputs ports = tick();
  if (ports.in_tready) pins_.in_tvalid = false;
  if (pins_.out_tready && ports.out_tvalid) take_beat(ports);
  return ports;
}

void BusMaster::release_lite() {
  pins_ = {.in_tvalid = pins_.in_tvalid, .in_tdata = pins_.in_tdata};
}

void BusMaster::stop_streams() {
  outgoing_ = {};
  incoming_ = {};
  pins_ = {};
}

void BusMaster::reset() {
  stop_streams();
  for (unsigned i = 0; i < kResetCycles; ++i) device_->tick({.reset = true}, nullptr);
}

void BusMaster::write(std::uint32_t address, std::uint32_t value) {
  release_lite();
  pins_.awaddr = static_cast<std::uint16_t>(address);
  pins_.wdata = value;
  pins_.wstrb = 0xf;
  bool address_pending = true;
  bool data_pending = true;
  for (unsigned waited = 0; waited < kPatience; ++waited) {
    offer(kAw, address_pending, pins_.awvalid);
    offer(kW, data_pending, pins_.wvalid);
    pins_.bready = stalls_[kB].allow();
    const PortOutputs ports = tick_streaming();
    if (ports.bvalid && (address_pending || data_pending)) {
      throw BusError(fmt::format("the core answered a write to {:#x} before taking it", address));
    }
    if (pins_.awvalid && ports.awready) address_pending = false;
    if (pins_.wvalid && ports.wready) data_pending = false;
    if (pins_.bready && ports.bvalid) {
      release_lite();
      if (ports.bresp == kRespOkay) return;
      throw BusError(fmt::format("the core refused a write of {:#x} to {:#x}", value, address));
    }
  }
  throw BusError(fmt::format("the core did not answer a write to {:#x}", address));
}

std::uint32_t BusMaster::read(std::uint32_t address) {
  release_lite();
  pins_.araddr = static_cast<std::uint16_t>(address);
  bool pending = true;
  for (unsigned waited = 0; waited < kPatience; ++waited) {
    offer(kAr, pending, pins_.arvalid);
    pins_.rready = stalls_[kR].allow();
    const PortOutputs ports = tick_streaming();
    if (ports.rvalid && pending) {
      throw BusError(fmt::format("the core answered a read of {:#x} before taking it", address));
    }
    if (pins_.arvalid && ports.arready) pending = false;
    if (pins_.rready && ports.rvalid) {
      release_lite();
      if (ports.rresp == kRespOkay) return ports.rdata;
      throw BusError(fmt::format("the core refused a read of {:#x}", address));
    }
  }
  throw BusError(fmt::format("the core did not answer a read of {:#x}", address));
}

bool BusMaster::idle() { return tick_streaming().irq; }

bool BusMaster::await_interrupt(std::uint64_t limit) {
  for (; limit > 0 && (sending() || receiving()); --limit) {
    if (tick_streaming().irq) return true;
  }
  // A simulation spends nearly all its time here.
  pins_.out_tready = false;
  for (; limit > 0; --limit) {
    if (tick().irq) return true;
  }
  return false;
}

void BusMaster::send(Beats& beats) {
  start_sending(std::exchange(beats, {}));
  for (unsigned waited = 0; sending();) {
    idle();
    waited = pins_.in_tvalid ? waited + 1 : 0;
    if (waited < kPatience) continue;
    stop_streams();
    throw BusError("the core stopped taking the input stream");
  }
}

std::vector<std::uint8_t> BusMaster::receive(std::size_t size) {
  std::vector<std::uint8_t> bytes(size);
  start_receiving(bytes);
  try {
    for (unsigned waited = 0; receiving();) {
      const std::size_t left = incoming_.size();
      idle();
      waited = incoming_.size() == left ? waited + 1 : 0;
      if (waited == kPatience) throw BusError("the core stopped giving the output stream");
    }
  } catch (...) {
    stop_streams();  // as `bytes` is going
    throw;
  }
  return bytes;
}

std::optional<std::uint64_t> BusMaster::send_until_interrupt(Beats& beats, std::uint64_t limit) {
  const std::uint64_t start = cycles_;
  start_sending(std::exchange(beats, {}));
  const bool interrupted = await_interrupt(limit);
  stop_streams();  // a program need not take its whole message
  return interrupted ? std::optional(cycles_ - start - 1) : std::nullopt;
}

}  // namespace jali
