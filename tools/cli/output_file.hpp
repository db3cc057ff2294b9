// One file that a command writes. Every failure is a UsageError that names the file and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <ostream>
#include <span>
#include <streambuf>
#include <string>

namespace jali::cli {

// A regular file is written under a temporary name beside it. A device, a pipe or one of the
// standard streams cannot be replaced, so it is written directly.
class OutputFile : private std::streambuf {
 public:
  // Only its owner may read a secret one.
  OutputFile(std::filesystem::path path, bool secret);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() override;

  std::ostream& stream() { return stream_; }

  // The bytes are held back until finish().
  void set_contents(std::span<const std::uint8_t> bytes) {
    unwritten_.assign(bytes.begin(), bytes.end());
  }

  // A name for the FST writer, which makes the file itself, and another beside it.
  std::filesystem::path path_for_waveform();

  [[nodiscard]] std::uint64_t size() const;
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // What replace_target() replaces, after any links; empty for a file that is written directly.
  [[nodiscard]] const std::filesystem::path& target() const { return target_; }

  void finish();
  void replace_target();

  // Throws, with the cause that an errno gives.
  [[noreturn]] void fail(int cause) const;

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;

  void create_temporary(unsigned mode);
  void write_out();
  void check(bool done) const;

  std::filesystem::path path_;  // as the user gave it
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  std::filesystem::path waveform_;  // in a folder of its own
  int descriptor_ = -1;
  std::uint64_t written_ = 0;
  std::string unwritten_;
  std::ostream stream_{this};
};

// Whether the descriptor is open on that file.
bool is_open_as(const std::filesystem::path& path, int descriptor);

}  // namespace jali::cli
