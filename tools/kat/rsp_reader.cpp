#include "kat/rsp_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <utility>

#include "assembler/utf8.hpp"
#include "kat/answer_file.hpp"
#include "runtime/hex.hpp"
#include "runtime/number.hpp"
#include "sim/errors.hpp"

namespace jali::kat {
namespace {

constexpr std::size_t kMostFields = 64;  // of a case; far more than any NIST file has

[[noreturn]] void fail_at(std::string_view file, std::size_t line, std::string_view cause,
                          bool truncated = false) {
  throw UsageError(
      fmt::format("{}:{}: {}{}", file, line, truncated ? "the file is truncated: " : "", cause));
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

// Both sides of the first `separator`; the second is empty if there is none.
std::pair<std::string_view, std::string_view> split(std::string_view text, char separator) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos) return {text, {}};
  return {text.substr(0, at), text.substr(at + 1)};
}

// The first line and the rest. A line ends in LF, CR LF or CR.
std::pair<std::string_view, std::string_view> split_line(std::string_view text) {
  const auto* end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  std::string_view rest(end, text.end());
  if (rest.starts_with('\r')) rest.remove_prefix(1);
  if (rest.starts_with('\n')) rest.remove_prefix(1);
  return {{text.begin(), end}, rest};
}

bool is_name(std::string_view text) {
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !text.empty() && std::ranges::all_of(text, is_letter);
}

bool is_space(char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; }

// More of a hex value. A lone letter is the start of a name, in a file that was cut short.
bool continues_hex(std::string_view line) {
  return line.size() > 1 &&
         line.find_first_not_of("0123456789abcdefABCDEFxX \t") == std::string_view::npos;
}

void note_comment(Heading& heading, std::string_view comment) {
  constexpr std::array<std::string_view, 6> kAlgorithms{"SHA3-224", "SHA3-256", "SHA3-384",
                                                        "SHA3-512", "SHAKE128", "SHAKE256"};
  for (const std::string_view algorithm : kAlgorithms) {
    if (comment.find(algorithm) != std::string_view::npos) heading.algorithm = algorithm;
  }
}

void note_section(Heading& heading, std::string_view section) {
  const auto [name, value] = split(section, '=');
  if (trim(name) == "L") heading.digest_bits = trim(value);
  if (trim(name) == "Outputlen") heading.output_bits = trim(value);
  if (trim(name) == "Input Length") heading.message_bits = trim(value);
}

// Blank lines mean nothing, so that a file survives losing or gaining them.
bool starts_a_case(std::string_view name, const Record& current) {
  return name == "count" || name == "COUNT" || name == "Len" || current.has(name);
}

const Record::Field& field_of(const Record& record, std::string_view name) {
  const auto field = std::ranges::find(record.fields, name, &Record::Field::name);
  if (field == record.fields.end()) record.fail(fmt::format("the case has no '{}'", name));
  return *field;
}

bool ends_file(const Record& record, const Record::Field& field) {
  return record.last && &field == &record.fields.back();
}

}  // namespace

bool Record::has(std::string_view name) const {
  return std::ranges::find(fields, name, &Field::name) != fields.end();
}

void Record::require(std::initializer_list<std::string_view> names) const {
  const auto present = [this](std::string_view name) { return has(name); };
  const auto* missing = std::ranges::find_if_not(names, present);
  if (missing == names.end()) return;
  const bool truncated = last && std::none_of(missing, names.end(), present);
  fail_at(file, truncated ? fields.back().line : line(),
          fmt::format("the case has no '{}'", *missing), truncated);
}

std::size_t Record::number(std::string_view name) const {
  const Field& field = field_of(*this, name);
  const auto value = to_number<std::size_t>(field.value);
  if (!value) fail_at(file, field.line, fmt::format("'{}' is not a decimal number in range", name));
  return *value;
}

reference::Bytes Record::bytes(std::string_view name) const {
  const Field& field = field_of(*this, name);
  std::string hex;
  const std::string_view text = field.value;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool starts_word = i == 0 || is_space(text[i - 1]);
    const std::string_view pair = text.substr(i, 2);
    if (starts_word && hex.size() % 2 == 0 && (pair == "0x" || pair == "0X")) {
      ++i;
    } else if (std::isxdigit(static_cast<unsigned char>(text[i])) != 0) {
      hex += text[i];
    } else if (!is_space(text[i])) {
      fail_at(file, field.line,
              fmt::format("character {} of '{}' is not a hex digit", i + 1, name));
    }
  }
  if (hex.size() % 2 != 0) {
    fail_at(file, field.line, fmt::format("'{}' has an odd number of hex digits", name),
            ends_file(*this, field));
  }
  return from_hex(hex);
}

reference::Bytes Record::bytes(std::string_view name, std::size_t length) const {
  const Field& field = field_of(*this, name);
  reference::Bytes value = bytes(name);
  if (value.size() != length) {
    fail_at(file, field.line, fmt::format("'{}' has {} bytes, not {}", name, value.size(), length),
            ends_file(*this, field) && value.size() < length);
  }
  return value;
}

void Record::fail(std::string_view cause) const { fail_at(file, line(), cause); }

std::vector<Record> read_rsp(std::string_view text, std::string_view file) {
  std::vector<Record> records;
  // Growing would take half as much again.
  records.reserve(std::min<std::size_t>(text.size() / 2, kMostValues + 1));
  Heading heading;
  bool in_case = false;
  std::size_t fields = 0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const auto [whole_line, rest] = split_line(text);
    const bool unterminated = whole_line.size() == text.size();
    const auto visible = skip_invisible(whole_line);
    if (!visible) fail_at(file, number, kNotUtf8);
    const std::string_view line = trim(*visible);
    text = rest;

    if (line.empty()) continue;
    if (line.starts_with('#')) {
      note_comment(heading, line);
    } else if (line.starts_with('[')) {
      if (!line.ends_with(']')) fail_at(file, number, "the '[' is not closed", unterminated);
      note_section(heading, line.substr(1, line.size() - 2));
      in_case = false;
    } else if (in_case && continues_hex(line)) {
      std::string_view& value = records.back().fields.back().value;
      value = {value.empty() ? line.begin() : value.begin(), line.end()};
    } else {
      const auto [left, right] = split(line, '=');
      const std::string_view name = trim(left);
      if (left.size() == line.size() || !is_name(name)) {
        const std::string kinds = fields == 0 ? fmt::format("; {}", kWhatIsRead) : "";
        fail_at(file, number, "expected 'name = value', as in a NIST .rsp file" + kinds,
                unterminated && is_name(name) && number > 1);
      }
      if (!in_case || starts_a_case(name, records.back())) {
        records.push_back({.file = file, .heading = heading, .fields = {}});
      }
      if (records.back().fields.size() == kMostFields) {
        fail_at(file, number, "the case has too many fields");
      }
      if (++fields > kMostValues) {
        fail_at(file, number, fmt::format("an answer file may have {} values", kMostValues));
      }
      records.back().fields.push_back({.name = name, .value = trim(right), .line = number});
      in_case = true;
    }
  }
  if (records.empty()) throw UsageError(fmt::format("{}: the file holds no case", file));
  records.back().last = true;
  return records;
}

}  // namespace jali::kat
