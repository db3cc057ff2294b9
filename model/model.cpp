// jali_top and jali_registers: the register map, in front of the core.
#include "model/model.hpp"

#include "model/core.hpp"
#include "model/host/axi_lite.hpp"
#include "model/host/message.hpp"
#include "model/host/transfer.hpp"
#include "model/host/wipe.hpp"

namespace jali::model {
namespace {

using isa::Command;
using isa::State;
namespace reg = isa::reg;

bool in_program(std::uint32_t address) {
  return address - reg::kProgramWindow < reg::kProgramWindowSize;
}
bool in_bytes(std::uint32_t address) { return address - reg::kBytesWindow < reg::kBytesWindowSize; }

class Model final : public Device {
 public:
  Model(Observer* observer, const isa::Build& build) : build_(build), core_(observer, build) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    const bool running = host_.outcome.state == State::Running;
    const bool wiping = host_.outcome.state == State::Wiping;
    const bool busy = running || host_.transfer.busy() || wiping;
    if (trace != nullptr) {
      trace->events.clear();
      trace->cycle = running ? std::optional{host_.cycles} : std::nullopt;
    }
    PortOutputs outputs{.irq = host_.irq_enabled && host_.irq_pending};
    host_.bus.show(outputs);
    host_.transfer.show(outputs);

    AxiLite::Answers answers;
    if (const auto address = host_.bus.read_to_answer()) {
      answers.read_data = read_register(*address).value_or(window_data_);
    } else if (const auto wanted = host_.bus.read_to_decide()) {
      answers.read_accepted = read_register(*wanted) || (!busy && read_window(*wanted));
    }

    const bool beat_waits = host_.message.waiting();
    Cycle cycle{.build = build_,
                .stream = host_.message.offer(inputs, running),
                .memory = memory_,
                .trace = trace};
    std::optional<Outcome> outcome;
    if (running) {
      outcome = core_.tick(cycle, program_);
      outputs.in_tready = cycle.stream_ready && !beat_waits;
      ++host_.cycles;
    } else if (wiping) {
      if (host_.wipe.tick(cycle)) outcome = {.state = State::Wiped};
      host_.message_length = 0;
      host_.transfer_range = {};
    } else if (busy) {
      host_.transfer.tick(cycle, inputs.out_tready);
    }

    if (const auto write = host_.bus.write()) {
      answers.write_accepted = (!busy && write_window(cycle, *write)) ||
                               (write->strobe == 0xF && write_register(*write, busy));
    }
    host_.message.tick(running, beat_waits && cycle.stream_ready);
    if (outcome && host_.outcome.state != State::Aborted) {
      host_.outcome = *outcome;
      host_.irq_pending = true;
    }
    host_.bus.tick(inputs, answers);
    if (inputs.reset) host_ = {};
    return outputs;
  }

 private:
  // Everything that a reset clears.
  struct Host {
    AxiLite bus;
    Transfer transfer;
    Message message;
    Wipe wipe;
    Outcome outcome;
    std::uint32_t cycles = 0;
    std::uint32_t message_length = 0;
    ByteRange transfer_range;
    bool irq_enabled = false;
    bool irq_pending = false;
  };

  [[nodiscard]] std::optional<std::uint32_t> read_register(std::uint32_t address) const {
    switch (address) {
      case reg::kIdentity:
        return reg::kIdentityValue;
      case reg::kIsaVersion:
        return isa::kVersion;
      case reg::kState:
        return static_cast<std::uint32_t>(host_.outcome.state);
      case reg::kFaultCause:
        return static_cast<std::uint32_t>(host_.outcome.fault);
      case reg::kFaultPc:
        return host_.outcome.fault_pc;
      case reg::kCycles:
        return host_.cycles;
      case reg::kIrqEnable:
        return host_.irq_enabled;
      case reg::kIrqPending:
        return host_.irq_pending;
      case reg::kMessageLength:
        return host_.message_length;
      case reg::kTransferAddress:
        return host_.transfer_range.address;
      case reg::kTransferLength:
        return host_.transfer_range.length;
      case reg::kTransferring:
        return host_.transfer.busy();
      case reg::kMessageWaiting:
        return host_.message.waiting();
      default:
        return std::nullopt;
    }
  }

