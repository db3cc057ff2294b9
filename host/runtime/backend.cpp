// The one file of the runtime that knows the devices.
#include "runtime/backend.hpp"

#include <fmt/format.h>

#include "model/model.hpp"
#include "sim/direct_board.hpp"
#include "sim/lockstep.hpp"
#include "sim/rtl_device.hpp"
#include "soc/soc.hpp"

namespace jali {

Backend backend_named(std::string_view name) {
  if (name == "model") return Backend::Model;
  if (name == "rtl") return Backend::Rtl;
  if (name == "cosim") return Backend::Cosim;
  if (name == "soc") return Backend::Soc;
  throw UsageError(fmt::format("unknown back end '{}': choose model, rtl, cosim or soc", name));
}

std::unique_ptr<Device> make_device(Backend backend, const std::filesystem::path& wave,
                                    Backend core) {
  if (backend == Backend::Soc) backend = core;
  if (backend == Backend::Rtl) return make_rtl(wave);
  if (backend == Backend::Cosim) return make_lockstep(make_model(), make_rtl(wave));
  if (backend == Backend::Soc) throw UsageError("the soc's core must be model, rtl or cosim");
  if (!wave.empty()) throw UsageError("the model has no waveform: use the rtl or cosim back end");
  return make_model();
}

std::unique_ptr<Board> make_board_around(std::unique_ptr<Device> device, Backend backend) {
  if (backend == Backend::Soc) return make_soc(std::move(device));
  return make_direct_board(std::move(device));
}

std::unique_ptr<Board> make_board(Backend backend, const std::filesystem::path& wave,
                                  Backend core) {
  return make_board_around(make_device(backend, wave, core), backend);
}

}  // namespace jali
