#include "assembler/cursor.hpp"

#include <algorithm>
#include <charconv>

#include "assembler/diagnostics.hpp"
#include "assembler/text.hpp"

namespace jali::assembler {

using Kind = Token::Kind;

const Token& Cursor::peek(std::size_t ahead) const {
  return rest_[std::min(ahead, rest_.size() - 1)];
}

bool Cursor::at_lone(Kind kind) const {
  return peek().kind == kind && (peek(1).kind == Kind::End || peek(1).is(","));
}

bool Cursor::at_named() const { return peek().kind == Kind::Name && peek(1).is("="); }

const Token& Cursor::next() {
  const Token& token = peek();
  if (!at_end()) rest_ = rest_.subspan(1);
  return token;
}

bool Cursor::accept(std::string_view punctuation) {
  if (!peek().is(punctuation)) return false;
  next();
  return true;
}

bool Cursor::accept_keyword(std::string_view keyword) {
  if (!at_lone(Kind::Name) || lower_case(peek().text) != keyword) return false;
  next();
  return true;
}

void Cursor::expect(std::string_view punctuation) {
  if (!accept(punctuation)) unexpected(in_quotes(punctuation));
}

const Token& Cursor::expect_name(std::string_view what) {
  if (peek().kind != Kind::Name) unexpected(what);
  return next();
}

const Token& Cursor::expect_new_name() {
  const Token& name = expect_name("a name");
  if (const auto problem = name_problem(name.text)) throw Error(name, *problem);
  return name;
}

std::string_view Cursor::expect_string(std::string_view what) {
  if (peek().kind != Kind::String) unexpected(fmt::format("{} in double quotes", what));
  const std::string_view text = next().text;
  return text.substr(1, text.size() - 2);
}

std::uint64_t Cursor::expect_literal() {
  if (peek().kind != Kind::Number) unexpected("a value");
  const Token& token = next();
  std::string digits = lower_case(token.text);
  int base = 10;
  if (digits.starts_with("0x")) base = 16;
  if (digits.starts_with("0b")) base = 2;
  if (base != 10) digits.erase(0, 2);
  std::erase(digits, '_');
  std::uint64_t value = 0;
  const char* last = digits.data() + digits.size();
  const auto [end, status] = std::from_chars(digits.data(), last, value, base);
  if (status == std::errc::invalid_argument || end != last) {
    fail(token, "{} is not a number", in_quotes(token.text));
  }
  if (status != std::errc{}) fail(token, "the number does not fit in 64 bits");
  return value;
}

void Cursor::expect_end() const {
  if (!at_end()) unexpected("the end of the line");
}

void Cursor::unexpected(std::string_view wanted) const {
  const Token& found = peek();
  if (found.kind == Kind::End) fail(found, "expected {}, but the line ends", wanted);
  if (found.text == "#" || (found.is("/") && (peek(1).is("/") || peek(1).is("*")))) {
    fail(found, "unexpected '{}'; a comment starts with ';'", found.text);
  }
  if (found.kind != Kind::Invalid) {
    fail(found, "expected {}, but found {}", wanted, in_quotes(found.text));
  }
  if (found.text[0] == '"') fail(found, "the string has no closing quote");
  if (!decode(found.text)) fail(found, "{}", kNotUtf8);
  const auto byte = static_cast<unsigned char>(found.text[0]);
  if (byte > ' ' && byte < 0x7F) fail(found, "unexpected character {}", in_quotes(found.text));
  fail(found, "unexpected character {} (byte 0x{:02X}); outside comments and strings, use ASCII",
       in_quotes(found.text), byte);
}

}  // namespace jali::assembler
