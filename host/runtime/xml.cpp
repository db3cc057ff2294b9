#include "runtime/xml.hpp"

#include <fmt/core.h>

#include "assembler/utf8.hpp"

namespace jali {

std::string xml_text(std::string_view text) {
  std::string result;
  for (const char c : printable(text, "\t\n")) {
    if (c == '<' || c == '>' || c == '&' || c == '"') {
      result += fmt::format("&#{};", int{c});
    } else {
      result += c;
    }
  }
  return result;
}

}  // namespace jali
