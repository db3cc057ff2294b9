// The estimates as a picture.
#pragma once

#include <span>
#include <string>

#include "offload/estimate.hpp"

namespace jali::offload {

// An SVG with a panel for each operation, and in it a bar for each split.
std::string plot(const System& system, std::span<const Estimate> estimates);

}  // namespace jali::offload
