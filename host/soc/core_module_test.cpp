// The core's module in a platform of someone else's: two cores on different clocks, each with a
// host that has no driver and no DMA engine.
#include "soc/core_module.hpp"

#include <array>
#include <string>
#include <vector>

#include "assembler/assembler.hpp"
#include "model/model.hpp"
#include "tb/catch.hpp"

// Catch2 has the main() here.
extern "C" int sc_main(int /*argc*/, char* /*argv*/[]) { return 2; }

namespace jali::soc {
namespace {

namespace reg = isa::reg;
using sc_core::sc_time;

constexpr auto kHash = R"(
.input  msg, stream
.output digest, 32
    sha3_256
    absorb_stream
    squeeze digest
    halt ok
)";

class System : public sc_core::sc_module {
 public:
  bool finished = false;

  System(const sc_core::sc_module_name& name, const sc_time& period)
      : sc_module(name), period_(period) {
    registers_.bind(core_.registers);
    in_.bind(core_.stream_in);
    out_.bind(core_.stream_out);
    core_.reset.bind(reset_);
    core_.irq.bind(irq_);
    sc_core::sc_spawn_options options;
    options.set_stack_size(1 << 20);
    sc_core::sc_spawn([this] { host(); }, "host", &options);
  }

 private:
  template <typename Socket>
  static tlm::tlm_response_status send(Socket& socket, tlm::tlm_command command,
                                       std::uint64_t address, void* data, std::size_t size) {
    Payload payload;
    prepare(payload, command, address, data, size);
    return transport(socket, payload);
  }

  void write(std::uint32_t address, std::uint32_t value) {
    CHECK(send(registers_, tlm::TLM_WRITE_COMMAND, address, &value, 4) == tlm::TLM_OK_RESPONSE);
  }

  std::uint32_t read(std::uint32_t address, std::size_t size = 4) {
    std::uint32_t value = 0;
    CHECK(send(registers_, tlm::TLM_READ_COMMAND, address, &value, size) == tlm::TLM_OK_RESPONSE);
    return value;
  }

  void reset_core() {
    reset_.write(true);
    wait(times(2, period_));
    reset_.write(false);
    wait(period_);
  }

  void host() {
    reset_core();
    hash();
    access_bytes();
    meet_refusals();
    stream_narrowly();
    share_a_socket();
    reset_in_a_transaction();
    finished = true;
  }

  void hash() {
    std::uint32_t address = reg::kProgramWindow;
    for (const isa::Word& word : assemble(kHash, "hash.s").code) {
      for (const std::uint64_t part : {word.low, word.low >> 32, word.high, word.high >> 32}) {
        write(std::exchange(address, address + 4), static_cast<std::uint32_t>(part));
      }
    }
    std::string message = "abc";
    write(reg::kIrqEnable, 1);
    write(reg::kMessageLength, 3);
    write(reg::kCommand, static_cast<std::uint32_t>(isa::Command::Run));
    const sc_time began = now();
    CHECK(send(in_, tlm::TLM_WRITE_COMMAND, 0, message.data(), 3) == tlm::TLM_OK_RESPONSE);
    wait(irq_.posedge_event());
    const sc_time took = now() - began;
    CHECK(took == times(read(reg::kCycles), period_));

    write(reg::kTransferLength, 4);
    write(reg::kCommand, static_cast<std::uint32_t>(isa::Command::Store));
    std::vector<std::uint8_t> digest(100);
    Payload payload;
    auto* end = new StreamEnd;
    payload.set_extension(end);
    prepare(payload, tlm::TLM_READ_COMMAND, 0, digest.data(), digest.size());
    CHECK(transport(out_, payload) == tlm::TLM_OK_RESPONSE);
    CHECK(end->last);
    digest.resize(end->size);
    CHECK(digest == std::vector<std::uint8_t>{0x3a, 0x98, 0x5d, 0xa7});  // FIPS 202's example
  }

  void access_bytes() {
    std::uint8_t byte = 0xEE;
    write(reg::kBytesWindow, 0x44332211);
    send(registers_, tlm::TLM_WRITE_COMMAND, reg::kBytesWindow + 1, &byte, 1);
    CHECK(read(reg::kBytesWindow) == 0x4433EE11);
    CHECK(read(reg::kBytesWindow + 2, 2) == 0x4433);
  }

