#include "soc/core_module.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace jali::soc {
namespace {

using sc_core::sc_time;

constexpr std::size_t kWordBytes = 4;
constexpr std::size_t kBeatSize = 8;
constexpr std::uint64_t kAddressSpace = 1 << 16;

// Cycles for a register access. The core needs a few, and random stalls a few hundred at worst.
constexpr unsigned kPatience = 10'000;

// Bounds how far the core can be past the end of an sc_start(duration), which is not an event.
constexpr std::uint64_t kMostCyclesAhead = 1024;

// Two cores would otherwise wait for each other for ever.
constexpr unsigned kMostDeltas = 16;

std::uint64_t get_bytes(const unsigned char* bytes, std::size_t count) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < count; ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
  return value;
}

void put_bytes(unsigned char* bytes, std::size_t count, std::uint64_t value) {
  for (std::size_t i = 0; i < count; ++i) bytes[i] = static_cast<unsigned char>(value >> (8 * i));
}

// A streaming access that would use only part of the bus in a beat. A width of 0 was never set.
bool is_narrow(const Payload& payload, std::size_t bus_bytes) {
  const std::size_t width = payload.get_streaming_width();
  return width < payload.get_data_length() && width % bus_bytes != 0;
}

// Whether the payload is well formed. If not, it has its response.
bool accept(Payload& payload, bool right_command, bool right_length) {
  if (!right_command) {
    payload.set_response_status(tlm::TLM_COMMAND_ERROR_RESPONSE);
  } else if (payload.get_byte_enable_ptr() != nullptr) {
    payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
  } else if (payload.get_data_length() == 0 || !right_length) {
    payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
  } else {
    return true;
  }
  return false;
}

}  // namespace

CoreModule::CoreModule(const sc_core::sc_module_name& name, Device& device, const sc_time& period)
    : sc_module(name), device_(device), period_(period) {
  if (period == sc_core::SC_ZERO_TIME) throw std::invalid_argument("the core's period is zero");
  registers.register_b_transport(this, &CoreModule::access_registers);
  stream_in.register_b_transport(this, &CoreModule::write_stream);
  stream_out.register_b_transport(this, &CoreModule::read_stream);
  sc_core::sc_spawn_options method;
  method.spawn_method();
  sc_core::sc_spawn([this] { advance(); }, "advance", &method);
}

void CoreModule::set_stalls(std::optional<std::uint64_t> seed) {
  for (unsigned channel = 0; channel < kChannels; ++channel) {
    stalls_[channel] = seed ? Stalls(*seed, channel) : Stalls();
  }
}

void CoreModule::access_registers(Payload& payload, sc_time& delay) {
  const bool in_one_word =
      payload.get_address() % kWordBytes + payload.get_data_length() <= kWordBytes;
  if (payload.get_address() >= kAddressSpace) {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  } else if (accept(payload, payload.is_read() || payload.is_write(),
                    in_one_word && !is_narrow(payload, kWordBytes))) {
    serve(lite_, payload, delay);
  }
}

void CoreModule::write_stream(Payload& payload, sc_time& delay) {
  if (accept(payload, payload.is_write(), !is_narrow(payload, kBeatSize)))
    serve(in_, payload, delay);
}

void CoreModule::read_stream(Payload& payload, sc_time& delay) {
  if (accept(payload, payload.is_read(), !is_narrow(payload, kBeatSize)))
    serve(out_, payload, delay);
}

void CoreModule::serve(Port& port, Payload& payload, sc_time& delay) {
  wait_until(now() + delay);
  delay = sc_core::SC_ZERO_TIME;
  while (port.in_use) sc_core::wait(port.freed);

  const auto release = [&port] {
    port.payload = nullptr;
    port.in_use = false;
    port.done.cancel();
    port.freed.notify();
  };
  port.in_use = true;
  static_cast<Progress&>(port) = {.payload = &payload};
  try {
    sc_core::wait(port.done);
  } catch (const sc_core::sc_unwind_exception&) {
    release();
    throw;
  }
  release();
}

// Runs at a clock edge, once the other processes have made their requests for the next cycle.
void CoreModule::advance() {
  if (irq.read() != irq_) irq.write(irq_);
  const sc_time quiet = sc_core::sc_time_to_pending_activity();
  if (quiet == sc_core::SC_ZERO_TIME && deltas_++ < kMostDeltas) {
    next_trigger(sc_core::SC_ZERO_TIME);
    return;
  }
  deltas_ = 0;
  const std::uint64_t most = std::min<std::uint64_t>(quiet.value() / period_.value(),  //
                                                     kMostCyclesAhead);
  pins_.reset = reset.read();
  ahead_ = 0;
  news_ = false;
  do {
    ++ahead_;
    tick();
  } while (ahead_ < most && !news_);
  next_trigger(times(ahead_, period_));
}

