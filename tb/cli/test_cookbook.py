"""Each program of docs/program/cookbook.md, against plain Python."""

import random
import re
import struct
from pathlib import Path

import pytest
from harness import ROOT, outputs_of, refused, succeeds, write

TEXT = (ROOT / "docs/program/cookbook.md").read_text("utf-8")
RECIPES = dict(re.findall(r"(?ms)^## ([^\n]*).*?^```asm\n(.*?)^```", TEXT))


def pack(values, width):
    number = sum(value % 2**width << width * i for i, value in enumerate(values))
    return number.to_bytes(len(values) * width // 8, "little")


def draw(low, high, count=256):
    dice = random.Random(high - low + count)
    return [low, high, *(dice.randint(low, high) for _ in range(count - 2))]


def cook(title, **inputs):
    assert succeeds("check", write("recipe.s", RECIPES[title])) == ""
    (output,) = outputs_of("recipe.s", **inputs).values()
    return output


def test_every_recipe_is_tested():
    assert TEXT.count("```") == 2 * len(RECIPES)
    tested = re.findall(r'cook\(\s*"(.*?)"', Path(__file__).read_text("utf-8"))
    assert set(RECIPES) <= set(tested)


@pytest.mark.parametrize("numbers", [draw(0, 255), [255] * 256])
def test_sum(numbers):
    assert cook("Sum", numbers=bytes(numbers)) == pack([sum(numbers)], 16)


def test_broadcast():
    assert cook("Broadcast", value=b"\x34\xf2") == b"\x34\xf2" * 256


def test_modulo_3():
    numbers = draw(0, 65535)
    assert cook("Reduction modulo 3", numbers=pack(numbers, 16)) == bytes(x % 3 for x in numbers)


def test_decompression():
    ys = list(range(16)) * 16
    expected = [(3329 * y + 8) // 16 for y in ys]
    assert cook("Decompression", compressed=pack(ys, 4)) == pack(expected, 12)


def test_base_case_product():
    a, b = draw(0, 3328), draw(1, 3328)
    expected = []
    for i in range(128):
        gamma = pow(17, 2 * int(f"{i:07b}"[::-1], 2) + 1, 3329)
        (a0, a1), (b0, b1) = a[2 * i : 2 * i + 2], b[2 * i : 2 * i + 2]
        expected += [(a0 * b0 + a1 * b1 * gamma) % 3329, (a0 * b1 + a1 * b0) % 3329]
    inputs = {"left": pack(a, 12), "right": pack(b, 12)}
    assert cook("ML-KEM's base-case product", **inputs) == pack(expected, 12)

    short = re.sub(
        r"(?s)\.data table.*\.enddata", ".data table, 0, 1, 1", Path("recipe.s").read_text()
    )
    short = short.replace("gammas, table, 12", "gammas, table, 8, count=3\nntt gammas, gammas")
    assert outputs_of(write("short.s", short), **inputs)["product"] == pack(expected, 12)


@pytest.mark.parametrize(
    ("a", "s"), [(draw(-4096, 4095), draw(-4, 3)), ([-4096] * 256, [-4] * 256)]
)
def test_integer_product(a, s):
    expected = [
        sum(a[i] * s[k - i] * (1 if i <= k else -1) for i in range(256)) for k in range(256)
    ]
    assert cook("A product over the integers", wide=pack(a, 13), small=pack(s, 3)) == pack(
        expected, 13
    )


def test_wider_integer_product_is_refused():
    wider = (
        RECIPES["A product over the integers"].replace("* 3 /", "* 4 /").replace(", 3\n", ", 4\n")
    )
    assert "from -8388608 to 8388608" in refused("check", write("wider.s", wider))


def test_kmac():
    """NIST's first sample for KMAC128."""
    tag = cook("KMAC", key=bytes(range(0x40, 0x60)), msg=bytes(range(4)))
    assert tag.hex() == "e5780b0d3ea6f7d3a429c5706aa43a00fadbd7d49628839e3187243f456ee14e"


def test_sorting():
    keys = draw(-(2**31), 2**31 - 1, 676)
    assert cook("Sorting", keys=struct.pack("<676i", *keys)) == struct.pack("<676i", *sorted(keys))
