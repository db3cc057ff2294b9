#include "assembler/diagnostics.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "assembler/assembler.hpp"
#include "assembler/limits.hpp"
#include "assembler/suggest.hpp"
#include "assembler/text.hpp"

namespace jali::assembler {
namespace {

constexpr std::size_t kContextBytes = 160;  // shown on either side of the caret
constexpr std::size_t kFramesShown = 8;
constexpr std::size_t kMaxRepeats = 200;  // each has cost a search for a similar name

// The token's line, split where the token starts.
std::pair<std::string_view, std::string_view> split_line(const Token& token) {
  const std::string_view text = token.file->text;
  const auto offset = static_cast<std::size_t>(token.text.data() - text.data());
  const std::string_view before = text.substr(0, offset);
  const std::string_view after = text.substr(offset);
  return {before.substr(before.find_last_of("\r\n") + 1),
          after.substr(0, after.find_first_of("\r\n"))};
}

std::string visible(std::string_view source) { return decode(printable(source)).value(); }

std::string excerpt(const Token& token) {
  auto [before, after] = split_line(token);
  before.remove_prefix(before.size() - std::min(before.size(), kContextBytes));
  return fmt::format("{}{}\n{}^", visible(before), visible(after.substr(0, kContextBytes)),
                     blanks_for(visible(before)));
}

}  // namespace

std::string render(std::string_view severity, std::string_view message, const Token& at,
                   const Frame* frame) {
  std::string text = fmt::format("{}: {}: {}\n{}", position(at), severity, message, excerpt(at));
  std::size_t hidden = 0;
  for (std::size_t depth = 0; frame != nullptr; frame = frame->outer, ++depth) {
    if (depth >= kFramesShown && frame->outer != nullptr) {
      ++hidden;
      continue;
    }
    if (hidden > 0) text += fmt::format("\n({} more levels)", hidden);
    const Token& call = frame->call.front();
    text += fmt::format(
        "\n{}: note: {}", position(call),
        frame->is_macro ? fmt::format("in macro '{}', called here", call.text) : "included here");
  }
  return text;
}

std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates) {
  const auto found = nearest(name, candidates);
  return found ? fmt::format("; did you mean '{}'?", *found) : "";
}

unsigned column_of(const Token& token) {
  return blanks_for(visible(split_line(token).first)).size() + 1;
}

std::string position(const Token& token) {
  return fmt::format("{}:{}:{}", printable(token.file->name), token.line, column_of(token));
}

void Diagnostics::report(const Error& error, const Frame* frame) {
  // A macro's line may be wrong for one call and right for another, so the call counts too.
  const char* call = frame == nullptr ? nullptr : frame->call.front().text.data();
  if (!seen_.emplace(error.at.text.data(), call).second) {
    if (++repeats_ == kMaxRepeats) raise();
    return;
  }
  if (errors_.size() == kMaxErrors) {
    errors_.push_back(fmt::format("stopped after {} errors", kMaxErrors));
    raise();
  }
  errors_.push_back(render("error", error.what(), error.at, frame));
}

void Diagnostics::stop(const Error& error, const Frame* frame) {
  errors_.push_back(render("error", error.what(), error.at, frame));
  raise();
}

void Diagnostics::throw_if_any() const {
  if (any()) raise();
}

void Diagnostics::raise() const { throw SourceError(fmt::format("{}", fmt::join(errors_, "\n"))); }

}  // namespace jali::assembler
