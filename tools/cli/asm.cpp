#include "assembler/image.hpp"
#include "cli/check.hpp"
#include "cli/commands.hpp"
#include "cli/output_files.hpp"
#include "cli/programs.hpp"

namespace jali::cli {

Exit assemble_to_image(const AsmArguments& arguments) {
  const Program program = load_source(arguments.source, arguments);
  if (arguments.check && !passes_check(program)) return Exit::Usage;
  OutputFiles files(source_files(arguments.source, program));
  files.add(arguments.image, {"the image"}).set_contents(write_image(program));
  files.commit();
  return Exit::Ok;
}

}  // namespace jali::cli
