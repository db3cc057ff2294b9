// Runs programs on any back end, through the C driver.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/program.hpp"
#include "isa/isa.hpp"
#include "model/device.hpp"
#include "runtime/input.hpp"  // IWYU pragma: export
#include "sim/board.hpp"      // IWYU pragma: export
#include "sim/errors.hpp"     // IWYU pragma: export

struct jali_core;  // NOLINT(readability-identifier-naming): the C driver's

namespace jali {

enum class Backend : std::uint8_t { Model, Rtl, Cosim, Soc, Uio };

// "model", "rtl", "cosim", "soc" or "uio". Throws UsageError for any other.
Backend backend_named(std::string_view name);

// `wave` names an FST file, which is complete once the board is destroyed. The model has none.
// `core` is what Backend::Soc has in it. Backend::Uio is the first UIO device called "jali".
std::unique_ptr<Board> make_board(Backend backend, const std::filesystem::path& wave = {},
                                  Backend core = Backend::Model);

enum class Status : std::uint8_t { Ok, Invalid, Fault };

// "ok", "invalid" or "fault".
std::string_view name_of(Status status);

struct RunOptions {
  bool serial = false;
  // A run of more cycles than this is a fault. The default is 100 million, or for SLH-DSA 10^9,
  // plus what the bus needs for the message: with DMA, one for each byte.
  std::optional<std::uint32_t> max_cycles{};
  std::optional<std::uint64_t> stall_seed{};  // short for board.stall_seed
  std::ostream* log = nullptr;                // takes a line for each retired instruction
  bool keep_secrets = false;                  // no wipe, so the memories survive the run
  BoardSettings board{};
  std::function<void()> each_cycle{};  // may throw, to end the run
  // Locks the core first, around any secret input at address 0. The next run starts with a reset.
  bool locked = false;
};

struct RunResult {
  Status status = Status::Fault;
  std::uint32_t cycles = 0;
  // From the driver's call to its return, with any wipe, and the program already loaded. On a
  // real core, it is in microseconds.
  std::uint64_t end_to_end_cycles = 0;
  std::map<std::string, std::vector<std::uint8_t>> outputs{};  // empty unless the status is Ok
  std::string message{};                                       // empty if the status is Ok
  isa::Fault fault = isa::Fault::None;  // None also after a time-out or a divergence
  std::uint32_t fault_pc = 0;
  std::map<std::string, std::string> warnings{};  // by input: it looks like text, not raw bytes
  // What loading the program would have added to `end_to_end_cycles`: 0 if the core held it.
  std::uint64_t load_cycles = 0;
};

class ResidentKey;  // see runtime/resident_key.hpp

class Runner {
 public:
  // The arguments are make_board's.
  explicit Runner(Backend backend, const std::filesystem::path& wave = {},
                  Backend core = Backend::Model);
  explicit Runner(std::unique_ptr<Device> device);
  explicit Runner(std::unique_ptr<Board> board);
  Runner(Runner&& other) noexcept;
  Runner& operator=(Runner&& other) noexcept;
  ~Runner();

  // Of a built-in program with two forms, it runs the one that suits the core.
  // Throws UsageError if the inputs do not suit the program. The Runner stays usable after that,
  // and after a fault of any kind.
  RunResult run(const Program& any_form, const Inputs& inputs, const RunOptions& options = {});

  // Runs the key's program on its other inputs. Once that has been Ok, the key stays in the core,
  // unwiped, and later runs are shorter. Throws NotResident if the key has left since.
  RunResult run(ResidentKey& key, const Inputs& inputs, const RunOptions& options = {});

  // Clears all data from the core. Throws BusError if that fails.
  void wipe();

 private:
  class Call;

  const Program& form_of(const Program& program, const BoardSettings& settings);
  RunResult perform(Call& call);
  void drive(const BoardSettings& settings, const Board::Observer& observer,
             const std::function<void(jali_core&, const jali_platform&)>& work);

  std::unique_ptr<Board> board_;
  std::unique_ptr<jali_core> core_;  // null if the board needs a reset
};

}  // namespace jali
