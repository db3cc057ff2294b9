// What a known-answer file asks of the core: programs to run, and the outputs that they must give.
#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kat/answer_file.hpp"
#include "reference/bytes.hpp"
#include "runtime/input.hpp"
#include "runtime/manifest.hpp"

namespace jali::kat {

// A run and its right result. Its inputs come from the file, so that one wrong step spoils no
// other.
struct Step {
  std::string program;   // a built-in's name, or a title for `source`
  std::string source{};  // empty for a built-in
  Inputs inputs{};
  std::map<std::string, reference::Bytes> outputs{};
  bool valid = true;            // if not, the run must end with `invalid`, or its inputs be refused
  bool takes_made_key = false;  // the file has only a seed, so `sk` is the last step's
  std::string_view advice{};    // for an output that differs
};

struct Case {
  std::string place;  // for messages
  std::vector<Step> steps{};
  std::string skip_reason{};  // if there are no steps
};

using Sizes = std::initializer_list<std::pair<std::string_view, std::size_t>>;

// The built-in program with this call whose set has ports of these sizes, or null.
const Manifest* program_with(CallKind call, Sizes sizes);

// The name of another operation of the same set.
std::string program_of(const Manifest& member, std::string_view operation);

// Throws UsageError unless the inputs suit each step that must succeed. So a damaged file is
// refused before any case runs.
void require_usable(const Case& known);

// Throws UsageError if the file is malformed or of no known scheme, or if every case is skipped.
std::vector<Case> read_cases(std::string_view text, std::string_view file);

}  // namespace jali::kat
