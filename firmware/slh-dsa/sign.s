; slh_sign_internal (FIPS 205, algorithm 19). The signature is larger than byte memory, so each part
; is sent as it is made. The message is read twice.
.include "routines.inc"
.include "message.inc"
.include "trees.inc"

.buffer has_rnd, 1
.input  sk, SecretKey, secret
.input  rnd, N, optional, given=has_rnd, secret
.output sig, SIGNATURE_BYTES, piecewise, public
.buffer R, N
.reg    first, signer

.macro PRF_msg
    load t, has_rnd
    bne t, 0, hedged
    copy rnd, sk.pk.seed
hedged:
    shake256
    absorb sk.prf
    absorb rnd
    absorb_message
    squeeze R
.endmacro

.macro fors_skGen index
    set_type FORS_PRF
    F node, 0, index, sk.seed
    set_type FORS_TREE
.endmacro

; Algorithm 16. Each tree is computed whole, so the public key needs no fors_pkFromSig.
.macro fors_sign
    set at, 0
    .loop tree, K
        fors_leaf target
        fors_skGen target
        send node

        set first, tree
        shl first, A
        .loop leaf, first, first + (1 << A)
            fors_skGen leaf
            F node, 0, leaf, node
            add_leaf A, keep_path=1
        .endloop
        send path, N * A
        copy roots + at, node, N
        inc at, N
    .endloop
    T node, FORS_ROOTS, roots
.endmacro

; Algorithm 7, of the message in `node`.
.macro wots_sign
    .declassify node, "a verifier computes this root from the signature"
    wots_digits
    wots_secrets sk.seed
    set at, 0
    .loop i, LEN
        load t, digits + i
        .loop step, 0, t                ; chain (algorithm 5)
            F chains + at, i, step, chains + at
        .endloop
        inc at, N
    .endloop
    send chains
.endmacro

    PRF_msg
    .declassify R, "it is in the signature"
    hash_message R, sk.pk, signer
    send R
    start_trees
    fors_sign

    ; ht_sign (algorithm 12), with xmss_sign (algorithm 10)
    set target, signer
    .loop layer, D
        set_key_pair target
        wots_sign
        xmss_tree sk.seed, keep_path=1
        send path, N * HEIGHT
        move_up target
    .endloop
    halt ok
