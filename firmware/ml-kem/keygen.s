; ML-KEM.KeyGen_internal (FIPS 203, algorithm 16), with K-PKE.KeyGen (algorithm 13).
.include "routines.inc"

.layout Coins
    d, 32
    z, 32
.endlayout

.input  coins, Coins, secret
.buffer key, SecretKey
.output pk = key.pk, public
.output sk = key
.buffer sigma, 32
.slot   s, K
.slot   t, K

    modulus kyber
    make_gammas

    ; (rho, sigma) = G(d || k)
    sha3_512
    absorb coins.d
    absorb_int K, 1
    squeeze pk.rho
    .declassify pk.rho, "it is part of the public key"
    squeeze sigma
    copy sk.z, coins.z

    .for I, K
        sample_cbd s[I], ETA1, sigma, I
        ntt_and_twist s, I
        pack sk.s[I], s[I], 12
    .endfor

    ; t = A s + e, in the NTT domain
    .for I, K
        sample_cbd t[I], ETA1, sigma, K + I
        ntt t[I], t[I]
        .for J, K
            sample_ntt A[I * K + J], pk.rho, I, J
            multiply_ntts t[I], A[I * K + J], s, J
        .endfor
        pack pk.t[I], t[I], 12
    .endfor

    hash_public_key sk.h, pk
    halt ok
