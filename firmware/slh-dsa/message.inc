; What signing and verification share: the message's inputs, and the indices and digits that are
; cut from hashes.

.const TREE_BITS = (D - 1) * HEIGHT
.const SIGNATURE_BYTES = N * (1 + K * (1 + A) + D * (LEN + HEIGHT))

.layout MessageDigest
    md,   (K * A + 7) / 8
    tree, (TREE_BITS + 7) / 8
    leaf, (HEIGHT + 7) / 8
.endlayout

.buffer has_mprime, 1
.buffer has_digest, 1
.buffer ctx_length, 4
.buffer oid_length, 4
.buffer digest_length, 4

.input  msg, stream
.input  ctx, 255, optional, length=ctx_length
.input  digest, 64, min=28, length=digest_length, given=has_digest
.input  oid, 32, min=3, length=oid_length
.input  mprime, stream, given=has_mprime

.accept msg, ctx                        ; SLH-DSA (algorithms 22 and 24)
.accept digest, oid, ctx                ; HashSLH-DSA (algorithms 23 and 25)
.accept mprime                          ; the internal form (algorithms 19 and 20)

.buffer hashed, MessageDigest
.buffer indices, 2, K                   ; of the leaf that signs in each FORS tree
.buffer digits, LEN
.buffer roots, N, K
.slot   fields
.reg    layer, tree, checksum

; M' is 0 || |ctx| || ctx || msg, or 1 || |ctx| || ctx || oid || digest. An input that was left out
; is empty.
.macro absorb_message
    load t, has_mprime
    bne t, 0, formatted
    absorb has_digest
    load t, ctx_length
    absorb_int t, 1
    absorb ctx, t
    load t, oid_length
    absorb oid, t
    load t, digest_length
    absorb digest, t
formatted:
    absorb_stream
.endmacro

; H_msg, and its cutting up (algorithm 19, lines 5 to 13). Addresses the FORS key, whose number it
; leaves in `key_pair`.
.macro hash_message R, pk, key_pair
    rewind
    shake256
    absorb R
    absorb pk
    absorb_message
    squeeze hashed

    unpack.msb fields, hashed.md, A, count=K
    pack indices, fields, 16, count=K

    .const idx_tree = tweak.tree + sizeof(tweak.tree) - sizeof(hashed.tree)
    start_address pk.seed
    copy idx_tree, hashed.tree
    load t, hashed.tree
    mask t, 0xFF >> (-TREE_BITS % 8)
    store idx_tree, t

    load_int.big key_pair, hashed.leaf, sizeof(hashed.leaf)
    mask key_pair, (1 << HEIGHT) - 1
    set_key_pair key_pair
.endmacro

; The leaf that signs in FORS tree `tree`, counted through the whole forest.
.macro fors_leaf to
    set to, tree
    shl to, A
    set t, tree
    inc t, tree
    load_int t, indices + t, 2
    inc to, t
.endmacro

; Addresses the next layer, where the low bits of this one's tree choose the key pair.
.macro move_up key_pair
    .const last = tweak.tree + sizeof(tweak.tree) - 1
    load_int.big key_pair, last - 1, 2
    mask key_pair, (1 << HEIGHT) - 1
    .for I, sizeof(hashed.tree)
        load_int.big t, last - I - 2, 3
        shr t, HEIGHT
        store last - I, t
    .endfor
    set_layer layer + 1
.endmacro

; The digits in base 16 of `node`, and then of their checksum (algorithm 7, lines 1 to 7).
.macro wots_digits
    unpack.msb fields, node, 4, count=2 * N
    pack digits, fields, 8, count=2 * N
    set checksum, 2 * N * (W - 1)
    .for I, 2 * N
        load t, digits[I]
        dec checksum, t
    .endfor
    .for I, 3
        set t, checksum
        shr t, 4 * (2 - I)
        mask t, W - 1
        store digits[2 * N + I], t
    .endfor
.endmacro
