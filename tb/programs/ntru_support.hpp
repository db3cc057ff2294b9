// NTRU's product on the core, at any size.
#pragma once

#include <fmt/core.h>

#include "reference/ntru.hpp"
#include "tb/programs/support.hpp"

namespace jali::test {

class NtruMultiplier {
 public:
  using Polynomial = reference::ntru::Polynomial;

  // The built-in program if there is one, and otherwise the same source at this size.
  explicit NtruMultiplier(std::size_t n) {
    const std::string name = fmt::format("ntru-{}-mul", n);
    const std::string source = fmt::format(".const DEGREE = {}\n.include \"ntru/mul.s\"", n);
    program_ = is_builtin(name) ? builtin(name) : assemble(source, name, firmware_options());
  }

  RunResult run(const Bytes& a, const Bytes& b) {
    return runner_.run(program_, {{"a", a}, {"b", b}});
  }

  Polynomial multiply(const Polynomial& a, const Polynomial& b) {
    const RunResult result = run(reference::ntru::encode(a), reference::ntru::encode(b));
    INFO(result.message);
    REQUIRE(result.status == Status::Ok);
    return reference::ntru::decode(result.outputs.at("c"));
  }

 private:
  Program program_;
  Runner runner_{tested_lockstep()};
};

}  // namespace jali::test
