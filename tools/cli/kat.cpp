#include <fmt/format.h>

#include <iostream>

#include "assembler/utf8.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/progress.hpp"
#include "kat/answer_file.hpp"
#include "kat/known_answers.hpp"

namespace jali::cli {

Exit kat(const KatArguments& arguments) {
  const std::string text = jali::kat::read_answer_file(arguments.file);
  std::vector<Runner> runners = make_runners(arguments, arguments.jobs);
  const Tally tally = run_known_answers(text, arguments.file, runners, terminal_progress("cases"),
                                        {.board = arguments.board});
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
