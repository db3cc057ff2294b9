#include "cli/output_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>

#include "sim/errors.hpp"

namespace jali::cli {
namespace {

namespace fs = std::filesystem;

// A list that only grows and is never freed, so a signal handler may walk it at any moment.
struct Temporary {
  std::string path;
  const Temporary* next;
};
const Temporary* volatile temporaries = nullptr;

void remove_temporaries_and_end(int signal) {
  for (const Temporary* file = temporaries; file != nullptr; file = file->next) {
    unlink(file->path.c_str());
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool is_open_as(const struct stat& file, int descriptor) {
  struct stat open{};
  return fstat(descriptor, &open) == 0 && open.st_dev == file.st_dev && open.st_ino == file.st_ino;
}

// Follows even a link whose file does not exist yet. The caller has ruled out a loop.
fs::path follow_links(fs::path path) {
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return fs::weakly_canonical(fs::absolute(path));
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  if (path.empty()) throw UsageError("the name of an output file is empty");
  struct stat status{};
  const bool exists = stat(path.c_str(), &status) == 0;
  check(exists || (errno == ENOENT && path.has_filename()));
  if (exists && is_open_as(status, STDOUT_FILENO)) {
    stream_ = &std::cout;
  } else if (exists && is_open_as(status, STDERR_FILENO)) {
    stream_ = &std::cerr;
  } else if (exists && !S_ISREG(status.st_mode)) {
    file_.open(path, std::ios::binary);
    check(file_.is_open());
  } else {
    check(!exists || access(path.c_str(), W_OK) == 0);
    target_ = follow_links(path);
    create_temporary();
    // A secret key's file stays as private as it was. Some file systems keep no such bits.
    if (exists) chmod(temporary_.c_str(), status.st_mode & ACCESSPERMS);
  }
}

OutputFile::~OutputFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::create_temporary() {
  static unsigned count = 0;
  int descriptor = -1;
  do {
    temporary_ = target_.parent_path() / fmt::format(".jali-{}-{}.tmp", getpid(), count++);
    descriptor = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL, DEFFILEMODE);
  } while (descriptor < 0 && errno == EEXIST);
  check(descriptor >= 0);
  close(descriptor);
  temporaries = new Temporary{temporary_, temporaries};
  file_.open(temporary_, std::ios::binary);  // a failure shows in finish()
}

const fs::path& OutputFile::temporary_path() const {
  if (temporary_.empty())
    throw UsageError(fmt::format("'{}' must be a regular file", path_.string()));
  return temporary_;
}

void OutputFile::finish() {
  *stream_ << contents_ << std::flush;
  if (file_.is_open()) file_.close();
  check(stream_->good());
}

void OutputFile::replace_target() { check(std::rename(temporary_.c_str(), target_.c_str()) == 0); }

void OutputFile::check(bool done) const {
  if (done) return;
  const char* cause = std::strerror(errno);
  throw UsageError(fmt::format("cannot write '{}': {}", path_.string(), cause));
}

OutputFile& OutputFiles::add(const fs::path& path) {
  OutputFile& file = files_.emplace_back(path);
  if (file.target_.empty()) return file;
  if (std::ranges::count(files_, file.target_, &OutputFile::target_) > 1) {
    throw UsageError(fmt::format("'{}' is named for two outputs", path.string()));
  }
  if (std::error_code ignored; fs::equivalent(file.target_, source_, ignored)) {
    throw UsageError(fmt::format("writing '{}' would destroy the program", path.string()));
  }
  return file;
}

void OutputFiles::commit() {
  files_.remove_if([](const OutputFile& file) { return file.cancelled_; });
  // What is written directly cannot be taken back, so it waits for the temporary files.
  for (const bool direct : {false, true}) {
    for (OutputFile& file : files_) {
      if (file.target_.empty() == direct) file.finish();
    }
  }
  for (OutputFile& file : files_) {
    if (!file.target_.empty()) file.replace_target();
  }
}

void handle_signals() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGABRT}) {
    // One that is being ignored, as under nohup, stays so.
    if (std::signal(signal, remove_temporaries_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace jali::cli
