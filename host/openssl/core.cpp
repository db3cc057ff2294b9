#include "openssl/core.hpp"

#include <fmt/format.h>
#include <pthread.h>

#include <cstdio>
#include <mutex>
#include <system_error>

#include "ml_dsa_public_key.inc"
#include "openssl/clearing.hpp"
#include "openssl/failure.hpp"
#include "runtime/backend.hpp"
#include "runtime/builtins.hpp"

namespace jali::openssl {
namespace {

std::mutex turn;

void take_turn() { turn.lock(); }
void end_turn() { turn.unlock(); }

// So that a child never starts with the turn, or a lock of the runtime's, in another thread's
// hands.
[[maybe_unused]] const int fork_handlers = pthread_atfork(take_turn, end_turn, end_turn);

// A core lasts for one operation. A real one is then free for other processes, and a simulator's
// memory is cleared, with the copies of operands that no wipe of the core reaches.
Runner open_core(const Settings& settings) try {
  CoreChoice choice{.device = settings.device};
  if (!settings.backend.empty()) choice.backend = backend_named(settings.backend);
  if (!settings.build.empty()) choice.build = &build_named(settings.build);
  return Runner(make_board(choice));
} catch (const UsageError& error) {
  throw Failure(Reason::NoCore, error.what());
}

Program public_key_program(const StandardSet& set) {
  AssembleOptions options = firmware_options();
  options.from_library = true;
  const std::string_view set_file = set.operation("keygen").set_file;
  return assemble(fmt::format(".include \"{}\"\n{}", set_file, kMlDsaPublicKey),
                  "ml_dsa_public_key.s", options);
}

// One write to a file in append mode, so that the lines of several processes do not mix.
void append_line(const std::string& path, const std::string& line) {
  std::FILE* file = std::fopen(path.c_str(), "ae");
  const bool written = file != nullptr && std::fputs(line.c_str(), file) >= 0;
  if (file != nullptr && std::fclose(file) == 0 && written) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write the log '" + path + "'");
}

}  // namespace

RunResult run_on_core(const Settings& settings, const StandardSet& set, std::string_view operation,
                      const Inputs& inputs) try {
  const std::scoped_lock lock(turn);
  const StackClearer clearer;
  const std::string name = fmt::format("{}-{}", set.name, operation);
  RunResult result = operation == kPublicKeyOperation
                         ? open_core(settings).run(public_key_program(set), inputs)
                         : open_core(settings).run(builtin(name), inputs);
  if (result.status == Status::Fault) throw Failure(Reason::CoreFailed, result.message);
  if (!settings.log.empty()) {
    append_line(settings.log, fmt::format("{} {}\n", name, result.cycles));
  }
  return result;
} catch (const UsageError& error) {
  throw Failure(Reason::BadArgument, error.what());
}

}  // namespace jali::openssl
