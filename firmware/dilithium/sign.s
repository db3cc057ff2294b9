; ML-DSA.Sign_internal (FIPS 204, algorithm 7), and Dilithium's deterministic Sign (version 3.1,
; figure 4).
;
; A key whose s1 or s2 is out of range is invalid. So is one under which no attempt succeeds before
; the mask's 16-bit nonce runs out.
;
; With RESIDENT defined, the key is expanded first, by code that later runs skip.
;
; With JALI_HARDENED defined, the accepted attempt is made again from the key and the message. The
; run is invalid unless that gives the same signature.
.include "routines.inc"

.if defined(RESIDENT)
    .input resident, SecretKey, secret
    .const sk = resident
.else
    .input sk, SecretKey, secret
.endif
.include "message.inc"
.if defined(ML_DSA)
    .input rnd, 32, optional, secret    ; zeros make the signature deterministic
.endif
.output sig, Signature, public
.buffer rho_prime, 64
.buffer packed_w1, N * W1_BITS / 8, K
.slot   s_hat, K                        ; s1 - 2^SPLIT s2, so that one product by c gives both
.slot   t0_hat, K
.slot   masks, 2 * L                    ; this attempt's y, which becomes z, and the next one's
.slot   y_hat, L
.slot   w, K                            ; becomes w - c s2, and then h
.slot   w1, K
.slot   c
.slot   product
.slot   s1
.reg    kappa, this, next               ; the next mask's nonce, and where in `masks` each is
.if defined(JALI_HARDENED)
    .include "sign_hardened.inc"
.endif

.const SPLIT = 11
.assert BETA < 1 << (SPLIT - 1), "c s1 must fit below c s2"

; How much of the next mask is transformed while the challenge is being hashed.
.const AHEAD = 2

; Polynomials `first` to `last` - 1 of the next attempt's y = ExpandMask(rho', kappa)
; (algorithm 34).
.macro expand_mask first, last
    .for J, first, last
        shake256
        absorb rho_prime
        absorb_int kappa + J, 2
        sample.flip masks[next + J], Z_BITS, offset=GAMMA1
    .endfor
.endmacro

.macro begin_mask
    expand_mask 0, AHEAD
    .for J, AHEAD
        ntt y_hat[J], masks[next + J]
    .endfor
.endmacro

.macro unpack_secret d, packed
    unpack.flip d, packed, ETA_BITS, offset=ETA, bound=2 * ETA + 1
.endmacro

.macro load_key_row I
    unpack_secret s_hat[I], sk.s2[I]
    .if I < L
        unpack_secret s1, sk.s1[I]
        maci s_hat[I], s_hat[I], -(1 << SPLIT), s1
    .else
        muli s_hat[I], s_hat[I], -(1 << SPLIT)
    .endif
    unpack.flip t0_hat[I], sk.t0[I], D, offset=1 << (D - 1)
    ntt s_hat[I], s_hat[I]
    ntt t0_hat[I], t0_hat[I]
.endmacro

; product = c x, unless a test has failed. The branch waits for the tests, and the `mul` before it
; keeps the arithmetic busy meanwhile.
.macro times_c x_hat, on_failure
    mul product, c, x_hat
    .declassify fail, "shows a malformed key, or where an attempt is rejected, but no value"
    bfail on_failure
    intt product, product
.endmacro

; Row I of z = y + c s1 and of w - c s2, with the tests on z and on r0.
.macro respond I, on_failure
    times_c s_hat[I], on_failure
    .if I < L
        .const z = masks[this + I]
        scale_add.centred.signed z, product, (1 << 24) - 1, 1 << 23, SPLIT, z, bound=GAMMA1 - BETA
    .endif
    scale_add.centred.signed w[I], product, 1 << (24 - SPLIT), 1 << 23, SPLIT, w[I]
    maci product, w1[I], -2 * GAMMA2, w[I], bound=GAMMA2 - BETA
.endmacro

    .if defined(RESIDENT)
        jump expand_key
    .endif
sign:
    hash_message sk.tr
    shake256
    absorb sk.key
    .if defined(ML_DSA)
        absorb rnd
    .endif
    absorb mu
    squeeze rho_prime
    begin_mask
    expand_mask AHEAD, L

attempt:
    set this, next
    set next, L
    dec next, this
    inc kappa, L
    .for J, AHEAD, L
        ntt y_hat[J], masks[this + J]
    .endfor

    ; w = A y and w1 = HighBits(w). The first attempt expands the key as it goes, unless it is
    ; resident.
    .for I, K
        .if !defined(RESIDENT)
            .if defined(JALI_HARDENED)
                bne kappa, accepted + L, expanded
            .else
                bne kappa, L, expanded
            .endif
            load_key_row I
            expand_row sk.rho, I
        expanded:
        .endif
        .if I > 0                       ; a row late, so that this row's unpacking need not wait
            pack packed_w1[I - 1], w1[I - 1], W1_BITS
        .endif
        inner_product w[I], A[I * L], y_hat, L
        intt w[I], w[I]
        high_bits w1[I], w[I]
    .endfor
    pack packed_w1[K - 1], w1[K - 1], W1_BITS

    begin_mask
    hash_commitment sig.c_tilde, mu, packed_w1
    .declassify sig.c_tilde, "it is in the signature, or else is a hash of a discarded commitment"
    sample_in_ball c, sig.c_tilde
    ntt c, c

    ; So far, only unpacking the key can have failed.
    respond 0, refuse
    expand_mask AHEAD, L
    .for I, 1, K
        respond I, reject
    .endfor

    ; h = MakeHint(-c t0, w - c s2 + c t0)
    .for I, K
        times_c t0_hat[I], reject
        .if TAU << (D - 1) >= GAMMA2    ; otherwise c t0 can never be too large
            check product, GAMMA2
        .endif
        add w[I], w[I], product
        make_hint w[I], w[I], w1[I]
        .if I < L
            pack.flip sig.z[I], masks[this + I], Z_BITS, offset=GAMMA1
        .endif
    .endfor
    fill sig.hints, 0
    .declassify fail, "shows that an attempt is rejected at its last test, but no value"
    bfail reject

    ; HintBitPack (algorithm 20). Its time shows the hints, so it waits until they are public.
    .declassify w, K, "the hints of the accepted attempt are in the signature"
    .for I, K
        pack_hints sig.hints, w[I], OMEGA, I
    .endfor
    .if defined(JALI_HARDENED)
        sign_again_or_compare
    .endif
    halt ok

reject:
    clear
    .if defined(JALI_HARDENED)
        bne checking, 0, refuse
    .endif
    blt kappa, (1 << 16) - L + 1, attempt
refuse:
    .if defined(JALI_HARDENED)
        fill sig, 0
        fill first_sig, 0
    .endif
    halt invalid

; Nothing above writes what this leaves. The host skips it by copying the last jump over the first.
.if defined(RESIDENT)
expand_key:
    .for I, K
        load_key_row I
        expand_row sk.rho, I
    .endfor
    jump sign
.endif
