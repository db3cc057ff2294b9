// Reading files of any kind. Every failure is a UsageError that names the file and the cause.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>
#include "runtime/input.hpp"

namespace jali {

struct NamedFile {
  std::string role;  // as in "input 'sk'"
  std::filesystem::path path;
};

// Through any kind of link. Unlike std::filesystem::equivalent, it knows pipes.
bool are_one_file(const std::filesystem::path& one, const std::filesystem::path& other);

// The second reader of a pipe would find it empty.
void refuse_shared_pipe(const std::vector<NamedFile>& files);

// The files that inputs were given as.
std::vector<NamedFile> files_of(const Inputs& inputs);

class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);

  // Fills the buffer, and returns less than its size only at the end of the file.
  std::size_t read(std::span<std::uint8_t> buffer);

  // The file's length, or empty if it is over `limit`. Call it before any read. What has no length
  // to ask for, such as a pipe, is first copied to an unlinked temporary file. A device may never
  // end, and so has a lower limit, past which this throws.
  std::optional<std::uint64_t> measure(std::uint64_t limit);

  // Starts again, after `measure`. From then on, `read` throws if the file has been modified: a
  // signer that hashes its message twice must see the same one.
  void rewind();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  using Handle = std::unique_ptr<std::FILE, Close>;

  std::optional<std::uint64_t> spool(std::uint64_t limit);
  [[nodiscard]] std::int64_t modified_at() const;

  std::filesystem::path path_;
  Handle handle_;
  std::int64_t measured_as_of_ = 0;
  bool rewound_ = false;
};

// The whole file, or empty if it has more than `limit` bytes; the rest is then left unread.
std::optional<std::vector<std::uint8_t>> read_file(const std::filesystem::path& path,
                                                   std::size_t limit);

// The whole file. One of more than `limit` bytes is an error.
std::string read_text(const std::filesystem::path& path, std::size_t limit);

}  // namespace jali
