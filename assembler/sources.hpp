// Finds, reads and keeps the files of one run.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/assembler.hpp"
#include "assembler/parser.hpp"

namespace jali::assembler {

class Sources {
 public:
  struct Entry {
    SourceFile file;
    std::vector<Token> tokens;
    std::optional<Block> statements;
    bool expanding = false;

    // Parses the file the first time. Raises an Error that points into it.
    const Block& parsed();
    [[nodiscard]] Token start() const;
  };

  explicit Sources(const AssembleOptions& options) : options_(options) {}

  Entry& add_main(std::string_view text, const std::string& name);

  // The file that an `.include` names. Raises an Error at `at`, which is in the including file.
  Entry& include(std::string_view path, const Token& at);

  // Those that `.include` found on disk.
  [[nodiscard]] const std::vector<std::filesystem::path>& included() const { return included_; }

 private:
  Entry& add(const std::string& identity, const std::string& name, std::string_view text,
             bool in_library);
  Entry* from_disk(const std::filesystem::path& path, const Token& at);
  Entry* from_library(const std::filesystem::path& path);

  const AssembleOptions& options_;
  std::map<std::string, Entry> entries_;  // by identity, so that no spelling hides a cycle
  std::vector<std::filesystem::path> included_;
  std::size_t bytes_ = 0;
};

}  // namespace jali::assembler