  void meet_refusals() {
    std::uint64_t data = 0;
    const auto reading = [&](std::uint64_t address, std::size_t size) {
      return send(registers_, tlm::TLM_READ_COMMAND, address, &data, size);
    };
    CHECK(reading(reg::kCommand, 4) == tlm::TLM_GENERIC_ERROR_RESPONSE);
    CHECK(reading(0x10000, 4) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
    CHECK(reading(2, 4) == tlm::TLM_BURST_ERROR_RESPONSE);
    CHECK(reading(0, 0) == tlm::TLM_BURST_ERROR_RESPONSE);
    CHECK(send(in_, tlm::TLM_READ_COMMAND, 0, &data, 8) == tlm::TLM_COMMAND_ERROR_RESPONSE);
    CHECK(send(out_, tlm::TLM_WRITE_COMMAND, 0, &data, 8) == tlm::TLM_COMMAND_ERROR_RESPONSE);
  }

  void stream_narrowly() {
    std::array<std::uint64_t, 2> data{0x1111, 0x2222};
    const auto stream = [&](auto& socket, tlm::tlm_command command, unsigned size, unsigned width) {
      Payload payload;
      prepare(payload, command, reg::kBytesWindow, data.data(), size);
      payload.set_streaming_width(width);
      return transport(socket, payload);
    };
    write(reg::kBytesWindow, 7);
    write(reg::kTransferLength, 16);
    for (const unsigned width : {1, 2, 3}) {
      CHECK(stream(registers_, tlm::TLM_WRITE_COMMAND, 4, width) == tlm::TLM_BURST_ERROR_RESPONSE);
      CHECK(stream(registers_, tlm::TLM_READ_COMMAND, 4, width) == tlm::TLM_BURST_ERROR_RESPONSE);
    }
    for (const unsigned width : {1, 4, 12}) {
      CHECK(stream(in_, tlm::TLM_WRITE_COMMAND, 16, width) == tlm::TLM_BURST_ERROR_RESPONSE);
      CHECK(stream(out_, tlm::TLM_READ_COMMAND, 16, width) == tlm::TLM_BURST_ERROR_RESPONSE);
    }
    CHECK(read(reg::kBytesWindow) == 7);

    CHECK(stream(registers_, tlm::TLM_WRITE_COMMAND, 4, 0) == tlm::TLM_OK_RESPONSE);
    write(reg::kCommand, static_cast<std::uint32_t>(isa::Command::Load));
    CHECK(stream(in_, tlm::TLM_WRITE_COMMAND, 16, 8) == tlm::TLM_OK_RESPONSE);
    while (read(reg::kTransferring) != 0) continue;
    CHECK(read(reg::kBytesWindow + 8) == 0x2222);
  }

  void share_a_socket() {
    const sc_time began = now();
    auto other = sc_core::sc_spawn([this] { write(reg::kBytesWindow + 8, 8); });
    write(reg::kBytesWindow + 12, 12);
    if (!other.terminated()) wait(other.terminated_event());
    CHECK(now() - began == times(2 * 3, period_));
    CHECK(read(reg::kBytesWindow + 8) + read(reg::kBytesWindow + 12) == 20);
  }

  void reset_in_a_transaction() {
    auto status = tlm::TLM_INCOMPLETE_RESPONSE;
    std::uint64_t beat = 0;
    sc_core::sc_spawn([&] { status = send(out_, tlm::TLM_READ_COMMAND, 0, &beat, 8); });
    wait(times(5000, period_) + period_ / 3);
    CHECK(status == tlm::TLM_INCOMPLETE_RESPONSE);
    CHECK(irq_.read());
    reset_core();
    CHECK(status == tlm::TLM_GENERIC_ERROR_RESPONSE);
    CHECK_FALSE(irq_.read());
    CHECK(read(reg::kState) == static_cast<std::uint32_t>(isa::State::Idle));
  }

  sc_time period_;
  std::unique_ptr<Device> model_ = make_model();
  CoreModule core_{"core", *model_, period_};
  tlm_utils::simple_initiator_socket<System> registers_{"registers"};
  tlm_utils::simple_initiator_socket<System, 64> in_{"in"};
  tlm_utils::simple_initiator_socket<System, 64> out_{"out"};
  sc_core::sc_signal<bool> reset_{"reset"};
  sc_core::sc_signal<bool> irq_{"irq"};
};

// One case, because a process elaborates once.
TEST_CASE("the core's module works in another platform") {
  System fast("fast", sc_time(4, sc_core::SC_NS));
  System slow("slow", sc_time(10, sc_core::SC_NS));
  sc_core::sc_start(100, sc_core::SC_US);
  CHECK(fast.finished);
  CHECK(slow.finished);
}

}  // namespace
}  // namespace jali::soc
