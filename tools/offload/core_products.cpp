#include "offload/core_products.hpp"

#include <algorithm>

#include "generated/programs.hpp"
#include "runtime/builtins.hpp"

namespace jali::offload {
namespace {

namespace dilithium = reference::dilithium;
namespace saber = reference::saber;
using reference::append;
using reference::pack;

// As in programs/dilithium.s and programs/saber.s.
enum Step : std::uint8_t { kKeepMatrix, kTimesMatrix, kTimesS1, kTimesS2, kTimesT };
constexpr std::size_t kEntriesAtOnce = 14;
constexpr unsigned kQBits = 23;
constexpr unsigned kChallengeBits = 2;
constexpr unsigned kSaberSecretBits = 4;

// A field holds `top` less the coefficient, as in Dilithium's own encodings.
struct Format {
  std::int64_t top;
  unsigned bits;
};

struct Formats {
  Format v;
  Format s;
  Format t;
  unsigned t_shift;
  unsigned cs_bits;
  unsigned ct_bits;
};

Formats formats(const dilithium::Parameters& set, DilithiumUse use) {
  const auto signed_bits = [](std::int64_t most) { return dilithium::bit_length(most) + 1; };
  const Format s{set.eta, set.eta_bits()};
  const Format z{set.gamma1, set.z_bits()};
  const Format t0{1 << (dilithium::kD - 1), dilithium::kD};
  const Format t1{(1 << dilithium::kT1Bits) - 1, dilithium::kT1Bits};
  const bool verifies = use == DilithiumUse::Verify;
  return {.v = use == DilithiumUse::Keygen ? s : z,
          .s = s,
          .t = verifies ? t1 : t0,
          .t_shift = verifies ? dilithium::kD : 0,
          .cs_bits = signed_bits(set.beta()),
          .ct_bits = verifies ? kQBits : signed_bits(set.tau * t0.top)};
}

Program assemble_with(const char* source, const char* name,
                      std::map<std::string, std::int64_t> constants) {
  AssembleOptions options = firmware_options();
  options.constants = std::move(constants);
  return assemble(source, name, options);
}

// Adds one run, and returns what its reply says. Its ports are cut to the bytes that matter; its
// code is the same, so it stays loaded.
PolyVector add_run(Runs& runs, const Program& program, const Bytes& request,
                   const PolyVector& results, unsigned bits) {
  Run& run = runs.emplace_back();
  run.program.code = program.code;
  run.program.inputs = program.inputs;
  run.program.inputs.front().size = request.size();
  run.inputs = {{"request", request}};
  if (results.empty()) return {};

  const Bytes& reply = run.outputs["reply"] = pack(results, bits);
  run.program.outputs = program.outputs;
  run.program.outputs.front().size = reply.size();
  reference::Cursor fields(reply);
  const auto extend = [bits](std::int64_t x) { return x - (x >> (bits - 1) << bits); };
  return reference::each(extend, reference::unpack(fields, results.size(), bits));
}

Step step_for(dilithium::Products::KeyPart part) {
  using enum dilithium::Products::KeyPart;
  if (part == S1) return kTimesS1;
  return part == S2 ? kTimesS2 : kTimesT;
}

Bytes header(std::uint8_t step, std::size_t first, std::size_t end, bool fresh) {
  return {step, static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(end), fresh};
}

Program dilithium_products(const dilithium::Parameters& set, DilithiumUse use) {
  const auto [v, s, t, t_shift, cs_bits, ct_bits] = formats(set, use);
  return assemble_with(kDilithiumSource, "dilithium.s",
                       {{"K", set.k},
                        {"L", set.l},
                        {"ENTRIES", kEntriesAtOnce},
                        {"V_TOP", v.top},
                        {"V_BITS", v.bits},
                        {"S_TOP", s.top},
                        {"S_BITS", s.bits},
                        {"T_TOP", t.top},
                        {"T_BITS", t.bits},
                        {"T_SHIFT", t_shift},
                        {"CS_BITS", cs_bits},
                        {"CT_BITS", ct_bits}});
}

}  // namespace

DilithiumOnCore::DilithiumOnCore(Runs& runs, const dilithium::Parameters& set, DilithiumUse use)
    : runs_(runs), set_(set), use_(use), program_(dilithium_products(set, use)) {}

PolyVector DilithiumOnCore::times(const PolyMatrix& a_hat, PolyVector v) {
  const std::size_t entries = set_.k * set_.l;
  for (std::size_t first = 0; !has_matrix_ && first < entries; first += kEntriesAtOnce) {
    const std::size_t end = std::min(first + kEntriesAtOnce, entries);
    Bytes request = header(kKeepMatrix, first, end, false);
    for (std::size_t i = first; i < end; ++i) {
      append(request, pack(a_hat[i / set_.l][i % set_.l], kQBits));
    }
    add_run(runs_, program_, request, {}, kQBits);
  }
  has_matrix_ = true;

  const Format format = formats(set_, use_).v;
  Bytes request = header(kTimesMatrix, 0, 0, false);
  append(request, dilithium::pack_below(format.top, v, format.bits));
  const auto centred = [](std::int64_t x) { return reference::centred(x, dilithium::kQ); };
  const PolyVector product = reference::each(centred, Products::times(a_hat, v));
  return add_run(runs_, program_, request, product, kQBits);
}

PolyVector DilithiumOnCore::times(const Poly& c, KeyPart part, PolyVector v) {
  const PolyVector product = Products::times(c, part, v);
  challenge_products_ += v.size();
  const bool fresh = kept_.insert(part).second;
  const Step step = step_for(part);

  const Formats all = formats(set_, use_);
  Bytes request = header(step, 0, 0, fresh);
  append(request, pack(c, kChallengeBits));
  if (fresh) {
    const Format format = step == kTimesT ? all.t : all.s;
    v = reference::each([&all](std::int64_t x) { return x >> all.t_shift; }, v);
    append(request, dilithium::pack_below(format.top, v, format.bits));
  }
  return add_run(runs_, program_, request, product, step == kTimesT ? all.ct_bits : all.cs_bits);
}

SaberOnCore::SaberOnCore(Runs& runs, const saber::Parameters& set)
    : runs_(runs), program_(assemble_with(kSaberSource, "saber.s", {{"L", set.l}})) {}

Poly SaberOnCore::inner_product(const PolyVector& a, const PolyVector& b) {
  return times({a}, saber::kEp, b).front();
}

PolyVector SaberOnCore::times(const PolyMatrix& a, const PolyVector& s) {
  return times(a, saber::kEq, s);
}

PolyVector SaberOnCore::times(const PolyMatrix& rows, unsigned bits, const PolyVector& s) {
  Bytes request{rows.size() > 1};
  append(request, pack(s, kSaberSecretBits));
  for (const PolyVector& row : rows) append(request, pack(row, bits));
  return add_run(runs_, program_, request, saber::plain_products().times(rows, s), bits);
}

reference::ntru::Polynomial ntru_on_core(Runs& runs, const Program& program,
                                         const reference::ntru::Polynomial& a,
                                         const reference::ntru::Polynomial& ternary) {
  using reference::ntru::encode;
  auto product = reference::ntru::multiply(a, ternary);
  runs.push_back({program, {{"a", encode(a)}, {"b", encode(ternary)}}, {{"c", encode(product)}}});
  return product;
}

}  // namespace jali::offload
