; Macros for programs that work on shares. docs/program/masking.md explains them.

.const SHARE = 512                      ; bytes of one share of an arithmetic pair

.slot no_share
.slot discarded
.buffer no_share_bytes, 256, at=16384 - 256     ; clear of address 0, where a locked key goes

; Comes before any masked instruction and any flush.
.macro start_masking
    masked_seed
    fill no_share_bytes, 0
    unpack no_share, no_share_bytes, 8
.endmacro

; Each of these passes zeros through a unit, so that it can take the other share.
.macro flush_unpacker
    unpack discarded, no_share_bytes, 8
.endmacro

.macro flush_packer
    pack no_share_bytes, no_share, 16, count=32
.endmacro

.macro flush_arithmetic
    add discarded, no_share, no_share
.endmacro

; Also the scratch slot.
.macro flush_transforms
    ntt discarded, no_share
.endmacro

; first and second = the shares of an arithmetic pair
.macro unpack_shares first, second, pair
    unpack first, pair, 16
    flush_unpacker
    unpack second, pair + SHARE, 16
.endmacro

; What `masked_within` and `masked_check` read. To test whether a secret is in [L, H), the bounds are
; L and H less its first share, and x is its second.
.layout Interval
    low,  SHARE
    high, SHARE
    x,    SHARE
.endlayout
