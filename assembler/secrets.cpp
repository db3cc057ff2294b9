#include "assembler/secrets.hpp"

#include <algorithm>

namespace jali::assembler {
namespace {

using What = Declassification::What;

bool is_storage(const Value& value) {
  return value.type == Type::Slot || value.type == Type::Address || value.reg;
}

Declassification read_storage(Cursor& cursor, const Scope& scope) {
  const auto [at, value, name] = read_argument(cursor, scope);
  if (!is_storage(value)) wrong_type(value, at, "a slot, bytes, a register, 'fail' or 'timing'");
  if (value.type == Type::Number) return {.what = What::Register, .reg = as_register(value, at)};

  const bool is_slot = value.type == Type::Slot;
  std::int64_t size = 1;
  if (cursor.peek(1).kind != Token::Kind::String && cursor.accept(",")) {
    size = evaluate_constant(cursor, scope);
  } else if (!is_slot) {
    size = size_of(value, at);
  }
  const std::int64_t limit = is_slot ? isa::kSlots : isa::kByteMemory;
  if (size < 0 || value.constant < 0 || value.constant > limit - size) {
    fail(at, "{} {} from {} do not lie in memory", size, is_slot ? "slots" : "bytes",
         value.constant);
  }
  return {is_slot ? What::Slots : What::Bytes, static_cast<std::uint32_t>(value.constant),
          value.reg.value_or(0), static_cast<std::uint32_t>(size)};
}

ByteSet unmarked(const Marks& marks, const Shape& shape) {
  return ~ByteSet() >> (isa::kByteMemory - shape.total()) & ~marks.secret & ~marks.not_secret;
}

void add_marks(Marks& marks, const Marks& part, std::int64_t offset) {
  marks.secret |= part.secret << offset;
  marks.not_secret |= part.not_secret << offset;
}

// Each layout is worked out once, as thousands of buffers may lie over the same bytes.
Marks marks_of(const Shape& shape, Notes& notes) {
  Marks marks;
  if (shape.layout != nullptr && shape.total() > 0) {
    const auto [element, is_new] = notes.layout_marks.try_emplace(shape.layout);
    for (std::size_t i = 0; is_new && i < shape.layout->filled.size(); ++i) {
      const Layout::Member& member = shape.layout->filled[i];
      add_marks(element->second, marks_of(member.shape, notes), member.offset);
    }
    marks = element->second;
    for (std::int64_t done = shape.size; done < shape.total(); done *= 2) {
      add_marks(marks, marks, std::min(done, shape.total() - done));
    }
  }
  if (shape.secrecy == Secrecy::Secret) marks.secret |= unmarked(marks, shape);
  if (shape.secrecy == Secrecy::Public) marks.not_secret |= unmarked(marks, shape);
  return marks;
}

}  // namespace

bool has_secret(const Shape& shape) {
  return shape.secrecy == Secrecy::Secret || (shape.layout != nullptr && shape.layout->has_secret);
}

bool accept_secrecy(Cursor& cursor, Secrecy& secrecy) {
  const Token& at = cursor.peek();
  const bool secret = cursor.accept_keyword("secret");
  if (!secret && !cursor.accept_keyword("public")) return false;
  if (secrecy != Secrecy::Unmarked) fail(at, "give 'secret' or 'public' only once");
  secrecy = secret ? Secrecy::Secret : Secrecy::Public;
  return true;
}

void mark_buffer(Notes& notes, std::int64_t address, const Shape& shape) {
  if (!has_secret(shape)) return;
  notes.secret_in_buffers |= marks_of(shape, notes).secret << address;
  notes.secret_bytes |= notes.secret_in_buffers & notes.unmarked_in_inputs;
}

void mark_input(Notes& notes, std::int64_t address, const Shape& shape) {
  const Marks marks = marks_of(shape, notes);
  notes.unmarked_in_inputs |= unmarked(marks, shape) << address;
  notes.secret_bytes |= marks.secret << address;
  notes.secret_bytes |= notes.secret_in_buffers & notes.unmarked_in_inputs;
}

Declassification read_declassification(Cursor& cursor, const Scope& scope) {
  const Value* own = scope.find(cursor.peek().text);
  const bool may_be_keyword = own == nullptr || !is_storage(*own);
  Declassification result;
  if (may_be_keyword && cursor.accept_keyword("fail")) {
    result.what = What::FailFlag;
  } else if (may_be_keyword && cursor.accept_keyword("timing")) {
    result.what = What::Timing;
  } else {
    result = read_storage(cursor, scope);
  }
  if (!cursor.accept(",")) cursor.unexpected("',' and a reason");
  const Token& at = cursor.peek();
  if (cursor.expect_string("a reason").empty()) fail(at, "say why this may be public");
  cursor.expect_end();
  return result;
}

SharedInput read_shared_input(Cursor& cursor, const Scope& scope, const Notes& notes) {
  const auto [at, value, name] = read_argument(cursor, scope);
  if (value.type != Type::Address || !value.shape || value.reg) {
    wrong_type(value, at, "a whole input or part, with no register");
  }
  const std::int64_t start = value.constant;
  const std::int64_t size = value.shape->total();
  if (size == 0 || size % 16 != 0 || start % 8 != 0) {
    fail(at, "each share must start at a multiple of 8 and have a multiple of 8 bytes");
  }
  for (std::int64_t byte = start; byte < start + size; ++byte) {
    if (!notes.secret_bytes[byte]) fail(at, "shares must be secret bytes of an input");
  }
  for (const SharedInput& other : notes.shared_inputs) {
    if (start >= other.start + other.size || other.start >= start + size) continue;
    fail(at, "these bytes are already part of a pair of shares");
  }
  std::int64_t q = 0;
  if (cursor.accept(",")) {
    const Token& q_at = cursor.peek();
    q = evaluate_constant(cursor, scope);
    if (q < 2 || q > 0xFFFF) fail(q_at, "the modulus must be 2 to 65535, not {}", q);
  }
  cursor.expect_end();
  return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(size),
          static_cast<std::uint32_t>(q)};
}

}  // namespace jali::assembler
