#include <unistd.h>

#include <iostream>

#include "cli/inputs.hpp"
#include "cli/programs.hpp"
#include "inspect/debugger.hpp"
#include "runtime/host_share.hpp"

namespace jali::cli {

Exit debug(const DebugArguments& arguments) {
  const Program loaded = load_program(arguments.program, arguments);
  const Program& program = form_for(loaded, arguments.simulated_build().features);
  const Inputs inputs = given_or_seeded_inputs(arguments, program);
  std::vector<NamedFile> files = files_read(arguments, program, inputs);
  files.push_back({"the debugger's commands", "/dev/stdin"});
  refuse_shared_pipe(files);
  const bool interactive = isatty(STDIN_FILENO) != 0;
  const tools::Session session =
      tools::debug(program, with_raw_keys(program, arguments.program, inputs), arguments.options,
                   {std::cin, std::cout, std::cerr, interactive}, arguments.simulated_build());
  // A slip of the fingers is no failure, but a wrong line in a script is.
  return session.had_errors && !interactive ? Exit::Usage : exit_for(session.status);
}

}  // namespace jali::cli
