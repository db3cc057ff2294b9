#include "inspect/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace jali::tools {
namespace {

using svg::Anchor;

constexpr std::size_t kMostColumns = 512;

constexpr int kWidth = 960;
constexpr int kLeft = 92;
constexpr int kPlotWidth = 804;
constexpr int kTop = 44;
constexpr int kLaneHeight = 24;
constexpr int kLanePitch = 30;

constexpr std::string_view kBusy = svg::kBlue;
constexpr std::string_view kStalled = svg::kOrange;
constexpr std::string_view kIdle = "#eceff3";

}  // namespace

void Timeline::add(const model::Snapshot& snapshot) {
  if (cycles_ == column_cycles_ * kMostColumns) halve();
  if (cycles_++ % column_cycles_ == 0) columns_.push_back({.oldest_pc = snapshot.oldest_pc});
  Column& column = columns_.back();
  for (std::size_t unit = 0; unit < model::kUnits; ++unit) {
    column.busy[unit] += snapshot.units[unit].state == model::Activity::State::Busy;
    column.stalled[unit] += snapshot.units[unit].state == model::Activity::State::Stalled;
  }
  column.busy.back() += snapshot.permuting;
}

void Timeline::halve() {
  for (std::size_t i = 0; i < columns_.size() / 2; ++i) {
    columns_[i] = columns_[2 * i];
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      columns_[i].busy[lane] += columns_[2 * i + 1].busy[lane];
      columns_[i].stalled[lane] += columns_[2 * i + 1].stalled[lane];
    }
  }
  columns_.resize(columns_.size() / 2);
  column_cycles_ *= 2;
}

double Timeline::x_of(std::uint64_t cycle) const {
  return kLeft + kPlotWidth * static_cast<double>(std::min(cycle, cycles_)) /
                     static_cast<double>(std::max<std::uint64_t>(cycles_, 1));
}

// A column is as high as the share of its cycles that count.
void Timeline::draw_area(svg::Picture& picture, std::size_t lane, int bottom,
                         bool with_stalls) const {
  std::string path = fmt::format("M{} {}", kLeft, bottom);
  std::uint64_t previous = 0;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const std::uint64_t start = i * column_cycles_;
    const std::uint64_t cycles = std::min(column_cycles_, cycles_ - start);
    const std::uint64_t counted =
        columns_[i].busy[lane] + (with_stalls ? columns_[i].stalled[lane] : 0);
    const std::uint64_t height = (counted * kLaneHeight + cycles / 2) / cycles;
    if (height != previous) path += fmt::format("H{:.1f}V{}", x_of(start), bottom - height);
    previous = height;
  }
  picture.area(fmt::format("{}H{:.1f}V{}z", path, x_of(cycles_), bottom),
               with_stalls ? kStalled : kBusy);
}

void Timeline::draw_routines(svg::Picture& picture, const Names& names) const {
  bool darker = false;
  for (std::size_t first = 0, end = 0; first < columns_.size(); first = end) {
    const std::string name = names.phase(columns_[first].oldest_pc);
    while (end < columns_.size() && names.phase(columns_[end].oldest_pc) == name) ++end;
    const double x = x_of(first * column_cycles_);
    const double width = x_of(end * column_cycles_) - x;
    picture.box(x, kTop, width, kLaneHeight, darker ? "#c9d6e6" : "#e2eaf4", name);
    if (svg::width_of(name) + 4 < width) {
      picture.text(x + width / 2, kTop + 16, name, Anchor::Middle);
    }
    darker = !darker;
  }
}

void Timeline::draw_axis(svg::Picture& picture, int y) const {
  // The first of 1, 2, 5, 10, 20 and so on that gives at most ten steps.
  std::uint64_t step = 1;
  for (unsigned i = 0; step * 10 < cycles_; ++i) step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  picture.box(kLeft, y, kPlotWidth, 1, svg::kDarkGrey);
  picture.text(kLeft - 12, y + 18, "cycle", Anchor::End);
  for (std::uint64_t cycle = 0; cycle <= cycles_; cycle += step) {
    picture.box(x_of(cycle), y, 1, 5, svg::kDarkGrey);
    picture.text(x_of(cycle), y + 18, std::to_string(cycle), Anchor::Middle);
  }
}

std::string Timeline::to_svg(const Names& names, std::string_view title) const {
  svg::Picture picture;
  picture.text(kLeft, 27, fmt::format("{}: {} cycles", title, cycles_), Anchor::Start,
               svg::Style::Title);
  double x = kLeft + kPlotWidth - 176;
  for (const auto& [colour, name] :
       {std::pair{kBusy, "busy"}, {kStalled, "stalled"}, {kIdle, "idle"}}) {
    x = picture.key(x, 27, colour, name);
  }

  picture.text(kLeft - 12, kTop + 16, "routine", Anchor::End);
  draw_routines(picture, names);
  picture.text(kWidth - 16, kTop + 16, "busy", Anchor::End);
  int top = kTop;
  constexpr std::array<std::size_t, kLanes> kOrder{0, 1, model::kUnits, 2, 3, 4};
  for (const std::size_t lane : kOrder) {
    top += kLanePitch;
    std::uint64_t busy = 0;
    for (const Column& column : columns_) busy += column.busy[lane];
    const std::uint64_t percent = (100 * busy + cycles_ / 2) / std::max<std::uint64_t>(cycles_, 1);
    picture.text(kLeft - 12, top + 16, lane < model::kUnits ? kUnitNames[lane] : "(Keccak)",
                 Anchor::End);
    picture.box(kLeft, top, kPlotWidth, kLaneHeight, kIdle);
    draw_area(picture, lane, top + kLaneHeight, true);
    draw_area(picture, lane, top + kLaneHeight, false);
    picture.text(kWidth - 16, top + 16, fmt::format("{}%", percent), Anchor::End);
  }
  const int axis = top + kLanePitch;
  draw_axis(picture, axis);
  return picture.finish(kWidth, axis + 32);
}

}  // namespace jali::tools
