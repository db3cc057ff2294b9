#include "offload/plot.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/builtins.hpp"
#include "runtime/svg.hpp"

namespace jali::offload {
namespace {

using svg::Anchor;
using svg::Picture;
using svg::Style;

constexpr int kColumns = 3;
constexpr int kLeft = 124;
constexpr int kTop = 92;
constexpr int kPanelWidth = 284;
constexpr int kPanelGap = 32;
constexpr int kBarPitch = 16;
constexpr int kBarHeight = 12;

// Each panel has its own scale. A bar is cut off at twice the software's time.
constexpr double kSoftwareWidth = 76;
constexpr double kLongestBar = 2 * kSoftwareWidth;
constexpr int kTimeColumn = 204;
constexpr int kLatencyColumn = 258;

struct Part {
  std::string_view name;
  std::string_view colour;
  double Cost::* time;
};

constexpr std::array<Part, 3> kParts{{{"host", svg::kGrey, &Cost::host},
                                      {"core", svg::kBlue, &Cost::core},
                                      {"bus", svg::kOrange, &Cost::bus}}};

std::string figure(double value) {
  return fmt::format("{:.{}f}", value, (value < 100 ? 1 : 0) + (value < 1 ? 1 : 0));
}

void draw_bar(Picture& picture, int x, int y, const Cost& cost, double software) {
  double used = 0;
  for (const Part& part : kParts) {
    const double width = std::min(cost.*part.time / software * kSoftwareWidth, kLongestBar - used);
    if (width > 0) picture.box(x + used, y, width, kBarHeight, part.colour);
    used += width;
  }
  const int baseline = y + kBarHeight - 2;
  if (cost.total() / software * kSoftwareWidth > kLongestBar) {
    picture.text(x + kLongestBar + 2, baseline, "»", Anchor::Start, Style::Note);
  }
  picture.text(x + kTimeColumn, baseline, figure(cost.total()), Anchor::End);
  if (cost.split == Split::Software) return;
  picture.text(x + kLatencyColumn, baseline, cost.break_even ? figure(*cost.break_even) : "never",
               Anchor::End, Style::Note);
}

void draw_panel(Picture& picture, int column, int y, const Estimate& estimate) {
  const int x = kLeft + column * kPanelWidth;
  picture.text(x, y, estimate.operation, Anchor::Start, Style::Strong);
  picture.text(x + kTimeColumn, y, "µs", Anchor::End);
  picture.text(x + kLatencyColumn, y, "limit", Anchor::End, Style::Note);
  const int top = y + 7;
  int row = top;
  for (const Cost& cost : estimate.costs) {
    if (column == 0) picture.text(kLeft - 8, row + kBarHeight - 2, describe(cost), Anchor::End);
    draw_bar(picture, x, row, cost, estimate.costs.front().total());
    row += kBarPitch;
  }
  picture.dashed_line(x + kSoftwareWidth, top - 2, row - 2);
}

void draw_heading(Picture& picture, const System& system) {
  picture.text(16, 22, "Estimated time of each split", Anchor::Start, Style::Title);
  picture.text(kLeft + kColumns * kPanelWidth - 26, 22,
               "Each panel has its own scale; » marks a bar that is cut off.", Anchor::End,
               Style::Note);
  picture.text(16, 40, describe(system), Anchor::Start, Style::Note);
  double x = 16;
  for (const Part& part : kParts) x = picture.key(x, 62, part.colour, part.name);
  picture.text(x + 8, 62,
               "The dashed line is software. The limit is the time of a register access, in µs, at "
               "which a split stops paying.",
               Anchor::Start, Style::Note);
}

}  // namespace

std::string plot(const System& system, std::span<const Estimate> estimates) {
  Picture picture;
  draw_heading(picture, system);
  int y = kTop;
  int bottom = kTop;
  int column = kColumns;
  std::string_view set;
  for (const Estimate& estimate : estimates) {
    if (column == kColumns || set_of(estimate.operation) != set) {
      y = bottom;
      column = 0;
    }
    set = set_of(estimate.operation);
    draw_panel(picture, column++, y, estimate);
    bottom = y + static_cast<int>(estimate.costs.size()) * kBarPitch + kPanelGap;
  }
  return picture.finish(kLeft + kColumns * kPanelWidth, bottom - 12);
}

}  // namespace jali::offload
