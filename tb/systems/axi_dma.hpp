// The registers of an AXI DMA in direct register mode, as AMD's guide PG021 describes them.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "sim/bus_master.hpp"

namespace jali::stand_in {

class AxiDma {
 public:
  AxiDma(BusMaster& bus, std::span<std::uint8_t> memory) : bus_(bus), memory_(memory) {}

  [[nodiscard]] std::uint32_t read(std::uint32_t offset) const {
    if (offset >= kTotals) return totals_.at((offset - kTotals) / 4);
    const unsigned way = offset / kChannelBytes;
    const Channel& channel = channels_.at(way);
    const bool busy = way == kToCore ? bus_.sending() : bus_.receiving();
    switch (offset % kChannelBytes) {
      case kControl:
        return channel.running ? kRun : 0;
      case kStatus:
        if (!channel.running) return kHalted;
        return channel.length != 0 && !busy ? kIdle : 0;
      case kLength:
        return channel.length;
      default:
        throw BusError("the engine has no such register to read");
    }
  }

  void write(std::uint32_t offset, std::uint32_t value) {
    const unsigned way = offset / kChannelBytes;
    Channel& channel = channels_.at(way);
    switch (offset % kChannelBytes) {
      case kControl:
        channel.running = (value & kRun) != 0;
        if ((value & kReset) != 0) reset();
        break;
      case kAddress:
        channel.address = value;
        break;
      case kLength:
        if (channel.running) start(way, value);
        break;
      default:
        throw BusError("the engine has no such register to write");
    }
  }

 private:
  static constexpr unsigned kToCore = 0;
  static constexpr std::uint32_t kChannelBytes = 0x30;
  static constexpr std::uint32_t kControl = 0, kStatus = 4, kAddress = 0x18, kLength = 0x28;
  static constexpr std::uint32_t kRun = 1, kReset = 4, kHalted = 1, kIdle = 2;
  static constexpr std::uint32_t kTotals = 0x100;  // only here: each channel's bytes so far

  struct Channel {
    bool running = false;
    std::uint32_t address = 0;
    std::uint32_t length = 0;
  };

  void reset() {
    bus_.stop_streams();
    channels_ = {};
  }

  void start(unsigned way, std::uint32_t length) {
    Channel& channel = channels_.at(way);
    if (way == kToCore ? bus_.sending() : bus_.receiving()) throw BusError("the channel is busy");
    if (channel.address % 8 != 0 || std::uint64_t{channel.address} + length > memory_.size()) {
      throw BusError("a transfer is not aligned, or not in memory");
    }
    channel.length = length;
    totals_.at(way) += length;
    const auto bytes = memory_.subspan(channel.address, length);
    if (way == kToCore) {
      bus_.start_sending(Beats(bytes));
    } else {
      bus_.start_receiving(bytes);
    }
  }

  BusMaster& bus_;
  std::span<std::uint8_t> memory_;
  std::array<Channel, 2> channels_{};
  std::array<std::uint32_t, 2> totals_{};
};

}  // namespace jali::stand_in
