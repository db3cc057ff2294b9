#include "leakage/meter.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <utility>

namespace jali::leakage {
namespace {

constexpr std::size_t kBlockBytes = 2048;

bool mentions(const BareRtl::Variable& variable, std::string_view text) {
  return variable.name.find(text) != std::string_view::npos;
}

// Comparing the banks in every cycle would take a fifth of a trace's time.
const std::uint8_t* write_enable_of(const BareRtl& rtl, const BareRtl::Variable& ram) {
  const std::string name = std::string(ram.name.substr(0, ram.name.find("u_bank"))) + "write_q";
  const auto found = std::ranges::find(rtl.variables(), name, &BareRtl::Variable::name);
  return found == rtl.variables().end() ? nullptr : &rtl.storage()[found->offset];
}

std::uint64_t word_at(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

}  // namespace

Meter::Meter(const BareRtl& rtl) : storage_(rtl.storage()) {
  std::array<std::map<std::size_t, std::uint64_t>, kParts.size()> masks;
  for (const BareRtl::Variable& variable : rtl.variables()) {
    if (mentions(variable, "unnamedblk")) continue;  // a loop's counter
    const std::size_t part = std::ranges::find_if(kParts,
                                                  [&](Part each) {
                                                    return mentions(variable, each.instance) &&
                                                           variable.name.ends_with(each.ending);
                                                  }) -
                             kParts.begin();
    std::size_t offset = variable.offset;
    const std::size_t end = offset + variable.size;
    for (; end - offset >= kBlockBytes; offset += kBlockBytes) {
      // No run writes to these.
      if (mentions(variable, "u_program_memory") || mentions(variable, "u_twiddles")) continue;
      blocks_.push_back({offset, part, std::vector<std::uint64_t>(kBlockBytes / 8),
                         write_enable_of(rtl, variable)});
    }
    for (; offset < end; ++offset) {
      const std::size_t word = std::min(offset / 8 * 8, storage_.size() - 8);
      reinterpret_cast<std::uint8_t*>(&masks[part][word])[offset - word] = 0xFF;
    }
  }
  for (std::size_t part = 0; part < kParts.size(); ++part) {
    for (const auto& [offset, mask] : masks[part]) words_[part].push_back({offset, mask});
  }
}

Switching Meter::read(bool after_a_pause) {
  Switching switching{};
  const std::uint8_t* storage = storage_.data();
  for (std::size_t part = 0; part < kParts.size(); ++part) {
    std::uint32_t changed = 0;
    for (Word& word : words_[part]) {
      const std::uint64_t now = word_at(storage + word.offset) & word.mask;
      changed += std::popcount(now ^ word.last);
      word.last = now;
    }
    switching[part] = changed;
  }
  for (auto& [offset, part, last, writes, written] : blocks_) {
    if (!std::exchange(written, writes == nullptr || *writes != 0) && !after_a_pause) continue;
    if (std::memcmp(storage + offset, last.data(), kBlockBytes) == 0) continue;
    for (std::size_t i = 0; i < last.size(); ++i) {
      const std::uint64_t now = word_at(storage + offset + (8 * i));
      switching[part] += std::popcount(now ^ last[i]);
      last[i] = now;
    }
  }
  return switching;
}

}  // namespace jali::leakage
