; ML-DSA.KeyGen_internal (FIPS 204, algorithm 6), and Dilithium's Gen (version 3.1, figure 4).
.include "routines.inc"

.input  seed, 32, secret
.output pk, PublicKey, public
.output sk, SecretKey
.buffer rho_prime, 64
.slot   s1_hat, L
.slot   s, L + K                        ; s1, then s2
.slot   t0, K
.slot   t1, K

; Polynomial `nonce` of ExpandS (algorithm 33), into its slot and into the secret key.
.macro expand_secret packed, nonce
    shake256
    absorb rho_prime
    absorb_int nonce, 2
    .declassify timing, "the candidates that are rejected tell nothing of those that are kept"
    sample_small s[nonce], ETA
    pack.flip packed, s[nonce], ETA_BITS, offset=ETA
.endmacro

    shake256
    absorb seed
    .if defined(ML_DSA)
        absorb_int K + 256 * L, 2
    .endif
    squeeze pk.rho
    .declassify pk.rho, "it is part of the public key"
    squeeze rho_prime
    squeeze sk.key
    copy sk.rho, pk.rho

    .for J, L
        expand_secret sk.s1[J], J
        ntt s1_hat[J], s[J]
    .endfor

    .for I, K
        .const t = t0[I]

        ; t = A s1 + s2
        expand_row pk.rho, I
        inner_product t, A[I * L], s1_hat, L
        intt t, t
        expand_secret sk.s2[I], L + I
        add t, t, s[L + I]

        ; (t1, t0) = Power2Round(t) (algorithm 35)
        scale t1[I], t, 1 << (24 - D), ((1 << (D - 1)) - 1) << (24 - D), T1_BITS
        maci t0[I], t1[I], -(1 << D), t
        pack pk.t1[I], t1[I], T1_BITS
        pack.flip sk.t0[I], t0[I], D, offset=1 << (D - 1)
    .endfor

    hash_public_key sk.tr, pk
    halt ok
