#include "cli/output_files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <sstream>

namespace jali::cli {
namespace {

namespace fs = std::filesystem;

// A terminal or /dev/null keeps nothing that a second use could spoil.
bool keeps_bytes(const fs::path& path) {
  std::error_code ignored;
  return !fs::is_character_file(path, ignored);
}

}  // namespace

void require_within(const OutputFile& file, std::uint32_t megabytes) {
  if (file.size() <= megabytes * std::uint64_t{1'000'000}) return;
  throw FileTooLarge(fmt::format(
      "'{}' has passed the limit of {} MB, and holds the run so far; --max-file-mb sets the limit",
      file.path().string(), megabytes));
}

OutputFile& OutputFiles::add(const fs::path& path, const Purpose& purpose) {
  const bool exclusive = keeps_bytes(path);
  for (const NamedFile& input : inputs_) {
    if (!exclusive || !are_one_file(path, input.path)) continue;
    throw UsageError(fmt::format("writing {} to '{}' would destroy {}, '{}'", purpose.role,
                                 path.string(), input.role, input.path.string()));
  }
  OutputFile& file = entries_.emplace_back(path, purpose).file;
  for (const auto& [other, use] : entries_) {
    const bool both_bytes = use.kind == Purpose::Kind::Bytes && purpose.kind == use.kind;
    const bool clash = file.target().empty()
                           ? exclusive && !both_bytes && are_one_file(path, other.path())
                           : file.target() == other.target();
    if (&other == &file || !clash) continue;
    throw UsageError(fmt::format("'{}' is named for two outputs: {} and {}", path.string(),
                                 use.role, purpose.role));
  }
  keep_text_apart();
  return file;
}

void OutputFiles::keep_text_apart() const {
  const auto is_taken = [this](int descriptor) {
    return std::ranges::any_of(entries_, [=](const Entry& entry) {
      const fs::path& path = entry.file.path();
      return entry.purpose.kind != Purpose::Kind::Log && keeps_bytes(path) &&
             is_open_as(path, descriptor);
    });
  };
  if (!is_taken(STDOUT_FILENO)) return;
  // Never freed, since std::cout is flushed after everything else has gone.
  static auto* const nowhere = new std::stringbuf;
  std::cout.rdbuf(is_taken(STDERR_FILENO) ? nowhere : std::cerr.rdbuf());
}

void OutputFiles::cancel(const OutputFile& file) {
  entries_.remove_if([&](const Entry& entry) { return &entry.file == &file; });
}

void OutputFiles::commit() {
  // What is written directly cannot be taken back, so it waits for the temporary files.
  for (const bool direct : {false, true}) {
    for (Entry& entry : entries_) {
      if (entry.file.target().empty() == direct) entry.file.finish();
    }
  }
  for (Entry& entry : entries_) {
    if (!entry.file.target().empty()) entry.file.replace_target();
  }
}

}  // namespace jali::cli
