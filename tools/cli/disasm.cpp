#include <iostream>

#include "assembler/disassembler.hpp"
#include "cli/commands.hpp"
#include "cli/output_files.hpp"
#include "cli/programs.hpp"

namespace jali::cli {

Exit disassemble_image(const DisasmArguments& arguments) {
  const Program program = load_image(arguments.image);
  OutputFiles files(source_files(arguments.image, program));
  (arguments.source ? files.add(*arguments.source, {"the source"}).stream() : std::cout)
      << disassemble(program);
  files.commit();
  return Exit::Ok;
}

}  // namespace jali::cli
