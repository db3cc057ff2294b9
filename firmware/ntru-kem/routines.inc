; The encodings and Lift of NTRU's round-3 specification, whose names the macros have.
.include "ring.inc"

.const WEIGHT = (1 << LOG_Q) / 8 - 2    ; of an HPS message
.const SENT = DEGREE - 1                ; an encoding leaves out the last coefficient
.const S3_BYTES = (SENT + 4) / 5
.const SQ_BYTES = (SENT * LOG_Q + 7) / 8

.layout Plaintext
    r, S3_BYTES
    m, S3_BYTES
.endlayout

.buffer rm, Plaintext
.slot   r, PARTS
.slot   m, PARTS
.slot   t, PARTS

; Its last coefficient makes the sum 0.
.macro unpack_Rq0 x, from
    .const in_last_part = DEGREE - (PARTS - 1) * N
    read x, from, LOG_Q, SENT
    sum_coefficients spare, x, -1
    pack ring.polynomial, x[PARTS - 1], 16
    pack.signed ring.polynomial + 2 * (in_last_part - 1), spare, 16, count=1
    unpack x[PARTS - 1], ring.polynomial, 16, count=in_last_part
    mod_q x
.endmacro

; d has a's five digits of base `from` as its digits of base `to`. Each quotient of a by a power of
; `from` corrects the weight of the digits that it holds.
.macro change_base d, a, from, to
    .for K, 1, 5
        .const divisor = powmod(from, K, 1 << 24)
        scale spare, a, ((1 << 24) + divisor - 1) / divisor, 0, 8
        maci d, spare, (to - from) * powmod(to, K - 1, 1 << 24), K == 1 ? a : d
    .endfor
.endmacro

; In base 4, a byte's five digits are fields of two bits.
.macro unpack_S3 x, from
    unpack t[0], from, 8, count=S3_BYTES
    change_base t[1], t[0], 3, 4
    pack ring.polynomial, t[1], 10
    read x, ring.polynomial, 2, SENT
    mod_3 x
.endmacro

; Leaves the digits in t, with 2 for -1.
.macro to_digits x
    .loop i, PARTS
        scale_add.centred t[i], x[i], 1, 0, 2, x[i]
    .endloop
.endmacro

.macro pack_S3 to, x
    to_digits x
    write ring.polynomial, t, 2, 5 * S3_BYTES
    unpack t[0], ring.polynomial, 10, count=S3_BYTES
    change_base t[1], t[0], 4, 3
    pack to, t[1], 8, count=S3_BYTES
.endmacro

; For HPS nothing changes. For HRSS, m = (x - 1) S3(m / (x - 1)).
.macro lift m
    .if HRSS
        ; 1 / (x - 1) is the sum of (k / DEGREE) x^k, so three digits repeat.
        .const digits = (DEGREE % 3) << 2 | (2 * DEGREE % 3) << 4
        .assert DEGREE <= 3 * N
        muli spare, minus_phi[0], -digits
        pack ring.polynomial, spare, 6
        read t, ring.polynomial, 2
        multiply m, m, t, mod_phi=1
        mod_3 m

        write ring.polynomial, m, 16
        fill ring.polynomial - 2, 0, 2
        read t, ring.polynomial - 2, 16
        .loop i, PARTS
            sub m[i], t[i], m[i]
        .endloop
    .endif
.endmacro

.macro hash_plaintext ss
    sha3_256
    absorb rm
    squeeze ss
.endmacro
