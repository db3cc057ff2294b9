"""Each masked gadget at a small width: how the masker drives it, and a flaw to plant in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

Ports = dict[str, int]  # in one cycle; an input that is left out is 0
Values = Sequence[int]


@dataclass(frozen=True)
class Gadget:
    name: str
    module: str
    parameters: dict[str, int]
    secrets: Values  # how many values each has
    randoms: Values  # likewise, for the masks and the fresh bits
    drive: Callable[[Values, Values], list[Ports]]
    output: str  # two shares, in the last cycle
    expected: Callable[[Values], int]
    flaw: tuple[str, str]  # the right text, and the wrong one
    modulus: int = 0  # of the output's shares, unless they are Boolean


def pair(value: int, mask: int, width: int = 1) -> int:
    return (value ^ mask) << width | mask


def drive_and(secrets: Values, randoms: Values) -> list[Ports]:
    """With no c, whose mask could stand in for the gate's own."""
    *masks, fresh = randoms
    shares = dict(zip(("a_i", "b_i"), map(pair, secrets, masks), strict=True))
    return [{"enable_i": 1, "random_i": fresh, **shares}, {}]


def drive_chi(secrets: Values, randoms: Values) -> list[Ports]:
    return [{"enable_i": 1, "plane_i": pair(secrets[0], randoms[0], 5), "random_i": randoms[1]}, {}]


def chi(secrets: Values) -> int:
    """An unpacked array's first element is its highest."""
    a = [secrets[0] >> 4 - x & 1 for x in range(5)]
    return sum((a[x] ^ ~a[(x + 1) % 5] & a[(x + 2) % 5]) << 4 - x for x in range(5))


def drive_interval(secrets: Values, randoms: Values) -> list[Ports]:
    """Whether a number modulo 5 is 1 or 2. Bit n's gates take their fresh bits in cycle n."""
    first, fresh = randoms
    cycles = [{"enable_i": 1, "random_i": fresh & 0o1111 << n} for n in range(3)]
    cycles[0] |= {
        "low_i": (1 - first) % 5,
        "high_i": (3 - first) % 5,
        "x_i": (secrets[0] - first) % 5,
    }
    return [*cycles, {}]


def drive_counter(secrets: Values, randoms: Values) -> list[Ports]:
    """Two fields in a row, modulo 5, each with one bit that counts down."""
    cycles = [{"q_i": 5, "minus_i": 0b10} for _ in range(8)]
    for n in range(2):
        field = pair(secrets[n], randoms[n], 2)
        cycles[n + 1] |= {"valid_i": 1, "field_i": field, "random_i": randoms[n + 2]}
    return cycles


def flag_test(bits: int, mask: int, fresh: int) -> list[Ports]:
    return [
        {"test_i": 1, "passed_i": pair(bits, mask, 2), "random_i": fresh & 0b0011},
        {"random_i": fresh & 0b1100},
    ]


def drive_flag(secrets: Values, randoms: Values) -> list[Ports]:
    """Two tests as close as they may come. A choice between constants then shows the flag."""
    first, second = (flag_test(secrets[n], randoms[n], randoms[n + 2]) for n in range(2))
    choice = {"choose_i": 1, "if_set_i": 1, "random_i": randoms[4] << 4}
    return [{"clear_i": 1}, *first, *second, {}, choice, {}]


def drive_choice(secrets: Values, randoms: Values) -> list[Ports]:
    words = {"if_set_i": pair(secrets[1], randoms[1]), "if_clear_i": pair(secrets[2], randoms[2])}
    choice = {"choose_i": 1, "random_i": randoms[4] << 4, **words}
    return [{"clear_i": 1}, *flag_test(secrets[0], randoms[0], randoms[3]), {}, choice, {}]


def drive_output(secrets: Values, randoms: Values) -> list[Ports]:
    """The same secret twice in a row, under the same old mask."""
    word = pair(secrets[0], randoms[0], 2)
    first, second = ({"load_i": 1, "word_i": word, "first_i": mask} for mask in randoms[1:])
    return [first, {}, {}, {}, second, {}, {}, {}, {}]


GADGETS = [
    Gadget(
        "and",
        "jali_masked_and",
        {},
        (2, 2),
        (2, 2, 4),
        drive_and,
        "z_o",
        lambda s: s[0] & s[1],
        ("c_i[share] ^ random_i[1]", "c_i[share]"),
    ),
    Gadget(
        "chi",
        "jali_masked_chi",
        {"Width": 1},
        (32,),
        (32, 32),
        drive_chi,
        "plane_o",
        chi,
        ("random_i[Width*x+:Width]", "random_i[0+:Width]"),
    ),
    Gadget(
        "interval",
        "jali_masked_interval",
        {"Bits": 3},
        (5,),
        (5, 4096),
        drive_interval,
        "inside_o",
        lambda s: int(s[0] in (1, 2)),
        ("{carries[1] ^ x, carries[0]}", "{carries[1], carries[0] ^ x}"),
    ),
    Gadget(
        "counter",
        "jali_masked_counter",
        {"Bits": 3, "Terms": 2},
        (4, 4),
        (4, 4, 5, 5),
        drive_counter,
        "count_o",
        lambda s: ((s[1] & 1) - (s[1] >> 1)) % 5,
        ("reflected(random_i, down[0])", "reflected(random_i >> 1, down[0])"),
        modulus=5,
    ),
    Gadget(
        "flag",
        "jali_masked_flag",
        {"Width": 1},
        (4, 4),
        (4, 4, 16, 16, 4),
        drive_flag,
        "chosen_o",
        lambda s: int(s[0] & s[1] != 3),
        (".random_i(random_i[3:2])", ".random_i({1'b0, random_i[2]})"),
    ),
    Gadget(
        "choice",
        "jali_masked_flag",
        {"Width": 1},
        (4, 2, 2),
        (4, 2, 2, 16, 4),
        drive_choice,
        "chosen_o",
        lambda s: s[2] if s[0] == 3 else s[1],
        (".c_i(if_set_i)", ".c_i({if_set_i[0], if_set_i[1]})"),
    ),
    Gadget(
        "output",
        "jali_masked_output",
        {"Width": 2},
        (4,),
        (4, 4, 4),
        drive_output,
        "data_o",
        lambda _: 0,
        ("loaded_q[2] ? held_q", "loaded_q[1] ? held_q"),
    ),
]
