// Independent pieces of work, on several threads.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "runtime/runner.hpp"

namespace jali {

// Called before each piece and at the end, by one thread at a time. The last call has `done`
// equal to `total`, even if the work fails.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

// Calls `work` for each index below `count`; `thread` is below `threads`. After an exception no
// more work starts, and the one from the lowest index is thrown again.
void for_each_index(std::size_t count, std::size_t threads,
                    const std::function<void(std::size_t index, std::size_t thread)>& work,
                    const Progress& progress = {});

struct CoreChoice;
std::vector<Runner> make_runners(const CoreChoice& choice, std::size_t count);

}  // namespace jali
