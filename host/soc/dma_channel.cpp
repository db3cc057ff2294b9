#include "soc/dma_channel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

namespace jali::soc {
namespace {

constexpr std::uint64_t kAlignment = 8;     // the width of the stream
constexpr std::uint64_t kBurstBytes = 128;  // 16 beats, the most that a Zynq-7000 port takes

}  // namespace

DmaChannel::DmaChannel(const sc_core::sc_module_name& name, jali_direction direction,
                       const sc_core::sc_time& period)
    : sc_module(name),
      direction_(direction),
      period_(period),
      worker_(sc_core::sc_spawn([this] { work(); }, "work")) {
  control.register_b_transport(this, &DmaChannel::access);
}

jali_dma_status DmaChannel::reset(jali_dma_status status) {
  const jali_dma_status before = std::exchange(status_, status);
  if (before == JALI_DMA_BUSY) worker_.reset();
  return before;
}

void DmaChannel::access(Payload& payload, sc_core::sc_time& /*delay*/) {
  const auto is = [&payload](tlm::tlm_command command, std::uint64_t address, std::size_t size) {
    return payload.get_command() == command && payload.get_address() == address &&
           payload.get_data_length() == size;
  };
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
  if (const std::uint32_t status = status_; is(tlm::TLM_READ_COMMAND, kStatus, sizeof status)) {
    std::memcpy(payload.get_data_ptr(), &status, sizeof status);
  } else if (Transfer transfer; is(tlm::TLM_WRITE_COMMAND, kStart, sizeof transfer)) {
    std::memcpy(&transfer, payload.get_data_ptr(), sizeof transfer);
    start(transfer);
  } else {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  }
}

// A channel that has failed stays so until it is reset.
void DmaChannel::start(const Transfer& transfer) {
  if (status_ != JALI_DMA_IDLE || transfer.length == 0 || transfer.length > kMostBytes ||
      transfer.address % kAlignment != 0) {
    reset(JALI_DMA_FAILED);
    return;
  }
  transfer_ = transfer;
  status_ = JALI_DMA_BUSY;
  started_.notify();
}

void DmaChannel::work() {
  while (true) {
    while (status_ != JALI_DMA_BUSY) wait(started_);
    status_ = move() ? JALI_DMA_IDLE : JALI_DMA_FAILED;
  }
}

// A burst takes as long as the slower of the stream and the memory.
bool DmaChannel::move() {
  const auto cycles_for = [this](std::uint64_t bytes) {
    return static_cast<std::uint64_t>(std::ceil(static_cast<double>(bytes) / bytes_per_cycle_));
  };
  std::array<std::uint8_t, kBurstBytes> burst{};
  Payload payload;
  auto* end = new StreamEnd;  // a payload owns its extensions
  payload.set_extension(end);
  const auto exchange = [&](auto& socket, tlm::tlm_command command, std::uint64_t address,
                            std::size_t size) {
    prepare(payload, command, address, burst.data(), size);
    return transport(socket, payload) == tlm::TLM_OK_RESPONSE;
  };

  for (std::uint64_t done = 0; done < transfer_.length && !end->last;) {
    const sc_core::sc_time began = now();
    const std::uint64_t address = transfer_.address + done;
    std::uint64_t size = std::min(kBurstBytes, transfer_.length - done);
    if (direction_ == JALI_TO_CORE) {
      if (!exchange(memory, tlm::TLM_READ_COMMAND, address, size)) return false;
      if (!exchange(stream, tlm::TLM_WRITE_COMMAND, 0, size)) return false;
    } else {
      if (!exchange(stream, tlm::TLM_READ_COMMAND, 0, size)) return false;
      size = end->size;
      if (!exchange(memory, tlm::TLM_WRITE_COMMAND, address, size)) return false;
    }
    wait_until(began + times(cycles_for(done + size) - cycles_for(done), period_));
    done += size;
  }
  return direction_ == JALI_TO_CORE || end->last;  // a packet must fit in its transfer
}

}  // namespace jali::soc
