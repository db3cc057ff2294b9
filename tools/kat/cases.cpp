#include "kat/cases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kat/acvp_cases.hpp"
#include "kat/acvp_reader.hpp"
#include "kat/line_cases.hpp"
#include "kat/rsp_cases.hpp"
#include "runtime/binding.hpp"
#include "runtime/builtins.hpp"
#include "runtime/host_share.hpp"
#include "sim/errors.hpp"

namespace jali::kat {

const Manifest* program_with(CallKind call, Sizes sizes) {
  for (const Manifest& candidate : manifests()) {
    const auto set_has = [&](const auto& wanted) {
      return std::ranges::any_of(manifests(), [&](const Manifest& other) {
        const PortManifest* port = other.port(wanted.first);
        return other.set == candidate.set && port != nullptr && port->size == wanted.second;
      });
    };
    if (candidate.call == call && std::ranges::all_of(sizes, set_has)) return &candidate;
  }
  return nullptr;
}

std::string program_of(const Manifest& member, std::string_view operation) {
  return fmt::format("{}-{}", member.set, operation);
}

void require_usable(const Case& known) {
  for (const Step& step : known.steps) {
    try {
      if (step.valid && step.source.empty())
        bind_inputs(face_of(builtin(step.program)), step.inputs);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}: {}", known.place, step.program, error.what()));
    }
  }
}

std::vector<Case> read_cases(std::string_view text, std::string_view file) {
  if (looks_like_json_lines(text)) return read_line_cases(text, file);
  std::vector<Case> cases =
      looks_like_json(text) ? read_acvp_cases(text, file) : read_rsp_cases(text, file);
  if (std::ranges::all_of(cases, [](const Case& c) { return c.steps.empty(); })) {
    throw UsageError(
        fmt::format("{}: no case can run: {}; {}", file, cases.front().skip_reason, kWhatIsRead));
  }
  return cases;
}

}  // namespace jali::kat
