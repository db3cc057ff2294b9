; b = a s + e, in the NTT domain. The secret key is the seed of s.
.include "toy.inc"

.input  sk, 32, secret
.output pk, PublicKey, public
.slot   a
.slot   s
.slot   e

    modulus Q
    sha3_256
    absorb sk
    squeeze pk.seed
    .declassify pk.seed, "it is part of the public key"
    uniform a, pk.seed
    noise s, sk, 0
    noise e, sk, 1
    ntt s, s
    ntt e, e
    mac e, a, s, e
    pack pk.b, e, BITS
    halt ok
