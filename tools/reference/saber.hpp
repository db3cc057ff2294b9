// Saber, as submitted to round 3 of NIST's process. Written to be read: nothing here runs in
// constant time. An input of the wrong length throws std::invalid_argument.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "reference/bytes.hpp"
#include "reference/keys.hpp"
#include "reference/polynomial.hpp"

namespace jali::reference::saber {

inline constexpr unsigned kEq = 13;  // q = 2^13
inline constexpr unsigned kEp = 10;  // p = 2^10
inline constexpr std::size_t kSeedBytes = 32;

// The scheme's polynomial products. Override both to compute them somewhere else: the scheme needs
// the first only modulo p, and the second only modulo q.
class Products {
 public:
  virtual ~Products() = default;
  virtual Poly inner_product(const PolyVector& a, const PolyVector& b);
  virtual PolyVector times(const PolyMatrix& a, const PolyVector& s);
};

Products& plain_products();

struct Parameters {
  std::string_view name;
  std::string_view title;  // as the submission spells it
  std::size_t l;
  unsigned mu;
  unsigned et;

  [[nodiscard]] constexpr std::size_t secret_bytes() const { return l * packed_size(kEq); }
  [[nodiscard]] constexpr std::size_t pk_bytes() const {
    return (l * packed_size(kEp)) + kSeedBytes;
  }
  [[nodiscard]] constexpr std::size_t sk_bytes() const {
    return secret_bytes() + pk_bytes() + (2 * kSeedBytes);
  }
  [[nodiscard]] constexpr std::size_t ct_bytes() const {
    return (l * packed_size(kEp)) + packed_size(et);
  }
};

inline constexpr std::array<Parameters, 3> kSets{{
    {.name = "lightsaber", .title = "LightSaber", .l = 2, .mu = 10, .et = 3},
    {.name = "saber", .title = "Saber", .l = 3, .mu = 8, .et = 4},
    {.name = "firesaber", .title = "FireSaber", .l = 4, .mu = 6, .et = 6},
}};

// Null if there is no such set.
const Parameters* find(std::string_view name);

PolyMatrix gen_matrix(const Parameters& set, ByteView seed);
PolyVector gen_secret(const Parameters& set, ByteView seed);  // in −mu/2 to mu/2

// The public-key encryption under the KEM. Its secret key is the packed secret alone.
KeyPair pke_keygen(const Parameters& set, ByteView seed_a, const PolyVector& s,
                   Products& products = plain_products());
Bytes pke_encrypt(const Parameters& set, ByteView pk, ByteView message, ByteView seed,
                  Products& products = plain_products());
Bytes pke_decrypt(const Parameters& set, ByteView secret, ByteView ct,
                  Products& products = plain_products());

// The KEM's keys for a chosen secret.
KeyPair keys_for_secret(const Parameters& set, ByteView seed_a, const PolyVector& s, ByteView z,
                        Products& products = plain_products());

// `coins` are 96 bytes: the matrix's seed before it is hashed, the secret's seed, and z.
KeyPair keygen(const Parameters& set, ByteView coins, Products& products = plain_products());
Encapsulation encaps(const Parameters& set, ByteView pk, ByteView coins,
                     Products& products = plain_products());
Bytes decaps(const Parameters& set, ByteView sk, ByteView ct,
             Products& products = plain_products());

}  // namespace jali::reference::saber
