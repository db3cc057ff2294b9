#include "assembler/parser.hpp"

#include <algorithm>
#include <array>

#include "assembler/cursor.hpp"
#include "assembler/diagnostics.hpp"
#include "assembler/limits.hpp"
#include "assembler/text.hpp"

namespace jali::assembler {
namespace {

constexpr std::array<std::string_view, 7> kOpeners{".if",     ".for",  ".loop",      ".macro",
                                                   ".layout", ".data", ".subroutine"};

std::string closer_of(std::string_view opener) { return fmt::format(".end{}", opener.substr(1)); }

bool opens_block(const Statement& statement) {
  if (statement.directive != ".data") return std::ranges::count(kOpeners, statement.directive) != 0;
  // Only if it has a name, and no values on its own line.
  Cursor cursor(statement.tokens.subspan(2));
  if (cursor.next().kind != Token::Kind::Name) return false;
  return cursor.at_end() || (cursor.accept(",") && cursor.at_named());
}

bool is_branch(const Statement& statement) {
  return statement.directive == ".elif" || statement.directive == ".else";
}

// Takes the next statement off the front of `tokens`.
Statement take_statement(std::span<const Token>& tokens) {
  Statement statement;
  statement.is_label = tokens[0].kind == Token::Kind::Name && tokens[1].is(":");
  std::size_t length = 2;
  if (!statement.is_label) {
    length = std::ranges::find(tokens, Token::Kind::End, &Token::kind) - tokens.begin() + 1;
  }
  if (tokens[0].is(".") && tokens[1].kind == Token::Kind::Name) {
    statement.directive = fmt::format(".{}", lower_case(tokens[1].text));
  }
  statement.tokens = tokens.first(length);
  tokens = tokens.subspan(length);
  return statement;
}

void note_next_lines(Block& block) {
  unsigned next_line = 0;
  for (std::size_t i = block.size(); i-- > 0;) {
    Statement& each = block[i];
    each.next_line = next_line;
    if (!each.is_label && each.directive != ".waive" && each.directive != ".declassify") {
      next_line = each.tokens[0].line;
    }
    note_next_lines(each.body);
    note_next_lines(each.branches);
  }
}

class TreeBuilder {
 public:
  void add(Statement statement) {
    if (std::ranges::find(closers_, statement.directive) != closers_.end()) {
      divide_or_close(std::move(statement));
    } else if (!opens_block(statement)) {
      innermost().push_back(std::move(statement));
    } else if (open_.size() == kMaxNesting) {
      fail(statement.tokens[0], "blocks nest more than {} deep", kMaxNesting);
    } else {
      open_.push_back(std::move(statement));
    }
  }

  Block finish() {
    if (!open_.empty()) {
      const Statement& opener = open_.back();
      fail(opener.tokens[0], "'{}' has no '{}'", opener.directive, closer_of(opener.directive));
    }
    note_next_lines(top_);
    return std::move(top_);
  }

 private:
  Block& innermost() {
    if (open_.empty()) return top_;
    return open_.back().branches.empty() ? open_.back().body : open_.back().branches.back().body;
  }

  void divide_or_close(Statement statement) {
    const Token& at = statement.tokens[0];
    const std::string wanted =
        is_branch(statement) ? ".if" : fmt::format(".{}", statement.directive.substr(4));
    if (open_.empty()) fail(at, "'{}' has no '{}' before it", statement.directive, wanted);
    Statement& opener = open_.back();
    if (opener.directive != wanted) {
      fail(at, "expected '{}' for the '{}' of line {}, but found '{}'", closer_of(opener.directive),
           opener.directive, opener.tokens[0].line, statement.directive);
    }
    if (statement.directive != ".elif") Cursor(statement.tokens.subspan(2)).expect_end();
    if (is_branch(statement)) {
      if (!opener.branches.empty() && opener.branches.back().directive == ".else") {
        fail(at, "'{}' comes after '.else'", statement.directive);
      }
      opener.branches.push_back(std::move(statement));
      return;
    }
    Statement closed = std::move(opener);
    open_.pop_back();
    innermost().push_back(std::move(closed));
  }

  std::vector<std::string> closers_ = closing_directives();
  Block top_;
  std::vector<Statement> open_;
};

}  // namespace

std::vector<std::string> closing_directives() {
  std::vector<std::string> names{".elif", ".else"};
  for (const std::string_view opener : kOpeners) names.push_back(closer_of(opener));
  return names;
}

Block parse(std::span<const Token> tokens) {
  TreeBuilder builder;
  std::span<const Token> unreadable;  // the first statement that starts with a stray character
  try {
    while (!tokens.empty()) {
      if (tokens[0].kind == Token::Kind::Invalid && unreadable.empty()) unreadable = tokens;
      if (tokens[0].kind == Token::Kind::End) {  // after a label that has the line to itself
        tokens = tokens.subspan(1);
      } else {
        builder.add(take_statement(tokens));
      }
    }
    return builder.finish();
  } catch (const Error&) {
    // The stray character, such as a pasted no-break space, may be hiding the missing directive.
    if (!unreadable.empty()) Cursor(unreadable).unexpected("a statement");
    throw;
  }
}

}  // namespace jali::assembler
