// The one file of the runtime that knows the devices.
#include "runtime/backend.hpp"

#include <fmt/format.h>

#include "model/model.hpp"
#include "runtime/hardware_board.hpp"
#include "sim/direct_board.hpp"
#include "sim/lockstep.hpp"
#include "sim/rtl_device.hpp"
#include "soc/soc.hpp"

namespace jali {
namespace {

// A board's observer could poll too, but it would make the core trace every cycle.
class PollingDevice final : public Device {
 public:
  PollingDevice(std::unique_ptr<Device> core, std::function<void()> poll)
      : core_(std::move(core)), poll_(std::move(poll)) {}

  PortOutputs tick(const PortInputs& inputs, CycleTrace* trace) override {
    if (++cycles_ % kCyclesBetweenPolls == 0) poll_();
    return core_->tick(inputs, trace);
  }

 private:
  std::unique_ptr<Device> core_;
  std::function<void()> poll_;
  std::uint32_t cycles_ = 0;
};

MasterKind master_for(Backend core) {
  if (core == Backend::Model) return MasterKind::Model;
  return core == Backend::Rtl ? MasterKind::Rtl : MasterKind::Lockstep;
}

}  // namespace

Backend backend_named(std::string_view name) {
  if (name == "model") return Backend::Model;
  if (name == "rtl") return Backend::Rtl;
  if (name == "cosim") return Backend::Cosim;
  if (name == "soc") return Backend::Soc;
  if (name == "uio") return Backend::Uio;
  throw UsageError(
      fmt::format("unknown back end '{}': choose model, rtl, cosim, soc or uio", name));
}

const isa::Build& build_named(std::string_view name) {
  if (const isa::Build* build = isa::find_build(name)) return *build;
  std::vector<std::string_view> names;
  for (const isa::Build& build : isa::builds()) names.push_back(build.name);
  throw UsageError(fmt::format("unknown build '{}': choose {}", name, fmt::join(names, ", ")));
}

void CoreChoice::check() const {
  if (build != nullptr && backend == Backend::Uio) {
    throw UsageError("a build applies only to a simulated core: a real one has its own");
  }
  if (!device.empty() && backend != Backend::Uio) {
    throw UsageError("a device applies only to the uio back end");
  }
}

std::unique_ptr<Device> make_device(const CoreChoice& choice, const std::filesystem::path& wave) {
  const Backend backend = choice.backend == Backend::Soc ? choice.core : choice.backend;
  const isa::Build& build = choice.simulated_build();
  if (backend == Backend::Rtl) return make_rtl(wave, build);
  if (backend == Backend::Cosim)
    return make_lockstep(make_model(nullptr, build), make_rtl(wave, build));
  if (backend != Backend::Model) throw UsageError("the soc's core must be model, rtl or cosim");
  if (!wave.empty()) throw UsageError("the model has no waveform: use the rtl or cosim back end");
  return make_model(nullptr, build);
}

std::unique_ptr<Board> make_board(const CoreChoice& choice, const std::filesystem::path& wave,
                                  const std::function<void()>& poll) {
  choice.check();
  if (choice.backend == Backend::Uio) {
    if (!wave.empty()) throw UsageError("a real core has no waveform: use the rtl back end");
    return std::make_unique<HardwareBoard>(open_uio(choice.device), poll);
  }
  std::unique_ptr<Device> device = make_device(choice, wave);
  if (poll) device = std::make_unique<PollingDevice>(std::move(device), poll);
  if (choice.backend == Backend::Soc) return make_soc(std::move(device), master_for(choice.core));
  return make_direct_board(std::move(device));
}

std::unique_ptr<Board> make_board(Backend backend, const std::filesystem::path& wave,
                                  Backend core) {
  return make_board(CoreChoice{.backend = backend, .core = core}, wave);
}

}  // namespace jali
