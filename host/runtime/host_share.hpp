// What sets a few built-in programs apart, for the host.
#pragma once

#include <cstdint>

#include "assembler/program.hpp"

namespace jali {

struct HostShare {
  enum class Kind : std::uint8_t {
    Verification,  // has no secret, so needs no wipe
    Falcon,        // runs through jali_falcon_verify
    Ntru,          // runs through jali_ntru_mul
  };

  Kind kind = Kind::Verification;
  Program face;  // no code: the inputs and outputs that the user sees
};

inline const HostShare* share_of(const Program& program) {
  return static_cast<const HostShare*>(program.host_share.get());
}

inline const Program& face_of(const Program& program) {
  return program.host_share ? share_of(program)->face : program;
}
const Program& face_of(Program&& temporary) = delete;

}  // namespace jali
