// A run in Chrome's trace-event format, written as it goes. A cycle shows as a microsecond.
#pragma once

#include <iosfwd>

#include "inspect/names.hpp"

namespace jali::tools {

class TraceWriter {
 public:
  TraceWriter(const Names& names, std::ostream& stream);

  void add(const model::Snapshot& snapshot);
  void finish();

 private:
  // The units' lanes, and then these.
  static constexpr std::size_t kKeccakLane = model::kUnits;
  static constexpr std::size_t kRoutineLane = kKeccakLane + 1;

  struct Span {
    model::Activity activity;
    std::uint32_t start = 0;
  };

  void change(std::size_t lane, const model::Activity& activity);

  const Names* names_;
  std::ostream* stream_;
  std::vector<std::string> phases_;  // by pc
  std::array<Span, kRoutineLane + 1> spans_{};
  std::uint32_t now_ = 0;
};

}  // namespace jali::tools
