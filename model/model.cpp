// jali_host and jali_registers: the register map, in front of the core.
#include "model/model.hpp"

#include <utility>

#include "model/core.hpp"
#include "model/host/axi_lite.hpp"
#include "model/host/lock.hpp"
#include "model/host/message.hpp"
#include "model/host/program_memory.hpp"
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

bool in_window(std::uint32_t address) { return in_program(address) || in_bytes(address); }

bool is_pause(State state) {
  return state == State::WantsInput || state == State::HasOutput || state == State::WantsMessage;
}

// A wipe that the lock starts by itself, two cycles after its cause.
enum class OwnWipe : std::uint8_t { None, Due, Owed, Active };

// In its first cycle, an alert restarts the host interface.
enum class Alert : std::uint8_t { None, Raised, Latched };

// What is under way at the start of a cycle.
struct Doing {
  bool running;
  bool paused;  // a part of running
  bool transferring;
  bool wiping;

  [[nodiscard]] bool busy() const { return running || transferring || wiping; }
  [[nodiscard]] bool bytes_busy() const { return (running && !paused) || transferring || wiping; }
  [[nodiscard]] bool is_open(std::uint32_t address) const {
    return (in_program(address) && !busy()) || (in_bytes(address) && !bytes_busy());
  }
};

class Model final : public Device {
 public:
  Model(Observer* observer, const isa::Build& build) : build_(build), core_(observer, build) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    const Doing doing = what_is_under_way();
    if (trace != nullptr) {
      trace->events.clear();
      trace->cycle = doing.running ? std::optional{host_.cycles} : std::nullopt;
    }
    const bool alert = alert_ != Alert::None;
    const bool interrupts =
        (host_.irq_enable % 2 != 0 && host_.irq_pending) || (alert && alert_irq_);
    PortOutputs outputs{.irq = interrupts && host_.own_wipe == OwnWipe::None, .alert = alert};
    host_.bus.show(outputs);
    host_.transfer.show(outputs);
    if (alert) outputs.out_tdata = 0;

    AxiLite::Answers answers;
    if (const auto address = host_.bus.read_to_answer()) {
      answers.read_data = read_register(*address).value_or(alert ? 0 : window_data_);
    } else if (const auto wanted = host_.bus.read_to_decide()) {
      const bool open = doing.is_open(*wanted) && may_read(*wanted);
      answers.read_accepted = read_register(*wanted) || open || (alert && in_window(*wanted));
      if (open) read_window(*wanted);
    }

    was_marked_ = host_.lock.is_marked(host_.program);

    const bool takes_message = doing.running && !doing.paused;
    const bool beat_waits = host_.message.waiting();
    Cycle cycle{.build = build_,
                .stream = host_.message.offer(inputs, takes_message),
                .memory = memory_,
                .trace = trace,
                .entropy = {inputs.entropy_tvalid, inputs.entropy_tdata}};
    std::optional<Outcome> outcome;
    if (doing.running) {
      outcome = core_.tick(cycle, program_);
      outputs.in_tready |= cycle.stream_ready && !beat_waits;
      outputs.entropy_tready = cycle.entropy_ready;
      ++host_.cycles;
    } else if (doing.wiping) {
      outcome = go_on_wiping(cycle);
    }
    if (host_.transfer.loads_program() && cycle.stream.valid) {
      host_.program_sum = add_to_program_sum(host_.program_sum, cycle.stream.data);
    }
    if (doing.transferring) host_.transfer.tick(cycle, inputs.out_tready, programs_, host_.program);

