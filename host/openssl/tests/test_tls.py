"""TLS 1.3 on loopback, between `s_server` and `s_client`."""

import os
import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from places import logged

HYBRID = "X25519MLKEM768"
CLIENTS = 8


@contextmanager
def serving(command, group):
    line = f"s_server -accept 127.0.0.1:0 -www -tls1_3 -groups {group} -cert cert -key sk"
    with command.start(line) as server:
        try:
            address = next(text for text in server.stdout if text.startswith("ACCEPT")).split()[1]
            threading.Thread(target=server.stdout.read, daemon=True).start()
            yield server, address
        finally:
            server.kill()


def certify(stock, name):
    stock(f"req -x509 -newkey {name} -noenc -subj /CN=localhost -keyout sk -out cert")


def fetch(command, address, group):
    trust = "-CAfile cert -verify_return_error -verify_hostname localhost"
    line = f"s_client -connect {address} -groups {group} {trust} -ign_eof"
    output = command(line, "GET / HTTP/1.0\r\n\r\n")
    for sign in ("TLSv1.3", f"group: {group}", "Verification: OK", "HTTP/1.0 200 ok"):
        assert sign in output
    return output


@pytest.mark.parametrize(
    ("backend", "group", "kem", "dsa"),
    [
        ("rtl", HYBRID, "ml-kem-768", "ml-dsa-65"),
        ("model", "MLKEM512", "ml-kem-512", "ml-dsa-44"),
        ("model", "MLKEM768", "ml-kem-768", "ml-dsa-65"),
        ("model", "MLKEM1024", "ml-kem-1024", "ml-dsa-87"),
        ("model", "SecP384r1MLKEM1024", "ml-kem-1024", "ml-dsa-87"),
    ],
)
def test_jali_on_either_side(stock, ours, backend, group, kem, dsa):
    ours = ours.using(JALI_BACKEND=backend)
    certify(stock, dsa)
    for server, client, programs in (
        (ours, stock, [f"{kem}-encaps", f"{dsa}-sign"]),
        (stock, ours, [f"{kem}-keygen", f"{kem}-decaps", f"{dsa}-verify"]),
    ):
        with serving(server, group) as (_, address):
            assert f"signature type: {dsa.replace('-', '')}" in fetch(client, address, group)
        assert logged() == programs


def held_kib(process):
    return int(re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])


def test_many_handshakes_leave_the_server_no_larger(stock, ours):
    count = int(os.environ.get("JALI_HANDSHAKES", "64"))
    certify(stock, "ML-DSA-65")
    with serving(ours, HYBRID) as (server, address), ThreadPoolExecutor(CLIENTS) as pool:

        def shake(times):
            list(pool.map(lambda i: fetch(ours if i % 2 else stock, address, HYBRID), range(times)))

        shake(2 * CLIENTS)
        logged()
        before = held_kib(server)
        shake(count)
        after = held_kib(server)
    print(f"{count} handshakes: the server held {before} KiB before, and {after} KiB after")
    runs = Counter(logged())
    assert runs["ml-kem-768-encaps"] == runs["ml-dsa-65-sign"] == count
    assert runs["ml-kem-768-decaps"] == runs["ml-dsa-65-verify"] == count // 2
    assert after - before <= 64  # one lost public key in each of 64 handshakes would be more
