// Dilithium's samplers.
#pragma once

#include <cstddef>
#include <cstdint>

#include "reference/bytes.hpp"
#include "reference/dilithium_parameters.hpp"
#include "reference/hash.hpp"
#include "reference/polynomial.hpp"

namespace jali::reference::dilithium {

// The seed, then the nonce as two little-endian bytes.
Bytes with_nonce(ByteView seed, std::size_t nonce);

Poly sample_uniform(Xof& stream);                      // in 0 to q − 1
Poly sample_eta(Xof& stream, std::int64_t eta);        // in −eta to eta, for eta = 2 or 4
Poly sample_in_ball(ByteView seed, std::int64_t tau);  // tau coefficients of ±1

PolyMatrix expand_a(const Parameters& set, ByteView rho);  // in the NTT domain

struct Secrets {
  PolyVector s1;
  PolyVector s2;
};

Secrets expand_s(const Parameters& set, ByteView rho_prime);

// In −γ1 + 1 to γ1. The nonces are kappa to kappa + l − 1.
PolyVector expand_mask(const Parameters& set, ByteView rho_prime, std::size_t kappa);

}  // namespace jali::reference::dilithium
