#include "cli/temporaries.hpp"

#include <unistd.h>

#include <csignal>
#include <string>

#include "runtime/hardware_board.hpp"

namespace jali::cli {
namespace {

// A list that only grows and is never freed, so a signal handler may walk it at any moment.
struct Temporary {
  std::string path;
  const Temporary* next;
};
const Temporary* volatile temporaries = nullptr;

void remove_temporaries_and_end(int signal) {
  HardwareBoard::wipe_before_exit();
  for (const Temporary* file = temporaries; file != nullptr; file = file->next) {
    if (unlink(file->path.c_str()) != 0) rmdir(file->path.c_str());
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void remove_on_signal(const std::filesystem::path& path) {
  temporaries = new Temporary{path, temporaries};
}

void handle_signals() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGXCPU, SIGABRT, SIGBUS}) {
    // One that is being ignored, as under nohup, stays so.
    if (std::signal(signal, remove_temporaries_and_end) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace jali::cli
