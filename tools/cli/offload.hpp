#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace CLI {
class App;
}

namespace jali::cli {

// What is left out comes from the preset.
struct OffloadArguments {
  std::vector<std::string> operations;
  std::optional<std::string> preset;
  std::optional<double> host_mhz;
  std::optional<double> host_slowdown;
  std::optional<double> core_mhz;
  BusTiming bus;
  std::optional<std::string> svg;
  bool json = false;
};
void add_arguments(CLI::App& command, OffloadArguments& arguments);
Exit estimate_offloading(const OffloadArguments& arguments);

}  // namespace jali::cli