  bool write_register(const AxiLite::Write& write, bool busy) {
    const std::uint32_t value = write.data;
    const auto assign_if = [&](bool valid, std::uint32_t& target) {
      if (valid && !busy) target = value;
      return valid && !busy;
    };
    switch (write.address) {
      case reg::kCommand:
        return value <= 0xFF && command(static_cast<Command>(value), busy);
      case reg::kIrqEnable:
        host_.irq_enabled = value % 2 != 0;
        return true;
      case reg::kIrqPending:
        host_.irq_pending &= value % 2 == 0;
        return true;
      case reg::kMessageLength:
        return assign_if(true, host_.message_length);
      case reg::kMessageLow:
      case reg::kMessageHigh:
        return host_.message.write(write.address == reg::kMessageHigh, value);
      case reg::kTransferAddress:
        return assign_if(value < isa::kByteMemory && value % 8 == 0, host_.transfer_range.address);
      case reg::kTransferLength:
        return assign_if(value < 2 * isa::kByteMemory, host_.transfer_range.length);
      default:
        return false;
    }
  }

  bool command(Command command, bool busy) {
    const ByteRange range = host_.transfer_range;
    if (command == Command::Abort) {
      if (host_.outcome.state == State::Running) host_.outcome.state = State::Aborted;
      host_.transfer = {};
      return true;
    }
    const bool runs = command == Command::Run || command == Command::RunSerial;
    if (!busy && (runs || command == Command::Wipe)) {
      if (runs) core_.start(memory_, command == Command::RunSerial, host_.message_length);
      host_.outcome = {.state = runs ? State::Running : State::Wiping};
      host_.cycles = 0;
      host_.irq_pending = false;
      return true;
    }
    const bool transfers = !busy && (command == Command::Load || command == Command::Store) &&
                           range.length > 0 && range.address + range.length <= isa::kByteMemory;
    if (transfers) host_.transfer.start(command == Command::Load, range);
    return transfers;
  }

  std::uint64_t& program_half(std::uint32_t address) {
    isa::Word& word = program_[(address - reg::kProgramWindow) / 16];
    return address % 16 < 8 ? word.low : word.high;
  }

  bool read_window(std::uint32_t address) {
    if (!in_program(address) && !in_bytes(address)) return false;
    const std::uint64_t word = in_program(address)
                                   ? program_half(address)
                                   : word_at(memory_, (address - reg::kBytesWindow) / 8 * 8);
    window_data_ = word >> (address % 8 * 8);
    return true;
  }

  bool write_window(const Cycle& cycle, const AxiLite::Write& write) {
    const std::uint8_t strobe = write.strobe << (write.address % 8);
    const std::uint64_t value = std::uint64_t{write.data} << (write.address % 8 * 8);
    if (in_program(write.address)) {
      std::uint64_t& half = program_half(write.address);
      half ^= (half ^ value) & strobe_mask(strobe);
    } else if (in_bytes(write.address)) {
      cycle.write_word(Unit::Host, 0, (write.address - reg::kBytesWindow) / 8 * 8, strobe, value);
    }
    return in_program(write.address) || in_bytes(write.address);
  }

  isa::Build build_;
  Host host_;
  Core core_;
  Memory memory_;
  std::array<isa::Word, isa::kProgramWords> program_{};
  std::uint32_t window_data_ = 0;
};

}  // namespace
}  // namespace jali::model

std::unique_ptr<jali::Device> jali::make_model(model::Observer* observer, const isa::Build& build) {
  return std::make_unique<model::Model>(observer, build);
}
