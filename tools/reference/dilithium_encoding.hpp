// Dilithium's keys and signatures, as values and as bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "reference/bytes.hpp"
#include "reference/dilithium_parameters.hpp"
#include "reference/polynomial.hpp"

namespace jali::reference::dilithium {

struct PublicKey {
  Bytes rho;
  PolyVector t1;
};

struct SecretKey {
  Bytes rho;
  Bytes key;
  Bytes tr;
  PolyVector s1;
  PolyVector s2;
  PolyVector t0;
};

struct Signature {
  Bytes c_tilde;
  PolyVector z;
  PolyVector h;
};

// A signed coefficient x is stored as top − x.
Bytes pack_below(std::int64_t top, const PolyVector& v, unsigned width);
PolyVector unpack_below(std::int64_t top, Cursor& bytes, std::size_t polynomials, unsigned width);

// Throws std::invalid_argument for more than ω hints.
Bytes encode_hints(const Parameters& set, const PolyVector& h);

// Empty unless the bytes are just what `encode_hints` gives for some hints.
std::optional<PolyVector> decode_hints(const Parameters& set, ByteView bytes);

Bytes encode(const PublicKey& pk);
Bytes encode(const Parameters& set, const SecretKey& sk);
Bytes encode(const Parameters& set, const Signature& signature);

// These two throw std::invalid_argument for a wrong length.
PublicKey decode_public_key(const Parameters& set, ByteView bytes);
SecretKey decode_secret_key(const Parameters& set, ByteView bytes);

// Empty for a wrong length or malformed hints.
std::optional<Signature> decode_signature(const Parameters& set, ByteView bytes);

}  // namespace jali::reference::dilithium
