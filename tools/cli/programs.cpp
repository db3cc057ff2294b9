#include "cli/programs.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "assembler/assembler.hpp"
#include "assembler/image.hpp"
#include "assembler/notes.hpp"
#include "runtime/builtins.hpp"
#include "runtime/file.hpp"
#include "runtime/number.hpp"

namespace jali::cli {
namespace {

constexpr std::size_t kLongestFile = std::size_t{16} << 20;

std::span<const std::uint8_t> as_bytes(const std::string& contents) {
  return {reinterpret_cast<const std::uint8_t*>(contents.data()), contents.size()};
}

// The VALUE of NAME=VALUE.
std::int64_t parse_value(const std::string& definition, std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  const auto size = decimal_or_hex<std::uint64_t>(text);
  if (!size || !std::in_range<std::int64_t>(*size)) {
    throw UsageError(
        fmt::format("-D {}: the value must be a 64-bit number, in decimal or 0x hex", definition));
  }
  const auto value = static_cast<std::int64_t>(*size);
  return negative ? -value : value;
}

Program from_source(const std::string& text, const std::string& path,
                    const SourceArguments& arguments) {
  AssembleOptions options = firmware_options();
  options.include_directories.assign(arguments.include_paths.begin(),
                                     arguments.include_paths.end());
  for (const std::string& definition : arguments.definitions) {
    const std::size_t equals = definition.find('=');
    options.constants[definition.substr(0, equals)] =
        equals == std::string::npos ? 1 : parse_value(definition, definition.substr(equals + 1));
  }
  return assemble(text, path, options);
}

Program from_image(const std::string& contents, const std::string& path) {
  try {
    return read_image(as_bytes(contents));
  } catch (const ImageError& error) {
    throw UsageError(fmt::format("cannot use the image '{}': {}", path, error.what()));
  }
}

}  // namespace

void refuse_source_options(const SourceArguments& arguments) {
  if (arguments.include_paths.empty() && arguments.definitions.empty()) return;
  throw UsageError("-I and -D apply only to a source file");
}

Program load_source(const std::string& path, const SourceArguments& arguments) {
  const std::string contents = read_text(path, kLongestFile);
  if (looks_like_image(as_bytes(contents))) {
    throw UsageError(fmt::format("'{}' is an image already, not source", path));
  }
  return from_source(contents, path, arguments);
}

Program load_image(const std::string& path) {
  return from_image(read_text(path, kLongestFile), path);
}

bool names_a_file(const std::string& name) {
  std::error_code ignored;
  return !is_builtin(name) &&
         (name.find_first_of("./") != std::string::npos || std::filesystem::exists(name, ignored));
}

Program load_program(const std::string& name, const SourceArguments& arguments) {
  if (!names_a_file(name)) {
    const Program& program = builtin(name);
    refuse_source_options(arguments);
    return program;
  }
  const std::string contents = read_text(name, kLongestFile);
  if (name.ends_with(".bin") || looks_like_image(as_bytes(contents))) {
    refuse_source_options(arguments);
    return from_image(contents, name);
  }
  return from_source(contents, name, arguments);
}

std::vector<NamedFile> source_files(const std::string& path, const Program& program) {
  std::vector<NamedFile> files{{"the program", path}};
  if (!program.notes) return files;
  for (const auto& included : program.notes->included)
    files.push_back({"an included file", included});
  return files;
}

}  // namespace jali::cli
