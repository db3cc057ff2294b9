#include <fmt/format.h>

#include <algorithm>

#include "leakage/report.hpp"
#include "runtime/svg.hpp"

namespace jali::leakage {

std::string plot(const Report& report, std::string_view title) {
  constexpr int kLeft = 110;
  constexpr int kColumns = 760;
  constexpr int kRight = 70;
  constexpr int kTop = 58;
  constexpr int kStrip = 36;
  constexpr int kGap = 6;
  constexpr double kFullScale = 2 * kThreshold;

  svg::Picture picture;
  picture.text(10, 22, title, svg::Anchor::Start, svg::Style::Title);
  picture.text(10, 42,
               fmt::format("The largest |t| in each column, up to {}. The line is at {}.",
                           kFullScale, kThreshold),
               svg::Anchor::Start, svg::Style::Note);
  const std::size_t cycles = report.sizes.size();
  int floor = kTop - kGap;
  for (std::size_t part = 0; part < kParts.size(); ++part) {
    floor += kStrip + kGap;
    std::string outline = fmt::format("M{} {}", kLeft, floor);
    for (std::size_t column = 0; column < kColumns; ++column) {
      const std::size_t first = column * cycles / kColumns;
      double size = 0;
      for (std::size_t cycle = first; cycle == first || cycle < (column + 1) * cycles / kColumns;
           ++cycle) {
        size = std::max<double>(size, report.sizes[cycle][part]);
      }
      outline += fmt::format("V{:.0f}h1", floor - (kStrip * std::min(size / kFullScale, 1.0)));
    }
    const bool leaks = report.largest[part] > kThreshold;
    picture.area(outline + fmt::format("V{}Z", floor), leaks ? svg::kOrange : svg::kBlue);
    picture.box(kLeft, floor - (kStrip / 2.0), kColumns, 1, svg::kDarkGrey);
    picture.text(kLeft - 8, floor - 12, kParts[part].name, svg::Anchor::End);
    picture.text(kLeft + kColumns + 8, floor - 12, fmt::format("{:.1f}", report.largest[part]));
  }
  for (int quarter = 0; quarter <= 4; ++quarter) {
    picture.text(kLeft + (kColumns * quarter / 4.0), floor + 18,
                 quarter == 0 ? "cycle 0" : std::to_string(cycles * quarter / 4),
                 svg::Anchor::Middle, svg::Style::Note);
  }
  return picture.finish(kLeft + kColumns + kRight, floor + 30);
}

}  // namespace jali::leakage
