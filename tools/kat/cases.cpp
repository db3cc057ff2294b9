#include "kat/cases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kat/acvp_cases.hpp"
#include "kat/acvp_reader.hpp"
#include "kat/rsp_cases.hpp"
#include "sim/errors.hpp"

namespace jali::kat {

std::vector<Case> read_cases(std::string_view text, std::string_view file) {
  std::vector<Case> cases =
      looks_like_json(text) ? read_acvp_cases(text, file) : read_rsp_cases(text, file);
  if (std::ranges::all_of(cases, [](const Case& c) { return c.steps.empty(); })) {
    throw UsageError(
        fmt::format("{}: no case can run: {}; {}", file, cases.front().skip_reason, kWhatIsRead));
  }
  return cases;
}

}  // namespace jali::kat
