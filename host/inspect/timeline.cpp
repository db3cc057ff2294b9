#include "inspect/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/xml.hpp"

namespace jali::tools {
namespace {

constexpr std::size_t kMostColumns = 512;

constexpr int kWidth = 960;
constexpr int kLeft = 92;
constexpr int kPlotWidth = 804;
constexpr int kTop = 44;
constexpr int kLaneHeight = 24;
constexpr int kLanePitch = 30;
constexpr double kLetterWidth = 6.2;

constexpr std::string_view kBusy = "#2b6cb0";
constexpr std::string_view kStalled = "#f2b661";
constexpr std::string_view kIdle = "#eceff3";

std::string label(double x, int y, std::string_view text, std::string_view anchor = "start") {
  return fmt::format("<text x='{:.1f}' y='{}' text-anchor='{}'>{}</text>\n", x, y, anchor,
                     xml_text(text));
}

std::string box(double x, int y, double width, int height, std::string_view colour) {
  return fmt::format("<rect x='{:.1f}' y='{}' width='{:.1f}' height='{}' fill='{}'/>\n", x, y,
                     width, height, colour);
}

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
std::string Timeline::draw_area(std::size_t lane, int bottom, bool with_stalls) const {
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
  return fmt::format("<path d='{}H{:.1f}V{}z' fill='{}'/>\n", path, x_of(cycles_), bottom,
                     with_stalls ? kStalled : kBusy);
}

std::string Timeline::draw_routines(const Names& names) const {
  std::string svg;
  bool darker = false;
  for (std::size_t first = 0, end = 0; first < columns_.size(); first = end) {
    const std::string name = names.phase(columns_[first].oldest_pc);
    while (end < columns_.size() && names.phase(columns_[end].oldest_pc) == name) ++end;
    const double x = x_of(first * column_cycles_);
    const double width = x_of(end * column_cycles_) - x;
    svg += fmt::format("<g><title>{}</title>", xml_text(name));
    svg += box(x, kTop, width, kLaneHeight, darker ? "#c9d6e6" : "#e2eaf4");
    if (kLetterWidth * static_cast<double>(name.size()) + 4 < width) {
      svg += label(x + width / 2, kTop + 16, name, "middle");
    }
    svg += "</g>";
    darker = !darker;
  }
  return "<g font-size='11'>" + svg + "</g>\n";
}

std::string Timeline::draw_axis(int y) const {
  // The first of 1, 2, 5, 10, 20 and so on that gives at most ten steps.
  std::uint64_t step = 1;
  for (unsigned i = 0; step * 10 < cycles_; ++i) step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  std::string svg =
      box(kLeft, y, kPlotWidth, 1, "#57606a") + label(kLeft - 12, y + 18, "cycle", "end");
  for (std::uint64_t cycle = 0; cycle <= cycles_; cycle += step) {
    svg += box(x_of(cycle), y, 1, 5, "#57606a");
    svg += label(x_of(cycle), y + 18, std::to_string(cycle), "middle");
  }
  return svg;
}

std::string Timeline::to_svg(const Names& names, std::string_view title) const {
  constexpr int kAxis = kTop + static_cast<int>(kLanes + 1) * kLanePitch;
  constexpr int kHeight = kAxis + 32;
  // Its own background keeps it readable on a page of any colour.
  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='Helvetica, Arial, sans-serif' font-size='12' fill='#1f2328'>\n"
      "<rect width='{0}' height='{1}' rx='8' fill='#ffffff'/>\n"
      "<text x='{2}' y='27' font-size='14' font-weight='bold'>{3}: {4} cycles</text>\n",
      kWidth, kHeight, kLeft, xml_text(title), cycles_);

  int x = kLeft + kPlotWidth - 196;
  for (const auto& [colour, name] :
       {std::pair{kBusy, "busy"}, {kStalled, "stalled"}, {kIdle, "idle"}}) {
    svg += box(x, 17, 12, 12, colour) + label(x + 17, 27, name);
    x += 76;
  }

  svg += label(kLeft - 12, kTop + 16, "routine", "end") + draw_routines(names);
  svg += label(kWidth - 16, kTop + 16, "busy", "end");
  int top = kTop;
  constexpr std::array<std::size_t, kLanes> kOrder{0, 1, model::kUnits, 2, 3, 4};
  for (const std::size_t lane : kOrder) {
    top += kLanePitch;
    std::uint64_t busy = 0;
    for (const Column& column : columns_) busy += column.busy[lane];
    const std::uint64_t percent = (100 * busy + cycles_ / 2) / std::max<std::uint64_t>(cycles_, 1);
    svg += label(kLeft - 12, top + 16, lane < model::kUnits ? kUnitNames[lane] : "(Keccak)", "end");
    svg += box(kLeft, top, kPlotWidth, kLaneHeight, kIdle);
    svg += draw_area(lane, top + kLaneHeight, true) + draw_area(lane, top + kLaneHeight, false);
    svg += label(kWidth - 16, top + 16, fmt::format("{}%", percent), "end");
  }
  return svg + draw_axis(kAxis) + "</svg>\n";
}

}  // namespace jali::tools
