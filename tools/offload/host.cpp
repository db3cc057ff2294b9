#include "offload/host.hpp"

#include <stdexcept>
#include <vector>

#include "assembler/image.hpp"
#include "model/model.hpp"

namespace jali::offload {
namespace {

constexpr std::uint64_t kTimeout = 1'000'000'000;
constexpr BoardSettings kUntimed{.timing = {.register_access = 0}};

void require(jali_status status) {
  if (status != JALI_OK) throw std::runtime_error(jali_status_text(status));
}

}  // namespace

Host::Host() : board_(make_soc(make_model())) {
  (*board_).reset();
  board_->run(kUntimed, {}, [this](const jali_platform& platform) {
    require(jali_init(core_.get(), &platform, kTimeout));
    require(jali_wipe(core_.get()));
  });
  wipe_cycles_ = board_->time_spent().waiting;  // the core does not count these itself
}

Measurement Host::measure(const Program& program, const BoardSettings& settings,
                          const std::function<void()>& work) {
  const Bytes bytes = write_image(program);
  const jali_image image{bytes.data(), bytes.size()};
  board_->run(kUntimed, {}, [&](const jali_platform&) { require(jali_load(core_.get(), &image)); });

  measurement_ = {};
  board_->run(settings, {}, [&](const jali_platform& platform) {
    const std::uint64_t began = platform.now(platform.context);
    work();
    measurement_.end_to_end = platform.now(platform.context) - began;
  });
  return measurement_;
}

Values Host::call(const Program& program, const Values& inputs, bool then_wipe) {
  std::vector<jali_input> sources;
  for (const auto& [name, bytes] : inputs) {
    sources.push_back({name.c_str(), jali_bytes(bytes.data(), bytes.size())});
  }
  Values outputs;
  std::vector<jali_output> targets;
  for (const Port& port : program.outputs) {
    Bytes& bytes = outputs[port.name] = Bytes(port.size);
    targets.push_back({port.name.c_str(), bytes.data(), bytes.size()});
  }
  const Bytes bytes = write_image(program);
  const jali_image image{bytes.data(), bytes.size()};
  const jali_job job{sources.data(), sources.size(), targets.data(), targets.size(),
                     then_wipe ? 0 : unsigned{JALI_NO_SECRETS}};
  require(jali_run(core_.get(), &image, &job));
  measurement_.running += core_->report.cycles;
  if (then_wipe) measurement_.wiping += wipe_cycles_;
  ++measurement_.runs;
  return outputs;
}

void Host::wipe() {
  require(jali_wipe(core_.get()));
  measurement_.wiping += wipe_cycles_;
}

}  // namespace jali::offload
