// The structure of NIST's ACVP files: a vector set of groups of tests; and of JSON Lines, which has
// a test on each line. Every error is a UsageError that names the file, and the test if there is
// one.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "reference/bytes.hpp"

namespace jali::kat {

// An object's strings, numbers and booleans, as text.
using AcvpFields = std::map<std::string, std::string, std::less<>>;

struct AcvpTest {
  std::string place;  // "FILE: tcId 7"
  std::string algorithm;
  AcvpFields fields;
  std::shared_ptr<const AcvpFields> group;  // what the test does not say itself

  [[nodiscard]] bool has(std::string_view name) const;
  [[nodiscard]] const std::string& text(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const;
  [[nodiscard]] std::size_t number(std::string_view name) const;
  [[nodiscard]] reference::Bytes bytes(std::string_view name) const;

  [[noreturn]] void fail(std::string_view cause) const;
};

struct AcvpSet {
  AcvpFields heading;           // vsId, algorithm, mode, ...
  std::vector<AcvpTest> tests;  // never empty
};

// Whether the text is meant as JSON, even if it is malformed, and so is no .rsp file.
bool looks_like_json(std::string_view text);

// Whether the first line is a whole object, and the text is no vector set.
bool looks_like_json_lines(std::string_view text);

// A test for each line that is not blank. Its place is "FILE:LINE".
std::vector<AcvpTest> read_json_lines(std::string_view text, std::string_view file);

AcvpSet read_acvp(std::string_view text, std::string_view file);

// Gives each test the fields of the one with its tcId in `answers`, which come from `file`.
void add_answers(AcvpSet& prompt, const AcvpSet& answers, std::string_view file);

}  // namespace jali::kat
