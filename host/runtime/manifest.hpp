// What the manifests in firmware/ say of each built-in program. Reading it assembles nothing.
// docs/program/firmware.md explains the fields.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/program.hpp"

namespace jali {

// The kind of C call that runs a program: see jali/calls.h.
enum class CallKind : std::uint8_t {
  None,
  KemKeygen,
  KemEncaps,
  KemDecaps,
  KemDecapsMasked,
  SignatureKeygen,
  Sign,
  SignInContext,
  Verify,
  VerifyInContext,
  FalconVerify,
  FalconVerifyWhole,  // of the program in `whole_file`
  NtruMul,
  NtruEncrypt,
  NtruDecrypt,
};

// Whether the driver does a part of the work, which no image holds.
constexpr bool has_host_part(CallKind call) {
  return call == CallKind::FalconVerify || call == CallKind::NtruMul ||
         call == CallKind::NtruEncrypt || call == CallKind::NtruDecrypt ||
         call == CallKind::KemDecapsMasked;
}

// Where an input's value comes from when the user gives none, as in `jali bench`.
struct Sample {
  enum class Kind : std::uint8_t {
    LeftOut,
    Numbers,  // from `low` to `high`, modulo `modulus`: a byte each up to 256, and otherwise two
    Message,  // the same for all the operations of a case
    Output,   // of `operation`, under the same name
    Falcon,   // solved from a random signature
    NtruEncrypt,  // made by the reference, as no program makes its keys
  };

  Kind kind;
  std::string_view operation;
  std::int32_t low;
  std::int32_t high;
  std::int32_t modulus;
};

struct PortManifest {
  std::string_view name;
  std::uint32_t size;  // 0 for a stream
  std::uint32_t min_size;
  bool secret;
  bool on_host;  // the driver takes it, and gives the core other inputs in its place
  Sample sample;
  std::span<const std::uint32_t> draws;  // the pieces in which NIST's generator draws it
};

// One operation of one set.
struct Manifest {
  std::string_view name;  // SET-OPERATION
  std::string_view scheme;
  std::string_view set;
  std::string_view operation;
  std::string_view set_file;  // relative to firmware/, as are the next two
  std::string_view operation_file;
  std::string_view whole_file;  // if not empty, it replaces that one where the core can run it
  CallKind call;
  bool wipe;
  std::string_view resident;  // the input that can stay in the core, or empty
  bool hardened;              // it has another form, for a core with the lock
  bool retries;
  bool slow;  // a run can take millions of cycles
  std::span<const PortManifest> inputs;
  std::span<const PortManifest> outputs;

  // Null if it has no such input or output.
  [[nodiscard]] const PortManifest* port(std::string_view port_name) const;

  // Another operation of the same set, or null.
  [[nodiscard]] const Manifest* sibling(std::string_view other_operation) const;
};

// In the order of `jali list`. The build generates it.
std::span<const Manifest> manifests();

// Null if no built-in program has this name.
const Manifest* find_manifest(std::string_view name);

// The sets of a scheme such as "ML-KEM".
std::vector<std::string> sets_of(std::string_view scheme);

// How a program's ports differ from its manifest's, in name, size or secrecy. Empty if they do not.
std::vector<std::string> port_differences(const Manifest& manifest, const Program& program);

}  // namespace jali
