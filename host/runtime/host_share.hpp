// What sets a few built-in programs apart, for the host.
#pragma once

#include "assembler/program.hpp"
#include "runtime/manifest.hpp"

namespace jali {

struct HostShare {
  CallKind call = CallKind::None;
  bool wipe = true;
  Program face{};  // no code: the inputs and outputs that the user sees
};

inline const HostShare* share_of(const Program& program) {
  return static_cast<const HostShare*>(program.host_share.get());
}

inline const Program& face_of(const Program& program) {
  return program.host_share ? share_of(program)->face : program;
}
const Program& face_of(Program&& temporary) = delete;

}  // namespace jali
