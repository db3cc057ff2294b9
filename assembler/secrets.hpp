// The parts of the language that say what is secret.
#pragma once

#include "assembler/expression.hpp"
#include "assembler/notes.hpp"

namespace jali::assembler {

// Reads `secret` or `public`, if one is next.
bool accept_secrecy(Cursor& cursor, Secrecy& secrecy);

bool has_secret(const Shape& shape);

// These note which bytes of the inputs are secret. An input's innermost mark on a byte decides.
// If it has none, the byte is secret if any buffer that lies over it marks it so.
void mark_buffer(Notes& notes, std::int64_t address, const Shape& shape);
void mark_input(Notes& notes, std::int64_t address, const Shape& shape);

// Reads `WHAT[, size], "reason"`.
Declassification read_declassification(Cursor& cursor, const Scope& scope);

// Reads `PAIR[, q]`.
SharedInput read_shared_input(Cursor& cursor, const Scope& scope, const Notes& notes);

}  // namespace jali::assembler
