#include "cli/offload.hpp"

#include <algorithm>
#include <iostream>

#include "cli/bus_options.hpp"
#include "cli/json.hpp"
#include "cli/output_files.hpp"
#include "offload/plot.hpp"

namespace jali::cli {
namespace {

using offload::Cost;
using offload::Estimate;
using offload::Split;
using offload::System;

System choose_system(const OffloadArguments& arguments) {
  const std::string name = arguments.preset.value_or(std::string(offload::kPresets[0].preset));
  const auto* preset = std::ranges::find(offload::kPresets, name, &System::preset);
  if (preset == offload::kPresets.end()) {
    throw UsageError(fmt::format("unknown preset '{}': choose zynq-7020 or zcu102", name));
  }
  return {.preset = preset->preset,
          .host_mhz = arguments.host_mhz.value_or(preset->host_mhz),
          .host_slowdown = arguments.host_slowdown.value_or(preset->host_slowdown),
          .core_mhz = arguments.core_mhz.value_or(preset->core_mhz),
          .bus = arguments.bus};
}

Json to_json(const Cost& cost, double software) {
  Json json{{"split", name_of(cost.split)}, {"host_us", cost.host},
            {"bus_us", cost.bus},           {"core_us", cost.core},
            {"total_us", cost.total()},     {"speedup", software / cost.total()}};
  if (cost.split == Split::Software) return json;
  json["transport"] = name_of(cost.transport);
  json["runs"] = cost.measured.runs;
  json["cycles"] = cost.measured.running;
  json["end_to_end_cycles"] = cost.measured.end_to_end;
  json["switched_end_to_end_cycles"] = cost.measured.switched();
  json["driver_instructions"] = cost.measured.driver_instructions;
  json["driver_us"] = cost.driver;
  json["break_even_us"] = cost.break_even ? Json(*cost.break_even) : Json();
  return json;
}

Json to_json(const System& system, const std::vector<Estimate>& estimates) {
  Json operations = Json::array();
  for (const Estimate& estimate : estimates) {
    Json splits = Json::array();
    for (const Cost& cost : estimate.costs) {
      splits.push_back(to_json(cost, estimate.costs.front().total()));
    }
    operations.push_back({{"name", estimate.operation},
                          {"cortex_a72_cycles", estimate.software_cycles},
                          {"cortex_a72_product_cycles", estimate.product_cycles},
                          {"extrapolated", estimate.extrapolated},
                          {"splits", splits}});
  }
  return {{"system",
           {{"preset", system.preset},
            {"host_mhz", system.host_mhz},
            {"host_slowdown", system.host_slowdown},
            {"core_mhz", system.core_mhz},
            {"register_cycles", system.bus.register_access},
            {"dma_start_cycles", system.bus.dma_start},
            {"dma_bytes_per_cycle", system.bus.dma_bytes_per_cycle}}},
          {"operations", operations}};
}

void print_table(const System& system, const std::vector<Estimate>& estimates) {
  std::cout
      << "An estimate, in microseconds. Bus and core are simulated, with a change of program. "
         "The host's\ntime is the driver's counted instructions, and published software, "
         "scaled. The limit is the\ntime of a register access at which a split stops "
         "paying.\n\n"
      << system.preset << ": " << describe(system) << '\n';
  for (const Estimate& estimate : estimates) {
    const std::uint64_t products = estimate.product_cycles;
    std::cout << fmt::format(
        "\n{}: {} cycles on a Cortex-A72{}{}\n"
        "  {:<20}{:>10}{:>10}{:>10}{:>10}{:>10}{:>10}\n",
        estimate.operation, estimate.software_cycles,
        estimate.extrapolated ? " (extrapolated)" : "",
        products > 0 ? fmt::format(", {} of them in products", products) : "", "split", "host",
        "bus", "core", "total", "speed-up", "limit");
    for (const Cost& cost : estimate.costs) {
      std::cout << fmt::format("  {:<20} {:9.1f} {:9.1f} {:9.1f} {:9.1f} {:9.2f}", describe(cost),
                               cost.host, cost.bus, cost.core, cost.total(),
                               estimate.costs.front().total() / cost.total());
      const std::string limit = cost.break_even ? fmt::format("{:.2f}", *cost.break_even) : "never";
      std::cout << (cost.split == Split::Software ? "" : fmt::format(" {:>9}", limit)) << '\n';
    }
  }
}

}  // namespace

void add_arguments(CLI::App& command, OffloadArguments& arguments) {
  command.add_option("operation", arguments.operations, "The operations; all by default");
  command
      .add_option_function<std::string>(
          "--preset", [&arguments](const std::string& name) { arguments.preset = name; },
          "zynq-7020 (the default) or zcu102")
      ->type_name("NAME");
  // The bounds also keep the simulation short.
  add_number(command, "--host-mhz", arguments.host_mhz, 1.0, 1e4, "The host's clock");
  add_number(command, "--host-slowdown", arguments.host_slowdown, 0.1, 100.0,
             "The host's cycles for one of a Cortex-A72's (1)");
  add_number(command, "--core-mhz", arguments.core_mhz, 1.0, 1e4, "The core's clock");
  add_bus_options(command, arguments.bus, {1, 0, 8}, {1000, 10'000, 0.1});
  add_file(command, "--svg", arguments.svg, "Plot the estimates");
  command.add_flag("--json", arguments.json, "Print one JSON object");
}

Exit estimate_offloading(const OffloadArguments& arguments) {
  const System system = choose_system(arguments);
  OutputFiles files({});
  OutputFile* svg = arguments.svg ? &files.add(*arguments.svg) : nullptr;
  std::vector<offload::Operation> operations;
  for (const std::string& name :
       arguments.operations.empty() ? offload::operation_names() : arguments.operations) {
    operations.push_back(offload::make_operation(name));
  }

  std::vector<Estimate> estimates;
  estimates.reserve(operations.size());
  for (const auto& operation : operations) estimates.push_back(estimate(operation, system));
  if (svg != nullptr) svg->stream() << plot(system, estimates);
  files.commit();
  if (arguments.json) {
    print_json(to_json(system, estimates));
  } else {
    print_table(system, estimates);
  }
  return Exit::Ok;
}

}  // namespace jali::cli
