#include "offload/plot.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/builtins.hpp"

namespace jali::offload {
namespace {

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

constexpr std::array<Part, 3> kParts{{{"host", "#9aa5b1", &Cost::host},
                                      {"core", "#2b6cb0", &Cost::core},
                                      {"bus", "#f2b661", &Cost::bus}}};

// No text here comes from a user, so none needs escaping.
std::string text(double x, int y, std::string_view style, std::string_view words) {
  return fmt::format("<text x='{:.0f}' y='{}' class='{}'>{}</text>\n", x, y, style, words);
}

std::string rectangle(double x, int y, double width, std::string_view colour) {
  return fmt::format("<rect x='{:.1f}' y='{}' width='{:.1f}' height='{}' fill='{}'/>\n", x, y,
                     width, kBarHeight, colour);
}

std::string figure(double value) {
  return fmt::format("{:.{}f}", value, (value < 100 ? 1 : 0) + (value < 1 ? 1 : 0));
}

std::string bar(int x, int y, const Cost& cost, double software) {
  std::string svg;
  double used = 0;
  for (const Part& part : kParts) {
    const double width = std::min(cost.*part.time / software * kSoftwareWidth, kLongestBar - used);
    if (width > 0) svg += rectangle(x + used, y, width, part.colour);
    used += width;
  }
  const int baseline = y + kBarHeight - 2;
  if (cost.total() / software * kSoftwareWidth > kLongestBar) {
    svg += text(x + kLongestBar + 2, baseline, "note", "»");
  }
  svg += text(x + kTimeColumn, baseline, "right", figure(cost.total()));
  if (cost.split == Split::Software) return svg;
  return svg + text(x + kLatencyColumn, baseline, "right note",
                    cost.break_even ? figure(*cost.break_even) : "never");
}

std::string panel(int column, int y, const Estimate& estimate) {
  const int x = kLeft + column * kPanelWidth;
  std::string svg = text(x, y, "title", estimate.operation) +
                    text(x + kTimeColumn, y, "right", "µs") +
                    text(x + kLatencyColumn, y, "right note", "limit");
  const int top = y + 7;
  int row = top;
  for (const Cost& cost : estimate.costs) {
    if (column == 0) svg += text(kLeft - 8, row + kBarHeight - 2, "right", describe(cost));
    svg += bar(x, row, cost, estimate.costs.front().total());
    row += kBarPitch;
  }
  return svg + fmt::format("<path d='M{} {}V{}' stroke='#1f2933' stroke-dasharray='2'/>\n",
                           x + kSoftwareWidth, top - 2, row - 2);
}

std::string heading(const System& system) {
  std::string svg = text(16, 22, "title", "Estimated time of each split") +
                    text(kLeft + kColumns * kPanelWidth - 26, 22, "right note",
                         "Each panel has its own scale; » marks a bar that is cut off.") +
                    text(16, 40, "note", describe(system));
  int x = 16;
  for (const Part& part : kParts) {
    svg += rectangle(x, 52, kBarHeight, part.colour) + text(x + 17, 62, "", part.name);
    x += 60;
  }
  return svg + text(x + 8, 62, "note",
                    "The dashed line is software. The limit is the time of a register access, in "
                    "µs, at which a split stops paying.");
}

}  // namespace

std::string plot(const System& system, std::span<const Estimate> estimates) {
  std::string body = heading(system);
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
    body += panel(column++, y, estimate);
    bottom = y + static_cast<int>(estimate.costs.size()) * kBarPitch + kPanelGap;
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='11' fill='#1f2933'>\n"
      "<style>.title{{font-weight:bold}}.right{{text-anchor:end}}.note{{fill:#616e7c}}</style>\n"
      "<rect width='{0}' height='{1}' fill='white'/>\n{2}</svg>\n",
      kLeft + kColumns * kPanelWidth, bottom - 12, body);
}

}  // namespace jali::offload
