// The writer behind every chart. Lengths are in pixels, from the top left.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace jali::svg {

inline constexpr std::string_view kBlue = "#2b6cb0";
inline constexpr std::string_view kOrange = "#f2b661";
inline constexpr std::string_view kGrey = "#9aa5b1";
inline constexpr std::string_view kDarkGrey = "#57606a";

enum class Anchor : std::uint8_t { Start, Middle, End };
enum class Style : std::uint8_t { Plain, Title, Strong, Note };

// A guess, as the viewer chooses the font.
double width_of(std::string_view words);

class Picture {
 public:
  // `y` is the baseline.
  void text(double x, double y, std::string_view words, Anchor anchor = Anchor::Start,
            Style style = Style::Plain);
  void box(double x, double y, double width, double height, std::string_view colour,
           std::string_view tooltip = {});
  void area(std::string_view path, std::string_view colour);  // in SVG's own path syntax
  void dashed_line(double x, double top, double bottom);

  // One entry of a legend, on the baseline `y`. Returns where the next one starts.
  double key(double x, double y, std::string_view colour, std::string_view meaning);

  [[nodiscard]] std::string finish(int width, int height) const;

 private:
  std::string shapes_;
};

}  // namespace jali::svg
