; tag = SHA3-256 of the bits that v - s u rounds to, modulo 12289, with s in two shares.
.include "masking.inc"
.const Q = 12289

.input  s, 2 * SHARE, secret
.shares s, Q
.input  u, 256
.input  v, 256
.output tag, 32
.buffer zeros, 2 * SHARE
.buffer interval, Interval
.buffer bits, 2 * 32
.buffer digest, 2 * 32
.slot   w, 2
.slot   mask, 2
.slot   u_hat
.slot   v_poly

    start_masking
    modulus falcon
    unpack u_hat, u, 8
    unpack v_poly, v, 8
    ntt u_hat, u_hat
    masked_zeros zeros, Q
    unpack_shares mask[0], mask[1], zeros
    unpack_shares w[0], w[1], s

    wait                                ; until the codec has finished with both shares
    .for S, 2
        flush_transforms
        ntt w[S], w[S]
        mac w[S], w[S], u_hat, mask[S]
        intt w[S], w[S]
        .if S == 0
            sub w[0], w[0], v_poly
        .endif
    .endfor

    wait
    flush_packer
    pack.flip interval.low, w[0], 16, offset=Q / 4 + 1
    pack.flip interval.high, w[0], 16, offset=3 * Q / 4 + 1
    flush_packer
    pack interval.x, w[1], 16
    masked_within bits, interval

    masked_sponge 136
    masked_absorb bits
    masked_pad 0x06
    masked_squeeze digest
    masked_reveal tag, digest
    .declassify tag, "it is the result"
    halt ok
