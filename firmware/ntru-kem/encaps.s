; NTRU's Encapsulate (round 3), with DPKE_Encrypt. Nothing is refused, and the time is constant.
.include "routines.inc"

.layout Coins
    r, SENT
    m, HRSS ? SENT : (30 * SENT + 7) / 8
.endlayout

.input  pk, SQ_BYTES
.input  coins, Coins, secret
.output ct, SQ_BYTES, public
.output ss, 32
.slot   h, PARTS
.slot   c, PARTS

.macro ternary x, bytes
    read x, bytes, 8, SENT
    mod_3 x
.endmacro

    start_ring

    ; Sample_rm
    ternary r, coins.r
    .if HRSS
        ternary m, coins.m
    .else
        .include "fixed_type.inc"
        fixed_type m, coins.m
    .endif
    pack_S3 rm.r, r
    pack_S3 rm.m, m
    hash_plaintext ss

    ; c = r h + Lift(m)
    unpack_Rq0 h, pk
    multiply c, h, r
    lift m
    .loop i, PARTS
        add c[i], c[i], m[i]
    .endloop
    write ct, c, LOG_Q, SENT
    halt ok
