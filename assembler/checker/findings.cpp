#include "assembler/checker/findings.hpp"

namespace jali::checker {

std::vector<Finding> Findings::all(bool can_work) const {
  std::vector<Finding> list;
  list.reserve(found_.size());
  for (const auto& each : found_) {
    Finding& finding = list.emplace_back(each.second);
    if (finding.doubtful && can_work) finding.is_error = false;
  }
  list.insert(list.end(), of_directives_.begin(), of_directives_.end());
  return list;
}

const Symbol* Findings::smallest_holding(Symbol::Kind kind, std::int64_t value) const {
  const Symbol* best = nullptr;
  for (const Symbol& each : program_.symbols) {
    if (each.kind != kind || value < each.value || value >= each.value + each.size) continue;
    if (best == nullptr || each.size < best->size) best = &each;
  }
  return best;
}

std::string Findings::cell_name(std::int64_t cell) const {
  if (cell < kFirstSlotCell) {
    const Symbol* buffer = smallest_holding(Symbol::Kind::Buffer, cell);
    if (buffer == nullptr) return fmt::format("the byte at {}", cell);
    return fmt::format("byte {} of '{}'", cell - buffer->value, buffer->name);
  }
  const std::int64_t slot = cell - kFirstSlotCell;
  const Symbol* array = smallest_holding(Symbol::Kind::Slot, slot);
  if (array == nullptr) return fmt::format("slot {}", slot);
  if (array->size == 1) return fmt::format("slot '{}'", array->name);
  return fmt::format("slot '{}[{}]'", array->name, slot - array->value);
}

std::string Findings::register_name(std::size_t number) const {
  const Symbol* named = smallest_holding(Symbol::Kind::Register, static_cast<std::int64_t>(number));
  return named == nullptr ? fmt::format("r{}", number) : fmt::format("register '{}'", named->name);
}

}  // namespace jali::checker
