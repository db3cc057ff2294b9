// The Verilated jali_top, driven through its ports alone. In a build without Verilator, these
// functions throw a UsageError that says how to get it.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isa/build.hpp"
#include "model/device.hpp"

namespace jali {

extern const bool kHasRtl;
extern const bool kHasBareRtl;

// Whether this build of the core was Verilated. JALI_BUILDS chooses them.
bool has_rtl(const isa::Build& build);

// With a path, writes an FST waveform there, which is complete once the device is destroyed.
// Only its owner may read it. A write that fails throws std::filesystem::filesystem_error, and the
// file is then removed. If only the last one fails, the missing file and errno tell.
std::unique_ptr<Device> make_rtl(const std::filesystem::path& wave = {},
                                 const isa::Build& build = isa::standard_build());

// For each cycle, what is on the address lines of the four banks' read ports and of byte memory's
// two ports. The model has no such thing, as it computes whole instructions.
using AddressLines = std::array<std::uint16_t, 6>;
std::unique_ptr<Device> make_rtl_with_probe(AddressLines& lines,
                                            const isa::Build& build = isa::standard_build());

// With no trace, assertions or waveform, and so as fast as Verilator makes it.
class BareRtl : public Device {
 public:
  // Every signal, register and memory, by Verilator's name for it.
  using State = std::map<std::string, std::vector<std::uint8_t>>;
  [[nodiscard]] State whole_state() const {
    State state;
    for (const Variable& each : variables()) {
      const std::span bytes = storage().subspan(each.offset, each.size);
      state[std::string(each.name)].assign(bytes.begin(), bytes.end());
    }
    return state;
  }

  struct Variable {
    std::string_view name;
    std::size_t offset;  // in the storage
    std::size_t size;
    unsigned width;  // in bits, of each element
  };
  [[nodiscard]] virtual const std::vector<Variable>& variables() const = 0;

  // The simulator's own memory, which holds them all. Between ticks it may be saved, restored or
  // changed; after a change, `settle` brings the wires up to date.
  [[nodiscard]] virtual std::span<std::uint8_t> storage() const = 0;
  virtual void settle() = 0;
};

// With a seed other than 0, every register and memory starts with random bits, not zeros.
std::unique_ptr<BareRtl> make_bare_rtl(int power_up_seed = 0,
                                       const isa::Build& build = isa::standard_build());

}  // namespace jali
