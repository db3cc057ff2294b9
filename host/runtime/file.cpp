#include "runtime/file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <string>
#include <utility>

#include "sim/errors.hpp"

namespace jali {
namespace {

constexpr std::size_t kChunk = 1 << 16;
constexpr std::uint64_t kLongestDevice = 64 << 20;

[[noreturn]] void fail_to_read(const std::filesystem::path& path) {
  const char* cause = std::strerror(errno);
  throw UsageError(fmt::format("cannot read '{}': {}", path.string(), cause));
}

}  // namespace

bool are_one_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  struct stat first{};
  struct stat second{};
  return stat(one.c_str(), &first) == 0 && stat(other.c_str(), &second) == 0 &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

void refuse_shared_pipe(const std::vector<NamedFile>& files) {
  for (auto one = files.begin(); one != files.end(); ++one) {
    if (std::error_code ignored; !std::filesystem::is_fifo(one->path, ignored)) continue;
    for (auto other = one + 1; other != files.end(); ++other) {
      if (!are_one_file(one->path, other->path)) continue;
      throw UsageError(fmt::format("{} and {} cannot both come from the pipe '{}'", one->role,
                                   other->role, one->path.string()));
    }
  }
}

std::vector<NamedFile> files_of(const Inputs& inputs) {
  std::vector<NamedFile> files;
  for (const auto& [name, input] : inputs) {
    if (input.file()) files.push_back({fmt::format("input '{}'", name), *input.file()});
  }
  return files;
}

InputFile::InputFile(std::filesystem::path path)
    : path_(std::move(path)), handle_(std::fopen(path_.c_str(), "rb")) {
  if (!handle_) fail_to_read(path_);
}

std::size_t InputFile::read(std::span<std::uint8_t> buffer) {
  const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), handle_.get());
  if (std::ferror(handle_.get())) fail_to_read(path_);
  if (rewound_ && modified_at() != measured_as_of_) {
    throw UsageError(fmt::format("'{}' changed while it was read", path_.string()));
  }
  return count;
}

void InputFile::rewind() {
  if (std::fseek(handle_.get(), 0, SEEK_SET) != 0) fail_to_read(path_);
  rewound_ = true;
}

std::int64_t InputFile::modified_at() const {
  struct stat status{};
  if (fstat(fileno(handle_.get()), &status) != 0) fail_to_read(path_);
  return status.st_mtim.tv_sec * std::int64_t{1'000'000'000} + status.st_mtim.tv_nsec;
}

std::optional<std::uint64_t> InputFile::measure(std::uint64_t limit) {
  struct stat status{};
  if (fstat(fileno(handle_.get()), &status) != 0) fail_to_read(path_);
  if (S_ISCHR(status.st_mode) && limit > kLongestDevice) {
    if (const auto size = spool(kLongestDevice)) return size;
    throw UsageError(fmt::format("'{}' is too long: a device may give at most {} bytes",
                                 path_.string(), kLongestDevice));
  }
  // The kernel's own files claim to be regular, with a made-up size and no blocks. So do files that
  // are one large hole, which the second test lets through.
  const auto size = static_cast<std::uint64_t>(status.st_size);
  if (!S_ISREG(status.st_mode) || (status.st_blocks == 0 && size <= kChunk)) return spool(limit);
  measured_as_of_ = modified_at();
  return size <= limit ? std::optional(size) : std::nullopt;
}

std::optional<std::uint64_t> InputFile::spool(std::uint64_t limit) {
  const char* variable = std::getenv("TMPDIR");
  const std::string folder = variable != nullptr && *variable != '\0' ? variable : "/tmp";
  const auto check = [&](bool done) {
    if (done) return;
    const char* cause = std::strerror(errno);
    throw UsageError(
        fmt::format("cannot keep a copy of '{}' in '{}': {}", path_.string(), folder, cause));
  };

  std::string name = folder + "/jali-XXXXXX";
  const int descriptor = mkstemp(name.data());
  check(descriptor >= 0);
  unlink(name.c_str());
  Handle copy(fdopen(descriptor, "w+b"));
  check(copy != nullptr);

  std::vector<std::uint8_t> chunk(kChunk);
  std::uint64_t size = 0;
  for (std::size_t count = kChunk; count == kChunk;) {
    count = read(chunk);
    size += count;
    if (size > limit) return std::nullopt;
    check(std::fwrite(chunk.data(), 1, count, copy.get()) == count);
  }
  check(std::fseek(copy.get(), 0, SEEK_SET) == 0);
  handle_ = std::move(copy);
  measured_as_of_ = modified_at();
  return size;
}

std::optional<std::vector<std::uint8_t>> read_file(const std::filesystem::path& path,
                                                   std::size_t limit) {
  InputFile file(path);
  std::vector<std::uint8_t> bytes;
  for (std::size_t count = kChunk; count == kChunk;) {
    const std::size_t start = bytes.size();
    bytes.resize(start + kChunk);
    count = file.read(std::span(bytes).subspan(start));
    bytes.resize(start + count);
    if (bytes.size() > limit) return std::nullopt;
  }
  return bytes;
}

std::string read_text(const std::filesystem::path& path, std::size_t limit) {
  const auto bytes = read_file(path, limit);
  if (!bytes)
    throw UsageError(
        fmt::format("'{}' is too long: it has more than {} bytes", path.string(), limit));
  return {bytes->begin(), bytes->end()};
}

}  // namespace jali
