"""Keys, signatures and ciphertexts pass both ways between Jali and the stock `openssl`."""

import re
import subprocess
from pathlib import Path

import pytest
from places import HASH_SIGNERS, JALI, KEMS, MODULE, QUICK_HASH_SIGNERS, ROOT, SIGNERS, logged

FORMS = {"both": "seed-priv", "seed": "seed-only", "expanded": "priv-only"}


def jali(line):
    result = subprocess.run([JALI, "run", *line.split()], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def same(one, other):
    return Path(one).read_bytes() == Path(other).read_bytes()


@pytest.fixture(autouse=True)
def message():
    Path("msg").write_bytes(bytes(range(256)) * 5)


@pytest.mark.parametrize("name", KEMS + SIGNERS)
def test_the_same_seed_gives_the_same_files(stock, ours, name):
    port, seed = ("coins", bytes(range(64))) if name in KEMS else ("seed", bytes(range(32)))
    generate = f"genpkey -algorithm {name} -pkeyopt hexseed:{seed.hex()}"
    keygen = f"{name.lower()}-keygen --in {port}={seed.hex()} --out pk=pk --out sk=sk"
    for encoding in ("pem", "der"):
        for form, theirs in FORMS.items():
            choice = f"-provparam {name[:6].lower()}.output_formats={theirs}"
            stock(f"{generate} {choice} -outform {encoding} -out stock.sk -outpubkey stock.pk")
            jali(f"{keygen} --key-format {encoding} --key-form {form}")
            assert same("sk", "stock.sk")
            assert same("pk", "stock.pk")
    ours(f"{generate} -out provider.sk")
    stock(f"{generate} -out stock.sk")
    assert same("provider.sk", "stock.sk")
    assert logged() == [f"{name.lower()}-keygen"]


@pytest.mark.parametrize("name", KEMS)
def test_ciphertexts(stock, ours, name):
    kem = name.lower()
    stock(f"genpkey -algorithm {name} -out sk -outpubkey pk")
    for sender, receiver, operation in ((stock, ours, "decaps"), (ours, stock, "encaps")):
        sender("pkeyutl -encap -pubin -inkey pk -out ct -secret sent")
        receiver("pkeyutl -decap -inkey sk -in ct -secret received")
        assert same("sent", "received")
        assert logged() == [f"{kem}-{operation}"]

    jali(f"{kem}-encaps --in pk=@pk --in coins=random --out ct=ct --out ss=sent")
    stock("pkeyutl -decap -inkey sk -in ct -secret received")
    assert same("sent", "received")
    stock("pkeyutl -encap -pubin -inkey pk -out ct -secret sent")
    jali(f"{kem}-decaps --in sk=@sk --in ct=@ct --out ss=received")
    assert same("sent", "received")


@pytest.mark.parametrize("name", QUICK_HASH_SIGNERS)
def test_slh_dsa_makes_the_same_keys_and_signatures(stock, ours, name):
    seed = bytes(range(3 * int(name[-4:-1]) // 8)).hex()
    for who, command in (("stock", stock), ("ours", ours)):
        command(
            f"genpkey -algorithm {name} -pkeyopt hexseed:{seed} -out {who}.sk -outpubkey {who}.pk"
        )
        options = "-pkeyopt context-string:A -pkeyopt deterministic:1"
        command(f"pkeyutl -sign -inkey stock.sk -in msg {options} -out {who}.sig")
    assert logged() == [f"{name.lower()}-{operation}" for operation in ("keygen", "sign")]
    jali(f"{name.lower()}-keygen --in seed={seed} --key-format pem --out pk=pk --out sk=sk")
    assert all(same(f"stock.{part}", f"ours.{part}") for part in ("pk", "sk", "sig"))
    assert all(same(f"stock.{part}", part) for part in ("pk", "sk"))


@pytest.mark.parametrize("name", HASH_SIGNERS)
def test_slh_dsa_verifies_what_openssl_signs(stock, ours, name):
    stock(f"genpkey -algorithm {name} -out sk -outpubkey pk")
    stock("pkeyutl -sign -inkey sk -in msg -out sig")
    jali(f"{name.lower()}-verify --in pk=@pk --in msg=@msg --in sig=@sig")
    ours("pkeyutl -verify -pubin -inkey pk -in msg -sigfile sig")
    ours.refuses("pkeyutl -verify -pubin -inkey pk -in pk -sigfile sig")
    assert logged() == [f"{name.lower()}-verify"] * 2


@pytest.mark.parametrize("name", SIGNERS)
def test_signatures(stock, ours, name):
    dsa = name.lower()
    sign = "pkeyutl -sign -inkey sk -in msg -out sig -pkeyopt context-string:A"
    verify = "pkeyutl -verify -pubin -inkey pk -in msg -sigfile sig -pkeyopt context-string:"
    stock(f"genpkey -algorithm {name} -out sk -outpubkey pk")
    for signer, verifier, runs in ((stock, ours, ["verify"] * 2), (ours, stock, ["sign"])):
        signer(sign)
        verifier(verify + "A")
        verifier.refuses(verify + "B")
        assert logged() == [f"{dsa}-{operation}" for operation in runs]

    jali(f"{dsa}-sign --in sk=@sk --in msg=@msg --in ctx=41 --in rnd=random --out sig=sig")
    stock(verify + "A")
    stock(sign)
    jali(f"{dsa}-verify --in pk=@pk --in msg=@msg --in ctx=41 --in sig=@sig")


@pytest.mark.parametrize("form", FORMS.values())
def test_the_provider_takes_each_form(stock, ours, form):
    stock(f"genpkey -algorithm ML-DSA-44 -provparam ml-dsa.output_formats={form} -out sk")
    sign = "pkeyutl -sign -inkey sk -in msg -pkeyopt deterministic:1 -out "
    stock(sign + "theirs")
    ours(sign + "ours")
    assert same("ours", "theirs")
    assert logged() == ["ml-dsa-44-sign"]


def test_a_certificate_and_a_signed_message(stock, ours):
    ours("req -x509 -newkey ML-DSA-65 -noenc -subj /CN=jali -keyout sk -out cert")
    stock("verify -check_ss_sig -CAfile cert cert")
    assert logged() == ["ml-dsa-65-keygen", "ml-dsa-65-sign"]
    ours("cms -sign -md sha512 -binary -nodetach -signer cert -inkey sk -in msg -out signed")
    stock("cms -verify -CAfile cert -in signed -out opened")
    assert same("msg", "opened")
    assert logged() == ["ml-dsa-65-sign"]


@pytest.mark.parametrize("form", FORMS.values())
def test_without_a_core_nothing_is_done_in_software(stock, ours, form):
    stock(f"genpkey -algorithm ML-KEM-512 -provparam ml-kem.output_formats={form} -out kem")
    stock(f"genpkey -algorithm ML-DSA-44 -provparam ml-dsa.output_formats={form} -out dsa")
    stock("pkeyutl -encap -inkey kem -out ct -secret ss")
    stock("pkeyutl -sign -inkey dsa -in msg -out sig")
    broken = ours.using(JALI_BACKEND="uio", JALI_DEVICE="absent")
    for line in (
        "genpkey -algorithm ML-DSA-44",
        "pkeyutl -encap -inkey kem -out ct2 -secret ss",
        "pkeyutl -decap -inkey kem -in ct -secret ss",
        "pkeyutl -sign -inkey dsa -in msg",
        "pkeyutl -verify -inkey dsa -in msg -sigfile sig",
    ):
        assert "cannot use the device 'absent'" in broken.refuses(line)


def test_the_configuration_holds_settings(ours):
    text = MODULE.with_suffix(".cnf").read_text()
    edited = ours.using(OPENSSL_CONF="edited.cnf")
    Path("edited.cnf").write_text(text.replace("[jali]\n", "[jali]\nbackend = fpga\n"))
    assert "unknown back end 'fpga'" in edited.refuses("genpkey -algorithm ML-KEM-512")
    assert "back end rtl" in edited.using(OPENSSL_CONF="edited.cnf", JALI_BACKEND="rtl")(
        "list -providers -verbose"
    )


def test_the_manuals_commands(ours):
    page = (ROOT / "docs/integrate/openssl.md").read_text()
    block = re.search(r"(?s)```sh\n(openssl .*?)```", page)[1]
    for line in block.splitlines():
        ours(line.removeprefix("openssl "))
    assert logged() == [f"ml-dsa-65-{operation}" for operation in ("keygen", "sign", "verify")]


def test_an_encrypted_key_is_refused_by_name(stock):
    stock("genpkey -algorithm ML-DSA-44 -out plain")
    for encoding in ("pem", "der"):
        stock(f"pkcs8 -topk8 -in plain -passout pass:word -outform {encoding} -out sk")
        words = [JALI, "run", "ml-dsa-44-sign", "--in=sk=@sk", "--in=msg="]
        assert (
            "'sk' holds an encrypted key"
            in subprocess.run(words, capture_output=True, text=True).stderr
        )
