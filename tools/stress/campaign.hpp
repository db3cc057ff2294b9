// Runs random programs in lockstep and in serial mode, and shrinks those that fail.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "runtime/backend.hpp"
#include "runtime/parallel.hpp"

namespace jali::stress {

struct Campaign {
  std::uint64_t first_seed = 0;  // each program has the next one
  std::uint32_t programs = 100;
  std::uint32_t shard = 0;  // takes every `shards`-th program, from this one
  std::uint32_t shards = 1;
  unsigned jobs = 1;
  std::function<std::unique_ptr<Device>()> make_device = [] {
    return jali::make_device({.backend = Backend::Cosim});
  };
  const isa::Build* build = nullptr;  // of that device; null for `standard`
};

struct Trial {
  std::uint64_t seed = 0;
  std::uint64_t cycles = 0;  // in lockstep
  bool completed = false;    // it reached `halt ok`
  std::string failure{};     // empty if it passed
  std::string shrunk{};      // source that fails too; only the first few failures have it
};

struct Report {
  std::vector<Trial> trials;
  std::set<isa::Opcode> retired;
  std::set<isa::Fault> traps;

  [[nodiscard]] std::size_t failed() const;
  [[nodiscard]] std::uint64_t cycles() const;
};

Report run(const Campaign& campaign, const Progress& progress = {});

std::string to_junit(const Report& report);

}  // namespace jali::stress
