// A picture of a run, whose size does not depend on the run's length.
#pragma once

#include "inspect/names.hpp"
#include "runtime/svg.hpp"

namespace jali::tools {

class Timeline {
 public:
  void add(const model::Snapshot& snapshot);
  [[nodiscard]] std::string to_svg(const Names& names, std::string_view title) const;

 private:
  static constexpr std::size_t kLanes = model::kUnits + 1;  // the last is Keccak's

  struct Column {
    std::array<std::uint32_t, kLanes> busy{};
    std::array<std::uint32_t, kLanes> stalled{};
    std::uint16_t oldest_pc = 0;  // in its first cycle
  };

  void halve();
  [[nodiscard]] double x_of(std::uint64_t cycle) const;
  void draw_area(svg::Picture& picture, std::size_t lane, int bottom, bool with_stalls) const;
  void draw_routines(svg::Picture& picture, const Names& names) const;
  void draw_axis(svg::Picture& picture, int y) const;

  std::vector<Column> columns_;
  std::uint64_t column_cycles_ = 1;
  std::uint64_t cycles_ = 0;
};

}  // namespace jali::tools
