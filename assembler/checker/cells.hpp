// Sets of cells. A cell is a byte or a slot, and the slots come after the bytes.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "isa/isa.hpp"

namespace jali::checker {

inline constexpr std::int64_t kFirstSlotCell = isa::kByteMemory;
inline constexpr std::int64_t kCells = kFirstSlotCell + isa::kSlots;

struct CellRange {
  std::int64_t first = 0;
  std::int64_t count = 0;

  bool operator==(const CellRange&) const = default;
};

// Unlike std::bitset's, these operations take time in proportion to their range.
class Cells {
 public:
  void add(CellRange range) {
    for_words(range, [&](std::size_t i, Word mask) { words_[i] |= mask; });
  }
  void remove(CellRange range) {
    for_words(range, [&](std::size_t i, Word mask) { words_[i] &= ~mask; });
  }
  // Adds the cells of the range that are in `other`, or those that are not.
  void add_if_in(CellRange range, const Cells& other) {
    for_words(range, [&](std::size_t i, Word mask) { words_[i] |= mask & other.words_[i]; });
  }
  void add_unless_in(CellRange range, const Cells& other) {
    for_words(range, [&](std::size_t i, Word mask) { words_[i] |= mask & ~other.words_[i]; });
  }
  // Makes a range of bytes like the one at `source`, which it does not overlap.
  void copy(CellRange range, std::int64_t source) {
    for_words(range, [&](std::size_t i, Word mask) {
      const Word moved = word_at(source - range.first + kBits * static_cast<std::int64_t>(i));
      words_[i] = (words_[i] & ~mask) | (moved & mask);
    });
  }

  [[nodiscard]] bool has_any(CellRange range) const {
    Word found = 0;
    for_words(range, [&](std::size_t i, Word mask) { found |= mask & words_[i]; });
    return found != 0;
  }
  [[nodiscard]] bool has_all(CellRange range) const {
    Word missing = 0;
    for_words(range, [&](std::size_t i, Word mask) { missing |= mask & ~words_[i]; });
    return missing == 0;
  }
  [[nodiscard]] std::optional<std::int64_t> first_not_in(const Cells& other) const {
    for (std::int64_t i = 0; i < kWords; ++i) {
      const Word extra = words_[i] & ~other.words_[i];
      if (extra != 0) return kBits * i + std::countr_zero(extra);
    }
    return std::nullopt;
  }
  [[nodiscard]] bool holds(const Cells& other) const { return !other.first_not_in(*this); }

  void operator|=(const Cells& other) {
    for (std::int64_t i = 0; i < kWords; ++i) words_[i] |= other.words_[i];
  }
  void operator&=(const Cells& other) {
    for (std::int64_t i = 0; i < kWords; ++i) words_[i] &= other.words_[i];
  }

 private:
  using Word = std::uint64_t;
  static constexpr std::int64_t kBits = 64;
  static constexpr std::int64_t kWords = (kCells + kBits - 1) / kBits;

  template <typename Visit>
  static void for_words(CellRange range, Visit visit) {
    const std::int64_t end = range.first + range.count;
    for (std::int64_t cell = range.first; cell < end;) {
      const std::int64_t count = std::min(end - cell, kBits - cell % kBits);
      visit(cell / kBits, ~Word{0} >> (kBits - count) << cell % kBits);
      cell += count;
    }
  }

  // The 64 cells from one that is a byte, or is less than 64 before the first.
  [[nodiscard]] Word word_at(std::int64_t cell) const {
    if (cell < 0) return words_[0] << -cell;
    const Word low = words_[cell / kBits] >> cell % kBits;
    return cell % kBits == 0 ? low : low | words_[cell / kBits + 1] << (kBits - cell % kBits);
  }

  std::array<Word, kWords> words_{};
};

}  // namespace jali::checker
