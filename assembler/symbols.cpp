#include "assembler/symbols.hpp"

#include <fmt/format.h>

#include "assembler/limits.hpp"

namespace jali::assembler {
namespace {

Symbol make_symbol(std::string_view name, Symbol::Kind kind, std::int64_t value,
                   std::int64_t size) {
  return {std::string(name), kind, static_cast<std::uint32_t>(value),
          static_cast<std::uint32_t>(size)};
}

}  // namespace

void SymbolTable::add(std::string_view name, const Value& value) {
  if (value.type == Type::Label) {
    symbols_.push_back(make_symbol(name, Symbol::Kind::Label, value.constant, 0));
  } else if (value.reg) {
    symbols_.push_back(make_symbol(name, Symbol::Kind::Register, *value.reg, 1));
  } else if (value.shape && value.type != Type::Stream) {
    const Symbol::Kind kind = value.type == Type::Slot ? Symbol::Kind::Slot : Symbol::Kind::Buffer;
    symbols_.push_back(make_symbol(name, kind, value.constant, value.shape->total()));
    if (kind == Symbol::Kind::Buffer)
      buffers_.push_back({std::string(name), value.constant, *value.shape});
  }
}

std::vector<Symbol> SymbolTable::with_parts() const {
  std::vector<Symbol> symbols = symbols_;
  std::vector<Buffer> queue = buffers_;
  const std::size_t most = queue.size() + kMaxParts;
  const auto add_part = [&](const Buffer& part) {
    symbols.push_back(
        make_symbol(part.name, Symbol::Kind::Buffer, part.address, part.shape.total()));
    queue.push_back(part);
  };
  for (std::size_t next = 0; next < queue.size() && queue.size() < most; ++next) {
    const auto [name, address, shape] = Buffer(queue[next]);  // a copy, as the queue grows
    if (name.size() > kMaxPartNameLength) continue;
    if (shape.count) {
      for (std::int64_t i = 0; i < *shape.count && queue.size() < most; ++i) {
        add_part({fmt::format("{}[{}]", name, i),
                  address + i * shape.size,
                  {shape.size, shape.layout, std::nullopt}});
      }
    } else if (shape.layout != nullptr) {
      for (const auto& [member_name, member] : shape.layout->members) {
        if (queue.size() == most) break;
        add_part({fmt::format("{}.{}", name, member_name), address + member.offset, member.shape});
      }
    }
  }
  return symbols;
}

}  // namespace jali::assembler
