// Reads the debugger's commands, and takes them apart.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <utility>

namespace jali::tools {

struct Request {
  std::string name;
  std::string format;  // after a slash
  std::string argument;
};

// Empty at the end of input.
std::optional<std::string> read_line(std::istream& in);

// The line without what cannot be seen. Throws UsageError if it is too long, or not UTF-8.
std::string command_in(const std::string& line);

Request split(const std::string& line);

// Parts "WHAT if CONDITION".
std::pair<std::string, std::optional<std::string>> split_at_if(const std::string& argument);

}  // namespace jali::tools
