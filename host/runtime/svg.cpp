#include "runtime/svg.hpp"

#include <fmt/core.h>

#include <array>

#include "runtime/xml.hpp"

namespace jali::svg {

double width_of(std::string_view words) { return 6.2 * static_cast<double>(words.size()); }

void Picture::text(double x, double y, std::string_view words, Anchor anchor, Style style) {
  constexpr std::array kAnchors{"", " text-anchor='middle'", " text-anchor='end'"};
  constexpr std::array kStyles{"", " font-size='14' font-weight='bold'", " font-weight='bold'",
                               " fill='#57606a'"};
  shapes_ += fmt::format("<text x='{:.1f}' y='{:.1f}'{}{}>{}</text>\n", x, y,
                         kAnchors.at(static_cast<std::size_t>(anchor)),
                         kStyles.at(static_cast<std::size_t>(style)), xml_text(words));
}

void Picture::box(double x, double y, double width, double height, std::string_view colour,
                  std::string_view tooltip) {
  shapes_ += fmt::format("<rect x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}' fill='{}'", x,
                         y, width, height, colour);
  shapes_ += tooltip.empty() ? "/>\n" : "><title>" + xml_text(tooltip) + "</title></rect>\n";
}

void Picture::area(std::string_view path, std::string_view colour) {
  shapes_ += fmt::format("<path d='{}' fill='{}'/>\n", path, colour);
}

void Picture::dashed_line(double x, double top, double bottom) {
  shapes_ += fmt::format("<path d='M{:.1f} {:.1f}V{:.1f}' stroke='black' stroke-dasharray='2'/>\n",
                         x, top, bottom);
}

double Picture::key(double x, double y, std::string_view colour, std::string_view meaning) {
  box(x, y - 10, 12, 12, colour);
  text(x + 17, y, meaning);
  return x + 34 + width_of(meaning);
}

// Its own background keeps it readable on a page of any colour.
std::string Picture::finish(int width, int height) const {
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='Helvetica, Arial, sans-serif' font-size='12' fill='#1f2328'>\n"
      "<rect width='{0}' height='{1}' rx='8' fill='white'/>\n{2}</svg>\n",
      width, height, shapes_);
}

}  // namespace jali::svg
