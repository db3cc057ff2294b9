#include "runtime/runner.hpp"

#include <fmt/format.h>
#include <jali/lock.h>
#include <jali/schemes.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "assembler/image.hpp"
#include "runtime/binding.hpp"
#include "runtime/entropy.hpp"
#include "runtime/hardware_board.hpp"
#include "runtime/host_share.hpp"
#include "runtime/key_shares.hpp"
#include "runtime/report.hpp"
#include "runtime/resident_key.hpp"
#include "sim/direct_board.hpp"
#include "sim/lockstep.hpp"
#include "soc/soc.hpp"

namespace jali {
namespace {

constexpr std::uint64_t kMostCycles = std::numeric_limits<std::uint32_t>::max();

// The host's count of cycles is within this of the core's own, which is the one that decides.
constexpr std::uint64_t kInterruptLatency = 16;

// A real core's host counts microseconds, which are cycles at a clock slower than any board's. Its
// time-outs are this much longer, for the times when its system runs something else.
constexpr std::uint64_t kRealHostDelay = 2'000'000;

std::uint64_t host_delay(const Board& board) {
  return dynamic_cast<const HardwareBoard*>(&board) != nullptr ? kRealHostDelay : 0;
}

// The most that the bus can take for a byte, with room for random stalls.
std::uint64_t cycles_per_byte(const BoardSettings& board) {
  if (!board.dma) return board.timing.register_access + 8;
  const double rate = board.timing.dma_bytes_per_cycle;
  return rate > 1e-6 ? static_cast<std::uint64_t>(std::ceil(1 / rate)) : 1'000'000;
}

std::uint64_t bus_timeout(const BoardSettings& board) {
  const std::uint64_t latency =
      std::uint64_t{board.timing.dma_start} + board.timing.register_access;
  return (4 * cycles_per_byte(board) * isa::kByteMemory) + (16 * latency);
}

std::vector<std::uint8_t> image_of(const Program& program) {
  try {
    return write_image(program);
  } catch (const ImageError& error) {
    throw UsageError(error.what());
  }
}

std::string describe_lack(const Program& program, const jali_hardware& hardware) {
  if ((program.features & ~hardware.features & isa::kFeatureMasking) != 0) {
    return "the program is masked, and needs a core with masking, such as the build 'secure'";
  }
  if (program.code.size() <= hardware.program_words) {
    return "the program uses an instruction that this core lacks";
  }
  return fmt::format("the program has {} instructions, and the core holds {}", program.code.size(),
                     hardware.program_words);
}

Board::Observer observer_for(const Program& program, const RunOptions& options) {
  Board::Observer log;
  if (options.log != nullptr) log = RetirementLog(program, *options.log);
  if (!options.each_cycle) return log;
  return [log, &options](const CycleTrace& trace) {
    if (log) log(trace);
    options.each_cycle();
  };
}

void require_ok(jali_status status) {
  if (status != JALI_OK) throw BusError(jali_status_text(status));
}

}  // namespace

// One run, as the driver sees it.
class Runner::Call {
 public:
  // `key` is null unless the program's key is resident.
  Call(const Program& program, jali_image image, jali_key* key, Binding binding,
       const RunOptions& options)
      : program_(program),
        options_(options),
        image_(image),
        key_(key),
        binding_(std::move(binding)) {
    result_.warnings = binding_.warnings;
    if (is(CallKind::KemDecapsMasked) && binding_.rejection.empty()) {
      binding_.buffers["shares"] = split_key(buffer("sk"), random_bytes);
      binding_.buffers.erase("sk");
    }
    const std::uint64_t message = binding_.message ? binding_.message->size() : 0;
    limit_ = options.max_cycles.value_or(std::min(
        default_cycles(program) + (message * cycles_per_byte(options.board)), kMostCycles));
  }

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] const RunOptions& options() const { return options_; }
  [[nodiscard]] const std::string& rejection() const { return binding_.rejection; }

  void make(std::uint64_t delay, jali_core& core, const jali_platform& platform) {
    core.settings.run_timeout = limit_ + kInterruptLatency + delay;
    core.settings.serial = options_.serial;
    core.settings.keep_secrets = options_.keep_secrets;
    if (!jali_can_run(&core, &image_)) {
      lack_ = describe_lack(program_, core.hardware);
      return;
    }
    if (options_.locked) {
      lock(core);
    } else if (key_ == nullptr || key_->core == nullptr) {
      // Loading for a key that has left would drive out the one that is there now.
      load(core, platform);
    }
    const std::uint64_t start = platform.now(platform.context);
    jali_allow_rewind(&core, Message::rewind);
    status_ = call_driver(core);
    result_.end_to_end_cycles = platform.now(platform.context) - start;
  }

