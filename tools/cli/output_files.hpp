// The files that a command writes: all of them, whole, or none.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <list>
#include <span>
#include <string>
#include <vector>

namespace jali::cli {

// A regular file is written under a temporary name beside it. A device, a pipe or one of the
// standard streams cannot be replaced, so it is written directly.
class OutputFile {
 public:
  // Throws UsageError if the file cannot be written.
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  std::ostream& stream() { return *stream_; }

  // For a writer that opens the file itself. Throws UsageError if the file is written directly.
  [[nodiscard]] const std::filesystem::path& temporary_path() const;

  // The bytes are held back until the commit.
  void set_contents(std::span<const std::uint8_t> bytes) {
    contents_.assign(bytes.begin(), bytes.end());
  }

  // Leaves the file as it was, whatever happens to the others.
  void cancel() { cancelled_ = true; }

 private:
  friend class OutputFiles;

  void create_temporary();
  void finish();
  void replace_target();
  void check(bool done) const;

  std::filesystem::path path_;       // as the user gave it
  std::filesystem::path target_;     // after any links; empty if written directly
  std::filesystem::path temporary_;  // likewise
  std::ofstream file_;
  std::ostream* stream_ = &file_;
  std::string contents_;
  bool cancelled_ = false;
};

class OutputFiles {
 public:
  // add() refuses to replace `source`, the file that the command works from.
  explicit OutputFiles(std::filesystem::path source) : source_(std::move(source)) {}

  OutputFile& add(const std::filesystem::path& path);

  // Replaces no file until every one has been written.
  void commit();

 private:
  std::filesystem::path source_;
  std::list<OutputFile> files_;
};

// Makes a closed pipe or a file-size limit an error of the write, and has the signals that end the
// process remove the temporary files first.
void handle_signals();

}  // namespace jali::cli
