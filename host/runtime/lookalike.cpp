#include "runtime/lookalike.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "runtime/hex.hpp"
#include "sim/errors.hpp"

namespace jali {
namespace {

using Bytes = std::span<const std::uint8_t>;

// This many random bytes are all hex or base64 about once in 2^31 times.
constexpr std::size_t kLeastTelling = 16;
constexpr std::array<std::size_t, 4> kSeedSizes{32, 48, 64, 96};

// What an editor would show, or nothing if that is not plain ASCII. A few other bytes may come
// first and zeros between, so that it does not matter how the editor saved it.
std::string plain_text(Bytes bytes) {
  constexpr std::size_t kLongestMark = 3;
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const std::uint8_t byte = bytes[i];
    if (byte == 0 || (byte >= 0x80 && i < kLongestMark)) continue;
    if (byte >= 0x7F || (byte < ' ' && std::isspace(byte) == 0)) return "";
    text += static_cast<char>(byte);
  }
  // Mostly zeros are small numbers.
  return 2 * (text.size() + kLongestMark) >= bytes.size() ? text : "";
}

bool is_hex(std::string text) {
  std::ranges::replace(text, ':', ' ');  // as OpenSSL prints it
  try {
    return !from_hex(text).empty();
  } catch (const UsageError&) {
    return false;
  }
}

bool is_base64(std::string text) {
  std::erase_if(text, [](char c) { return c == '\r' || c == '\n'; });
  const std::size_t end = text.find_last_not_of("= \t") + 1;
  const std::string_view body = std::string_view(text).substr(0, end);
  const auto is_symbol = [](char c) {
    return std::isalnum(c) != 0 || std::string_view("+/-_").find(c) != std::string_view::npos;
  };
  const bool has_both_cases = std::ranges::any_of(body, [](char c) { return std::isupper(c); }) &&
                              std::ranges::any_of(body, [](char c) { return std::islower(c); });
  return text.size() >= kLeastTelling && std::ranges::all_of(body, is_symbol) &&
         (has_both_cases || text.ends_with('='));
}

std::size_t count_dos_line_ends(Bytes bytes) {
  std::size_t count = 0;
  for (std::size_t i = 1; i < bytes.size(); ++i) count += bytes[i - 1] == '\r' && bytes[i] == '\n';
  return count;
}

}  // namespace

bool is_der(Bytes bytes) {
  if (bytes.size() < kLeastTelling || bytes[0] != 0x30) return false;
  if (bytes[1] < 0x80) return bytes[1] + 2U == bytes.size();
  if (bytes[1] == 0x81) return bytes[2] + 3U == bytes.size();
  return bytes[1] == 0x82 && (bytes[2] << 8U) + bytes[3] + 4U == bytes.size();
}

std::string_view encoding_of(Bytes bytes) {
  const std::string text = plain_text(bytes);
  if (text.find("-----BEGIN ") != std::string::npos) return "PEM text";
  if (is_hex(text)) return "hex text";
  return is_base64(text) ? "base64 text" : "";
}

std::string explain_wrong_size(const Port& port, Bytes bytes, std::string_view holder) {
  std::string_view form = encoding_of(bytes);
  if (form.empty() && plain_text(bytes).size() >= kLeastTelling) form = "text";
  if (is_der(bytes)) form = "DER";
  if (!form.empty()) return fmt::format("{} holds {}, where raw bytes belong", holder, form);

  if (bytes.size() > port.size) {
    const std::string extra(bytes.begin() + port.size, bytes.end());
    if (extra == "\n" || extra == "\r\n") {
      return fmt::format("{} ends in a line break, which an editor or echo may have added", holder);
    }
    if (extra.size() == count_dos_line_ends(bytes)) {
      return fmt::format("{} seems to have been copied as text, with LF turned to CR LF", holder);
    }
  }
  if (port.name == "sk" && port.size > kSeedSizes.back() &&
      std::ranges::count(kSeedSizes, bytes.size()) != 0) {
    return "that is the size of a seed, from which key generation makes the secret key";
  }
  return "";
}

std::string doubt_about(const Port& port, Bytes bytes) {
  // An input that may be short, such as a context, may well be text.
  if ((port.length_at ? port.min_size : port.size) < kLeastTelling) return "";
  const std::string_view form = encoding_of(bytes);
  if (form.empty()) return "";
  return fmt::format("input '{}' looks like {}, but its {} bytes are used as they are", port.name,
                     form, bytes.size());
}

}  // namespace jali
