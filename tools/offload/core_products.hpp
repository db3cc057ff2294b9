// Turns each of the reference's polynomial products into runs of the core, which it adds to a list.
// The scheme goes on with the reply that such a run must give, cut to the width of its fields. An
// object serves one operation.
#pragma once

#include <cstdint>
#include <set>

#include "offload/runs.hpp"
#include "reference/dilithium.hpp"
#include "reference/ntru.hpp"
#include "reference/saber.hpp"

namespace jali::offload {

using reference::Poly;
using reference::PolyMatrix;
using reference::PolyVector;

// Which operation it is decides how wide the operands are.
enum class DilithiumUse : std::uint8_t { Keygen, Sign, Verify };

class DilithiumOnCore final : public reference::dilithium::Products {
 public:
  DilithiumOnCore(Runs& runs, const reference::dilithium::Parameters& set, DilithiumUse use);

  PolyVector times(const PolyMatrix& a_hat, PolyVector v) override;
  PolyVector times(const Poly& c, KeyPart part, PolyVector v) override;

  // How many polynomials a challenge has multiplied. A rejection cuts an attempt short.
  [[nodiscard]] std::size_t challenge_products() const { return challenge_products_; }

 private:
  Runs& runs_;
  const reference::dilithium::Parameters& set_;
  DilithiumUse use_;
  Program program_;
  bool has_matrix_ = false;
  std::set<KeyPart> kept_;
  std::size_t challenge_products_ = 0;
};

// The secret must be in range.
class SaberOnCore final : public reference::saber::Products {
 public:
  SaberOnCore(Runs& runs, const reference::saber::Parameters& set);

  Poly inner_product(const PolyVector& a, const PolyVector& b) override;
  PolyVector times(const PolyMatrix& a, const PolyVector& s) override;

 private:
  PolyVector times(const PolyMatrix& rows, unsigned bits, const PolyVector& s);

  Runs& runs_;
  Program program_;
};

// By a built-in ntru-N-mul.
reference::ntru::Polynomial ntru_on_core(Runs& runs, const Program& program,
                                         const reference::ntru::Polynomial& a,
                                         const reference::ntru::Polynomial& ternary);

}  // namespace jali::offload
