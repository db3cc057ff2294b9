; slh_verify_internal (FIPS 205, algorithm 20). The signature is larger than byte memory, so it is
; received in parts: first R and the FORS signature, and then that of each layer.
.include "routines.inc"
.include "message.inc"

.const GROUPS = (LEN + 4) / 5           ; of five chains

.layout ForsPart
    R,     N
    trees, N * (1 + A), K               ; a secret value and a path each
.endlayout

.layout XmssPart
    chains, N, LEN
    path,   N, HEIGHT
.endlayout

.input  pk, PublicKey
.input  sig, SIGNATURE_BYTES, piecewise, reject_length
.buffer fors, ForsPart
.buffer xmss, XmssPart
.reg    signer, root_at, digit0, digit1, digit2, digit3, digit4

; Takes `node` from leaf `index` to the root, by the path at `path` + at.
.macro climb path, height
    .loop i, height
        set t, index
        mask t, 1
        shr index, 1
        bne t, 0, right_child
        H node, i + 1, index, node, path + at
        jump next
    right_child:
        H node, i + 1, index, path + at, node
    next:
        inc at, N
    .endloop
.endmacro

; Algorithm 17.
.macro fors_pkFromSig
    set_type FORS_TREE
    set at, 0
    set root_at, 0
    .loop tree, K
        fors_leaf index
        F node, 0, index, fors.trees + at
        inc at, N
        climb fors.trees, A
        copy roots + root_at, node, N
        inc root_at, N
    .endloop
    T node, FORS_ROOTS, roots
.endmacro

; Where chain i + `first` starts. One past the last has nothing left to do.
.macro load_digit digit, first
    .if first + GROUPS > LEN
        set digit, W - 1
        bge i, LEN - first, done
    .endif
    load digit, digits + first + i
done:
.endmacro

.macro take_step digit, first
    blt step, digit, done
    F xmss.chains + N * first + at, first + i, step, xmss.chains + N * first + at
done:
.endmacro

; Algorithm 8. A hash that needs the one before it leaves Keccak idle for half of the time, so five
; chains advance together. Each joins in at its digit.
.macro wots_pkFromSig
    wots_digits
    set_type WOTS_HASH
    set at, 0
    .loop i, GROUPS
        load_digit digit0, 0
        load_digit digit1, GROUPS
        load_digit digit2, 2 * GROUPS
        load_digit digit3, 3 * GROUPS
        load_digit digit4, 4 * GROUPS
        .loop step, W - 1
            take_step digit0, 0
            take_step digit1, GROUPS
            take_step digit2, 2 * GROUPS
            take_step digit3, 3 * GROUPS
            take_step digit4, 4 * GROUPS
        .endloop
        inc at, N
    .endloop
    T node, WOTS_PK, xmss.chains
.endmacro

    receive fors
    hash_message fors.R, pk, signer
    fors_pkFromSig

    ; ht_verify (algorithm 13), with xmss_pkFromSig (algorithm 11)
    .loop layer, D
        receive xmss
        set_key_pair signer
        wots_pkFromSig
        set_type TREE
        set_key_pair 0
        set index, signer
        set at, 0
        climb xmss.path, HEIGHT
        move_up signer
    .endloop
    compare node, pk.root
    bfail refuse
    halt ok

refuse:
    halt invalid
