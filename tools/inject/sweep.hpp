// Finds what each of many single flips comes to, in far less time than as many whole runs.
#pragma once

#include "inject/recording.hpp"
#include "runtime/parallel.hpp"

namespace jali::inject {

// `flips` are in order of cycle, and each has a run of its own. `progress` gets how many are made.
std::vector<Verdict> sweep(const Recording& recording, const Targets& targets,
                           std::span<const Flip> flips,
                           const std::function<void(std::size_t)>& progress = {});

// One run with all of these flips, and no short cut.
Verdict run_alone(const Recording& recording, const Targets& targets, std::span<const Flip> flips);

}  // namespace jali::inject
