#include "assembler/storage.hpp"

#include <algorithm>
#include <utility>

#include "assembler/diagnostics.hpp"
#include "assembler/limits.hpp"
#include "assembler/secrets.hpp"
#include "assembler/text.hpp"

namespace jali::assembler {
namespace {

constexpr std::int64_t kBytes = isa::kByteMemory;

// The bound also keeps every product of a size and a count far from overflow.
std::int64_t checked_size(std::int64_t size, const Token& at, std::string_view what) {
  if (size < 0 || size > kBytes) {
    fail(at, "{} must be 0 to {}, the size of byte memory, not {}", what, kBytes, size);
  }
  return size;
}

bool at_option(Cursor cursor) {
  Secrecy ignored = Secrecy::Unmarked;
  return cursor.accept(",") &&
         (cursor.at_named() || accept_secrecy(cursor, ignored) ||
          cursor.accept_keyword("reject_length") || cursor.accept_keyword("optional"));
}

// Reads `name=`, if it is next.
bool accept_named(Cursor& cursor, std::string_view name, bool seen) {
  if (!cursor.at_named() || lower_case(cursor.peek().text) != name) return false;
  if (seen) fail(cursor.peek(), "'{}' is given twice", name);
  cursor.next();
  cursor.next();
  return true;
}

// Reads `size-or-Layout[, count]`.
Shape read_shape(Cursor& cursor, const Scope& scope) {
  const Token& at = cursor.peek();
  const Value element = evaluate(cursor, scope);
  Shape shape;
  if (element.type == Type::Layout && element.shape) {
    shape = *element.shape;
  } else if (element.type == Type::Number) {
    shape.size = checked_size(as_constant(element, at), at, "a size");
  } else {
    wrong_type(element, at, "a size or a layout");
  }
  if (at_option(cursor) || !cursor.accept(",")) return shape;
  const Token& count_at = cursor.peek();
  if (shape.count) {  // an array of arrays loses its members, but must not lose their secrets
    shape = {shape.total(), nullptr, std::nullopt,
             has_secret(shape) ? Secrecy::Secret : shape.secrecy};
  }
  shape.count = checked_size(evaluate_constant(cursor, scope), count_at, "a count");
  checked_size(shape.total(), count_at, "the whole size");
  return shape;
}

// Reads `size-or-Layout, piecewise`, if that is next. A number of that name is still a count.
std::optional<Shape> accept_piecewise(Cursor& cursor, const Scope& scope) {
  Cursor after = cursor;
  skip_expression(after);
  if (!after.accept(",")) return std::nullopt;
  const Value* own = scope.find(after.peek().text);
  const bool is_count = own != nullptr && own->type == Type::Number;
  if (is_count || !after.at_lone(Token::Kind::Name) || !after.accept_keyword("piecewise")) {
    return std::nullopt;
  }
  const Token& at = cursor.peek();
  const Value size = evaluate(cursor, scope);
  cursor = after;
  if (size.type == Type::Layout && size.shape) return size.shape;
  const std::int64_t bytes = as_constant(size, at);
  if (bytes < 1 || bytes > isa::kValueMask) {
    fail(at, "a piecewise port has 1 to {} bytes, not {}", isa::kValueMask, bytes);
  }
  return Shape{bytes, nullptr, std::nullopt};
}

// Reads the `part` of `name = part`.
Value read_part(Cursor& cursor, const Scope& scope) {
  const Token& at = cursor.peek();
  Value part = evaluate(cursor, scope);
  if (part.type != Type::Address || !part.shape || part.reg) {
    wrong_type(part, at, "a whole buffer or part, with no register");
  }
  return part;
}

}  // namespace

void add_member(Layout& layout, Cursor& cursor, const Scope& scope) {
  const bool failed_before = std::exchange(layout.failed, true);
  const Token& name = cursor.expect_name("a member's name");
  const auto [member, is_new] = layout.members.try_emplace(std::string(name.text));
  if (!is_new) fail(name, "the layout already has a member {}", in_quotes(name.text));
  cursor.expect(",");
  Shape shape = read_shape(cursor, scope);
  if (Secrecy mark = Secrecy::Unmarked; cursor.accept(",")) {
    if (!accept_secrecy(cursor, mark)) cursor.unexpected("'secret' or 'public'");
    shape.secrecy = mark;
  }
  cursor.expect_end();
  if (shape.layout != nullptr) layout.depth = std::max(layout.depth, shape.layout->depth + 1);
  if (layout.depth > kMaxNesting) fail(name, "layouts nest more than {} deep", kMaxNesting);
  member->second = {layout.size, shape};
  if (shape.total() > 0) layout.filled.push_back(member->second);
  layout.has_secret |= has_secret(shape);
  layout.size = checked_size(layout.size + shape.total(), name, "a layout's size");
  layout.failed = failed_before;
}

Value Storage::named(const Token& name, const Value& value) {
  symbols_.add(name.text, value);
  return value;
}

void Storage::declare_label(const Token& name, std::size_t index, Scope& scope) {
  scope.declare(name) = named(name, make_value(Type::Label, static_cast<std::int64_t>(index)));
}

void Storage::add_label(const Token& name, std::size_t index) {
  named(name, make_value(Type::Label, static_cast<std::int64_t>(index)));
}

void Storage::declare_registers(Cursor& cursor, Scope& scope) {
  for (bool more = true; more; more = cursor.accept(",")) {
    const Token& name = cursor.expect_new_name();
    Value& value = scope.declare(name);
    if (next_register_ == isa::kRegisters) {
      fail(name, "out of registers: r1 to r{} all have names", isa::kRegisters - 1);
    }
    value = named(name, make_register(next_register_++));
  }
  cursor.expect_end();
}

void Storage::declare_slots(Cursor& cursor, Scope& scope) {
  const Token& name = cursor.expect_new_name();
  scope.define(name, [&] {
    const Token& count_at = cursor.peek(1);
    const std::int64_t count = cursor.accept(",") ? evaluate_constant(cursor, scope) : 1;
    cursor.expect_end();
    if (count < 0) fail(count_at, "a count cannot be negative, and this is {}", count);
    const std::int64_t left = isa::kSlots - next_slot_;
    if (count > left) {
      fail(name, "out of slots: '{}' needs {}, and {} of {} are left", name.text, count, left,
           isa::kSlots);
    }
    next_slot_ += count;
    Value value = make_value(Type::Slot, next_slot_ - count, Shape{1, nullptr, count});
    value.home = &homes_.emplace_back(Home{name.text, value.constant, count});
    return named(name, value);
  });
}

void Storage::declare_buffer(Cursor& cursor, Scope& scope, const Frame* frame) {
  const Token& name = cursor.expect_new_name();
  scope.define(name, [&] {
    cursor.expect(",");
    return named(name, read_buffer({name, frame}, cursor, scope, nullptr));
  });
}

Value Storage::take_data(const Site& site, std::int64_t size) {
  const Shape shape{size, nullptr, std::nullopt};
  return named(site.at, add_buffer(site, shape, allocate(size, site.at), nullptr, false));
}

void Storage::declare_port(Direction direction, Cursor& cursor, Scope& scope, const Frame* frame) {
  const Token& name = cursor.expect_new_name();
  scope.define(name, [&] {
    PortOptions port;
    port.name = name.text;
    Value value = make_value(Type::Stream, 0);
    if (cursor.accept("=")) {
      value = read_part(cursor, scope);
    } else {
      cursor.expect(",");
      port.stream = cursor.accept_keyword("stream");
      if (!port.stream) value.shape = accept_piecewise(cursor, scope);
      port.piecewise = value.shape.has_value();
      if (!port.stream && !port.piecewise) value = read_buffer({name, frame}, cursor, scope, &port);
    }
    while (cursor.accept(",")) read_port_option(cursor, scope, port);
    cursor.expect_end();
    port.address = static_cast<std::uint32_t>(value.constant);
    port.size = static_cast<std::uint32_t>(value.shape ? value.shape->total() : 0);
    if (const auto problem = add_port(ports_, direction, port)) throw Error(name, *problem);
    if (direction == Direction::Output || port.piecewise) {
      const bool marked = port.secrecy == Secrecy::Unmarked && has_secret(value.shape.value());
      secrecy_[port.name] = marked ? Secrecy::Secret : port.secrecy;
    } else if (port.stream) {
      stream_name_ = name;
      secrecy_[port.name] = port.secrecy;
      notes_.secret_stream |= port.secrecy == Secrecy::Secret;
    } else {
      Shape shape = value.shape.value();
      if (port.secrecy != Secrecy::Unmarked) shape.secrecy = port.secrecy;
      mark_input(notes_, value.constant, shape);
    }
    return named(name, value);
  });
}

Program Storage::ports_with_secrets() const {
  Program program = ports_;
  for (Port& port : program.inputs) {
    if (port.stream || port.piecewise) {
      port.secret = secrecy_.at(port.name) == Secrecy::Secret;
      continue;
    }
    for (std::uint32_t i = 0; i < port.size; ++i)
      port.secret |= notes_.secret_bytes[port.address + i];
  }
  for (Port& port : program.outputs) {
    const Secrecy secrecy = secrecy_.at(port.name);
    port.secret =
        secrecy == Secrecy::Unmarked ? has_secret_input(program) : secrecy == Secrecy::Secret;
  }
  return program;
}

void Storage::declare_combination(Cursor& cursor, const Scope& scope) {
  const Token& first = cursor.peek();
  Combination combination;
  for (bool more = true; more; more = cursor.accept(",")) {
    Cursor again = cursor;
    const Token& name = cursor.expect_name("an input's name");
    combination.emplace_back(name.text);
    // A name that is misspelt, or whose declaration failed, is reported as it is anywhere else.
    if (std::ranges::count(ports_.inputs, name.text, &Port::name) == 0) {
      require_defined(evaluate(again, scope), name);
    }
  }
  cursor.expect_end();
  if (const auto problem = add_combination(ports_, combination)) throw Error(first, *problem);
}

void Storage::read_port_option(Cursor& cursor, const Scope& scope, PortOptions& port) {
  const auto read_place = [&](std::int64_t size) {
    const Argument address = read_argument(cursor, scope);
    const std::int64_t start = place(size, address);
    if (const auto& shape = address.value.shape; shape && shape->total() < size) {
      fail(address.at, "the host writes {} bytes here, and this has {}", size, shape->total());
    }
    return static_cast<std::uint32_t>(start);
  };
  if (cursor.accept_keyword("reject_length")) {
    port.reject_length = true;
  } else if (cursor.accept_keyword("optional")) {
    port.optional = true;
  } else if (accept_named(cursor, "length", port.length_at.has_value())) {
    port.length_at = read_place(kLengthBytes);
  } else if (accept_named(cursor, "given", port.given_at.has_value())) {
    port.given_at = read_place(1);
  } else if (accept_named(cursor, "min", port.min_size != 0)) {
    const Token& at = cursor.peek();
    port.min_size =
        static_cast<std::uint32_t>(checked_size(evaluate_constant(cursor, scope), at, "a size"));
  } else if (!accept_secrecy(cursor, port.secrecy)) {
    cursor.unexpected(
        "'reject_length', 'optional', 'length=', 'min=', 'given=', 'secret' or 'public'");
  }
}

Value Storage::read_buffer(const Site& site, Cursor& cursor, const Scope& scope,
                           PortOptions* port) {
  const Shape shape = read_shape(cursor, scope);
  std::optional<Argument> address;
  while (cursor.accept(",")) {
    if (accept_named(cursor, "at", address.has_value())) {
      address = read_argument(cursor, scope);
    } else if (port != nullptr) {
      read_port_option(cursor, scope, *port);
    } else {
      cursor.unexpected("'at='");
    }
  }
  cursor.expect_end();
  const std::int64_t size = shape.total();
  const std::int64_t start = address ? place(size, *address) : allocate(size, site.at);
  return add_buffer(site, shape, start, address ? address->value.home : nullptr, port != nullptr);
}

Value Storage::add_buffer(const Site& site, const Shape& shape, std::int64_t start,
                          const Home* host, bool is_port) {
  const std::int64_t size = shape.total();
  Value value = make_value(Type::Address, start, shape);
  value.home = &homes_.emplace_back(Home{site.at.text, start, size});
  mark_buffer(notes_, start, shape);
  notes_.buffers.push_back(
      {site, value.home, is_port,
       host != nullptr && start >= host->start && start + size <= host->end()});
  return value;
}

std::int64_t Storage::allocate(std::int64_t size, const Token& name) {
  std::int64_t start = next_byte_;
  for (std::int64_t byte = start; byte < start + size; byte += kAlignment) {
    if (start + size > kBytes) {
      fail(name, "out of byte memory: '{}' needs {} bytes, and {} of {} are left", name.text, size,
           kBytes - start, kBytes);
    }
    if (placed_[byte / kAlignment]) start = byte + kAlignment;
  }
  next_byte_ = (start + size + kAlignment - 1) / kAlignment * kAlignment;
  return start;
}

std::int64_t Storage::place(std::int64_t size, const Argument& address) {
  const Value& value = address.value;
  const std::int64_t start =
      value.type == Type::Address && !value.reg ? value.constant : as_constant(value, address.at);
  if (start < 0 || start > kBytes - size) {
    fail(address.at, "{} bytes at address {} do not lie in byte memory, which has {}", size, start,
         kBytes);
  }
  for (std::int64_t block = start / kAlignment; block * kAlignment < start + size; ++block) {
    placed_.set(block);
  }
  return start;
}

}  // namespace jali::assembler
