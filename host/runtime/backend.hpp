// The choice of a core, and the boards that come of it.
#pragma once

#include <functional>

#include "isa/build.hpp"
#include "runtime/runner.hpp"

namespace jali {

// Throws UsageError if there is none.
const isa::Build& build_named(std::string_view name);

// What the command's options, Python's keywords and the provider's variables choose.
struct CoreChoice {
  Backend backend = Backend::Model;
  Backend core = Backend::Model;      // inside the soc
  std::filesystem::path device{};     // for uio; empty to look for one
  const isa::Build* build = nullptr;  // null if none was named

  [[nodiscard]] const isa::Build& simulated_build() const {
    return build != nullptr ? *build : isa::standard_build();
  }

  // Throws UsageError if the members do not go together.
  void check() const;
};

// The simulated core, for a caller that puts a Device of its own around it.
std::unique_ptr<Device> make_device(const CoreChoice& choice,
                                    const std::filesystem::path& wave = {});

// `poll` is called now and then during a long run, and may throw to end it.
std::unique_ptr<Board> make_board(const CoreChoice& choice, const std::filesystem::path& wave = {},
                                  const std::function<void()>& poll = {});

inline constexpr std::uint32_t kCyclesBetweenPolls = 1U << 16;

}  // namespace jali
