// Bytes as text, for all that Jali reads and shows.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace jali {

inline constexpr std::string_view kNotUtf8 =
    "the text is not UTF-8 (is it UTF-16 or Latin-1?); save it as UTF-8";

// Drops byte-order marks and other invisible characters. Nothing if the bytes are not UTF-8.
std::optional<std::string> decode(std::string_view bytes);

// Jali's formats are ASCII, but for comments and strings, whose bytes are never decoded. So a
// reader decodes only what it finds in the place of a word. This gives the rest of `bytes` if that
// is invisible, all of them if it is visible, and nothing if it is not UTF-8.
std::optional<std::string_view> skip_invisible(std::string_view bytes);

// UTF-8 that is safe in a terminal, a log and XML: each byte of a control character that is not in
// `kept`, and each stray byte, is written as in `\x1b`.
std::string printable(std::string_view bytes, std::string_view kept = "\t");

// A space for each character, and a tab for each tab.
std::string blanks_for(std::string_view text);

}  // namespace jali
