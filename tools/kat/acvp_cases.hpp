// The cases of an ACVP file for ML-DSA or ML-KEM.
#pragma once

#include <string_view>
#include <vector>

#include "kat/cases.hpp"

namespace jali::kat {

// If the text holds no answers, they are read from the expectedResults.json beside `file`. Throws
// UsageError if a file is malformed or of another algorithm.
std::vector<Case> read_acvp_cases(std::string_view text, std::string_view file);

}  // namespace jali::kat
