// A netlist of gates with no delays, which counts how often each net changes.
// targets/asic/circuit.py writes its description.
#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace jali::switching {

using Net = std::uint32_t;
using Bus = std::vector<Net>;  // the lowest bit first

class Circuit {
 public:
  // Flip-flops and memories start with random bits.
  explicit Circuit(const nlohmann::json& description);

  [[nodiscard]] const Bus& port(const std::string& name) const { return ports_.at(name); }
  [[nodiscard]] std::uint64_t get(const Bus& bus) const;
  void set(const Bus& bus, std::uint64_t value);

  void settle();
  void take_edge();

  bool counts = false;
  std::vector<std::uint32_t> changes;  // by net; a clock's pulse is two

 private:
  struct Gate {
    Net output;
    std::uint64_t truth_table;
    Bus inputs;
  };

  struct Clock {
    Net net, parent, enable;
    std::vector<std::pair<Net, Net>> flip_flops;  // data and state
  };

  struct MemoryPort {
    Net valid, read, forget;
    Bus strobes, write_address, data, read_address, out;
  };

  struct Memory {
    std::vector<MemoryPort> ports;
    std::vector<bool> bits;
  };

  void change(Net net, bool value);
  void access(Memory& memory, const MemoryPort& port);

  std::vector<std::uint8_t> values_;
  std::vector<Gate> gates_;
  std::vector<std::vector<std::uint32_t>> gates_of_;  // that read a net
  std::vector<std::uint64_t> unsettled_;              // a bit for each gate
  std::vector<Clock> clocks_;
  std::vector<Memory> memories_;
  std::map<std::string, Bus> ports_;
  std::vector<std::pair<Net, bool>> after_edge_;
};

}  // namespace jali::switching
