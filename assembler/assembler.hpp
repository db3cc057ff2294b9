// Source text to a program. docs/program/assembly.md describes the language.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/program.hpp"

namespace jali {

struct AssembleOptions {
  std::vector<std::filesystem::path> include_directories;
  std::map<std::string, std::int64_t> constants;

  // The text of a built-in file, by its relative path. `.include` looks here last.
  std::function<std::optional<std::string_view>(const std::string& path)> library;

  // The text being assembled is itself the library's file of that name, so its neighbours are in
  // the library and not on disk.
  bool from_library = false;
};

// what() holds the run's errors, each as `FILE:LINE:COLUMN: error: ...` with the line and a caret.
// It does not end in a newline.
class SourceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws SourceError.
Program assemble(std::string_view text, const std::string& file_name,
                 const AssembleOptions& options = {});

}  // namespace jali
