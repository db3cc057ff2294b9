#include "assembler/sources.hpp"

#include <fmt/ranges.h>

#include <cerrno>
#include <fstream>

#include "assembler/diagnostics.hpp"
#include "assembler/limits.hpp"
#include "assembler/text.hpp"

namespace jali::assembler {
namespace {

namespace fs = std::filesystem;

std::string identity_of(const fs::path& path, bool in_library) {
  if (in_library) return "library:" + path.lexically_normal().generic_string();
  std::error_code error;
  const fs::path canonical = fs::canonical(path, error);
  return "disk:" + (error ? path : canonical).string();
}

// Reads just enough of a file that is too large to show that it is.
std::string read_file(const fs::path& path, const Token& at) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  std::ifstream stream(path, std::ios::binary);
  std::string text(error ? 0 : std::min<std::uintmax_t>(size, kMaxSourceBytes + 1), '\0');
  if (error || !stream.read(text.data(), static_cast<std::streamsize>(text.size()))) {
    if (!error) error.assign(errno, std::generic_category());
    fail(at, "cannot read {}: {}", in_quotes(path.string()), error.message());
  }
  return text;
}

std::string too_large() {
  return fmt::format("the source and its includes are larger than {} bytes", kMaxSourceBytes);
}

}  // namespace

Token Sources::Entry::start() const {
  return {Token::Kind::End, 1, std::string_view(file.text).substr(0, 0), &file};
}

const Block& Sources::Entry::parsed() {
  if (statements) return *statements;
  if (file.text.size() > kMaxSourceBytes) throw Error(start(), too_large());
  if (file.text.find('\0') != std::string::npos) {
    fail(start(), "the file holds zero bytes, so {}", kNotUtf8);
  }
  tokens = tokenize(file);
  return statements.emplace(parse(tokens));
}

Sources::Entry& Sources::add_main(std::string_view text, const std::string& name) {
  return add(identity_of(name, options_.from_library), name, text, options_.from_library);
}

Sources::Entry& Sources::include(std::string_view path, const Token& at) {
  if (path.empty()) fail(at, "the path is empty");
  const fs::path folder = fs::path(at.file->name).parent_path();
  Entry* found = at.file->in_library ? from_library(folder / path) : from_disk(folder / path, at);
  std::vector<std::string> places{"beside this file"};
  for (const fs::path& directory : options_.include_directories) {
    if (found == nullptr) found = from_disk(directory / path, at);
    places.push_back("in " + in_quotes(directory.string()));
  }
  if (options_.library) {
    if (found == nullptr) found = from_library(path);
    places.emplace_back("in the built-in library");
  }
  if (found == nullptr) fail(at, "cannot find {} {}", in_quotes(path), fmt::join(places, " or "));
  if (found->expanding) fail(at, "{} includes itself", in_quotes(found->file.name));
  if (bytes_ > kMaxSourceBytes) throw Error(at, too_large());
  return *found;
}

Sources::Entry& Sources::add(const std::string& identity, const std::string& name,
                             std::string_view text, bool in_library) {
  const auto [place, is_new] = entries_.try_emplace(identity);
  if (is_new) {
    place->second.file = {name, std::string(text.substr(0, kMaxSourceBytes + 1)), in_library};
    bytes_ += text.size();
  }
  return place->second;
}

Sources::Entry* Sources::from_disk(const fs::path& path, const Token& at) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error == std::errc::permission_denied) {
    fail(at, "cannot read {}: {}", in_quotes(path.string()), error.message());
  }
  if (!fs::exists(status)) return nullptr;
  if (!fs::is_regular_file(status)) {
    fail(at, "{} is {}", in_quotes(path.string()),
         fs::is_directory(status) ? "a directory" : "not a regular file");
  }
  const std::string identity = identity_of(path, false);
  if (const auto known = entries_.find(identity); known != entries_.end()) return &known->second;
  included_.push_back(path);
  return &add(identity, path.string(), read_file(path, at), false);
}

Sources::Entry* Sources::from_library(const fs::path& path) {
  const std::string name = path.lexically_normal().generic_string();
  const auto text = options_.library ? options_.library(name) : std::nullopt;
  return text ? &add(identity_of(path, true), name, *text, true) : nullptr;
}

}  // namespace jali::assembler
