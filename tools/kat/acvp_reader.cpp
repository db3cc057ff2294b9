#include "kat/acvp_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "assembler/utf8.hpp"
#include "kat/answer_file.hpp"
#include "runtime/hex.hpp"
#include "runtime/number.hpp"
#include "sim/errors.hpp"

namespace jali::kat {
namespace {

using nlohmann::json;

std::string_view after_blanks(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    text = skip_invisible(text).value_or(text);
  }
  return text;
}

[[noreturn]] void fail_at(std::string_view place, std::string_view cause) {
  throw UsageError(fmt::format("{}: {}", place, cause));
}

// The parser skips C's comments itself. This skips a title in the manner of an .rsp file.
std::string_view after_title(std::string_view text) {
  for (;;) {
    text = after_blanks(text);
    if (!text.starts_with('#')) return text;
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  }
}

// Where the string or comment that starts at `at` ends. `at` itself, if none starts there.
std::size_t end_of_text(std::string_view text, std::size_t at) {
  if (text[at] == '"') {
    ++at;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  } else if (text.substr(at, 2) == "//") {
    while (at < text.size() && text[at] != '\n' && text[at] != '\r' && text[at] != '\0') ++at;
  } else if (text.substr(at, 2) == "/*") {
    at = std::min(text.find("*/", at + 2), text.size()) + 1;
  }
  return at;
}

// The parser has no limits, is slow to reach the end of a large file, and builds a tree of up to a
// hundred times the text's size.
void check_limits(std::string_view text, std::string_view file) {
  std::size_t values = 1;
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool opens = c == '[' || c == '{';
    if (c == '"' || c == '/') at = end_of_text(text, at);
    if ((c == ']' || c == '}') && depth > 0) --depth;
    if (opens && ++depth > kDeepestJson) {
      fail_at(file, fmt::format("the JSON is nested more than {} deep", kDeepestJson));
    }
    if ((opens || c == ',') && ++values > kMostValues) {
      fail_at(file, fmt::format("an answer file may have {} values", kMostValues));
    }
  }
}

json parse(std::string_view whole, std::string_view file, std::size_t first_line = 1) {
  const std::string_view text = after_title(whole);
  check_limits(text, file);
  try {
    return json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const json::parse_error& error) {
    const std::string_view before = whole.substr(0, whole.size() - text.size() + error.byte - 1);
    const std::string place =
        fmt::format("{}:{}", file, first_line + std::ranges::count(before, '\n'));
    if (error.byte > text.size()) fail_at(place, "the file is truncated: its JSON does not end");
    // The library's message goes on to quote the token, which may be a whole key.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(": ") + 2);
    cause = cause.substr(0, cause.find("; last read"));
    const bool is_acvp = whole.find("\"testGroups\"") != std::string_view::npos;
    fail_at(place, is_acvp ? fmt::format("bad JSON: {}", cause)
                           : fmt::format("bad JSON: {}; {}", cause, kWhatIsRead));
  } catch (const json::out_of_range&) {
    fail_at(file, "bad JSON: a number is out of range");
  }
}

// The protocol wraps a vector set in an array, after its own version.
json take_vector_set(json root, std::string_view file) {
  const auto is_set = [](const json& value) { return value.contains("testGroups"); };
  if (is_set(root)) return root;
  const auto sets = root.is_array() ? std::ranges::count_if(root, is_set) : 0;
  if (sets == 0) {
    fail_at(file,
            fmt::format("this is not an ACVP vector set: it has no 'testGroups'; {}", kWhatIsRead));
  }
  if (sets > 1) fail_at(file, "the file has several vector sets; give each a file of its own");
  return std::move(*std::ranges::find_if(root, is_set));
}

const json& objects_in(const json& parent, const char* name, std::string_view file) {
  const auto list = parent.find(name);
  if (list == parent.end() || !list->is_array() ||
      !std::all_of(list->begin(), list->end(), std::mem_fn(&json::is_object))) {
    fail_at(file, fmt::format("'{}' must be an array of objects", name));
  }
  return *list;
}

AcvpFields fields_of(const json& object) {
  AcvpFields fields;
  for (const auto& [name, value] : object.items()) {
    if (value.is_structured() || value.is_null()) continue;
    fields[name] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return fields;
}

}  // namespace

