; Falcon's Verify (round 3, algorithm 16), with nothing left to the host. The signature is detached,
; and zeros may pad it to one size.
;
; A polynomial takes PARTS slots. Its transform's first layers, which pair whole slots, are
; pointwise instructions; `ntt` does the last eight within each slot.
.include "common.inc"

.const Q = 12289
.const PARTS = (1 << LOG_N) / N
.const BOUND = LOG_N == 9 ? 34034726 : 70265242
.const PADDED_BYTES = LOG_N == 9 ? 666 : 1280

.layout PublicKey
    header, 1
    h,      N * bitlen(Q) / 8, PARTS
.endlayout

.layout Signature
    header, 1
    nonce,  40
    s2,     PARTS * N * 24 / 8          ; a coefficient has 9 to 24 bits
.endlayout
.const BEFORE_S2 = sizeof(Signature) - PARTS * N * 24 / 8

.buffer sig_length, 4
.input  pk, PublicKey
.input  msg, stream
.input  sig, Signature, min=BEFORE_S2 + PARTS * N * 9 / 8, length=sig_length, reject_length
.buffer totals, 3, 3
.slot   h, PARTS
.slot   s1, PARTS
.slot   s2, PARTS
.slot   product, PARTS
.slot   high
.slot   low
.slot   sums, 3                         ; of high^2, high low and low^2
.reg    length, norm, t

; d = the transform of `parts` slots, from twiddle k down.
.macro transform d, a, parts=PARTS, k=1
    .if parts == 1
        ntt d, a, k
    .else
        .const half = parts / 2
        .const zeta = powmod(7, bitrev(k, 10), Q)
        .for I, half
            maci d[I], a[half + I], zeta, a[I]
            maci d[half + I], a[half + I], -2 * zeta % Q, d[I]
        .endfor
        transform d[0], d[0], half, 2 * k
        transform d[half], d[half], half, 2 * k + 1
    .endif
.endmacro

; `parts` times its inverse, in place.
.macro transform_back x, parts=PARTS, k=1
    .if parts == 1
        intt x, x, k
    .else
        .const half = parts / 2
        transform_back x[0], half, 2 * k
        transform_back x[half], half, 2 * k + 1
        .for I, half
            add x[I], x[I], x[half + I]
            maci x[half + I], x[half + I], -2, x[I]
            muli x[half + I], x[half + I], powmod(invmod(7, Q), bitrev(k, 10), Q)
        .endfor
    .endif
.endmacro

.const BY_Q = (1 << 24) / Q             ; rounded down

; Takes Q from x as many times as (BY_Q x + bias) / 2^24, rounded down.
.macro reduce x, bias
    scale high, x, BY_Q, bias, 3
    maci x, high, -Q, x
.endmacro

.macro accumulate sum, a, b, is_first
    .if is_first
        mul sum, a, b
    .else
        mac sum, a, b, sum
    .endif
.endmacro

; Centres x, which is below 3 Q / 2. A square can exceed the modulus, so x is cut into
; 128 high + low.
.macro add_squares x, is_first
    reduce x, bias=(1 << 24) - (Q + 1) / 2 * BY_Q
    scale.centred.signed high, x, 1 << (24 - 7), 1 << 23, 8
    maci low, high, -128, x
    accumulate sums[0], high, high, is_first
    accumulate sums[1], high, low, is_first
    accumulate sums[2], low, low, is_first
.endmacro

    modulus Q
    load t, pk.header
    bne t, LOG_N, refuse
    load t, sig.header
    bne t, 0x30 + LOG_N, refuse

    ; The code's last bit is a 1, so a last byte of 0 is padding.
    load_int length, sig_length, 2
    beq length, PADDED_BYTES, sized
    load t, sig + length - 1
    beq t, 0, refuse
sized:
    dec length, BEFORE_S2

    .for I, PARTS
        unpack.msb h[I], pk.h[I], bitlen(Q), bound=Q
    .endfor

    ; Decompress (algorithm 18)
    unpack_rice s2[0], sig.s2, length, 7, 2048
    .for I, 1, PARTS - 1
        unpack_rice.resume s2[I], sig.s2, length, 7, 2048
    .endfor
    unpack_rice.resume.last s2[PARTS - 1], sig.s2, length, 7, 2048

    .for I, PARTS
        muli h[I], h[I], -invmod(PARTS, Q)
    .endfor
    transform h, h

    ; HashToPoint (algorithm 3), but for the reduction modulo q
    shake256
    absorb sig.nonce
    absorb_stream
    .for I, PARTS
        sample_below.big s1[I], 16, (1 << 16) / Q * Q
    .endfor

    ; -s2 h
    transform product, s2
    .for I, PARTS
        mul product[I], product[I], h[I]
    .endfor
    transform_back product

    ; s1 = c - s2 h, and the squares. From here on, coefficients are plain numbers.
    modulus saber
    .for I, PARTS
        .waive modulus, "the residues are taken as numbers"
        add s1[I], s1[I], product[I]
        reduce s1[I], bias=0            ; to 12 above Q at most
        .waive domain, "the products are of single coefficients"
        add_squares s1[I], is_first=I == 0
        .waive modulus, "the residues are taken as numbers"
        .waive domain, "the products are of single coefficients"
        add_squares s2[I], is_first=0
    .endfor

    ; Coefficient 0 of an inverse transform is the mean of its input.
    .for J, 3
        muli sums[J], sums[J], N
        .waive domain, "this transform only adds up"
        intt sums[J], sums[J]
        .if J == 1
            pack.signed totals[J], sums[J], 24, count=1
        .else
            pack totals[J], sums[J], 24, count=1
        .endif
    .endfor
    bfail refuse

    ; The norm is 2^14 totals[0] + 2^8 totals[1] + totals[2]. It is at least 2^12 totals[0], which
    ; rules out any whose 256ths would overflow a register.
    load_int norm, totals[0], 3
    bge norm, (BOUND >> 12) + 1, refuse
    shl norm, 6
    load_int t, totals[1], 3
    inc norm, t
    load_int t, totals[2], 3
    inc t, 255 - BOUND % 256
    shr t, 8
    inc norm, t
    bge norm, (BOUND >> 8) + 1, refuse
    halt ok

refuse:
    halt invalid