    if (const auto write = host_.bus.write()) {
      answers.write_accepted =
          (may_write(*write, doing) && take_write(cycle, *write, doing)) || alert;
    }
    if (!doing.wiping) host_.wipe.touch(cycle.written);
    host_.message.tick(takes_message, beat_waits && cycle.stream_ready);
    if (outcome) conclude(*outcome);
    if (doing.running && !what_is_under_way().running) end_run();
    host_.bus.tick(inputs, answers);
    follow_reset_and_alert(inputs, cycle.alarm);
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
    ProgramRange program;
    std::uint32_t program_sum = 0;
    std::uint32_t irq_enable = 0;
    bool irq_pending = false;
    Lock lock;
    OwnWipe own_wipe = OwnWipe::None;
  };

  void follow_reset_and_alert(const PortInputs& inputs, bool alarm) {
    if (inputs.reset || alert_ == Alert::Raised) {
      const AxiLite bus = host_.bus;
      host_ = {};
      if (!inputs.reset) host_.bus = bus;
      if (build_.lock) host_.own_wipe = OwnWipe::Due;
    }
    if (inputs.reset) {
      alert_ = Alert::None;
      alert_irq_ = false;
    } else if (alert_ != Alert::None) {
      alert_ = Alert::Latched;
    } else if ((inputs.zeroize || alarm) && build_.lock) {
      alert_ = Alert::Raised;
    }
  }

  std::optional<Outcome> go_on_wiping(Cycle& cycle) {
    host_.message_length = 0;
    host_.transfer_range = {};
    if (host_.own_wipe == OwnWipe::Due) {
      host_.own_wipe = OwnWipe::Owed;
    } else if (host_.own_wipe == OwnWipe::Owed) {
      host_.own_wipe = OwnWipe::Active;
    } else if (host_.wipe.tick(cycle, host_.lock.key_bytes()) &&
               std::exchange(host_.own_wipe, OwnWipe::None) == OwnWipe::None) {
      return Outcome{.state = State::Wiped};
    }
    return std::nullopt;
  }

  void end_run() {
    const bool good = host_.outcome.state == State::Ok;
    host_.lock.judge(good);
    if (!good && host_.lock.locked()) host_.own_wipe = OwnWipe::Due;
  }

  [[nodiscard]] bool may_read(std::uint32_t address) const {
    if (alert_ != Alert::None) return false;
    return !host_.lock.locked() ||
           (in_bytes(address) && host_.lock.is_result({address - reg::kBytesWindow, 4}));
  }

  [[nodiscard]] bool may_write(const AxiLite::Write& write, Doing doing) const {
    const Lock& lock = host_.lock;
    const std::uint32_t address = write.address;
    if (alert_ != Alert::None) return address == reg::kIrqEnable || address == reg::kIrqPending;
    if (!lock.locked()) return true;
    if (in_bytes(address)) return !doing.running && lock.is_input({address - reg::kBytesWindow, 4});
    if (address != reg::kCommand) return !in_program(address);
    switch (static_cast<Command>(write.data)) {
      case Command::Run:
      case Command::RunSerial:
        return lock.is_marked(host_.program);
      case Command::Load:
        return !doing.running && lock.is_input(host_.transfer_range);
      case Command::Store:
        return lock.is_result(host_.transfer_range);
      case Command::LoadProgram:
        return false;
      default:
        return true;
    }
  }

  bool take_write(const Cycle& cycle, const AxiLite::Write& write, Doing doing) {
    if (doing.is_open(write.address)) {
      write_window(cycle, write);
      return true;
    }
    if (write.strobe != 0xF) return false;
    if (!build_.lock || doing.busy() ||
        !host_.lock.write(write.address, write.data, host_.program)) {
      return write_register(write, doing);
    }
    if (host_.lock.locked()) host_.own_wipe = OwnWipe::Due;
    return true;
  }

  [[nodiscard]] Doing what_is_under_way() const {
    const State state = host_.outcome.state;
    return {.running = state == State::Running || is_pause(state),
            .paused = is_pause(state),
            .transferring = host_.transfer.busy(),
            .wiping = state == State::Wiping || host_.own_wipe != OwnWipe::None};
  }

  // After the cycle's write, which may have been an abort.
  void conclude(const Outcome& outcome) {
    if (host_.outcome.state == State::Aborted) return;
    host_.outcome = outcome;
    if (outcome.state == State::WantsInput || outcome.state == State::HasOutput) {
      host_.transfer_range = outcome.request;
    }
    host_.irq_pending = true;
  }

  [[nodiscard]] State shown_state() const {
    if (alert_ != Alert::None) return State::Alert;
    return host_.own_wipe == OwnWipe::None ? host_.outcome.state : State::Wiping;
  }

  [[nodiscard]] std::optional<std::uint32_t> read_register(std::uint32_t address) const {
    switch (address) {
      case reg::kIdentity:
        return reg::kIdentityValue;
      case reg::kIsaVersion:
        return isa::kVersion;
      case reg::kState:
        return static_cast<std::uint32_t>(shown_state());
      case reg::kFaultCause:
        return static_cast<std::uint32_t>(host_.outcome.fault);
      case reg::kFaultPc:
        return host_.outcome.fault_pc;
      case reg::kCycles:
        return host_.cycles;
      case reg::kIrqEnable:
        return host_.irq_enable;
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
      case reg::kFeatures:
        return build_.features;
      case reg::kBuild:
        return build_.id;
      case reg::kProgramWords:
        return programs_.size();
      case reg::kProgramBase:
        return host_.program.base;
      case reg::kProgramLength:
        return host_.program.length;
      case reg::kProgramSum:
        return host_.program_sum;
      default:
        if (!build_.lock) return std::nullopt;
        return host_.lock.read(address, was_marked_, alert_ != Alert::None);
    }
  }

  bool write_register(const AxiLite::Write& write, Doing doing) {
    const std::uint32_t value = write.data;
    const auto assign_if = [&](bool valid, std::uint32_t& target) {
      if (valid && !doing.bytes_busy()) target = value;
      return valid && !doing.bytes_busy();
    };
    switch (write.address) {
      case reg::kCommand:
        return value <= 0xFF && command(static_cast<Command>(value), doing);
      case reg::kIrqEnable:
        host_.irq_enable = value % 4;
        alert_irq_ = value % 2 != 0;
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
      case reg::kProgramBase:
        return assign_if(!doing.running && value < programs_.size(), host_.program.base);
      case reg::kProgramLength:
        if (doing.busy() || value == 0 || value > programs_.size()) return false;
        host_.program.length = value;
        host_.program_sum = 0;
        return true;
      default:
        return false;
    }
  }

  bool command(Command command, Doing doing) {
    switch (command) {
      case Command::Abort:
        if (doing.running) host_.outcome.state = State::Aborted;
        host_.transfer = {};
        host_.program = {};
        return true;
      case Command::Run:
      case Command::RunSerial:
        if (doing.busy()) return false;
        program_ = programs_.seen_by_run(host_.program);
        core_.start(memory_, command == Command::RunSerial, host_.message_length);
        begin(State::Running);
        return true;
      case Command::Wipe:
        if (!doing.busy()) begin(State::Wiping);
        return !doing.busy();
      case Command::Load:
      case Command::Store:
        return !doing.bytes_busy() && start_transfer(command);
      case Command::LoadProgram:
        return !doing.busy() && start_transfer(command);
      case Command::Resume:
        if (!doing.paused || doing.transferring) return false;
        core_.resume(memory_, host_.message_length);
        host_.outcome.state = State::Running;
        host_.irq_pending = false;
        return true;
      default:
        return false;
    }
  }

  void begin(State state) {
    host_.outcome = {.state = state};
    host_.lock.judge(false);
    host_.cycles = 0;
    host_.irq_pending = false;
  }

  bool start_transfer(Command command) {
    const ByteRange range = host_.transfer_range;
    const bool fits = range.length > 0 && range.address + range.length <= isa::kByteMemory;
    if (fits) host_.transfer.start(command, range);
    return fits;
  }

  void read_window(std::uint32_t address) {
    const std::uint64_t word = in_program(address)
                                   ? programs_.half_at(host_.program, address - reg::kProgramWindow)
                                   : word_at(memory_, (address - reg::kBytesWindow) / 8 * 8);
    window_data_ = word >> (address % 8 * 8);
  }

  void write_window(const Cycle& cycle, const AxiLite::Write& write) {
    const std::uint8_t strobe = write.strobe << (write.address % 8);
    const std::uint64_t value = std::uint64_t{write.data} << (write.address % 8 * 8);
    if (in_program(write.address)) {
      programs_.write(host_.program, write.address - reg::kProgramWindow, strobe, value);
    } else {
      cycle.write_word(Unit::Host, 0, (write.address - reg::kBytesWindow) / 8 * 8, strobe, value);
    }
  }

  isa::Build build_;
  Host host_;
  Alert alert_ = Alert::None;
  bool was_marked_ = false;  // the register `locked` shows it a cycle late
  bool alert_irq_ = false;   // the interrupt's enable, which outlasts an alert's restart
  Core core_;
  Memory memory_;
  ProgramMemory programs_{build_.program_words};
  std::vector<isa::Word> program_;  // of the current run
  std::uint32_t window_data_ = 0;
};

}  // namespace
}  // namespace jali::model

std::unique_ptr<jali::Device> jali::make_model(model::Observer* observer, const isa::Build& build) {
  return std::make_unique<model::Model>(observer, build);
}
