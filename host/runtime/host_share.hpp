// What sets a few built-in programs apart, for the host.
#pragma once

#include "assembler/program.hpp"
#include "isa/isa.hpp"
#include "runtime/builtins.hpp"
#include "runtime/manifest.hpp"

namespace jali {

struct HostShare {
  CallKind call = CallKind::None;
  bool wipe = true;
  bool slow = false;
  std::shared_ptr<const Program> fallback{};  // for a core that cannot run this one
  std::string_view hardened{};                // the name of its form for a core with the lock
  Program face{};                             // no code: the inputs and outputs that the user sees
};

inline const HostShare* share_of(const Program& program) {
  return static_cast<const HostShare*>(program.host_share.get());
}

inline const Program& face_of(const Program& program) {
  return program.host_share ? share_of(program)->face : program;
}
const Program& face_of(Program&& temporary) = delete;

// What a run may take if the user sets no limit, besides the time of its message.
inline std::uint32_t default_cycles(const Program& program) {
  return program.host_share && share_of(program)->slow ? 1'000'000'000 : 100'000'000;
}

// The form of a program that runs on a core with this mask of features.
inline const Program& form_for(const Program& program, std::uint32_t features) {
  const HostShare* share = share_of(program);
  if (share && !share->hardened.empty() && (features & isa::kFeatureLock) != 0) {
    return hardened_builtin(share->hardened);
  }
  const bool falls_back = share && share->fallback && (program.features & ~features) != 0;
  return falls_back ? *share->fallback : program;
}
const Program& form_for(Program&& program, std::uint32_t features) = delete;

}  // namespace jali
