#include "soc/platform.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace jali::soc {
namespace {

// The host's program is ordinary code, so it gets an ordinary stack.
constexpr int kHostStack = 8 << 20;

// The kernel keeps a time-out until it is due, even if it was not needed.
constexpr std::uint64_t kLongestSleep = 1 << 20;

constexpr std::array kDirections{JALI_TO_CORE, JALI_FROM_CORE};

}  // namespace

// After a failure the slot answers nothing and raises the interrupt, so any wait ends.
PortOutputs Platform::Slot::tick(const PortInputs& inputs, CycleTrace* /*unused*/) {
  if (core == nullptr) return {};
  if (failure) return {.irq = true};
  try {
    if (!*observer) return core->tick(inputs, nullptr);
    const PortOutputs outputs = core->tick(inputs, &trace);
    (*observer)(trace);
    return outputs;
  } catch (...) {
    failure = std::current_exception();
    return {.irq = true};
  }
}

Platform::Platform(const sc_core::sc_module_name& name) : sc_module(name) {
  core_port_.bind(core_.registers);
  core_.irq.bind(irq_);
  core_.reset.bind(never_);
  dma_[JALI_TO_CORE].stream.bind(core_.stream_in);
  dma_[JALI_FROM_CORE].stream.bind(core_.stream_out);
  for (const jali_direction direction : kDirections) {
    dma_ports_[direction].bind(dma_[direction].control);
    dma_[direction].memory.bind(memory_ports_[direction]);
    memory_ports_[direction].register_b_transport(this, &Platform::access_memory);
  }
  sc_core::sc_spawn_options options;
  options.set_stack_size(kHostStack);
  sc_core::sc_spawn([this] { host(); }, "host", &options);
}

void Platform::run(BoardState& board, const BoardSettings& settings,
                   const Board::Observer& observer, const std::function<void()>& program) {
  board_ = &board;
  timing_ = settings.timing;
  program_ = &program;
  slot_.observer = &observer;
  core_.set_stalls(settings.stall_seed);
  for (DmaChannel& channel : dma_) channel.set_bandwidth(timing_.dma_bytes_per_cycle);
  sc_core::sc_start();
  board_ = nullptr;
  if (outcome_) std::rethrow_exception(std::exchange(outcome_, nullptr));
}

void Platform::host() {
  while (true) {
    run_program();
    wait(period_);  // an empty slot lowers the interrupt, so that every program starts alike
    sc_core::sc_pause();
    wait(sc_core::SC_ZERO_TIME);
  }
}

void Platform::run_program() {
  slot_.core = board_->top;
  for (const jali_direction direction : kDirections) {
    dma_[direction].reset(board_->dma_failed[direction] ? JALI_DMA_FAILED : JALI_DMA_IDLE);
  }
  try {
    (*program_)();
  } catch (...) {
    outcome_ = std::current_exception();
  }
  for (const jali_direction direction : kDirections) {
    board_->dma_failed[direction] = dma_[direction].reset() != JALI_DMA_IDLE;
  }
  slot_.core = nullptr;
  slot_.failure = nullptr;
}

void Platform::spend(std::uint64_t& account, std::uint64_t lead, std::uint64_t cycles,
                     const std::function<void()>& action) {
  const sc_core::sc_time began = now();
  // The host acts last in a cycle. The kernel's own order would depend on earlier programs.
  const auto reach = [&](std::uint64_t cycle) {
    wait_until(began + times(cycle, period_));
    wait(sc_core::SC_ZERO_TIME);
  };
  reach(lead);
  action();
  reach(std::max<std::uint64_t>(cycles, 1));  // or a host that polls would never see a change
  account += (now() - began).value() / period_.value();
  if (slot_.failure) std::rethrow_exception(slot_.failure);
}

// The access reaches the core halfway through its time.
void Platform::access_core(tlm::tlm_command command, std::uint32_t offset, std::uint32_t& value) {
  std::array<std::uint8_t, 4> bytes{};
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = (value >> (8 * i)) & 0xFF;
  Payload payload;
  prepare(payload, command, offset, bytes.data(), bytes.size());
  spend(board_->spent.registers, timing_.register_access / 2, timing_.register_access,
        [&] { transport(core_port_, payload); });
  if (!payload.is_response_ok()) {
    const bool silent = payload.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE;
    throw BusError(fmt::format(
        "the core {} a {} {:#x}", silent ? "did not answer" : "refused",
        payload.is_read() ? "read of" : fmt::format("write of {:#x} to", value), offset));
  }
  value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint32_t{bytes[i]} << (8 * i);
}

std::uint32_t Platform::read(std::uint32_t offset) {
  std::uint32_t value = 0;
  access_core(tlm::TLM_READ_COMMAND, offset, value);
  return value;
}

void Platform::write(std::uint32_t offset, std::uint32_t value) {
  access_core(tlm::TLM_WRITE_COMMAND, offset, value);
}

void Platform::wait_for_interrupt(std::uint64_t cycles) {
  for (std::uint64_t left = cycles; left > 0 && !irq_.read();) {
    const std::uint64_t sleep = std::min(left, kLongestSleep);
    spend(board_->spent.waiting, 0, 0, [&] { wait(times(sleep, period_), irq_.posedge_event()); });
    left -= sleep;
  }
}

void Platform::start_dma(jali_direction direction, std::size_t offset, std::size_t length) {
  DmaChannel::Transfer transfer{.address = offset, .length = length};
  Payload payload;
  prepare(payload, tlm::TLM_WRITE_COMMAND, DmaChannel::kStart, &transfer, sizeof transfer);
  const std::uint64_t cycles = std::max<std::uint64_t>(timing_.dma_start, 1);
  spend(board_->spent.dma, cycles, cycles, [&] { transport(dma_ports_.at(direction), payload); });
}

jali_dma_status Platform::dma_status(jali_direction direction) {
  std::uint32_t status = 0;
  Payload payload;
  prepare(payload, tlm::TLM_READ_COMMAND, DmaChannel::kStatus, &status, sizeof status);
  spend(board_->spent.dma, timing_.register_access / 2, timing_.register_access,
        [&] { transport(dma_ports_.at(direction), payload); });
  return static_cast<jali_dma_status>(status);
}

void Platform::reset_dma() {
  spend(board_->spent.dma, timing_.register_access / 2, timing_.register_access, [this] {
    for (DmaChannel& channel : dma_) channel.reset();
  });
}

void Platform::access_memory(Payload& payload, sc_core::sc_time& /*delay*/) {
  const std::uint64_t address = payload.get_address();
  const std::size_t size = payload.get_data_length();
  if (address > CachedMemory::kSize || size > CachedMemory::kSize - address) {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
    return;
  }
  std::uint8_t* bytes = board_->memory.bus_view() + address;
  if (payload.is_read()) {
    std::copy_n(bytes, size, payload.get_data_ptr());
  } else {
    std::copy_n(payload.get_data_ptr(), size, bytes);
    board_->memory.write_back(address, size);
  }
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

}  // namespace jali::soc
