#include "sim/waveform.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <utility>

namespace jali {
namespace {

// The writer holds 128 MiB of changes unless it is told to write them sooner.
constexpr std::uint64_t kDumpsPerBlock = 4096;

// It maps its tables from files, so a lack of room for those would end the process with SIGBUS.
constexpr off_t kRoomForTables = 1 << 20;

// 0 or an errno. Closes the file.
int try_room(std::FILE* file) {
  if (file == nullptr) return errno;
  const int cause = posix_fallocate(fileno(file), 0, kRoomForTables);
  std::fclose(file);
  return cause;
}

}  // namespace

Waveform::Waveform(std::filesystem::path path, const std::function<void(VerilatedFstC&)>& attach)
    : path_(std::move(path)) {
  const std::string names = path_.string() + ".hier";  // which the writer keeps until it closes
  int cause = try_room(std::fopen(names.c_str(), "wb"));
  unlink(names.c_str());
  if (cause == 0) cause = try_room(std::tmpfile());
  if (cause != 0) fail(cause);
  attach(writer_);
  writer_.open(path_.c_str());
  if (!writer_.isOpen()) fail(errno);
  chmod(path_.c_str(), S_IRUSR | S_IWUSR);  // it will show every key that the core is given
}

Waveform::~Waveform() {
  errno = 0;
  writer_.close();
  if (!has_failed()) return;
  unlink(path_.c_str());
  errno = failure_;
}

void Waveform::dump(std::uint64_t time) {
  errno = 0;
  if (time % kDumpsPerBlock == 0) writer_.flush();
  writer_.dump(time);
  if (has_failed()) fail(failure_);
}

// The writer ignores what its writes return, but one that fails leaves its cause in errno.
bool Waveform::has_failed() {
  if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO) failure_ = errno;
  return failure_ != 0;
}

void Waveform::fail(int cause) const {
  throw std::filesystem::filesystem_error("cannot write the waveform", path_,
                                          {cause, std::generic_category()});
}

}  // namespace jali
