// The syntax of NIST's .rsp files: `# comments`, `[sections]` and cases of `name = value` lines.
// Every error is a UsageError that reads "FILE:LINE: cause".
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "reference/bytes.hpp"

namespace jali::kat {

// What the lines above a case of hashing say about it. Each part is empty if none does.
struct Heading {
  std::string_view algorithm;     // from a comment: "SHAKE128", "SHAKE256", "SHA3-256", ...
  std::string_view digest_bits;   // [L = n]
  std::string_view output_bits;   // [Outputlen = n]
  std::string_view message_bits;  // [Input Length = n]
};

// One case. It points into the text and the file name that it was read from.
struct Record {
  struct Field {
    std::string_view name;
    std::string_view value;
    std::size_t line = 0;
  };

  std::string_view file;
  Heading heading;
  std::vector<Field> fields;  // never empty
  bool last = false;          // of the file

  [[nodiscard]] std::size_t line() const { return fields.front().line; }
  [[nodiscard]] bool has(std::string_view name) const;

  // Takes the names in their usual order, which tells a truncated case from an incomplete one.
  void require(std::initializer_list<std::string_view> names) const;

  [[nodiscard]] std::size_t number(std::string_view name) const;
  [[nodiscard]] reference::Bytes bytes(std::string_view name) const;
  [[nodiscard]] reference::Bytes bytes(std::string_view name, std::size_t length) const;

  [[noreturn]] void fail(std::string_view cause) const;
};

// A file with no case is an error.
std::vector<Record> read_rsp(std::string_view text, std::string_view file);

}  // namespace jali::kat
