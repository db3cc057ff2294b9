#include "cli/check.hpp"

#include "assembler/checker.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/programs.hpp"
#include "runtime/builtins.hpp"

namespace jali::cli {
namespace {

Json to_json(const CheckReport& report) {
  Json diagnostics = Json::array();
  for (const Diagnostic& each : report.diagnostics) {
    diagnostics.push_back({{"severity", each.is_error ? "error" : "warning"},
                           {"kind", each.kind},
                           {"file", each.file},
                           {"line", each.line},
                           {"column", each.column},
                           {"message", each.message},
                           {"text", each.text}});
  }
  return {{"errors", report.errors}, {"warnings", report.warnings}, {"diagnostics", diagnostics}};
}

}  // namespace

bool passes_check(const Program& program) {
  const CheckReport report = check_program(program);
  for (const Diagnostic& each : report.diagnostics) std::cerr << each.text << '\n';
  const std::size_t hidden = report.errors + report.warnings - report.diagnostics.size();
  if (hidden > 0) std::cerr << "and " << hidden << " more\n";
  return report.errors == 0;
}

Exit check(const CheckArguments& arguments) {
  const Program program = is_builtin(arguments.source) ? load_program(arguments.source, arguments)
                                                       : load_source(arguments.source, arguments);
  if (!arguments.json) return passes_check(program) ? Exit::Ok : Exit::Usage;
  const CheckReport report = check_program(program);
  print_json(to_json(report));
  return report.errors == 0 ? Exit::Ok : Exit::Usage;
}

}  // namespace jali::cli
