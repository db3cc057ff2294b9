#include "cli/case_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "assembler/utf8.hpp"
#include "cli/json.hpp"
#include "kat/answer_file.hpp"
#include "runtime/binding.hpp"
#include "runtime/hex.hpp"
#include "runtime/host_share.hpp"

namespace jali::cli {
namespace {

constexpr std::size_t kMostKeys = 1000;

// It stops at the first thing that no case has, so that a huge line builds no large tree.
Json parse_flat_object(const std::string& line) {
  using Event = Json::parse_event_t;
  std::set<std::string> keys;
  const auto check = [&](int depth, Event event, const Json& parsed) {
    if (event == Event::array_start ||
        (depth == 0 ? event == Event::value : event == Event::object_start)) {
      throw UsageError("each line must be one object of hex strings");
    }
    if (event == Event::key && !keys.insert(parsed.get<std::string>()).second) {
      throw UsageError(fmt::format("'{:.64}' is given twice", parsed.get<std::string>()));
    }
    if (keys.size() > kMostKeys)
      throw UsageError(fmt::format("a case may have {} keys", kMostKeys));
    return true;
  };
  try {
    return Json::parse(line, check);
  } catch (const Json::parse_error& error) {
    if (error.byte > line.size()) throw UsageError("the case does not end on its line");
    throw UsageError(
        fmt::format("bad JSON at column {}; each line must be one object", error.byte));
  } catch (const Json::out_of_range&) {
    throw UsageError("a number is out of range");
  }
}

Status status_named(const Json& name) {
  for (const Status status : {Status::Ok, Status::Invalid, Status::Fault}) {
    if (name == std::string(name_of(status))) return status;
  }
  throw UsageError(R"('status' must be "ok", "invalid" or "fault")");
}

std::vector<std::uint8_t> bytes_under(const std::string& key, const Json& value) {
  if (!value.is_string()) throw UsageError(fmt::format("'{}' must be a string of hex", key));
  try {
    return from_hex(value.get_ref<const std::string&>());
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("'{}': {}", key, error.what()));
  }
}

[[noreturn]] void refuse_key(const std::string& key, const Program& face) {
  std::vector<std::string> names;
  names.reserve(face.inputs.size() + face.outputs.size());
  for (const Port& port : face.inputs) names.push_back(port.name);
  for (const Port& port : face.outputs) names.push_back(port.name);
  throw UsageError(
      fmt::format("'{0:.64}' is no input or output (the program has {1}), and --ignore {0:.64} "
                  "passes over it{2}",
                  key, fmt::join(names, ", "), suggestion(key.substr(0, 64), names)));
}

void read_case(ProgramCase& found, const Json& object, const Program& face,
               const std::vector<std::string>& ignored) {
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::count(ignored, key) != 0) continue;
    const auto output = std::ranges::find(face.outputs, key, &Port::name);
    if (std::ranges::count(face.inputs, key, &Port::name) != 0) {
      found.inputs[key] = bytes_under(key, value);
    } else if (output != face.outputs.end()) {
      const std::size_t size = (found.outputs[key] = bytes_under(key, value)).size();
      if (size == output->size) continue;
      throw UsageError(fmt::format("output '{}' has {} bytes, not {}", key, output->size, size));
    } else if (key == "status") {
      found.status = status_named(value);
    } else {
      refuse_key(key, face);
    }
  }
  if (found.status != Status::Ok && !found.outputs.empty()) {
    throw UsageError(fmt::format("a run that ends {} has no outputs", name_of(found.status)));
  }
  bind_inputs(face, found.inputs);
}

}  // namespace

std::string ProgramCase::complaint_about(const RunResult& result) const {
  // A divergence, a broken bus or a time-out is no answer of the program's.
  const bool answered = result.status != Status::Fault || result.fault != isa::Fault::None;
  if (result.status != status || !answered) {
    return fmt::format("{}, where the file has {}{}{}", name_of(result.status),
                       result.status == status ? "a trap" : name_of(status),
                       result.message.empty() ? "" : ": ", result.message);
  }
  std::vector<std::string> differences;
  for (const auto& [name, expected] : outputs) {
    const auto [theirs, ours] = std::ranges::mismatch(expected, result.outputs.at(name));
    if (theirs == expected.end()) continue;
    differences.push_back(fmt::format("{} has {:02x} at byte {} where the file has {:02x}", name,
                                      *ours, theirs - expected.begin(), *theirs));
  }
  return fmt::format("{}", fmt::join(differences, "; "));
}

std::vector<ProgramCase> read_case_file(const std::string& path, const Program& program,
                                        const CaseArguments& arguments) {
  auto text = decode(jali::kat::read_answer_file(path));
  if (!text) throw UsageError(fmt::format("{}: {}", path, kNotUtf8));
  if (text->find('\n') == std::string::npos) std::ranges::replace(*text, '\r', '\n');
  std::vector<ProgramCase> cases;
  std::istringstream lines(*text);
  std::size_t number = 0;
  std::size_t values = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const std::size_t first = line.find_first_not_of(" \t\r");
    if (first == std::string::npos || line[first] == '#' || line.substr(first, 2) == "//") continue;
    ProgramCase& found = cases.emplace_back(ProgramCase{fmt::format("{}:{}", path, number)});
    try {
      const Json object = parse_flat_object(line);
      values += object.size() + 1;
      if (values > jali::kat::kMostValues) {
        throw UsageError(fmt::format("an answer file may have {} values", jali::kat::kMostValues));
      }
      read_case(found, object, face_of(program), arguments.ignored);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}", found.place, error.what()));
    }
  }
  if (cases.empty()) throw UsageError(fmt::format("{}: the file holds no case", path));
  return cases;
}

}  // namespace jali::cli
