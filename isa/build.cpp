#include "isa/build.hpp"

#include <algorithm>
#include <array>

namespace jali::isa {
namespace {

constexpr std::array kBuilds{
#include "isa/generated/builds.inc"
};

}  // namespace

std::span<const Build> builds() { return kBuilds; }

const Build* find_build(std::string_view name) {
  const auto* found = std::ranges::find(kBuilds, name, &Build::name);
  return found == kBuilds.end() ? nullptr : found;
}

const Build& standard_build() { return *find_build("standard"); }

}  // namespace jali::isa
