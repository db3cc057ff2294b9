// jali_lock: what the host may still do once boot code has locked the core.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "model/host/program_memory.hpp"
#include "model/operation.hpp"

namespace jali::model {

class Lock {
 public:
  [[nodiscard]] bool locked() const { return locked_; }
  [[nodiscard]] unsigned key_bytes() const { return locked_ ? mailbox_start_ : 0; }

  [[nodiscard]] bool is_marked(ProgramRange program) const {
    return std::ranges::any_of(marks_, [&](ProgramRange mark) {
      return mark.base == program.base && mark.length == program.length;
    });
  }

  [[nodiscard]] bool is_input(ByteRange range) const {
    return range.address >= mailbox_start_ && range.address + range.length <= results_start_;
  }

  [[nodiscard]] bool is_result(ByteRange range) const {
    return good_ && range.address >= results_start_ && range.address + range.length <= mailbox_end_;
  }

  void judge(bool good) { good_ = good; }

  [[nodiscard]] std::optional<std::uint32_t> read(std::uint32_t address, bool marked,
                                                  bool alert) const {
    switch (address) {
      case isa::reg::kMailboxStart:
        return mailbox_start_;
      case isa::reg::kResultsStart:
        return results_start_;
      case isa::reg::kMailboxEnd:
        return mailbox_end_;
      case isa::reg::kLocked:
        return (locked_ ? 1 : 0) + (marked ? 2 : 0);
      case isa::reg::kVerdict:
        return good_ && !alert ? isa::reg::kGoodVerdict : 0;
      default:
        return std::nullopt;
    }
  }

  // False unless this is a write to the lock, and it is accepted.
  bool write(std::uint32_t address, std::uint32_t value, ProgramRange program) {
    if (locked_) return false;
    if (address == isa::reg::kCommand) return obey(value, program);
    if (value > isa::kByteMemory || value % 8 != 0) return false;
    if (address == isa::reg::kMailboxStart) {
      mailbox_start_ = value;
    } else if (address == isa::reg::kResultsStart) {
      results_start_ = value;
    } else if (address == isa::reg::kMailboxEnd) {
      mailbox_end_ = value;
    } else {
      return false;
    }
    return true;
  }

 private:
  static constexpr std::size_t kMarks = 4;

  bool obey(std::uint32_t command, ProgramRange program) {
    if (command == static_cast<std::uint32_t>(isa::Command::Mark) && marks_.size() < kMarks) {
      marks_.push_back(program);
      return true;
    }
    locked_ = command == static_cast<std::uint32_t>(isa::Command::Lock) &&
              mailbox_start_ <= results_start_ && results_start_ <= mailbox_end_;
    good_ &= !locked_;
    return locked_;
  }

  bool locked_ = false;
  bool good_ = false;
  std::uint32_t mailbox_start_ = 0;
  std::uint32_t results_start_ = 0;
  std::uint32_t mailbox_end_ = 0;
  std::vector<ProgramRange> marks_;
};

}  // namespace jali::model