  RunResult conclude(const jali_report& report) {
    if (!lack_.empty()) throw UsageError(lack_);
    const jali_status status = status_;
    if (status == JALI_ERROR_NOT_RESIDENT) throw NotResident(jali_status_text(status));
    if (status == JALI_ERROR_READ) binding_.message->throw_failure();
    if (status == JALI_ERROR_ARGUMENT) throw UsageError(describe_refusal(report));
    const bool ran = status == JALI_OK || status == JALI_INVALID || status == JALI_ERROR_FAULT;
    const bool wrapped = result_.end_to_end_cycles > report.cycles + kMostCycles;
    result_.cycles = report.cycles;
    if (status == JALI_ERROR_TIMEOUT || (ran && (report.cycles > limit_ || wrapped))) {
      result_.cycles = limit_;
      result_.message =
          fmt::format("the program ran out of cycles: it had not halted after {}", limit_);
    } else if (status == JALI_ERROR_FAULT) {
      result_.fault = static_cast<isa::Fault>(report.fault_cause);
      result_.fault_pc = report.fault_pc;
      result_.message = describe_trap(program_, result_.fault, result_.fault_pc);
    } else if (status == JALI_ERROR_STREAM) {
      result_.message = *report.port != '\0' ? fmt::format("'{}': {}", report.port, report.detail)
                                             : report.detail;
    } else if (status == JALI_INVALID) {
      result_.status = Status::Invalid;
      result_.message = *report.detail != '\0' ? report.detail : jali_status_text(status);
    } else {
      require_ok(status);
      result_.status = Status::Ok;
    }
    if (result_.status != Status::Ok) result_.outputs.clear();
    return std::move(result_);
  }

 private:
  void load(jali_core& core, const jali_platform& platform) {
    const auto timed = [&] {
      const std::uint64_t start = platform.now(platform.context);
      const jali_status status = jali_load(&core, &image_);
      if (status == JALI_ERROR_UNSUPPORTED) {
        throw UsageError(fmt::format("the program cannot run here: {}", core.report.detail));
      }
      require_ok(status);
      return platform.now(platform.context) - start;
    };
    result_.load_cycles = timed();
    // On a ring, this is a job of its own, whose fixed cost a call pays only once.
    if (options_.board.master) result_.load_cycles -= std::min(timed(), result_.load_cycles);
  }

  void lock(jali_core& core) {
    const auto& inputs = program_.inputs;
    const auto port = std::ranges::find_if(inputs, [&](const Port& input) {
      return input.secret && input.address == 0 && binding_.buffers.contains(input.name);
    });
    const auto held = port == inputs.end() ? decltype(binding_.buffers)::node_type()
                                           : binding_.buffers.extract(port->name);
    jali_input key{};
    if (held) key = {port->name.c_str(), jali_bytes(held.mapped().data(), held.mapped().size())};
    const jali_image* image = &image_;
    const jali_status status = jali_lock(&core, &image, 1, held ? &key : nullptr);
    if (status == JALI_ERROR_ARGUMENT || status == JALI_ERROR_UNSUPPORTED) {
      throw UsageError(fmt::format("the core cannot be locked: {}", core.report.detail));
    }
    require_ok(status);
  }

  [[nodiscard]] bool is(CallKind call) const {
    return program_.host_share && share_of(program_)->call == call;
  }

  [[nodiscard]] const std::vector<std::uint8_t>& buffer(const std::string& name) const {
    return binding_.buffers.at(name);
  }

  jali_status call_driver(jali_core& core) {
    std::vector<jali_output> outputs;
    for (const Port& port : face_of(program_).outputs) {
      auto& bytes = result_.outputs[port.name];
      bytes.resize(port.size);
      outputs.push_back({port.name.c_str(), bytes.data(), bytes.size()});
    }
    if (is(CallKind::FalconVerify) || is(CallKind::FalconVerifyWhole)) {
      const auto verify =
          is(CallKind::FalconVerify) ? jali_falcon_verify : jali_falcon_verify_whole;
      return verify(&core, &image_, buffer("sig").data(), buffer("sig").size(),
                    binding_.message->source(), buffer("pk").data());
    }
    if (is(CallKind::NtruMul)) {
      return jali_ntru_mul(&core, &image_, outputs.at(0).data, buffer("a").data(),
                           buffer("b").data());
    }
    if (is(CallKind::NtruEncrypt)) {
      return jali_ntru_encrypt(&core, &image_, outputs.at(0).data, buffer("msg").data(),
                               buffer("msg").size(), buffer("pk").data(), buffer("salt").data());
    }
    if (is(CallKind::NtruDecrypt)) {
      jali_output& msg = outputs.at(0);
      const jali_status status = jali_ntru_decrypt(&core, &image_, msg.data, &msg.size,
                                                   buffer("ct").data(), buffer("sk").data());
      result_.outputs["msg"].resize(msg.size);
      return status;
    }
    std::vector<jali_input> inputs;
    inputs.reserve(binding_.buffers.size() + 1);
    for (const auto& [name, bytes] : binding_.buffers) {
      inputs.push_back({name.c_str(), jali_bytes(bytes.data(), bytes.size())});
    }
    if (auto& message = binding_.message) {
      inputs.push_back({message->name().c_str(), message->source()});
    }
    const bool wipe = !program_.host_share || share_of(program_)->wipe;
    const jali_job job{inputs.data(), inputs.size(), outputs.data(), outputs.size(),
                       wipe ? 0 : unsigned{JALI_NO_SECRETS}};
    return key_ != nullptr ? jali_run_resident(&core, key_, &job) : jali_run(&core, &image_, &job);
  }

