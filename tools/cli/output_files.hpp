// The files that a command writes: all of them, whole, or none.
#pragma once

#include <cstdint>
#include <filesystem>
#include <list>
#include <string>
#include <vector>

#include "cli/output_file.hpp"  // IWYU pragma: export
#include "runtime/file.hpp"
#include "sim/errors.hpp"

namespace jali::cli {

struct Purpose {
  // Raw bytes may follow raw bytes on one stream, and the command's own text may follow a log.
  enum class Kind : std::uint8_t { Document, Bytes, Log };

  std::string role = "the output";  // for messages
  Kind kind = Kind::Document;
  bool secret = false;
};

// A file has outgrown --max-file-mb. What it holds so far is sound.
class FileTooLarge : public UsageError {
 public:
  using UsageError::UsageError;
};

void require_within(const OutputFile& file, std::uint32_t megabytes);

class OutputFiles {
 public:
  // add() refuses to write to any of the files that the command reads.
  explicit OutputFiles(std::vector<NamedFile> inputs) : inputs_(std::move(inputs)) {}

  // If the file is standard output, what the command prints then goes to standard error.
  OutputFile& add(const std::filesystem::path& path, const Purpose& purpose = {});

  // Leaves the file as it was, whatever happens to the others.
  void cancel(const OutputFile& file);

  // Replaces no file until every one has been written.
  void commit();

 private:
  struct Entry {
    Entry(const std::filesystem::path& path, const Purpose& use)
        : file(path, use.secret), purpose(use) {}

    OutputFile file;
    Purpose purpose;
  };

  void keep_text_apart() const;

  std::vector<NamedFile> inputs_;
  std::list<Entry> entries_;
};

}  // namespace jali::cli