bool AcvpTest::has(std::string_view name) const {
  return fields.contains(name) || group->contains(name);
}

const std::string& AcvpTest::text(std::string_view name) const {
  if (!has(name)) fail(fmt::format("the case has no '{}'", name));
  return (fields.contains(name) ? fields : *group).find(name)->second;
}

bool AcvpTest::flag(std::string_view name) const {
  const std::string& value = text(name);
  if (value != "true" && value != "false") fail(fmt::format("'{}' must be true or false", name));
  return value == "true";
}

std::size_t AcvpTest::number(std::string_view name) const {
  const auto value = to_number<std::size_t>(text(name));
  if (!value) fail(fmt::format("'{}' is not a whole number in range", name));
  return *value;
}

reference::Bytes AcvpTest::bytes(std::string_view name) const {
  const std::string& hex = text(name);
  try {
    return from_hex(hex);
  } catch (const UsageError& error) {
    fail(fmt::format("'{}': {}", name, error.what()));
  }
}

void AcvpTest::fail(std::string_view cause) const { fail_at(place, cause); }

bool looks_like_json(std::string_view text) {
  if (text.find("\"testGroups\"") != std::string_view::npos) return true;
  text = after_blanks(text);
  if (!text.starts_with('[')) return text.starts_with('{');
  text.remove_prefix(1);  // an .rsp file may start with [L = 256]
  text = after_blanks(text);
  return text.find_first_of("{[]\"") == 0;
}

bool looks_like_json_lines(std::string_view text) {
  if (text.find("\"testGroups\"") != std::string_view::npos) return false;
  text = after_title(text);
  const std::string_view line = text.substr(0, text.find('\n'));
  return line.starts_with('{') && line[line.find_last_not_of(" \t\r")] == '}';
}

std::vector<AcvpTest> read_json_lines(std::string_view text, std::string_view file) {
  check_limits(text, file);
  const auto no_group = std::make_shared<const AcvpFields>();
  std::vector<AcvpTest> tests;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (after_title(line).empty()) continue;
    const json object = parse(line, file, number);
    std::string place = fmt::format("{}:{}", file, number);
    if (!object.is_object()) fail_at(place, "the line is not a JSON object");
    tests.push_back({std::move(place), "", fields_of(object), no_group});
  }
  return tests;
}

AcvpSet read_acvp(std::string_view text, std::string_view file) {
  const json object = take_vector_set(parse(text, file), file);
  AcvpSet set{.heading = fields_of(object), .tests = {}};
  const auto named = set.heading.find("algorithm");
  const std::string algorithm = named != set.heading.end() ? named->second.substr(0, 20) : "";
  for (const json& group : objects_in(object, "testGroups", file)) {
    const auto shared = std::make_shared<const AcvpFields>(fields_of(group));
    for (const json& test : objects_in(group, "tests", file)) {
      AcvpFields fields = fields_of(test);
      if (!fields.contains("tcId")) {
        fail_at(file, fmt::format("case {} of the file has no 'tcId'", set.tests.size() + 1));
      }
      std::string place = fmt::format("{}: tcId {}", file, printable(fields["tcId"].substr(0, 20)));
      set.tests.push_back({std::move(place), algorithm, std::move(fields), shared});
    }
  }
  if (set.tests.empty()) fail_at(file, "the file holds no case");
  return set;
}

void add_answers(AcvpSet& prompt, const AcvpSet& answers, std::string_view file) {
  for (const char* name : {"vsId", "algorithm", "mode", "revision"}) {
    if (prompt.heading.contains(name) && answers.heading.contains(name) &&
        prompt.heading.at(name) != answers.heading.at(name)) {
      fail_at(file, fmt::format("these answers are for another prompt: '{}' differs", name));
    }
  }
  std::map<std::string, const AcvpTest*> by_id;
  for (const AcvpTest& answer : answers.tests) {
    if (!by_id.emplace(answer.text("tcId"), &answer).second)
      answer.fail("the case has two answers");
  }
  for (AcvpTest& test : prompt.tests) {
    const auto answer = by_id.find(test.text("tcId"));
    if (answer == by_id.end()) test.fail(fmt::format("'{}' has no answer to this case", file));
    test.fields.insert(answer->second->fields.begin(), answer->second->fields.end());
  }
}

}  // namespace jali::kat
