// Writes the built-in programs as C arrays: `generate_images FILE.c`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <span>

#include "assembler/image.hpp"
#include "runtime/builtins.hpp"
#include "runtime/host_share.hpp"

namespace {

std::string definition(std::string name, const jali::Program& program) {
  constexpr std::size_t kRow = 16;
  const std::vector<std::uint8_t> image = jali::write_image(program);
  std::ranges::replace(name, '-', '_');
  std::string text = fmt::format("\nstatic const uint8_t {}[] = {{\n", name);
  for (std::size_t i = 0; i < image.size(); i += kRow) {
    const auto row = std::span(image).subspan(i, std::min(kRow, image.size() - i));
    text += fmt::format("    {:#04x},\n", fmt::join(row, ", "));
  }
  return text + fmt::format("}};\nconst jali_image jali_{0}_image = {{{0}, sizeof {0}}};\n", name);
}

void generate(const std::string& path) {
  const std::string draft = path + ".new";
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(draft);
  file
      << "/* Generated from firmware/. Do not edit. Compile it with -fdata-sections and link with\n"
         " * --gc-sections, to drop the images that are not used. */\n"
         "#include <jali/builtins.h>\n";
  for (const std::string& name : jali::builtin_names()) {
    const jali::Program& program = jali::builtin(name);
    const jali::Program& on_any_core = jali::form_for(program, 0);
    file << definition(name, on_any_core);
    if (&on_any_core != &program) file << definition(name + "_whole", program);
    if (jali::find_manifest(name)->hardened) {
      file << definition(name + "_hardened", jali::hardened_builtin(name));
    }
    if (!jali::has_resident_form(name)) continue;
    file << definition(name + "_resident", jali::resident_builtin(name));
  }
  file.close();
  std::filesystem::rename(draft, path);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("it takes one argument: the C file to write");
  generate(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "generate_images: " << error.what() << '\n';
  return 1;
}
