; decaps.s on two shares of the key. Only ss is ever whole.
;
; Linear steps run once for each share. A slot for each is at [S * K + I], or [S * (K + 1) + I].
.include "routines.inc"
.include "masking.inc"

.layout KeyShares
    s, 2 * SHARE, K
    z, 2 * 32
.endlayout

; A run writes new shares to the other bank and only then turns to it, so that an abort loses no key.
.layout MaskedKey
    bank,    KeyShares, 2
    pk,      PublicKey, public
    h,       32, public
    current, 8, public                  ; 0 for the first bank
.endlayout

.input  shares, MaskedKey, secret
.input  ct, Ciphertext
.output ss, 32
.for B, 2
    .for I, K
        .shares shares.bank[B].s[I], Q
    .endfor
    .shares shares.bank[B].z
.endfor

.buffer h, 32
.buffer m, 2 * 32
.buffer key, 2 * 32
.buffer r, 2 * 32
.buffer rejection_key, 2 * 32
.buffer pair, 2 * SHARE
.buffer interval, Interval
.reg    old, new

.const  ROWS = K + 1                    ; of the ciphertext: u, and then v
.slot   c, ROWS
.slot   c_low, ROWS
.slot   c_high, ROWS
.slot   t_hat, K
.slot   s_hat, 2 * K
.slot   s_mask, 2 * K
.slot   w, 2

; c[I] = Decompress_d(ByteDecode_d(bytes)). The numbers that compress to the same field run from
; c_low[I] - HALF to c_high[I] + HALF, where HALF is q / 2^(d + 1), rounded down.
.macro decompress_with_bounds I, bytes, d
    .const FACTOR = Q % (1 << d) << (24 - d)
    .const FRACTION = Q % (2 << d) << (23 - d)
    unpack c[I], bytes, d
    muli whole, c[I], Q >> d
    scale_add c_low[I], c[I], FACTOR, (1 << 24) - FRACTION, d, whole
    scale_add c_high[I], c[I], FACTOR, FRACTION, d, whole
    scale_add c[I], c[I], FACTOR, 1 << 23, d, whole
.endmacro

.include "encrypt_masked.inc"

    start_masking
    modulus kyber
    make_gammas
    hash_public_key h, shares.pk
    .for I, K
        decompress_with_bounds I, ct.u[I], DU
        ntt_and_twist c, I
    .endfor
    decompress_with_bounds K, ct.v, DV

    set old, 0
    set new, sizeof(KeyShares)
    load_int j, shares.current, 2
    beq j, 0, refresh
    set old, sizeof(KeyShares)
    set new, 0
refresh:
    ; The mask's shares and the key's flush the unpacker for each other.
    .for I, K
        masked_zeros pair, Q
        .for S, 2
            unpack s_hat[S * K + I], shares.bank[0].s[I] + old + S * SHARE, 16
            unpack s_mask[S * K + I], pair + S * SHARE, 16
        .endfor
        .for J, K
            sample_ntt A[I * K + J], shares.pk.rho, I, J
        .endfor
    .endfor
    masked_copy shares.bank[0].z + new, shares.bank[0].z + old, 32

    ; -w = NTT^-1(s NTT(u)) - v. It starts from a mask of its own, as a chosen u can cancel the key's.
    masked_zeros pair, Q
    .for I, K
        decode_12 t_hat[I], shares.pk.t[I]
        .if I < 2
            unpack w[I], pair + I * SHARE, 16
        .endif
    .endfor
    compare h, shares.h
    bfail refuse
    .for S, 2
        wait
        .for I, K
            add s_hat[S * K + I], s_hat[S * K + I], s_mask[S * K + I]
            pack shares.bank[0].s[I] + new + S * SHARE, s_hat[S * K + I], 16
            multiply_ntts w[S], s_hat[S * K + I], c, I
        .endfor
        intt w[S], w[S]
        .if S == 0
            ; The message has a 1 where w, and so -w, is from q / 4 to 3q / 4.
            sub w[0], w[0], c[K]
            flush_transforms
            pack.flip interval.low, w[0], 16, offset=Q / 4 + 1
            pack.flip interval.high, w[0], 16, offset=3 * Q / 4 + 1
            flush_packer
        .endif
    .endfor
    store shares.current, new, 2
    pack interval.x, w[1], 16
    masked_within m, interval

    ; (key, r) = G(m || h)
    masked_sponge 72
    masked_absorb m
    masked_absorb_plain shares.h
    masked_pad 0x06
    masked_squeeze key
    masked_squeeze r

    multiply_by_y
    ; J(z || c), while arithmetic adds the errors.
    masked_sponge 136
    masked_absorb shares.bank[0].z + new, 32
    masked_absorb_plain ct
    masked_pad 0x1F
    masked_squeeze rejection_key
    add_errors_and_compare

    masked_cmov key, rejection_key
    masked_reveal ss, key
    .declassify ss, "it is the result"
    halt ok

refuse:
    halt invalid
