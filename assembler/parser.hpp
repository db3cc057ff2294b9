// Tokens to a tree of statements. Operands stay tokens until a statement is expanded.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "assembler/lexer.hpp"

namespace jali::assembler {

struct Statement {
  std::span<const Token> tokens;  // a label's name and colon, or else up to and with an End
  bool is_label = false;
  std::string directive;            // in lower case and with its dot; empty if it is none
  std::vector<Statement> body;      // of a block
  std::vector<Statement> branches;  // the `.elif` and `.else` of an `.if`

  // Of the next statement in its block that is no label, `.waive` or `.declassify`; 0 if none.
  unsigned next_line = 0;
};

using Block = std::vector<Statement>;

// Raises an Error if the blocks do not pair up.
Block parse(std::span<const Token> tokens);

// The directives that divide or close a block, which the tree does not hold as statements.
std::vector<std::string> closing_directives();

}  // namespace jali::assembler
