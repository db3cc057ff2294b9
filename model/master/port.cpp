#include "model/master/port.hpp"

#include "isa/generated/jali_ring.h"

namespace jali::model {
namespace {

constexpr bool is_the_rings(std::uint32_t address) {
  return address >> 12 == JALI_RING_REG_ADDRESS_LOW >> 12;
}

}  // namespace

void RingPort::show(RingOutputs& outputs) const {
  outputs.host = responses_;
  outputs.host.awready = !write_address_;
  outputs.host.wready = !write_data_;
  outputs.host.arready = !read_address_;
  outputs.core = to_core_;
  outputs.core.bready = outputs.core.rready = true;
}

std::optional<Answer> RingPort::answer(const PortOutputs& core) const {
  if (user_ != User::Job || !(core.bvalid || core.rvalid)) return std::nullopt;
  return Answer{.refused = core.bresp != kRespOkay, .data = core.rdata};
}

void RingPort::pass(User user, const Access& access, std::uint8_t strobe) {
  user_ = user;
  const auto address = static_cast<std::uint16_t>(access.address);
  if (access.data) {
    to_core_ = {
        .awvalid = true, .awaddr = address, .wvalid = true, .wdata = *access.data, .wstrb = strobe};
  } else {
    to_core_ = {.arvalid = true, .araddr = address};
  }
}

void RingPort::end_write(bool refused) {
  write_address_.reset();
  write_data_.reset();
  responses_.bvalid = true;
  responses_.bresp = refused ? kRespSlaveError : kRespOkay;
}

void RingPort::end_read(std::optional<std::uint32_t> data) {
  read_address_.reset();
  responses_.rvalid = true;
  responses_.rresp = data ? kRespOkay : kRespSlaveError;
  responses_.rdata = data.value_or(0);
}

void RingPort::shake_hands(const PortInputs& host, const PortOutputs& core) {
  if (host.bready) responses_.bvalid = false, responses_.bresp = 0;
  if (host.rready) responses_.rvalid = false, responses_.rresp = 0, responses_.rdata = 0;
  if (!write_address_ && host.awvalid) write_address_ = host.awaddr & ~3U;
  if (!write_data_ && host.wvalid)
    write_data_ = {host.wdata, static_cast<std::uint8_t>(host.wstrb & 0xFU)};
  if (!read_address_ && host.arvalid) read_address_ = host.araddr & ~3U;
  if (core.awready) to_core_.awvalid = false, to_core_.awaddr = 0;
  if (core.wready) to_core_.wvalid = false, to_core_.wdata = 0, to_core_.wstrb = 0;
  if (core.arready) to_core_.arvalid = false, to_core_.araddr = 0;
}

std::optional<RingRegisters::Write> RingPort::tick(const PortInputs& host, const PortOutputs& core,
                                                   const RingRegisters& registers,
                                                   const std::optional<Access>& request,
                                                   bool job_owns_core) {
  const RingPort before = *this;
  shake_hands(host, core);

  if (user_ != User::Nobody) {
    if (user_ == User::Host && core.bvalid) end_write(core.bresp != kRespOkay);
    if (user_ == User::Host && core.rvalid) {
      const std::uint32_t ours = read_address_ == isa::reg::kFeatures ? JALI_RING_FEATURE : 0;
      end_read(core.rresp == kRespOkay ? std::optional(core.rdata | ours) : std::nullopt);
    }
    if (core.bvalid || core.rvalid) user_ = User::Nobody;
  } else if (before.write_address_ && before.write_data_ && !before.responses_.bvalid) {
    const RingRegisters::Write write{*before.write_address_, before.write_data_->value};
    const bool harmless =
        write.address == isa::reg::kIrqEnable || write.address == isa::reg::kIrqPending;
    if (!is_the_rings(write.address) && (harmless || !job_owns_core)) {
      pass(User::Host, {write.address, write.data}, before.write_data_->strobe);
    } else {
      const bool accepted = before.write_data_->strobe == 0xF && registers.accepts(write);
      end_write(!accepted);
      if (accepted) return write;
    }
  } else if (before.read_address_ && !before.responses_.rvalid) {
    const std::uint16_t address = *before.read_address_;
    if (!is_the_rings(address) && (address < isa::reg::kProgramWindow || !job_owns_core)) {
      pass(User::Host, {address});
    } else {
      end_read(registers.read(address));
    }
  } else if (request) {
    pass(User::Job, *request);
  }
  return std::nullopt;
}

}  // namespace jali::model
