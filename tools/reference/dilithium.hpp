// Deterministic Dilithium, version 3.1 of round 3, and ML-DSA's internal algorithms (FIPS 204,
// algorithms 6 to 8), for which the message is M'. Written to be read: nothing here runs in
// constant time. A seed or key of the wrong length throws std::invalid_argument.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "reference/bytes.hpp"
#include "reference/dilithium_encoding.hpp"    // IWYU pragma: export
#include "reference/dilithium_parameters.hpp"  // IWYU pragma: export
#include "reference/dilithium_rounding.hpp"    // IWYU pragma: export
#include "reference/dilithium_sampling.hpp"    // IWYU pragma: export
#include "reference/keys.hpp"
#include "reference/polynomial.hpp"

namespace jali::reference::dilithium {

// The scheme's polynomial products. Override them to compute them somewhere else.
class Products {
 public:
  enum class KeyPart : std::uint8_t { S1, S2, T0, T1 };  // T1 comes as t1·2^d

  virtual ~Products() = default;
  virtual PolyVector times(const PolyMatrix& a_hat, PolyVector v);      // A is in the NTT domain
  virtual PolyVector times(const Poly& c, KeyPart part, PolyVector v);  // centred modulo q
};

Products& plain_products();

// The largest magnitude of a coefficient, centred modulo q.
std::int64_t infinity_norm(const PolyVector& v);

struct Signed {
  Bytes sig;
  std::size_t attempts = 0;  // the accepted one included
};

KeyPair keygen(const Parameters& set, ByteView seed, Products& products = plain_products());

// Throws std::invalid_argument if s1 or s2 is out of range, or if the key is so malformed that the
// 16-bit nonce runs out. Only ML-DSA takes `rnd`, and an empty one stands for 32 zeros.
Signed sign(const Parameters& set, ByteView sk, ByteView message, ByteView rnd = {},
            Products& products = plain_products());
Signed sign_mu(const Parameters& set, ByteView sk, ByteView mu, ByteView rnd = {},
               Products& products = plain_products());

// The signatures of those among the first `attempts` that pass every test. `sign` gives the first.
std::vector<Bytes> passing_attempts(const Parameters& set, ByteView sk, ByteView message,
                                    std::size_t attempts);

// μ, which is all that signing and verifying need of the message.
Bytes message_representative(const Parameters& set, ByteView pk, ByteView message);

// The c̃ that a verifier recomputes. Under a key whose t1 is 0 it does not depend on the
// signature's own c̃, so that a test can sign any z and h.
Bytes implied_challenge(const Parameters& set, ByteView pk, ByteView message,
                        const Signature& signature);

// A signature of the wrong length is invalid.
bool verify(const Parameters& set, ByteView pk, ByteView message, ByteView sig,
            Products& products = plain_products());
bool verify_mu(const Parameters& set, ByteView pk, ByteView mu, ByteView sig,
               Products& products = plain_products());

}  // namespace jali::reference::dilithium