  [[nodiscard]] std::string describe_refusal(const jali_report& report) const {
    if (!is(CallKind::NtruMul)) return fmt::format("'{}': {}", report.port, report.detail);
    const auto& bytes = buffer(report.port);
    return fmt::format("coefficient {} of input '{}' is {}, but {}", report.offset / 2, report.port,
                       bytes[report.offset] | (bytes[report.offset + 1] << 8), report.detail);
  }

  const Program& program_;
  const RunOptions& options_;
  jali_image image_;
  jali_key* key_;
  Binding binding_;
  jali_status status_ = JALI_PENDING;
  std::string lack_;  // why the core cannot run the program
  std::uint32_t limit_ = 0;
  RunResult result_;
};

std::string_view name_of(Status status) {
  if (status == Status::Ok) return "ok";
  return status == Status::Invalid ? "invalid" : "fault";
}

Runner::Runner(Backend backend, const std::filesystem::path& wave, Backend core)
    : Runner(make_board(backend, wave, core)) {}
Runner::Runner(std::unique_ptr<Device> device) : Runner(make_direct_board(std::move(device))) {}
Runner::Runner(std::unique_ptr<Board> board) : board_(std::move(board)) {}
Runner::Runner(Runner&& other) noexcept = default;
Runner& Runner::operator=(Runner&& other) noexcept = default;
Runner::~Runner() = default;

void Runner::drive(const BoardSettings& settings, const Board::Observer& observer,
                   const std::function<void(jali_core&, const jali_platform&)>& work) {
  // Any exception leaves `core_` null, so the next run starts with a reset.
  std::unique_ptr<jali_core> core = std::move(core_);
  if (core && core->hardware.locked) core.reset();
  if (!core) (*board_).reset();
  const std::uint64_t timeout = bus_timeout(settings) + host_delay(*board_);
  board_->run(settings, observer, [&](const jali_platform& platform) {
    if (!core) {
      core = std::make_unique<jali_core>();
      require_ok(jali_init(core.get(), &platform, timeout));
      // The first wipe after a reset is longer than any call's, and would spoil the soc's figures.
      if (dynamic_cast<const Soc*>(board_.get()) != nullptr) require_ok(jali_wipe(core.get()));
    }
    core->settings.bus_timeout = timeout;
    work(*core, platform);
  });
  core_ = std::move(core);
}

RunResult Runner::perform(Call& call) {
  if (!call.rejection().empty()) return {.status = Status::Invalid, .message = call.rejection()};
  const RunOptions& options = call.options();
  BoardSettings settings = options.board;
  if (options.stall_seed) settings.stall_seed = options.stall_seed;
  const Board::Observer observer = observer_for(call.program(), options);
  try {
    drive(settings, observer, std::bind_front(&Call::make, &call, host_delay(*board_)));
    return call.conclude(core_->report);
  } catch (const Divergence& divergence) {
    return {.cycles = divergence.place().cycle.value_or(0),
            .message = describe_divergence(call.program(), divergence)};
  } catch (const BusError& error) {
    core_.reset();
    return {.message = error.what()};
  }
}

const Program& Runner::form_of(const Program& program, const BoardSettings& settings) {
  const HostShare* share = share_of(program);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the caller holds it during the run
  if (share == nullptr || (!share->fallback && share->hardened.empty())) return program;
  try {
    if (!core_) drive(settings, {}, [](jali_core&, const jali_platform&) {});
  } catch (const BusError&) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): as above
    return program;  // its run reports the core's failure
  }
  return form_for(program, core_->hardware.features);
}

RunResult Runner::run(const Program& any_form, const Inputs& inputs, const RunOptions& options) {
  const Program& program = form_of(any_form, options.board);
  const std::vector<std::uint8_t> image = image_of(program);
  Call call(program, {image.data(), image.size()}, nullptr, bind_inputs(face_of(program), inputs),
            options);
  return perform(call);
}

RunResult Runner::run(ResidentKey& key, const Inputs& inputs, const RunOptions& options) {
  Call call(key.program_, key.image_, &key.handle_, bind_inputs(key.face_, inputs), options);
  return perform(call);
}

void Runner::wipe() {
  drive({}, {}, [](jali_core& core, const jali_platform&) { require_ok(jali_wipe(&core)); });
}

}  // namespace jali
