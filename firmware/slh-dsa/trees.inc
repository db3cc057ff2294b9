; What only the holder of SK.seed can compute: WOTS+ keys, and the XMSS trees above them.

.const TALLEST = max(HEIGHT, A)

.buffer chains, N, LEN
.buffer lefts, N, TALLEST               ; at each height, a node that awaits its right neighbour
.buffer path, N, TALLEST                ; the authentication path of leaf `target`
.reg    leaf, target, distance

.macro wots_secrets sk_seed
    set_type WOTS_PRF
    set at, 0
    .loop i, LEN
        F chains + at, i, 0, sk_seed
        inc at, N
    .endloop
    set_type WOTS_HASH
.endmacro

; Algorithm 6. All the chains take a step before any takes the next, so that no hash waits for the
; one before it. Neighbours share a line of memory, so the two halves take turns.
.macro wots_pkGen sk_seed
    .const HALF = LEN / 2
    wots_secrets sk_seed
    .loop step, W - 1
        set at, 0
        .loop i, HALF
            F chains + N * HALF + at, HALF + i, step, chains + N * HALF + at
            F chains + at, i, step, chains + at
            inc at, N
        .endloop
        F chains[LEN - 1], LEN - 1, step, chains[LEN - 1]
    .endloop
    T node, WOTS_PK, chains
.endmacro

; Algorithms 9 and 15 without their recursion. `node` is the next leaf of a tree, and climbs for as
; long as it is a right child. The last leaf thus ends as the root.
.macro add_leaf height, keep_path
    set index, leaf
    .if keep_path
        set distance, leaf
        xor distance, target
    .endif
    .for Z, height
        .if keep_path
            bne distance, 1, off_the_path
            copy path[Z], node
        off_the_path:
            shr distance, 1
        .endif
        set t, index
        mask t, 1
        bne t, 0, right_child
        copy lefts[Z], node
        jump done
    right_child:
        shr index, 1
        H node, Z + 1, index, lefts[Z], node
    .endfor
done:
.endmacro

; Leaves the root of the addressed tree in `node`.
.macro xmss_tree sk_seed, keep_path
    .loop leaf, 1 << HEIGHT
        set_key_pair leaf
        wots_pkGen sk_seed
        set_type TREE
        set_key_pair 0
        add_leaf HEIGHT, keep_path
    .endloop
.endmacro

; The checker cannot tell that a left child always comes before its right one.
.macro start_trees
    fill lefts, 0
    fill path, 0
.endmacro
