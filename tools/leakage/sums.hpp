// What Welch's t-test needs of the traces. The sums are exact, so shards add up to the whole.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "leakage/units.hpp"

namespace jali::leakage {

// Of either class: fixed, and then random. A point is a part in a cycle.
struct Sums {
  static constexpr std::size_t kEach = 4;  // for a point: each class's sum, and sum of squares

  std::array<std::uint64_t, 2> traces{};
  std::vector<std::uint64_t> points;

  [[nodiscard]] std::size_t cycles() const { return points.size() / kEach / kParts.size(); }

  // Nothing switches in the cycles after a trace's end.
  void add(bool random, std::span<const Switching> trace) {
    ++traces[random];
    points.resize(std::max(points.size(), trace.size() * kParts.size() * kEach));
    for (std::size_t at = random ? 2 : 0; const Switching& cycle : trace) {
      for (const std::uint64_t bits : cycle) {
        points[at] += bits;
        points[at + 1] += bits * bits;
        at += kEach;
      }
    }
  }

  void add(const Sums& other) {
    for (std::size_t i = 0; i < traces.size(); ++i) traces[i] += other.traces[i];
    points.resize(std::max(points.size(), other.points.size()));
    for (std::size_t i = 0; i < other.points.size(); ++i) points[i] += other.points[i];
  }

  // Each class needs two traces. A variance counts as at least that of rounding to whole bits, so
  // that two classes which never vary give a number.
  [[nodiscard]] double t(std::size_t cycle, std::size_t part) const {
    const auto point = std::span(points).subspan(((cycle * kParts.size()) + part) * kEach, kEach);
    std::array<double, 2> means{};
    double squared_error = 0;
    for (std::size_t i = 0; i < means.size(); ++i) {
      const auto count = static_cast<double>(traces[i]);
      means[i] = static_cast<double>(point[2 * i]) / count;
      const double spread = static_cast<double>(point[(2 * i) + 1]) - (count * means[i] * means[i]);
      squared_error += std::max(spread / (count - 1), 1.0 / 12) / count;
    }
    return (means[0] - means[1]) / std::sqrt(squared_error);
  }
};

}  // namespace jali::leakage
