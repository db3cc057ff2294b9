// The cases of a JSON Lines file whose fields show which built-in scheme they are for.
#pragma once

#include <string_view>
#include <vector>

#include "kat/cases.hpp"

namespace jali::kat {

std::vector<Case> read_line_cases(std::string_view text, std::string_view file);

}  // namespace jali::kat
