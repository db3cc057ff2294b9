// Runs short programs in lockstep, with polynomials going in and out as 24-bit fields.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "reference/polynomial.hpp"
#include "runtime/builtins.hpp"
#include "runtime/runner.hpp"
#include "stress/dice.hpp"
#include "tb/catch.hpp"
#include "tb/tested_build.hpp"

namespace jali::test {

using reference::Bytes;
using reference::Poly;
using reference::PolyVector;

inline Poly random_poly(Dice& dice, std::uint32_t q) {
  Poly result{};
  for (auto& coefficient : result) coefficient = dice.edgy(0, q - 1);
  return result;
}

struct Results {
  PolyVector slots;
  Bytes bytes;
  bool failed = false;
};

class Bench {
 public:
  RunResult run(std::string_view source, const Inputs& inputs = {}) {
    return runner_.run(assemble(source, "test.s", firmware_options()), inputs);
  }

  // Runs `body` on slots p[0], p[1] and so on, and on a buffer `data`, and returns all of them.
  Results apply(std::string_view body, const PolyVector& slots, const Bytes& data = {0}) {
    const std::string source = fmt::format(kFrame, slots.size(), data.size(), body);
    const RunResult result = run(source, {{"polys", reference::pack(slots, 24)}, {"data", data}});
    INFO(result.message);
    REQUIRE(result.status == Status::Ok);
    reference::Cursor cursor(result.outputs.at("polys_after"));
    return {.slots = reference::unpack(cursor, slots.size(), 24),
            .bytes = result.outputs.at("data_after"),
            .failed = result.outputs.at("failed")[0] != 0};
  }

 private:
  static constexpr std::string_view kFrame = R"(
.input  polys, 768, {0}
.input  data, {1}
.output polys_after = polys
.output data_after = data
.output failed, 1
.slot   p, {0}
.for EACH, {0}
    unpack p[EACH], polys[EACH], 24
.endfor
{2}
    fill failed, 0
    bpass passed
    fill failed, 1
passed:
    modulus saber
.for EACH, {0}
    pack polys[EACH], p[EACH], 24
.endfor
    halt ok
)";

  Runner runner_{tested_lockstep()};
};

inline Poly constant(std::int64_t value) {
  Poly poly{};
  poly.fill(value);
  return poly;
}

inline Poly reduced(const Poly& poly, std::int64_t q) {
  return reference::each([&](std::int64_t x) { return reference::mod(x, q); }, poly);
}

}  // namespace jali::test
