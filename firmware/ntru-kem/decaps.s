; NTRU's Decapsulate (round 3), with DPKE_Decrypt. A wrong ciphertext gives the implicit-rejection
; secret, in the same time as a right one.
.include "routines.inc"

.layout SecretKey
    f,             S3_BYTES
    f_inverse,     S3_BYTES             ; modulo (3, phi)
    h_inverse,     SQ_BYTES             ; modulo (q, phi)
    rejection_key, 32
.endlayout

.input  sk, SecretKey, secret
.input  ct, SQ_BYTES
.output ss, 32
.buffer rejection, 32
.slot   c, PARTS
.slot   key, PARTS
.slot   c_high, PARTS
.slot   key_high, PARTS

.const HALF_BITS = (LOG_Q + 1) / 2
.const SPARE_BITS = 8 * SQ_BYTES - SENT * LOG_Q

; Cuts x, modulo q, into the signed halves x + 2^HALF_BITS high.
.macro halve x, high
    .loop i, PARTS
        scale.centred.signed high[i], x[i], 1 << (24 - HALF_BITS), 1 << 23, LOG_Q - HALF_BITS
        wrap x[i], x[i], HALF_BITS
    .endloop
.endmacro

; r = c key modulo phi, to be reduced modulo q. The whole product would exceed the prime, so it is
; made of the factors' halves. That of the high halves is a multiple of q.
.macro multiply_by_key
    halve c, c_high
    halve key, key_high
    multiply r, c, key, mod_phi=1

    right_factor key_high
    call link, convolve
    left_factor c_high
    right_factor key
    .for I, BLOCKS
        .loop j, BLOCKS
            mac sums[I], windows[I + j], blocks[j], sums[I]
        .endloop
    .endfor
    take_product t, mod_phi=1
    .loop i, PARTS
        wrap t[i], t[i], LOG_Q - HALF_BITS
        maci r[i], t[i], 1 << HALF_BITS, r[i]
    .endloop
.endmacro

; Sets the fail flag unless m has WEIGHT / 2 coefficients of each sign. Then they add up to 0, and
; their digits, whose sum is below 2048 in any case, to 3 WEIGHT / 2.
.macro check_weight
    to_digits m
    .loop i, PARTS
        maci t[i], m[i], 2048, t[i]
    .endloop
    sum_coefficients spare, t, 1
    pack.flip ring.polynomial, spare, 24, 3 * WEIGHT / 2, count=1
    unpack spare, ring.polynomial, 24, bound=1, count=1
.endmacro

    start_ring
    sha3_256
    absorb sk.rejection_key
    absorb ct
    squeeze rejection
    .if SPARE_BITS > 0
        unpack.msb spare, ct[SQ_BYTES - 1], SPARE_BITS, bound=1, count=1
    .endif

    ; m = (c f modulo q) / f modulo (3, phi)
    unpack_Rq0 c, ct
    unpack_S3 key, sk.f
    multiply m, c, key
    mod_q m
    mod_3 m
    unpack_S3 key, sk.f_inverse
    multiply m, m, key, mod_phi=1
    mod_3 m
    pack_S3 rm.m, m
    .if !HRSS
        check_weight
    .endif

    ; r = (c - Lift(m)) / h modulo (q, phi), which must be ternary
    lift m
    .loop i, PARTS
        sub c[i], c[i], m[i]
    .endloop
    read key, sk.h_inverse, LOG_Q, SENT
    multiply_by_key
    mod_q r, bound=2
    pack_S3 rm.r, r

    hash_plaintext ss
    cmov ss, rejection
    halt ok
