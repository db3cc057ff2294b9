// The files of `jali leakage --save` and `--merge`.
#pragma once

#include <string>
#include <vector>

#include "leakage/campaign.hpp"

namespace jali::cli {

std::string sums_file(const leakage::Subject& subject, const leakage::Campaign& campaign,
                      const leakage::Sums& sums);

// Throws UsageError unless they are different shards of this one campaign.
leakage::Sums merge_sums(const leakage::Subject& subject, const leakage::Campaign& campaign,
                         const std::vector<std::string>& paths);

}  // namespace jali::cli
