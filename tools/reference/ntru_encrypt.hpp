// NTRUEncrypt's primitives, with p = 3 and a private key f = 1 + 3F. There is no padding scheme, so
// this is no secure encryption. F, g, r and m have coefficients of −1, 0 and 1.
#pragma once

#include <functional>
#include <optional>

#include "reference/ntru.hpp"

namespace jali::reference::ntru {

// The product of a polynomial modulo q and a ternary one.
using Multiply = std::function<Polynomial(const Polynomial&, const Polynomial&)>;

// h = 3g / f, for a prime n. Empty if f has no inverse.
std::optional<Polynomial> public_key(const Polynomial& big_f, const Polynomial& g);

// e = h·r + m
Polynomial encrypt(const Polynomial& h, const Polynomial& r, const Polynomial& m,
                   const Multiply& times = multiply);

// m = e·f, centred modulo q and then modulo 3
Polynomial decrypt(const Polynomial& big_f, const Polynomial& e, const Multiply& times = multiply);

}  // namespace jali::reference::ntru
