#include <fmt/format.h>

#include <iostream>

#include "assembler/utf8.hpp"
#include "cli/case_file.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/programs.hpp"
#include "cli/progress.hpp"
#include "kat/answer_file.hpp"
#include "kat/known_answers.hpp"

namespace jali::cli {
namespace {

Tally test_builtins(const KatArguments& arguments) {
  const std::string text = jali::kat::read_answer_file(arguments.file);
  std::vector<Runner> runners = make_runners(arguments, arguments.jobs);
  return run_known_answers(text, arguments.file, runners, terminal_progress("cases"),
                           {.board = arguments.board});
}

Tally test_program(const KatArguments& arguments) {
  const Program program = load_program(*arguments.program, arguments);
  const std::vector<ProgramCase> cases = read_case_file(arguments.file, program, arguments);
  std::vector<Runner> runners = make_runners(arguments, arguments.jobs);
  std::vector<Status> statuses(cases.size());
  std::vector<std::string> complaints(cases.size());
  const auto run_case = [&](std::size_t index, std::size_t thread) {
    const RunResult result =
        runners[thread].run(program, cases[index].inputs, {.board = arguments.board});
    statuses[index] = result.status;
    complaints[index] = cases[index].complaint_about(result);
  };
  for_each_index(cases.size(), runners.size(), run_case, terminal_progress("cases"));

  Tally tally;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (complaints[index].empty()) continue;
    tally.faults += statuses[index] == Status::Fault;
    tally.failures.push_back(cases[index].place + ": " + complaints[index]);
  }
  tally.failed = tally.failures.size();
  tally.passed = cases.size() - tally.failed;
  return tally;
}

}  // namespace

Exit kat(const KatArguments& arguments) {
  const Tally tally = arguments.program ? test_program(arguments) : test_builtins(arguments);
  for (const std::string& skip : tally.skips) std::cerr << printable(skip) << '\n';
  for (const std::string& failure : tally.failures) std::cerr << printable(failure) << '\n';
  if (arguments.json) {
    print_json({{"passed", tally.passed}, {"failed", tally.failed}, {"skipped", tally.skipped}});
  } else {
    std::cout << fmt::format("{} passed, {} failed, {} skipped\n", tally.passed, tally.failed,
                             tally.skipped);
  }
  if (tally.faults != 0) return Exit::Fault;
  return tally.failed != 0 ? Exit::Invalid : Exit::Ok;
}

}  // namespace jali::cli
