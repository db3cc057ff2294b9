// Draws panels side by side: JSON on standard input, SVG on standard output.
//
// A panel has a "title", the names of up to three "series", and "groups" or "points". A group maps
// its label to a list of bars, and a bar is [series, value]. A point maps its label to
// [series, x, y], and "across" names x.
#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>
#include <vector>

#include "runtime/svg.hpp"

namespace {

namespace svg = jali::svg;
using Json = nlohmann::ordered_json;

constexpr std::array<std::string_view, 3> kColours{svg::kBlue, svg::kGrey, "#9cc4e4"};
constexpr int kPanelWidth = 460;
constexpr int kHeight = 400;
constexpr double kLabelsWidth = 130;
constexpr double kLongestBar = 265;
constexpr double kBarsTop = 76;
constexpr double kBarsHeight = 312;

void draw_heading(svg::Picture& picture, const Json& panel, double left) {
  picture.text(left + 16, 28, panel.at("title").get<std::string>(), svg::Anchor::Start,
               svg::Style::Title);
  double x = left + 16;
  for (std::size_t i = 0; i < panel.at("series").size(); ++i) {
    x = picture.key(x, 54, kColours.at(i), panel.at("series").at(i).get<std::string>());
  }
}

void draw_bars(svg::Picture& picture, const Json& groups, double left) {
  double most = 0;
  for (const Json& bars : groups) {
    for (const Json& bar : bars) most = std::max(most, bar.at(1).get<double>());
  }
  const double pitch = kBarsHeight / static_cast<double>(groups.size());
  double middle = kBarsTop + pitch / 2;
  const double x = left + kLabelsWidth;
  for (const auto& [label, bars] : groups.items()) {
    const auto count = static_cast<double>(bars.size());
    const double thickness = std::min(26.0, 0.8 * pitch / count);
    picture.text(x - 8, middle + 4, label, svg::Anchor::End);
    double top = middle - count * thickness / 2;
    for (const Json& bar : bars) {
      const double length = bar.at(1).get<double>() / most * kLongestBar;
      picture.box(x, top, length, thickness - 1, kColours.at(bar.at(0).get<std::size_t>()));
      picture.text(x + length + 5, top + thickness / 2 + 3.5, bar.at(1).dump());
      top += thickness;
    }
    middle += pitch;
  }
}

// Both axes are logarithmic, with a mark at each doubling.
class Axis {
 public:
  Axis(const Json& points, std::size_t index, double from, double to) : from_(from), to_(to) {
    std::vector<double> values;
    for (const Json& point : points) values.push_back(point.at(index));
    least_ = std::ranges::min(values) / 1.4;
    most_ = std::ranges::max(values) * 1.4;
    for (int mark = 1000; mark < most_; mark *= 2) {
      if (mark > least_) marks.push_back(mark);
    }
  }

  [[nodiscard]] double at(double value) const {
    return std::lerp(from_, to_, std::log(value / least_) / std::log(most_ / least_));
  }

  std::vector<int> marks;

 private:
  double from_, to_, least_, most_;
};

void draw_points(svg::Picture& picture, const Json& panel, double left) {
  constexpr double kBottom = 356;
  constexpr std::string_view kGrid = "#e4e8ec";
  const double start = left + 70;
  const double end = left + kPanelWidth - 16;
  const Json& points = panel.at("points");
  const Axis across(points, 1, start, end);
  const Axis up(points, 2, kBottom, kBarsTop);
  for (const int mark : across.marks) {
    picture.box(across.at(mark), kBarsTop, 1, kBottom - kBarsTop, kGrid);
    picture.text(across.at(mark), kBottom + 16, std::to_string(mark), svg::Anchor::Middle);
  }
  for (const int mark : up.marks) {
    picture.box(start, up.at(mark), end - start, 1, kGrid);
    picture.text(start - 6, up.at(mark) + 4, std::to_string(mark), svg::Anchor::End);
  }
  picture.text(end, kBottom + 34, panel.at("across").get<std::string>(), svg::Anchor::End);
  for (const auto& [label, point] : points.items()) {
    const double x = across.at(point.at(1));
    const double y = up.at(point.at(2));
    const bool first_series = point.at(0) == 0;
    picture.box(x - 4, y - 4, 8, 8, kColours.at(point.at(0).get<std::size_t>()));
    picture.text(first_series ? x + 8 : x - 8, y + 4, label,
                 first_series ? svg::Anchor::Start : svg::Anchor::End,
                 first_series ? svg::Style::Strong : svg::Style::Plain);
  }
}

}  // namespace

int main() try {
  svg::Picture picture;
  int width = 0;
  for (const Json& panel : Json::parse(std::cin)) {
    draw_heading(picture, panel, width);
    if (panel.contains("points")) {
      draw_points(picture, panel, width);
    } else {
      draw_bars(picture, panel.at("groups"), width);
    }
    width += kPanelWidth;
  }
  std::cout << picture.finish(width, kHeight);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
