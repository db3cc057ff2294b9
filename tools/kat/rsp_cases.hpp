// The cases of an .rsp file, as NIST's generators and PQClean's write them.
#pragma once

#include <string_view>
#include <vector>

#include "kat/cases.hpp"

namespace jali::kat {

// Throws UsageError if the file is malformed or of no known scheme.
std::vector<Case> read_rsp_cases(std::string_view text, std::string_view file);

}  // namespace jali::kat
