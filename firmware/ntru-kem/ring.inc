; Polynomials modulo x^DEGREE - 1, and their products.
;
; A polynomial takes PARTS slots, with zeros after its last coefficient. Coefficients are small
; signed integers, held modulo Saber's prime. As in ntru/mul.s, a product is a convolution by
; overlap-save: one factor is cut into windows of 256 coefficients and the other into blocks of 128,
; and the upper half of a window times a block is exact.
.include "common.inc"

.const PRIME = 16760833
.const PARTS = (DEGREE + N - 1) / N
.const BLOCK = N / 2
.const BLOCKS = (DEGREE + BLOCK - 1) / BLOCK
.const BIAS = 1 << 15                   ; makes a product's coefficients positive
.assert DEGREE * (1 << LOG_Q) / 2 + BIAS < PRIME / 2, "a product with a ternary factor must be exact"

; Polynomials pass through it with 16 bits a coefficient, to be cut up or moved along.
.layout Ring
    before,     2 * BLOCK
    polynomial, 2 * DEGREE
.endlayout

.buffer ring, Ring
.slot   minus_phi, PARTS                ; -(1 + x + ... + x^(DEGREE - 1))
.slot   windows, 2 * BLOCKS - 1         ; from the last to the first
.slot   blocks, BLOCKS
.slot   sums, BLOCKS
.slot   spare
.reg    i, last, link

; Reads or writes the first `count` coefficients. A field is unsigned, and keeps the low bits.
.macro read x, from, width, count=DEGREE
    .for I, PARTS
        unpack x[I], from + I * N * width / 8, width, count=min(N, count - I * N)
    .endfor
.endmacro

.macro write to, x, width, count=DEGREE
    .for I, PARTS
        pack.signed to + I * N * width / 8, x[I], width, count=min(N, count - I * N)
    .endfor
.endmacro

.macro start_ring
    modulus PRIME
    fill ring.before, 0xFF
    .for I, PARTS
        unpack.signed minus_phi[I], ring.before, 1, count=min(N, DEGREE - I * N)
    .endfor
.endmacro

; d = a modulo 2^bits, centred.
.macro wrap d, a, bits, bound=0
    scale.centred.signed d, a, (1 << 24) - 1, 1 << 23, bits, bound=bound
.endmacro

; The fail flag is set if a coefficient's magnitude is then `bound` or more.
.macro mod_q x, bound=0
    .loop i, PARTS
        wrap x[i], x[i], LOG_Q, bound
    .endloop
.endmacro

; Leaves -1, 0 and 1.
.macro mod_3 x
    .loop i, PARTS
        scale.centred.signed spare, x[i], (1 << 24) / 3, 1 << 23, 16
        maci x[i], spare, -3, x[i]
    .endloop
.endmacro

; Coefficient 0 of d = `factor` times the sum of x's coefficients. That coefficient of an inverse
; transform is the mean of its input.
.macro sum_coefficients d, x, factor
    .for I, 1, PARTS
        add d, I == 1 ? x[0] : d, x[I]
    .endfor
    muli d, d, factor * N
    intt d, d
.endmacro

.macro left_factor a
    write ring.polynomial, a, 16
    call link, transform_windows
.endmacro

.macro right_factor b
    write ring.polynomial, b, 16
    call link, transform_blocks
.endmacro

; d = BIAS + the sums, modulo 2^16. With `mod_phi`, its last coefficient is taken from all, and the
; bias with it.
.macro take_product d, mod_phi
    call link, transform_back
    read d, ring.polynomial, 16
    .if mod_phi
        load_int last, ring.polynomial + 2 * (DEGREE - 1), 2
        .loop i, PARTS
            maci d[i], minus_phi[i], last, d[i]
        .endloop
    .endif
.endmacro

; d = a b, where b is ternary: to be reduced modulo q or, with `mod_phi` and a ternary a, modulo 3.
.macro multiply d, a, b, mod_phi=0
    left_factor a
    right_factor b
    call link, convolve
    take_product d, mod_phi
.endmacro

.subroutine transform_windows, link
    copy ring.before, ring.polynomial + 2 * (DEGREE - BLOCK)
    .for D, 1 - BLOCKS, BLOCKS
        ; Window D ends just before coefficient (D + 1) BLOCK, counted round the ring.
        .const window = windows[BLOCKS - 1 - D]
        .const first = (D - 1) * BLOCK + (D < 0 ? DEGREE : 0)
        unpack.signed window, ring.polynomial + 2 * first, 16, count=min(N, DEGREE - first)
        ntt window, window
    .endfor
.endsubroutine

.subroutine transform_blocks, link
    .for J, BLOCKS
        .const first = J * BLOCK
        unpack.signed blocks[J], ring.polynomial + 2 * first, 16, count=min(BLOCK, DEGREE - first)
        ntt blocks[J], blocks[J]
    .endfor
.endsubroutine

.subroutine convolve, link
    .for I, BLOCKS
        inner_product sums[I], windows[I], blocks, BLOCKS
    .endfor
.endsubroutine

; From the last block to the first, so that each overwrites the lower half of the one before.
.subroutine transform_back, link
    .for I, BLOCKS
        .const first = (BLOCKS - 2 - I) * BLOCK
        intt sums[I], sums[I]
        pack.signed ring.polynomial + 2 * first, sums[I], 16, BIAS, count=min(N, DEGREE - first)
    .endfor
.endsubroutine
