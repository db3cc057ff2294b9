; A hash-based signer with the loops, memory and hashes of SLH-DSA-SHAKE-128s: Winternitz chains
; inside Merkle trees inside layers, after a forest of few-time trees. It is a test for the checker,
; and is not SLH-DSA: its addresses and indices are encoded otherwise.

.if !defined(HEIGHT)
    .const HEIGHT = 9                   ; of a layer's tree
    .const LAYERS = 7
    .const FOREST_HEIGHT = 12
    .const FOREST = 14                  ; trees
.endif
.const N = 16
.const STEPS = 15                       ; of a chain
.const CHAINS = 2 * N + 3

.layout SecretKey
    seed,    N
    prf,     N
    pk_seed, N, public
    pk_root, N, public
.endlayout

.layout Signature
    r,      N
    forest, N * (1 + FOREST_HEIGHT), FOREST
    layers, N * (CHAINS + HEIGHT), LAYERS
.endlayout

.buffer msg_length, 4
.input  msg, 255, length=msg_length
.buffer stack, N, max(HEIGHT, FOREST_HEIGHT) + 1
.input  sk, SecretKey, secret           ; next to the stack, so that an overrun would reach it
.output sig, Signature
.buffer indices, 2, FOREST + LAYERS     ; of the leaf that signs in each tree
.buffer roots, N, FOREST
.buffer root, N
.buffer ends, N, CHAINS
.buffer digits, CHAINS
.reg    tree, leaf, target, chain, step, limit, at, top, bit, t, u, sibling, out, auth, link

.macro start_hash type, position
    shake256
    absorb sk.pk_seed
    absorb_int tree, 1
    absorb_int type, 1
    absorb_int leaf, 2
    absorb_int position, 3
.endmacro

.macro read_target height
    load target, indices + tree + 1
    .for I, 8
        inc target, target
    .endfor
    load t, indices + tree
    inc target, t
    mask target, (1 << height) - 1
.endmacro

.macro forest_secret to
    start_hash 6, 0
    absorb sk.seed
    squeeze to, N
.endmacro

; Leaves the root at the bottom of the stack, and the target's authentication path at sig + out.
.macro tree_hash height, in_forest
    set top, 0
    .loop leaf, 1 << height
        .if in_forest
            forest_secret stack + top
            start_hash 3, 0
            absorb stack + top, N
        .else
            set at, 0
            set limit, STEPS
            .loop chain, CHAINS
                call link, walk_chain
                inc at, N
            .endloop
            start_hash 1, 0
            absorb ends
        .endif
        squeeze stack + top, N
        set bit, 1
        set auth, out
    climb:
        ; The node is on the path if its leaves' high bits are the target's with `bit` flipped.
        set u, 0
        dec u, bit
        set sibling, target
        mask sibling, u
        inc sibling, bit
        set t, target
        mask t, bit
        dec sibling, t
        dec sibling, t
        mask u, leaf
        bne sibling, u, off_path
        copy sig + auth, stack + top, N
    off_path:
        set t, leaf
        mask t, bit
        beq t, 0, pushed
        dec top, N
        start_hash 2, bit
        absorb stack + top, 2 * N
        squeeze stack + top, N
        inc bit, bit
        inc auth, N
        jump climb
    pushed:
        inc top, N
    .endloop
    inc out, height * N
.endmacro

; Splits t into two digits of base 16, at digits + at. There is no shift, so it counts.
.macro split
    set u, 0
again:
    blt t, 16, done
    dec t, 16
    inc u, 1
    jump again
done:
    fill digits + at, u, 1
    fill digits + at + 1, t, 1
.endmacro

    fill sig, 0
    load t, msg_length
    shake256
    absorb sk.prf
    absorb msg, t
    squeeze sig.r
    .declassify sig.r, "it is in the signature"
    shake256
    absorb sig.r
    absorb sk.pk_seed
    absorb sk.pk_root
    absorb msg, t
    squeeze indices

    set out, N
    set chain, 0
next_in_forest:
    read_target FOREST_HEIGHT
    set leaf, target
    forest_secret sig + out
    inc out, N
    tree_hash FOREST_HEIGHT, 1
    copy roots + chain, stack, N
    inc chain, N
    inc tree, 2
    blt tree, 2 * FOREST, next_in_forest
    start_hash 4, 0
    absorb roots
    squeeze root

next_layer:
    .declassify root, "a verifier computes it from the signature"
    set at, 0
    set bit, 2 * N * STEPS              ; the checksum
    .loop chain, N
        load t, root + chain
        split
        dec bit, u
        dec bit, t
        inc at, 2
    .endloop
    set t, bit
    split
    fill digits + at + 2, t, 1
    set t, u
    split

    read_target HEIGHT
    set leaf, target
    set at, 0
    .loop chain, CHAINS
        load limit, digits + chain
        call link, walk_chain
        inc at, N
    .endloop
    copy sig + out, ends, sizeof(ends)
    inc out, sizeof(ends)
    tree_hash HEIGHT, 0
    copy root, stack, N
    inc tree, 2
    blt tree, 2 * (FOREST + LAYERS), next_layer
    halt ok

; Takes `limit` steps from the chain's secret start, at ends + at.
walk_chain:
    start_hash 5, chain
    absorb sk.seed
    squeeze ends + at, N
    .loop step, limit
        start_hash 0, chain
        absorb_int step, 1
        absorb ends + at, N
        squeeze ends + at, N
    .endloop
    ret link