void CoreModule::tick() {
  drive_registers();
  drive_streams();
  const PortOutputs outputs = entropy_.tick(device_, pins_, nullptr);
  if (pins_.reset) {
    for (Port* port : {&lite_, &in_, &out_}) {
      if (port->payload != nullptr) finish(*port, tlm::TLM_GENERIC_ERROR_RESPONSE);
    }
  }
  if (lite_.payload != nullptr) follow_registers(outputs);
  follow_streams(outputs);
  const bool level = outputs.irq && !pins_.reset;
  news_ |= level != irq_;
  irq_ = level;
}

// A source may put off raising `valid`, but then holds it until it is taken.
void CoreModule::drive_registers() {
  const Payload* payload = lite_.payload;
  const bool writes = payload != nullptr && payload->is_write();
  const bool reads = payload != nullptr && payload->is_read();
  pins_.awvalid = writes && !lite_.address_taken && (pins_.awvalid || stalls_[kAw].allow());
  pins_.wvalid = writes && !lite_.data_taken && (pins_.wvalid || stalls_[kW].allow());
  pins_.bready = writes && stalls_[kB].allow();
  pins_.arvalid = reads && !lite_.address_taken && (pins_.arvalid || stalls_[kAr].allow());
  pins_.rready = reads && stalls_[kR].allow();
  if (payload == nullptr) return;

  const std::size_t lane = payload->get_address() % kWordBytes;
  pins_.awaddr = pins_.araddr = static_cast<std::uint16_t>(payload->get_address() - lane);
  if (reads) return;
  const std::size_t size = payload->get_data_length();
  pins_.wdata = static_cast<std::uint32_t>(get_bytes(payload->get_data_ptr(), size) << (8 * lane));
  pins_.wstrb = static_cast<std::uint8_t>(((1U << size) - 1) << lane);
}

void CoreModule::follow_registers(const PortOutputs& outputs) {
  Payload& payload = *lite_.payload;
  const bool asked = lite_.address_taken && (payload.is_read() || lite_.data_taken);
  lite_.address_taken |= (pins_.awvalid && outputs.awready) || (pins_.arvalid && outputs.arready);
  lite_.data_taken |= pins_.wvalid && outputs.wready;

  const bool answered = (pins_.bready && outputs.bvalid) || (pins_.rready && outputs.rvalid);
  if (asked && answered) {
    if (payload.is_read()) {
      put_bytes(payload.get_data_ptr(), payload.get_data_length(),
                outputs.rdata >> (payload.get_address() % kWordBytes * 8));
    }
    const bool okay = (payload.is_read() ? outputs.rresp : outputs.bresp) == kRespOkay;
    finish(lite_, okay ? tlm::TLM_OK_RESPONSE : tlm::TLM_GENERIC_ERROR_RESPONSE);
  } else if (++lite_.cycles == kPatience) {
    finish(lite_, tlm::TLM_INCOMPLETE_RESPONSE);
  }
}

void CoreModule::drive_streams() {
  pins_.out_tready = out_.payload != nullptr && stalls_[kOut].allow();
  pins_.in_tvalid = in_.payload != nullptr && (pins_.in_tvalid || stalls_[kIn].allow());
  if (!pins_.in_tvalid) return;
  pins_.in_tdata = get_bytes(in_.payload->get_data_ptr() + in_.bytes,
                             std::min(kBeatSize, in_.payload->get_data_length() - in_.bytes));
}

void CoreModule::follow_streams(const PortOutputs& outputs) {
  if (in_.payload != nullptr && pins_.in_tvalid && outputs.in_tready) {
    pins_.in_tvalid = false;
    in_.bytes += kBeatSize;
    if (in_.bytes >= in_.payload->get_data_length()) finish(in_, tlm::TLM_OK_RESPONSE);
  }
  if (out_.payload == nullptr || !pins_.out_tready || !outputs.out_tvalid) return;

  Payload& payload = *out_.payload;
  const auto offered = static_cast<std::size_t>(std::countr_one(outputs.out_tkeep));
  const std::size_t kept = std::min(offered, payload.get_data_length() - out_.bytes);
  put_bytes(payload.get_data_ptr() + out_.bytes, kept, outputs.out_tdata);
  out_.bytes += kept;
  if (!outputs.out_tlast && out_.bytes < payload.get_data_length()) return;
  if (auto* end = payload.get_extension<StreamEnd>()) {
    end->size = out_.bytes;
    end->last = outputs.out_tlast;
  }
  finish(out_, kept == offered ? tlm::TLM_OK_RESPONSE : tlm::TLM_BURST_ERROR_RESPONSE);
}

void CoreModule::finish(Port& port, tlm::tlm_response_status status) {
  port.payload->set_response_status(status);
  port.payload = nullptr;
  port.done.notify(times(ahead_, period_));
  news_ = true;
}

}  // namespace jali::soc
