// The directives that hand out registers, slots and bytes, and declare ports.
#pragma once

#include <bitset>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>

#include "assembler/expression.hpp"
#include "assembler/notes.hpp"
#include "assembler/ports.hpp"
#include "assembler/symbols.hpp"
#include "isa/isa.hpp"

namespace jali::assembler {

// Reads `name, size-or-Layout[, count][, secret-or-public]`.
void add_member(Layout& layout, Cursor& cursor, const Scope& scope);

// The `declare` functions read what follows the directive.
class Storage {
 public:
  explicit Storage(Notes& notes) : notes_(notes) {}

  void declare_label(const Token& name, std::size_t index, Scope& scope);
  void declare_registers(Cursor& cursor, Scope& scope);
  void declare_slots(Cursor& cursor, Scope& scope);
  void declare_buffer(Cursor& cursor, Scope& scope, const Frame* frame);
  void declare_port(Direction direction, Cursor& cursor, Scope& scope, const Frame* frame);
  void declare_combination(Cursor& cursor, const Scope& scope);

  // For names that the caller puts in a scope: the buffer of a `.data`, and a subroutine's label.
  Value take_data(const Site& site, std::int64_t size);
  void add_label(const Token& name, std::size_t index);

  // A program with the ports so far, and no code.
  [[nodiscard]] const Program& ports() const { return ports_; }
  // The same once all are declared, which settles each one's `secret`.
  [[nodiscard]] Program ports_with_secrets() const;
  [[nodiscard]] const std::optional<Token>& stream_name() const { return stream_name_; }
  [[nodiscard]] const SymbolTable& symbols() const { return symbols_; }

 private:
  static constexpr std::int64_t kAlignment = 32;

  struct PortOptions : Port {
    Secrecy secrecy = Secrecy::Unmarked;
  };

  Value named(const Token& name, const Value& value);
  Value read_buffer(const Site& site, Cursor& cursor, const Scope& scope, PortOptions* port);
  Value add_buffer(const Site& site, const Shape& shape, std::int64_t start, const Home* host,
                   bool is_port);
  void read_port_option(Cursor& cursor, const Scope& scope, PortOptions& port);
  std::int64_t allocate(std::int64_t size, const Token& name);
  std::int64_t place(std::int64_t size, const Argument& address);

  Notes& notes_;
  std::deque<Home> homes_;  // values point into this
  unsigned next_register_ = 1;
  std::int64_t next_slot_ = 0;
  std::int64_t next_byte_ = 0;
  std::bitset<isa::kByteMemory / kAlignment> placed_;  // blocks that `at=` has taken
  Program ports_;
  std::map<std::string, Secrecy>
      secrecy_;  // of each output, stream and piecewise input, as declared
  SymbolTable symbols_;
  std::optional<Token> stream_name_;
};

}  // namespace jali::assembler
