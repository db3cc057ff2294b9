#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string_view>

#include "runtime/number.hpp"
#include "sim/errors.hpp"

namespace jali::cli {

// Sets the campaign's `shard`, from 0, and its `shards`.
template <typename Campaign>
void choose_shard(std::string_view text, Campaign& campaign) {
  const auto number = [](std::string_view digits) {
    return to_number<std::uint32_t>(digits).value_or(0);
  };
  const std::size_t slash = text.find('/');
  const std::uint32_t index = number(text.substr(0, slash));
  campaign.shards = slash == std::string_view::npos ? 0 : number(text.substr(slash + 1));
  if (index == 0 || index > campaign.shards) {
    throw UsageError(fmt::format("--shard takes I/N, with I from 1 to N, not '{}'", text));
  }
  campaign.shard = index - 1;
}

}  // namespace jali::cli
