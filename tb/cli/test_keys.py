"""Keys in PEM and DER, and random inputs. The files here are built from the ASN.1 by hand."""

import base64
import json
import os
import stat
from pathlib import Path

import pytest
from dilithium_py.ml_dsa import ML_DSA_44
from harness import given, jali, outputs_of, refused, succeeds, write
from kyber_py.ml_kem import ML_KEM_512

from tb.samples import noise

SEED, COINS = noise(32, 1), noise(64, 2)
PK, SK = ML_DSA_44.key_derive(SEED)
SIG = ML_DSA_44.sign(SK, b"", deterministic=True)
EK, DK = ML_KEM_512.key_derive(COINS)
DSA_44, DSA_65, KEM_512 = (bytes.fromhex("60864801650304" + n) for n in ("0311", "0312", "0401"))


def tlv(tag, *parts):
    size = len(body := b"".join(parts))
    length = size.to_bytes((size.bit_length() + 7) // 8 or 1)
    return bytes([tag]) + (length if size < 128 else bytes([0x80 + len(length)]) + length) + body


def public(oid, pk):
    return tlv(0x30, tlv(0x30, tlv(6, oid)), tlv(3, b"\0", pk))


def pkcs8(oid, contents, parameters=b""):
    return tlv(0x30, tlv(2, b"\0"), tlv(0x30, tlv(6, oid), parameters), tlv(4, contents))


def forms(oid, seed, sk):
    both = tlv(0x30, tlv(4, seed), tlv(4, sk))
    inner = {"seed": tlv(0x80, seed), "expanded": tlv(4, sk), "both": both}
    return {form: pkcs8(oid, contents) for form, contents in inner.items()}


def pem(label, der):
    text = base64.b64encode(der).decode()
    lines = [text[at : at + 64] for at in range(0, len(text), 64)]
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"]).encode()


SECRET = forms(DSA_44, SEED, SK)
SECRET_PEM, PUBLIC_PEM = pem("PRIVATE KEY", SECRET["both"]), pem("PUBLIC KEY", public(DSA_44, PK))
ENCRYPTED = tlv(0x30, tlv(0x30, tlv(6, bytes.fromhex("2a864886f70d01050d"))), tlv(4, SEED))


def signature_by(contents):
    return outputs_of("ml-dsa-44-sign", sk="@" + write("sk", contents), msg=b"")["sig"]


@pytest.mark.parametrize("encoding", ["pem", "der"])
@pytest.mark.parametrize("form", SECRET)
def test_each_form_is_written_and_read(encoding, form):
    def encoded(label, der):
        return pem(label, der) if encoding == "pem" else der

    options = ["--out=pk=pk", "--out=sk=sk", f"--key-format={encoding}", f"--key-form={form}"]
    for program, seed, oid, pk, sk in (
        ("ml-dsa-44-keygen", {"seed": SEED}, DSA_44, PK, SK),
        ("ml-kem-512-keygen", {"coins": COINS}, KEM_512, EK, DK),
    ):
        assert outputs_of(program, *options, **seed) == {"pk": pk, "sk": sk}
        assert Path("pk").read_bytes() == encoded("PUBLIC KEY", public(oid, pk))
        assert Path("sk").read_bytes() == encoded(
            "PRIVATE KEY", forms(oid, *seed.values(), sk)[form]
        )
        assert stat.S_IMODE(Path("sk").stat().st_mode) == 0o600
    sent = outputs_of("ml-kem-512-encaps", pk="@pk", coins="random")
    assert outputs_of("ml-kem-512-decaps", sk="@sk", ct=sent["ct"])["ss"] == sent["ss"]
    assert signature_by(encoded("PRIVATE KEY", SECRET[form])) == SIG


@pytest.mark.parametrize(
    "contents",
    [
        SECRET_PEM.replace(b"\n", b"\r\n"),
        SECRET_PEM.replace(b"\n", b"\r"),
        b"\xef\xbb\xbf" + SECRET_PEM,
        SECRET_PEM.rstrip(),
        "Bag Attributes: Zoë's\n".encode() + SECRET_PEM + b"\n\nnotes\n",
        pem("CERTIFICATE", SEED) + PUBLIC_PEM + SECRET_PEM,
    ],
    ids=["crlf", "cr", "bom", "no last break", "comments", "bundle"],
)
def test_pem_as_people_save_it(contents):
    assert signature_by(contents) == SIG


@pytest.mark.parametrize(
    ("cause", "contents"),
    {
        "a public key of ml-dsa-44, where a secret key belongs": PUBLIC_PEM,
        "a secret key of ml-dsa-65, not of ml-dsa-44": pkcs8(DSA_65, tlv(0x80, SEED)),
        "a secret key of ml-kem-512, not of ml-dsa-44": forms(KEM_512, COINS, DK)["both"],
        "a key of another algorithm, ED25519": pkcs8(b"\x2b\x65\x70", tlv(4, SEED)),
        "an encrypted key,": pem("ENCRYPTED PRIVATE KEY", ENCRYPTED),
        "an encrypted key": ENCRYPTED,
        "a key whose seed and expanded part disagree": forms(DSA_44, SEED, SK[:-1] + b"!")["both"],
        "a seed of 31 bytes, where ml-dsa-44 has 32": pkcs8(DSA_44, tlv(0x80, SEED[1:])),
        "a secret key of 32 bytes": pkcs8(DSA_44, tlv(4, SEED)),
        "a key of ml-dsa-44 in none of": pkcs8(DSA_44, tlv(0x80, SEED) + b"\0"),
        "a key of ml-dsa-44 in none": pkcs8(DSA_44, tlv(0x30, tlv(4, SEED))),
        "a key of ml-dsa-44 in": pkcs8(DSA_44, tlv(4, SK)[:-1]),
        "a key of ml-dsa-44 with parameters": pkcs8(DSA_44, tlv(0x80, SEED), tlv(5)),
        "an empty key": pkcs8(DSA_44, b""),
        "DER that is neither": tlv(0x30, tlv(4, SEED)),
        "PEM of the kind 'CERTIFICATE'": pem("CERTIFICATE", SEED),
        "PEM that is damaged or cut short": SECRET_PEM[:-100],
        "PEM whose BEGIN does not have a line": SECRET_PEM.replace(b"\n", b" "),
        "PEM, but the text is not UTF-8": SECRET_PEM.decode().encode("utf-16"),
        "2 keys, where one belongs": SECRET_PEM * 2,
    }.items(),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_key_is_refused_by_name(cause, contents):
    message = refused("run", "ml-dsa-44-sign", *given(sk="@" + write("key", contents), msg=b""))
    assert f"input 'sk': 'key' holds {cause}" in message


def test_a_key_of_the_right_size_and_another_scheme_is_refused():
    inputs = given(pk="@" + write("pk", PUBLIC_PEM), msg=b"", sig=SIG)
    assert "of ml-dsa-44, not of dilithium2" in refused("run", "dilithium2-verify", *inputs)


def test_keys_and_seeds_come_through_a_pipe():
    for key in (SK, SECRET_PEM):
        inputs = given(sk="@/dev/stdin", msg=b"")
        assert SIG.hex() in succeeds("run", "ml-dsa-44-sign", *inputs, input=key.decode("latin-1"))
    options = ["--in=seed=@/dev/stdin", "--out=sk=sk", "--key-format=pem"]
    succeeds("run", "ml-dsa-44-keygen", *options, input=SEED.decode("latin-1"))
    assert Path("sk").read_bytes() == SECRET_PEM


@pytest.mark.parametrize("command", ["run", "profile", "debug", "bench"])
def test_a_program_of_ones_own_takes_a_key_that_fits(command):
    write("own.s", f".input pk, {len(PK)}\n.output rho, 32\ncopy rho, pk, 32\nhalt ok\n")
    succeeds(command, "own.s", *given(pk="@" + write("pk", PUBLIC_PEM)))
    other = given(pk="@" + write("pk", public(KEM_512, EK)))
    assert "which has 800 bytes and not 1312" in refused(command, "own.s", *other)


def test_a_hash_based_key_has_one_form_and_its_signer_reads_a_file_twice():
    name, oid = "slh-dsa-shake-128f", bytes.fromhex("60864801650304031b")
    options = ["--out=pk=pk", "--out=sk=sk", "--key-format=der"]
    raw = outputs_of(f"{name}-keygen", *options, seed="random")
    assert Path("pk").read_bytes() == public(oid, raw["pk"])
    assert Path("sk").read_bytes() == pkcs8(oid, raw["sk"])
    message = noise(100_000, 3)
    sig = outputs_of(f"{name}-sign", sk="@sk", msg="@" + write("msg", message))["sig"]
    outputs_of(f"{name}-verify", pk="@pk", msg="@msg", sig=sig)
    keygen = ["run", f"{name}-keygen", "--in=seed=random", *options]
    assert "only one form" in refused(*keygen, "--key-form=seed")


def test_formats_that_do_not_apply():
    keygen = ["run", "saber-keygen", "--in=coins=random", "--out=pk=pk"]
    assert "'saber' has no standard form" in refused(*keygen, "--key-format=pem")
    assert "--key-format" in refused(*keygen, "--key-format=jwk")
    assert "needs --key-format" in refused(*keygen, "--key-form=seed")


def test_random_inputs(hasher):
    write("echo.s", ".input a, 1000\n.output b, 1000\ncopy b, a, 1000\nhalt ok\n")
    one, other = (outputs_of("echo.s", a="random")["b"] for _ in range(2))
    assert all(one[at : at + 20] != other[at : at + 20] for at in range(0, 1000, 20))
    assert "no fixed size" in refused("run", hasher, "--in=msg=random")
    assert "did you mean 'seed'" in refused("run", "ml-dsa-44-keygen", "--in=sed=random")


@pytest.mark.skipif("JALI_VECTORS" not in os.environ, reason="JALI_VECTORS is not set")
def test_keys_that_openssl_wrote():
    lines = Path(os.environ["JALI_VECTORS"], "keys/openssl.jsonl").read_text().splitlines()
    assert lines
    for case in map(json.loads, lines):
        name = case.pop("set")
        case = {key: bytes.fromhex(value) for key, value in case.items()}
        seed = {"seed" if "sig" in case else "coins": case["seed"]}
        for form in SECRET:
            options = ["--out=pk=pk", "--out=sk=sk", "--key-format=der", f"--key-form={form}"]
            outputs_of(f"{name}-keygen", *options, **seed)
            assert Path("pk").read_bytes() == case["public_der"]
            assert Path("sk").read_bytes() == case[f"{form}_der"]
            if "sig" in case:
                assert outputs_of(f"{name}-sign", sk="@sk", msg=case["msg"])["sig"] == case["sig"]
                inputs = given(pk="@pk", msg=case["msg"], sig=case["sig"])
                assert jali("run", f"{name}-verify", *inputs).returncode == 0
            else:
                assert outputs_of(f"{name}-decaps", sk="@sk", ct=case["ct"])["ss"] == case["ss"]
