#include "cli/leakage_sums.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <set>

#include "assembler/image.hpp"
#include "cli/json.hpp"
#include "runtime/file.hpp"

namespace jali::cli {
namespace {

constexpr std::size_t kLongestSums = std::size_t{256} << 20;

// All that the traces follow from.
Json identity_of(const leakage::Subject& subject, const leakage::Campaign& campaign) {
  const std::vector<std::uint8_t> image = write_image(subject.program);
  uLong inputs = 0;
  for (const auto& each : subject.fixed) {
    const std::vector<std::uint8_t>& bytes = *each.second.bytes();
    if (!bytes.empty()) inputs = crc32_z(inputs, bytes.data(), bytes.size());
  }
  return {{"version", JALI_VERSION},
          {"program", adler32_z(1, image.data(), image.size())},  // an image holds its own CRC
          {"build", subject.build.name},
          {"seed", campaign.seed},
          {"inputs", inputs},
          {"runs", campaign.runs},
          {"zero-masks", campaign.zero_masks},
          {"serial", subject.options.serial}};
}

}  // namespace

std::string sums_file(const leakage::Subject& subject, const leakage::Campaign& campaign,
                      const leakage::Sums& sums) {
  return Json{{"campaign", identity_of(subject, campaign)},
              {"shard", campaign.shard + 1},
              {"shards", campaign.shards},
              {"traces", sums.traces},
              {"sums", sums.points}}
             .dump() +
         '\n';
}

leakage::Sums merge_sums(const leakage::Subject& subject, const leakage::Campaign& campaign,
                         const std::vector<std::string>& paths) {
  const Json identity = identity_of(subject, campaign);
  leakage::Sums total;
  std::set<std::uint32_t> seen;
  std::set<std::uint32_t> counts;
  for (const std::string& path : paths) {
    const auto refuse = [&](const std::string& why) {
      throw UsageError(fmt::format("cannot merge '{}': {}", path, why));
    };
    try {
      const Json file = Json::parse(read_text(path, kLongestSums));
      for (const auto& [key, value] : identity.items()) {
        if (file.at("campaign").at(key) != value)
          refuse(fmt::format("it differs from this command in its {}", key));
      }
      counts.insert(file.at("shards").get<std::uint32_t>());
      if (counts.size() > 1) refuse("it is one of another number of shards");
      if (!seen.insert(file.at("shard").get<std::uint32_t>()).second)
        refuse("that shard is given twice");
      const leakage::Sums sums{file.at("traces"), file.at("sums")};
      if (sums.points.empty() ||
          sums.points.size() != sums.cycles() * leakage::kParts.size() * leakage::Sums::kEach) {
        refuse("its sums are not whole");
      }
      total.add(sums);
    } catch (const Json::exception&) {
      refuse("it is not the JSON, in UTF-8, that `jali leakage --save` writes");
    }
  }
  return total;
}

}  // namespace jali::cli
