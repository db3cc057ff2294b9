#include "openssl/core.hpp"

#include <fmt/format.h>
#include <pthread.h>

#include <cstdio>
#include <map>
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

CoreChoice choice_of(const Settings& settings) {
  CoreChoice choice{.device = settings.device};
  if (!settings.backend.empty()) choice.backend = backend_named(settings.backend);
  if (!settings.build.empty()) choice.build = &build_named(settings.build);
  return choice;
}

class Core {
 public:
  RunResult run(const Settings& settings, const Program& program, const Inputs& inputs) {
    std::unique_ptr<Runner> runner = take_runner(settings);
    RunResult result = runner->run(program, inputs);
    // A real core serves one process at a time, so it is let go for the others.
    if (choice_of(settings).backend != Backend::Uio) kept_ = std::move(runner);
    return result;
  }

  const Program& program_for(const StandardSet& set, std::string_view operation) {
    if (operation != kPublicKeyOperation) return builtin(set.operation(operation).name);
    if (!public_key_programs_.contains(&set)) {
      AssembleOptions options = firmware_options();
      options.from_library = true;
      const std::string source =
          fmt::format(".include \"{}\"\n{}", set.operation("keygen").set_file, kMlDsaPublicKey);
      public_key_programs_[&set] = assemble(source, "ml_dsa_public_key.s", options);
    }
    return public_key_programs_.at(&set);
  }

 private:
  std::unique_ptr<Runner> take_runner(const Settings& settings) try {
    if (kept_ && settings == settings_) return std::move(kept_);
    kept_.reset();
    settings_ = settings;
    return std::make_unique<Runner>(make_board(choice_of(settings)));
  } catch (const UsageError& error) {
    throw Failure(Reason::NoCore, error.what());
  }

  Settings settings_;
  std::unique_ptr<Runner> kept_;
  std::map<const StandardSet*, Program> public_key_programs_;
};

// Never destroyed: a simulator cannot be taken down while the process exits.
Core* const the_core = [] {
  const auto unlock = [] { turn.unlock(); };
  pthread_atfork([] { turn.lock(); }, unlock, unlock);
  return new (std::nothrow) Core;
}();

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
  RunResult result = the_core->run(settings, the_core->program_for(set, operation), inputs);
  if (result.status == Status::Fault) throw Failure(Reason::CoreFailed, result.message);
  if (!settings.log.empty()) {
    append_line(settings.log, fmt::format("{}-{} {}\n", set.name, operation, result.cycles));
  }
  return result;
} catch (const UsageError& error) {
  throw Failure(Reason::BadArgument, error.what());
}

}  // namespace jali::openssl
