#include <fmt/format.h>

#include "runtime/xml.hpp"
#include "stress/campaign.hpp"

namespace jali::stress {

std::string to_junit(const Report& report) {
  std::string xml = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="jali stress" tests="{}" failures="{}">
)",
                                report.trials.size(), report.failed());
  for (const Trial& trial : report.trials) {
    xml += fmt::format(R"(  <testcase classname="stress" name="seed {}")", trial.seed);
    xml += trial.failure.empty()
               ? "/>\n"
               : fmt::format(">\n    <failure message=\"{}\">{}</failure>\n  </testcase>\n",
                             xml_text(trial.failure), xml_text(trial.shrunk));
  }
  return xml + "</testsuite>\n";
}

}  // namespace jali::stress
