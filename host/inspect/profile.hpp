// Where a run's cycles went.
#pragma once

#include <map>
#include <tuple>

#include "inspect/names.hpp"

namespace jali::tools {

// What belongs to an instruction, a line or a routine.
struct Cost {
  std::uint64_t runs = 0;     // instructions executed
  std::uint64_t cycles = 0;   // as the oldest unfinished instruction, so these add up to the run's
  std::uint64_t busy = 0;     // summed over the four engines
  std::uint64_t stalled = 0;  // likewise

  Cost& operator+=(const Cost& other);
};

struct UnitCycles {
  std::uint64_t busy = 0;
  std::uint64_t stalled = 0;
  std::uint64_t idle = 0;
};

struct RoutineRow {
  std::string name;
  Cost cost{};  // with the macros that it calls
  std::uint64_t own_cycles = 0;
};

struct LineRow {
  std::string place;
  std::string text;
  Cost cost{};
};

struct StallRow {
  std::string_view unit;
  std::string place;  // of the instruction that waits
  std::string_view cause;
  std::string reason;
  std::uint64_t cycles = 0;
};

// Each table has its largest row first.
struct Profile {
  std::uint64_t cycles = 0;
  std::array<UnitCycles, model::kUnits> units{};
  std::uint64_t keccak_rounds = 0;
  std::vector<RoutineRow> routines{};
  std::vector<LineRow> lines{};
  std::vector<StallRow> stalls{};
};

// At most `top` rows of each table, or all for 0.
std::string to_text(const Profile& profile, std::size_t top);

class Profiler {
 public:
  void add(const model::Snapshot& snapshot);
  [[nodiscard]] Profile profile(const Names& names) const;

 private:
  using StallKey = std::tuple<std::size_t, std::uint16_t, model::Stall>;  // unit, pc and why

  void count_stall(std::size_t unit, const model::Activity& activity);

  Profile totals_;
  std::vector<Cost> costs_ = std::vector<Cost>(isa::kLongProgramWords + 1);  // by pc
  std::map<StallKey, std::uint64_t> stalls_;
};

}  // namespace jali::tools
