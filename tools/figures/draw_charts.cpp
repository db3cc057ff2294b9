// Draws panels of horizontal bars, side by side: JSON on standard input, SVG on standard output.
//
// A panel has a "title", the names of up to three "series", and "groups". A group maps its label to
// a list of bars, and a bar is [series, value].
#include <algorithm>
#include <array>
#include <iostream>
#include <nlohmann/json.hpp>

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

void draw_panel(svg::Picture& picture, const Json& panel, double left) {
  picture.text(left + 16, 28, panel.at("title").get<std::string>(), svg::Anchor::Start,
               svg::Style::Title);
  double x = left + 16;
  for (std::size_t i = 0; i < panel.at("series").size(); ++i) {
    x = picture.key(x, 54, kColours.at(i), panel.at("series").at(i).get<std::string>());
  }

  const Json& groups = panel.at("groups");
  double most = 0;
  for (const Json& bars : groups) {
    for (const Json& bar : bars) most = std::max(most, bar.at(1).get<double>());
  }
  const double pitch = kBarsHeight / static_cast<double>(groups.size());
  double middle = kBarsTop + pitch / 2;
  x = left + kLabelsWidth;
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

}  // namespace

int main() try {
  svg::Picture picture;
  int width = 0;
  for (const Json& panel : Json::parse(std::cin)) {
    draw_panel(picture, panel, width);
    width += kPanelWidth;
  }
  std::cout << picture.finish(width, kHeight);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
