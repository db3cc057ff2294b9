#include "cli/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

#include "cli/temporaries.hpp"
#include "sim/errors.hpp"

namespace jali::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kChunk = 1 << 13;
constexpr mode_t kPrivate = S_IRUSR | S_IWUSR;

// Follows even a link whose file does not exist yet. The caller has ruled out a loop.
fs::path follow_links(fs::path path) {
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return fs::weakly_canonical(fs::absolute(path));
}

}  // namespace

bool is_open_as(const fs::path& path, int descriptor) {
  struct stat file{};
  struct stat open{};
  return stat(path.c_str(), &file) == 0 && fstat(descriptor, &open) == 0 &&
         open.st_dev == file.st_dev && open.st_ino == file.st_ino;
}

OutputFile::OutputFile(fs::path path, bool secret) : path_(std::move(path)) {
  if (path_.empty()) throw UsageError("the name of an output file is empty");
  stream_.exceptions(std::ios::badbit);  // or it would swallow what a write throws
  struct stat status{};
  const bool exists = stat(path_.c_str(), &status) == 0;
  check(exists || (errno == ENOENT && path_.has_filename()));
  const bool regular = !exists || S_ISREG(status.st_mode);
  const mode_t mode = secret ? kPrivate : status.st_mode & ACCESSPERMS;
  if (is_open_as(path_, STDOUT_FILENO)) {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (is_open_as(path_, STDERR_FILENO)) {
    descriptor_ = dup(STDERR_FILENO);
  } else if (!regular) {
    descriptor_ = open(path_.c_str(), O_WRONLY);
  } else {
    check(!exists || access(path_.c_str(), W_OK) == 0);
    target_ = follow_links(path_);
    create_temporary(secret || exists ? mode : DEFFILEMODE);
  }
  check(descriptor_ >= 0);
  // This may fail, as some file systems keep no such bits.
  if (secret ? regular : exists && !target_.empty()) fchmod(descriptor_, mode);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
  if (std::error_code ignored; !waveform_.empty()) fs::remove_all(waveform_.parent_path(), ignored);
}

void OutputFile::create_temporary(unsigned mode) {
  static unsigned count = 0;
  do {
    temporary_ = target_.parent_path() / fmt::format(".jali-{}-{}.tmp", getpid(), count++);
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL, mode);
  } while (descriptor_ < 0 && errno == EEXIST);
  check(descriptor_ >= 0);
  remove_on_signal(temporary_);
}

// The writer takes no care who may open its files, so they go in a private folder.
fs::path OutputFile::path_for_waveform() {
  if (target_.empty()) throw UsageError(fmt::format("'{}' must be a regular file", path_.string()));
  const fs::path folder = temporary_.string() + ".d";
  check(mkdir(folder.c_str(), S_IRWXU) == 0);
  waveform_ = folder / "wave";
  for (const fs::path& each : {folder, waveform_, folder / "wave.hier"}) remove_on_signal(each);
  return waveform_;
}

std::uint64_t OutputFile::size() const {
  return waveform_.empty() ? written_ + unwritten_.size() : fs::file_size(waveform_);
}

std::streamsize OutputFile::xsputn(const char* bytes, std::streamsize count) {
  unwritten_.append(bytes, static_cast<std::size_t>(count));
  if (unwritten_.size() >= kChunk) write_out();
  return count;
}

OutputFile::int_type OutputFile::overflow(int_type byte) {
  unwritten_ += traits_type::to_char_type(byte);
  return byte;
}

void OutputFile::write_out() {
  for (std::string_view rest = unwritten_; !rest.empty();) {
    const ssize_t count = write(descriptor_, rest.data(), rest.size());
    check(count >= 0);
    rest.remove_prefix(static_cast<std::size_t>(count));
  }
  written_ += unwritten_.size();
  unwritten_.clear();
}

void OutputFile::finish() {
  write_out();
  if (!waveform_.empty()) {
    chmod(waveform_.c_str(), static_cast<mode_t>(fs::status(temporary_).permissions()));
    check(std::rename(waveform_.c_str(), temporary_.c_str()) == 0);
  }
  check(close(std::exchange(descriptor_, -1)) == 0);
}

void OutputFile::replace_target() { check(std::rename(temporary_.c_str(), target_.c_str()) == 0); }

void OutputFile::check(bool done) const {
  if (!done) fail(errno);
}

void OutputFile::fail(int cause) const {
  throw UsageError(fmt::format("cannot write '{}': {}", path_.string(), std::strerror(cause)));
}

}  // namespace jali::cli
