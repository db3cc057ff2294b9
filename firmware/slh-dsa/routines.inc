; SLH-DSA's keys, addresses and hash functions (FIPS 205, sections 4 and 11.1), under its names.
; A set gives n, d, a and k, and h' as HEIGHT.

.const W = 16
.const LEN = 2 * N + 3                  ; chains of a WOTS+ key

.layout PublicKey
    seed, N
    root, N
.endlayout

.layout SecretKey
    seed, N
    prf,  N
    pk,   PublicKey, public
.endlayout

; How every hash of a tree or a chain begins: PK.seed, and ADRS as far as it changes slowly.
.layout Tweak
    seed,     N
    layer,    4
    tree,     12
    type,     4
    key_pair, 4
    zeros,    3
.endlayout

.const WOTS_HASH = 0
.const WOTS_PK = 1
.const TREE = 2
.const FORS_TREE = 3
.const FORS_ROOTS = 4
.const WOTS_PRF = 5
.const FORS_PRF = 6

.buffer tweak, Tweak
.buffer node, N
.reg    i, at, step, index, t           ; `at` is N i, where i counts values

.macro start_address pk_seed
    fill tweak, 0
    copy tweak.seed, pk_seed
.endmacro

.macro set_layer layer
    store tweak.layer + 3, layer
.endmacro

.macro set_type type
    store tweak.type + 3, type
.endmacro

.macro set_key_pair key_pair
    store.big tweak.key_pair + 2, key_pair, 2
.endmacro

; ADRS ends with a chain and a step, or with a height and an index.
.macro start_hash first, second
    shake256
    absorb tweak
    absorb_int first, 2
    absorb_int.big second, 3
.endmacro

; Given SK.seed, this is PRF.
.macro F to, first, second, from
    start_hash first, second
    absorb from, N
    squeeze to, N
.endmacro

.macro H to, height, index, left, right
    start_hash height, index
    absorb left, N
    absorb right, N
    squeeze to, N
.endmacro

.macro T to, type, values
    set_type type
    start_hash 0, 0
    absorb values
    squeeze to
.endmacro
