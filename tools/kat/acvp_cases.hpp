// The cases of an ACVP file for ML-DSA, ML-KEM, SHA-3 or SHAKE.
#pragma once

#include <string_view>
#include <vector>

#include "kat/cases.hpp"

namespace jali::kat {

// If the text is only a prompt, or only its answers, the other half is read from beside `file`.
// Throws UsageError if a file is malformed or of another algorithm.
std::vector<Case> read_acvp_cases(std::string_view text, std::string_view file);

}  // namespace jali::kat
