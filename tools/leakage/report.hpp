// Finds the leaks in a campaign's sums, and the instructions that were running at each.
#pragma once

#include <vector>

#include "leakage/campaign.hpp"

namespace jali::leakage {

// The usual 4.5 would be passed by chance, among a hundred thousand points.
inline constexpr double kThreshold = 6.1;

// What ran when, in one run of the model on the fixed inputs.
class Timeline {
 public:
  explicit Timeline(const Subject& subject);

  // Those running on the part's engines; if there are none, the last to have finished.
  [[nodiscard]] std::vector<std::uint16_t> instructions_at(std::size_t cycle,
                                                           const Part& part) const;

  // For each cycle, the engines that have a declassified instruction's data in them.
  [[nodiscard]] std::vector<unsigned> declassified_engines(std::size_t cycles) const;

  const std::vector<bool> declassified;  // by pc
  Status status = Status::Ok;

 private:
  struct Span {
    std::uint16_t pc;
    Unit engine;
    std::uint32_t first;
    std::uint32_t last;
  };

  std::vector<Span> spans_;  // in the order that they end
};

// The points of one part that are over the threshold, while the same instructions run.
struct Leak {
  std::size_t part;
  std::vector<std::uint16_t> instructions;
  std::size_t points = 0;
  std::size_t cycle = 0;  // of the largest
  double t = 0;
};

struct Report {
  std::vector<std::array<float, kParts.size()>> sizes;  // |t| at each point; 0 where left out
  std::array<double, kParts.size()> largest{};
  std::vector<Leak> leaks;  // the largest first
  std::size_t left_out = 0;
};

Report judge(const Sums& sums, const Timeline& timeline);

// A strip for each part, with |t| over the cycles.
std::string plot(const Report& report, std::string_view title);

}  // namespace jali::leakage
