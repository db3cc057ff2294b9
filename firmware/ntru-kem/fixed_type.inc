; Fixed_Type: a ternary polynomial with WEIGHT / 2 coefficients of each sign, shuffled by sorting.
; A key has 32 bits: 30 of the coins, above two that hold a coefficient's digit.
;
; The sort is Pratt's form of Shell's, whose gaps are the numbers 2^a 3^b. Once keys that are 2g and
; 3g apart are in order, each key is out of order with at most one of its two neighbours at g. So
;
;     key[k] = max(key[k - g], min(key[k], key[k + g]))
;
; puts them in order, for all k at once: a pass is pointwise arithmetic, in constant time.

; One 16-bit half of every key. The margins give the first and last keys their neighbours.
.layout Halves
    least,    2 * N
    keys,     2 * SENT
    greatest, 2 * N
.endlayout

.buffer lows, Halves
.buffer highs, Halves
.slot   low, PARTS
.slot   high, PARTS
.slot   neighbours, 4 * PARTS           ; each has its own, so that the codec can run ahead
.slot   low_difference
.slot   high_difference
.reg    ahead, behind                   ; the gap in bytes, and its negative

; No instruction reads 30 bits. So each half of a field is cut into two bytes, and those of a field
; come back together in one coefficient.
.macro make_keys coins
    .for I, (2 * SENT + N - 1) / N
        .const count = min(N, 2 * SENT - I * N)
        unpack neighbours[I], coins + I * N * 15 / 8, 15, count=count
        pack lows.keys + I * N, neighbours[I], 8, count=count
        extract neighbours[I], neighbours[I], 8, 7
        pack highs.keys + I * N, neighbours[I], 8, count=count
    .endfor
    read low, lows.keys, 16, SENT
    read high, highs.keys, 16, SENT

    fill ring.polynomial, 0, SENT
    fill ring.polynomial, 1, WEIGHT / 2
    fill ring.polynomial + WEIGHT / 2, 2, WEIGHT / 2
    read t, ring.polynomial, 8, SENT
    .loop i, PARTS
        maci low_difference, high[i], 256, low[i]       ; the first half + 256 times the second
        extract low[i], low[i], 8, 8
        extract high[i], high[i], 8, 7
        maci high[i], high[i], 256, low[i]              ; the second half
        maci low[i], high[i], -256, low_difference      ; the first
        maci low[i], low[i], 4, t[i]
        extract spare, low[i], 16, 1
        maci high[i], high[i], 2, spare
    .endloop

    ; Keys are signed, so their top bit is inverted.
    write lows.keys, low, 16, SENT
    .for I, PARTS
        pack highs.keys + 2 * N * I, high[I], 16, 1 << 15, count=min(N, SENT - I * N)
    .endfor
    fill lows.least, 0
    fill highs.least, 0
    fill lows.greatest, 0xFF
    fill highs.greatest, 0xFF
    read low, lows.keys, 16, PARTS * N
    read high, highs.keys, 16, PARTS * N
.endmacro

; Each key of part I becomes the lesser, or else the greater, of itself and the one `offset` bytes
; from it. `other` is two slots.
.macro choose I, offset, other, lesser
    unpack other[0], lows.keys + 2 * N * I + offset, 16
    unpack other[1], highs.keys + 2 * N * I + offset, 16
    sub low_difference, low[I], other[0]
    sub high_difference, high[I], other[1]
    scale_add.centred.signed spare, low_difference, 1, 0, 1, high_difference    ; with the borrow
    .if lesser
        scale.centred spare, spare, 1, 0, 1                     ; 1 where the key is below the other
    .else
        scale.centred.signed spare, spare, 1, 0, 1              ; -1 there
    .endif
    mac low[I], spare, low_difference, lesser ? other[0] : low[I]
    mac high[I], spare, high_difference, lesser ? other[1] : high[I]
.endmacro

.subroutine sorting_pass, link
    .for I, PARTS
        pack lows.keys + 2 * N * I, low[I], 16
        pack highs.keys + 2 * N * I, high[I], 16
    .endfor
    set behind, 0
    dec behind, ahead
    .for I, PARTS
        bge ahead, 2 * (SENT - I * N), none_ahead
        choose I, ahead, neighbours[4 * I], lesser=1
    none_ahead:
        bge ahead, 2 * (I + 1) * N, none_behind
        choose I, behind, neighbours[4 * I + 2], lesser=0
    none_behind:
    .endfor
.endsubroutine

; The passes for `gap` times each power of 2, and with `threes` of 3 too, from the largest down.
.macro sort gap, threes
    .if gap < SENT
        .if threes
            sort 3 * gap, threes=1
        .endif
        sort 2 * gap, threes=0
        set ahead, 2 * gap
        call link, sorting_pass
    .endif
.endmacro

.macro fixed_type x, coins
    make_keys coins
    sort 1, threes=1
    .loop i, PARTS
        scale x[i], low[i], (1 << 24) - 1, 1 << 23, 2           ; 3 after the last key
    .endloop
    mod_3 x
.endmacro
