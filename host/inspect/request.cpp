#include "inspect/request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <istream>

#include "assembler/utf8.hpp"
#include "sim/errors.hpp"

namespace jali::tools {
namespace {

constexpr std::size_t kLongestCommand = 4096;
constexpr std::size_t kLongestLine = 1 << 20;  // after which the input is taken for endless

std::string trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(kSpace) + 1));
}

[[noreturn]] void refuse_long_command() {
  throw UsageError(fmt::format("a command has at most {} characters", kLongestCommand));
}

}  // namespace

std::optional<std::string> read_line(std::istream& in) {
  std::string line;
  for (char c = 0; in.get(c) && c != '\n' && c != '\r';) {
    line += c;
    if (line.size() > kLongestLine) refuse_long_command();
  }
  if (line.empty() && !in) return std::nullopt;
  return line;
}

std::string command_in(const std::string& line) {
  if (line.size() > kLongestCommand) refuse_long_command();
  const auto visible = skip_invisible(line);
  if (!visible) throw UsageError(std::string(kNotUtf8));
  return trimmed(*visible);
}

std::pair<std::string, std::optional<std::string>> split_at_if(const std::string& argument) {
  std::string padded = " " + argument + " ";
  std::ranges::replace(padded, '\t', ' ');
  const std::size_t at = padded.find(" if ");
  if (at == std::string::npos || argument == "if") return {argument, std::nullopt};
  return {trimmed(padded.substr(0, at)), trimmed(padded.substr(at + 4))};
}

Request split(const std::string& line) {
  const std::size_t end = std::min(line.find_first_of(" \t/"), line.size());
  Request request{line.substr(0, end), "", trimmed(line.substr(end))};
  if (request.argument.starts_with('/')) {
    const std::string rest = request.argument;
    const std::size_t space = std::min(rest.find_first_of(" \t"), rest.size());
    request.format = rest.substr(1, space - 1);
    request.argument = trimmed(rest.substr(space));
  }
  return request;
}

}  // namespace jali::tools
