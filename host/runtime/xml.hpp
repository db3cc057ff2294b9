#pragma once

#include <string>
#include <string_view>

namespace jali {

// For an element's content, or an attribute in double quotes. What XML cannot hold is escaped.
std::string xml_text(std::string_view text);

}  // namespace jali
