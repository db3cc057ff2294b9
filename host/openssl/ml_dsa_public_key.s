; The public key of an ML-DSA secret key, which OpenSSL may be given alone. The run is `invalid`
; unless t0 and tr are those that key generation would have made. A file from sets/ comes first.
.include "dilithium/routines.inc"

.input  sk, SecretKey, secret
.output pk, PublicKey, public
.buffer packed_t0, N * D / 8
.buffer tr, TR_BYTES
.slot   s1_hat, L
.slot   s2
.slot   t
.slot   t1

.macro unpack_secret s, packed
    unpack.flip s, packed, ETA_BITS, offset=ETA, bound=2 * ETA + 1
.endmacro

    copy pk.rho, sk.rho
    .for J, L
        unpack_secret s1_hat[J], sk.s1[J]
        ntt s1_hat[J], s1_hat[J]
    .endfor

    .for I, K
        ; t = A s1 + s2
        expand_row sk.rho, I
        inner_product t, A[I * L], s1_hat, L
        intt t, t
        unpack_secret s2, sk.s2[I]
        add t, t, s2

        ; (t1, t0) = Power2Round(t)
        scale t1, t, 1 << (24 - D), ((1 << (D - 1)) - 1) << (24 - D), T1_BITS
        pack pk.t1[I], t1, T1_BITS
        maci t, t1, -(1 << D), t
        pack.flip packed_t0, t, D, offset=1 << (D - 1)
        compare packed_t0, sk.t0[I]
    .endfor

    hash_public_key tr, pk
    compare tr, sk.tr
    .declassify fail, "whether the key is sound is the run's status"
    bfail refuse
    halt ok

refuse:
    halt invalid
