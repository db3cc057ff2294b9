#include "inspect/profile.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace jali::tools {
namespace {

using State = model::Activity::State;

// A loop that walks through memory has a new stall at every address. Past this many, further ones
// lose their detail.
constexpr std::size_t kMostStalls = 100'000;

// Rows by key, in order of first use.
template <typename Row>
class Table {
 public:
  Row& at(const std::string& key, const Row& blank) {
    const auto [entry, added] = index_.emplace(key, rows_.size());
    if (added) rows_.push_back(blank);
    return rows_[entry->second];
  }

  template <typename Size>
  std::vector<Row> largest_first(Size size) {
    std::ranges::stable_sort(rows_, std::greater(), size);
    return std::move(rows_);
  }

 private:
  std::map<std::string, std::size_t> index_;
  std::vector<Row> rows_;
};

template <typename Row, typename Format>
std::string table_text(std::string_view heading, const std::vector<Row>& rows, std::size_t top,
                       Format format) {
  if (rows.empty()) return "";
  const std::size_t shown = top == 0 ? rows.size() : std::min(top, rows.size());
  std::string text = fmt::format("\n{}\n", heading);
  for (std::size_t i = 0; i < shown; ++i) text += format(rows[i]) + '\n';
  if (shown < rows.size()) text += fmt::format("{:>8} {} more\n", "...", rows.size() - shown);
  return text;
}

}  // namespace

Cost& Cost::operator+=(const Cost& other) {
  runs += other.runs;
  cycles += other.cycles;
  busy += other.busy;
  stalled += other.stalled;
  return *this;
}

void Profiler::add(const model::Snapshot& snapshot) {
  ++totals_.cycles;
  if (snapshot.permuting) ++totals_.keccak_rounds;
  ++costs_.at(snapshot.oldest_pc).cycles;
  if (snapshot.arrived) ++costs_.at(snapshot.pc).runs;
  for (std::size_t unit = 0; unit < model::kUnits; ++unit) {
    const model::Activity& activity = snapshot.units[unit];
    UnitCycles& cycles = totals_.units[unit];
    if (activity.state == State::Idle) {
      ++cycles.idle;
    } else if (activity.state == State::Busy) {
      ++cycles.busy;
      if (unit != 0) ++costs_.at(activity.pc).busy;
    } else {
      ++cycles.stalled;
      if (unit != 0) ++costs_.at(activity.pc).stalled;
      count_stall(unit, activity);
    }
  }
}

void Profiler::count_stall(std::size_t unit, const model::Activity& activity) {
  StallKey key{unit, activity.pc, activity.stall};
  auto& stall = std::get<model::Stall>(key);
  if (stalls_.size() >= kMostStalls && stall.cause == model::Cause::Bytes &&
      !stalls_.contains(key)) {
    stall.place = 0;
    stall.length = isa::kByteMemory;
  }
  ++stalls_[key];
}

Profile Profiler::profile(const Names& names) const {
  Table<RoutineRow> routines;
  Table<LineRow> lines;
  for (std::size_t pc = 0; pc < costs_.size(); ++pc) {
    const Cost& cost = costs_[pc];
    if (cost.runs == 0 && cost.cycles == 0) continue;
    lines.at(names.place(pc), {names.place(pc), names.text(pc)}).cost += cost;
    const std::vector<std::string> callers = names.routines(pc);
    for (const std::string& name : callers) routines.at(name, {name}).cost += cost;
    routines.at(callers[0], {}).own_cycles += cost.cycles;
  }

  Table<StallRow> stalls;
  for (const auto& [key, cycles] : stalls_) {
    const auto& [unit, pc, stall] = key;
    const StallRow row{kUnitNames[unit], names.place(pc), name_of(stall.cause),
                       names.describe(stall)};
    stalls.at(fmt::format("{} {} {}", unit, row.place, row.reason), row).cycles += cycles;
  }

  const auto by_cycles = [](const auto& row) { return row.cost.cycles; };
  Profile profile = totals_;
  profile.routines = routines.largest_first(by_cycles);
  profile.lines = lines.largest_first(by_cycles);
  profile.stalls = stalls.largest_first(&StallRow::cycles);
  return profile;
}

std::string to_text(const Profile& profile, std::size_t top) {
  const auto share = [&](std::uint64_t cycles) {
    const auto total = static_cast<double>(std::max<std::uint64_t>(profile.cycles, 1));
    return fmt::format("{:>8} {:>5.1f}%", cycles, 100 * static_cast<double>(cycles) / total);
  };
  std::string text =
      fmt::format("\n{:<10} {:>15} {:>15} {:>15}\n", "unit", "busy", "stalled", "idle");
  for (std::size_t unit = 0; unit < model::kUnits; ++unit) {
    const auto& [busy, stalled, idle] = profile.units[unit];
    text += fmt::format("{:<10} {} {} {}\n", kUnitNames[unit], share(busy), share(stalled),
                        share(idle));
  }
  text += fmt::format("{:<10} {}\n", "(Keccak)", share(profile.keccak_rounds));

  text +=
      table_text("  cycles  share       own     busy  stalled  routine", profile.routines, top,
                 [&](const RoutineRow& row) {
                   return fmt::format("{}  {:>8} {:>8} {:>8}  {}", share(row.cost.cycles),
                                      row.own_cycles, row.cost.busy, row.cost.stalled, row.name);
                 });
  text += table_text("  cycles  share      runs     busy  stalled  line", profile.lines, top,
                     [&](const LineRow& row) {
                       return fmt::format("{}  {:>8} {:>8} {:>8}  {}: {}", share(row.cost.cycles),
                                          row.cost.runs, row.cost.busy, row.cost.stalled, row.place,
                                          row.text);
                     });
  return text + table_text(" stalled  share  unit        line and cause", profile.stalls, top,
                           [&](const StallRow& row) {
                             return fmt::format("{}  {:<10}  {}: {}", share(row.cycles), row.unit,
                                                row.place, row.reason);
                           });
}

}  // namespace jali::tools
