; ML-DSA.Verify_internal (FIPS 204, algorithm 8), and Dilithium's Verify (version 3.1, figure 4).
; Every failed test sets the fail flag.
;
; With RESIDENT defined, the key is expanded first, by code that later runs skip.
;
; With JALI_HARDENED defined, every test is made twice, and the challenge is computed twice.
.include "routines.inc"

.if defined(RESIDENT)
    .input resident, PublicKey
    .const pk = resident
.else
    .input pk, PublicKey
.endif
.include "message.inc"
.input  sig, Signature, reject_length
.buffer tr, TR_BYTES
.buffer packed_w1, N * W1_BITS / 8, K
.buffer c_tilde, C_TILDE_BYTES
.buffer zeros, OMEGA
.slot   c
.slot   z, L
.slot   t1, K
.slot   w, K
.slot   h, K
.reg    start, end, count               ; of a polynomial's hints

; Polynomial I of HintBitUnpack (algorithm 21).
.macro read_hints I
    load end, sig.ends[I]
    blt end, start, refuse
    bge end, OMEGA + 1, refuse
    set count, end
    dec count, start
    .for TIME, 1 + defined(JALI_HARDENED)
        unpack_hints h[I], sig.hints + start, count
    .endfor
    set start, end
.endmacro

.macro load_key_row I
    unpack t1[I], pk.t1[I], T1_BITS
    ntt t1[I], t1[I]
    expand_row pk.rho, I
.endmacro

    .if defined(RESIDENT)
        jump expand_key
    .endif
verify:
    ; c stands for -c 2^d from here on.
    sample_in_ball c, sig.c_tilde
    .for J, L
        unpack.flip z[J], sig.z[J], Z_BITS, offset=GAMMA1
        .for TIME, 1 + defined(JALI_HARDENED)
            check z[J], GAMMA1 - BETA
        .endfor
        ntt z[J], z[J]
    .endfor
    muli c, c, -(1 << D)
    ntt c, c

    ; With c at 0, the key would drop out and anyone could sign.
    .for TIME, defined(JALI_HARDENED)
        .slot c_again
        sample_in_ball c_again, sig.c_tilde
        muli c_again, c_again, 1 << D
        ntt c_again, c_again
        add c_again, c_again, c, bound=1
    .endfor

    ; An earlier run may have left the right one, for a fault to make use of.
    fill c_tilde, 0

    ; w1 = UseHint(h, A z - c t1 2^d)
    .for I, K
        .if !defined(RESIDENT)
            load_key_row I
        .endif
        read_hints I
        .if I > 0                       ; a row late, so that this row's unpacking need not wait
            pack packed_w1[I - 1], w[I - 1], W1_BITS
        .endif
        inner_product w[I], A[I * L], z, L
        mac w[I], c, t1[I], w[I]
        intt w[I], w[I]
        use_hint w[I], h[I], w[I]
    .endfor
    pack packed_w1[K - 1], w[K - 1], W1_BITS

    ; What the hints leave of their list must be zeros.
    set count, OMEGA
    dec count, end
    .for TIME, 1 + defined(JALI_HARDENED)
        fill zeros, 0
        compare sig.hints + end, zeros, count
    .endfor

    ; These hashes come last, to run while the last rows are computed.
    .if !defined(RESIDENT)
        hash_public_key tr, pk
    .endif
    hash_message tr
    hash_commitment c_tilde, mu, packed_w1
    .for TIME, 1 + defined(JALI_HARDENED)
        compare c_tilde, sig.c_tilde
    .endfor
    bfail refuse
    halt ok

refuse:
    halt invalid

; Nothing above writes what this leaves. The host skips it by copying the last jump over the first.
.if defined(RESIDENT)
expand_key:
    .for I, K
        load_key_row I
    .endfor
    hash_public_key tr, pk
    jump verify
.endif
