// What `jali inject` runs a built-in program on, and what counts as harm for it.
#pragma once

#include "inject/recording.hpp"
#include "runtime/manifest.hpp"

namespace jali::cli {

// Sets the subject's inputs, to those that a fault could do most harm with, and its `harm`.
void aim_at(const Manifest& program, std::uint64_t seed, inject::Subject& subject);

}  // namespace jali::cli
