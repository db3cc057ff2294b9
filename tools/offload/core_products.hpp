// The reference's polynomial products, computed on the core. An object serves one operation.
#pragma once

#include <cstdint>
#include <vector>

#include "offload/host.hpp"
#include "reference/dilithium.hpp"
#include "reference/ntru.hpp"
#include "reference/saber.hpp"

namespace jali::offload {

using reference::Poly;
using reference::PolyMatrix;
using reference::PolyVector;

// Which operation it is decides how wide the operands are.
enum class DilithiumUse : std::uint8_t { Keygen, Sign, Verify };

Program dilithium_products(const reference::dilithium::Parameters& set, DilithiumUse use);
Program saber_products(const reference::saber::Parameters& set);

class DilithiumOnCore final : public reference::dilithium::Products {
 public:
  DilithiumOnCore(Host& host, const Program& program, const reference::dilithium::Parameters& set,
                  DilithiumUse use)
      : host_(host), program_(program), set_(set), use_(use) {}

  PolyVector times(const PolyMatrix& a_hat, PolyVector v) override;
  PolyVector times(const Poly& c, PolyVector v) override;

 private:
  Host& host_;
  const Program& program_;
  const reference::dilithium::Parameters& set_;
  DilithiumUse use_;
  bool has_matrix_ = false;
  std::vector<PolyVector> kept_;  // in the order that signing meets them: s1, s2, t0
};

// The secret must be in range.
class SaberOnCore final : public reference::saber::Products {
 public:
  SaberOnCore(Host& host, const Program& program) : host_(host), program_(program) {}

  Poly inner_product(const PolyVector& a, const PolyVector& b) override;
  PolyVector times(const PolyMatrix& a, const PolyVector& s) override;

 private:
  PolyVector times(const PolyMatrix& rows, unsigned bits, const PolyVector& s);

  Host& host_;
  const Program& program_;
};

// By a built-in ntru-N-mul.
reference::ntru::Polynomial ntru_on_core(Host& host, const Program& program,
                                         const reference::ntru::Polynomial& a,
                                         const reference::ntru::Polynomial& ternary);

}  // namespace jali::offload
