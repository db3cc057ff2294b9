#include "assembler/lexer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "assembler/text.hpp"

namespace jali::assembler {
namespace {

using Kind = Token::Kind;

constexpr std::array<std::string_view, 8> kPairs{"<<", ">>", "<=", ">=", "==", "!=", "&&", "||"};
constexpr std::string_view kSingles = "+-*/%&|^~!<>?:=,.()[]";

// The kind and the length of the token that starts `rest`, which is the rest of a line.
std::pair<Kind, std::size_t> scan(std::string_view rest) {
  const auto run = [&](auto belongs) {
    return static_cast<std::size_t>(std::find_if_not(rest.begin() + 1, rest.end(), belongs) -
                                    rest.begin());
  };
  const char first = rest[0];
  if (is_name_character(first)) {
    return {is_digit(first) ? Kind::Number : Kind::Name, run(is_name_character)};
  }
  if (first == '"') {
    const std::size_t close = rest.find('"', 1);
    if (close == std::string_view::npos) return {Kind::Invalid, rest.size()};
    return {Kind::String, close + 1};
  }
  if (std::ranges::find(kPairs, rest.substr(0, 2)) != kPairs.end()) return {Kind::Punctuation, 2};
  if (kSingles.find(first) != std::string_view::npos) return {Kind::Punctuation, 1};
  return {Kind::Invalid, run([](unsigned char c) { return c >= 0x80; })};
}

void tokenize_line(std::string_view rest, unsigned line, const SourceFile& file,
                   std::vector<Token>& tokens) {
  while (true) {
    const std::size_t start = rest.find_first_not_of(" \t\f\v");
    if (start == std::string_view::npos || rest[start] == ';') return;
    rest.remove_prefix(start);
    const auto [kind, length] = scan(rest);
    const std::string_view text = rest.substr(0, length);
    const bool invisible = kind == Kind::Invalid && decode(text) == "";
    if (!invisible) tokens.push_back({kind, line, text, &file});
    rest.remove_prefix(length);
  }
}

void end_statement(std::vector<Token>& tokens) {
  if (tokens.empty() || tokens.back().kind == Kind::End) return;
  const Token last = tokens.back();
  tokens.push_back({Kind::End, last.line, last.text.substr(last.text.size()), last.file});
}

}  // namespace

std::vector<Token> tokenize(const SourceFile& file) {
  std::vector<Token> tokens;
  std::string_view rest = file.text;
  for (unsigned line = 1; !rest.empty(); ++line) {
    const std::size_t length = std::min(rest.find_first_of("\r\n"), rest.size());
    tokenize_line(rest.substr(0, length), line, file, tokens);
    if (!tokens.empty() && !tokens.back().is(",")) end_statement(tokens);
    rest.remove_prefix(length);
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
  }
  end_statement(tokens);
  return tokens;
}

std::string spelling(std::span<const Token> tokens, std::size_t limit) {
  std::string text;
  const Token* previous = nullptr;
  for (const Token& token : tokens) {
    if (previous != nullptr && previous->line == token.line) {
      const char* gap = previous->text.data() + previous->text.size();
      text.append(gap, std::min<std::size_t>(token.text.data() - gap, limit));
    } else if (previous != nullptr) {
      text += ' ';
    }
    text += token.text.substr(0, limit);
    if (text.size() > limit) return text.substr(0, limit) + "...";
    previous = &token;
  }
  return text;
}

}  // namespace jali::assembler
