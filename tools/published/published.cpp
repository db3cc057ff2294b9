#include "published/published.hpp"

#include <nlohmann/json.hpp>

#include "generated/published_json.hpp"

namespace jali::published {
namespace {

const nlohmann::json& cycles_on(std::string_view machine) {
  static const auto figures = nlohmann::json::parse(kJson);
  return figures.at(machine).at("cycles");
}

}  // namespace

std::optional<std::uint32_t> paper_cycles(std::string_view program) {
  if (!cycles_on("paper").contains(program)) return std::nullopt;
  return cycles_on("paper").at(program).get<std::uint32_t>();
}

std::uint64_t cortex_a72_cycles(std::string_view set, std::string_view work) {
  return cycles_on("cortex_a72").at(set).at(work).get<std::uint64_t>();
}

}  // namespace jali::published
