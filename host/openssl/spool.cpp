#include "openssl/spool.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace jali::openssl {
namespace {

constexpr std::size_t kMostInMemory = 1 << 20;

template <typename Count>
Count checked(Count result) {
  if (result >= 0) return result;
  throw std::system_error(errno, std::generic_category(), "cannot keep a long message in TMPDIR");
}

int open_unlinked() {
  std::string name = std::filesystem::temp_directory_path() / "jali-XXXXXX";
  const int descriptor = checked(mkostemp(name.data(), O_CLOEXEC));
  unlink(name.c_str());
  return descriptor;
}

}  // namespace

class Spool::File {
 public:
  File() = default;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() { close(descriptor); }

  const int descriptor = open_unlinked();
  const pid_t maker = getpid();
  off_t size = 0;
};

void Spool::append(std::span<const std::uint8_t> piece) {
  tail_.insert(tail_.end(), piece.begin(), piece.end());
  if (tail_.size() > kMostInMemory) write_out();
}

Input Spool::input() {
  if (!file_) return tail_;
  write_out();
  return Input::from_file(fmt::format("/proc/self/fd/{}", file_->descriptor));
}

void Spool::write_out() {
  if (file_.use_count() != 1 || file_->maker != getpid() || file_->size != written_) {
    auto own = std::make_shared<File>();
    while (own->size < written_) {
      checked(sendfile(own->descriptor, file_->descriptor, &own->size, written_ - own->size));
    }
    file_ = std::move(own);
  }
  for (std::span rest(tail_); !rest.empty();) {
    const ssize_t count = checked(write(file_->descriptor, rest.data(), rest.size()));
    file_->size += count;
    rest = rest.subspan(count);
  }
  written_ = file_->size;
  tail_.clear();
}

}  // namespace jali::openssl
