// The figures of published.json, which names their sources.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace jali::published {

// On the core that Jali starts from. Empty if its paper has no figure for the program.
std::optional<std::uint32_t> paper_cycles(std::string_view program);

// Of software, as in ("saber", "keygen"). Throws if there is no such figure.
std::uint64_t cortex_a72_cycles(std::string_view set, std::string_view work);

}  // namespace jali::published
