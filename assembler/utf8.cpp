#include "assembler/utf8.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace jali {
namespace {

const utf8proc_uint8_t* data_of(std::string_view bytes) {
  return reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
}

// Calls `visit` with each character's bytes and code. A stray byte has the code -1.
template <typename Visit>
void for_each_character(std::string_view bytes, Visit visit) {
  while (!bytes.empty()) {
    utf8proc_int32_t code = -1;
    const auto length = utf8proc_iterate(data_of(bytes), std::ssize(bytes), &code);
    const std::string_view character = bytes.substr(0, length > 0 ? length : 1);
    visit(character, code);
    bytes.remove_prefix(character.size());
  }
}

}  // namespace

std::optional<std::string> decode(std::string_view bytes) {
  utf8proc_uint8_t* text = nullptr;
  const auto length = utf8proc_map(data_of(bytes), std::ssize(bytes), &text, UTF8PROC_IGNORE);
  const std::unique_ptr<void, decltype(&std::free)> owner(text, std::free);
  if (length < 0) return std::nullopt;
  return std::string(text, text + length);
}

std::optional<std::string_view> skip_invisible(std::string_view bytes) {
  const auto* word = std::ranges::find_if(bytes, [](unsigned char c) { return c < 0x80; });
  if (word == bytes.begin()) return bytes;
  const auto text = decode({bytes.begin(), word});
  if (!text) return std::nullopt;
  return text->empty() ? std::string_view(word, bytes.end()) : bytes;
}

std::string printable(std::string_view bytes, std::string_view kept) {
  std::string text;
  for_each_character(bytes, [&](std::string_view character, utf8proc_int32_t code) {
    // Unassigned codes include the two that XML forbids.
    const bool shown = code >= 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC &&
                       utf8proc_category(code) != UTF8PROC_CATEGORY_CN;
    if (shown || kept.find(character) != std::string_view::npos) {
      text += character;
    } else {
      for (const unsigned char byte : character) text += fmt::format("\\x{:02x}", byte);
    }
  });
  return text;
}

std::string blanks_for(std::string_view text) {
  std::string blanks;
  for_each_character(text, [&](std::string_view /*character*/, utf8proc_int32_t code) {
    blanks += code == '\t' ? '\t' : ' ';
  });
  return blanks;
}

}  // namespace jali
