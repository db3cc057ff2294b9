// The two halves of make_board, for a caller that puts a Device of its own around the core.
#pragma once

#include "runtime/runner.hpp"

namespace jali {

// The arguments are make_board's.
std::unique_ptr<Device> make_device(Backend backend, const std::filesystem::path& wave = {},
                                    Backend core = Backend::Model);

std::unique_ptr<Board> make_board_around(std::unique_ptr<Device> device, Backend backend);

}  // namespace jali
