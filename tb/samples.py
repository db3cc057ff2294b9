"""Seeded data for the Python tests."""

import hashlib
import random
from collections.abc import Callable


def draws(seed: int) -> Callable[[int], bytes]:
    """A function that gives the next bytes of a series."""
    return random.Random(seed).randbytes


def noise(length: int, seed: int = 0) -> bytes:
    return draws(seed)(length)


def falcon_case(n: int, message: bytes) -> tuple[bytes, bytes]:
    """A key and a signature. With the message's own point as the key, s1 = 0 and s2 = 1 sign it."""
    log_n, q, nonce = n.bit_length() - 1, 12289, noise(40)
    stream = hashlib.shake_256(nonce + message).digest(4 * n)
    candidates = (int.from_bytes(stream[at : at + 2]) for at in range(0, len(stream), 2))
    point = [value % q for value in candidates if value < 5 * q][:n]
    pk = bytes([log_n]) + int("".join(f"{c:014b}" for c in point), 2).to_bytes(14 * n // 8)
    s2 = int("000000011" + "000000001" * (n - 1), 2).to_bytes(9 * n // 8)
    return pk, bytes([0x30 + log_n]) + nonce + s2
