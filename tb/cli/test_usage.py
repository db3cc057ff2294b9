"""Bad input gets a message that names the cause, and the right exit code."""

import pytest
from harness import DATA, given, outputs_of, refused, run, succeeds, write

COMMANDS = ["list", "asm", "check", "disasm", "run", "profile", "debug", "kat", "bench"]
COMMANDS += ["stress", "offload"]


def test_help_names_every_command():
    text = succeeds("--help")
    for command in COMMANDS:
        assert f"\n  {command} " in text
        assert f"Example:\n  jali {command}" in succeeds(command, "--help")


def test_version():
    assert succeeds("--version").startswith("jali 0.")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "name a command"),
        ("bnech", "did you mean 'bench'"),
        ("list extra", "extra"),
        ("bench --jobs 0", "--jobs takes a whole number from 1 to 255"),
        ("run", "program is required"),
        ("run echo.s --fast", "--fast"),
        ("run echo.s --backend fpga", "unknown back end 'fpga'"),
        ("run echo.s --build huge", "unknown build 'huge'"),
        ("bench --backend uio --build standard", "only to a simulated core"),
        ("run echo.s --core rtl", "--core applies only to --backend soc"),
        ("run echo.s --backend soc --core soc", "unknown core 'soc'"),
        ("run echo.s --backend soc --dma-bytes-per-cycle nan", "from 0.01 to 8"),
        ("run echo.s --backend soc --register-cycles 65536", "from 0 to 65535"),
        ("run echo.s --max-cycles -1", "--max-cycles"),
        ("run echo.s --max-cycles 4294967296", "from 0 to 4294967295"),
        ("run echo.s --max-cycles 1e6", "not '1e6'"),
        ("run echo.s --stall-seed x", "--stall-seed takes a whole number"),
        ("run echo.s --in", "--in"),
        ("run echo.s --in data", "NAME=HEX"),
        ("run echo.s --in =00", "NAME=HEX"),
        ("run echo.s --in data=00 --in data=01", "'data' is given twice"),
        ("run echo.s --in data=0g", "input 'data': bad hex: 'g' at position 2"),
        ("run echo.s --in data=123", "odd number of digits"),
        ("run echo.s --in data=echo.s", "write data=@echo.s"),
        ("run echo.s --in data=", "must have 13 bytes, not 0"),
        ("run echo.s --in data=@absent", "cannot read 'absent': No such file"),
        ("run echo.s --in data=@.", "Is a directory"),
        ("run echo.s --in data=@/dev/zero", "has more than"),
        ("run echo.s", "missing input 'data' (13 bytes)"),
        ("run echo.s --in date=00", "unknown input 'date'"),
        ("run echo.s --in date=00", "did you mean 'data'"),
        ("run echo.s --out haed=file", "unknown output 'haed'"),
        ("run echo.s --out head", "NAME=FILE"),
        ("run echo.s --wave wave.fst", "the model has no waveform"),
        ("run absent.s", "cannot read 'absent.s'"),
        ("run /dev/zero", "too long"),
        ("run dilithium3-sing", "did you mean 'dilithium3-sign'"),
        ("run dilithium3-sign", "missing inputs 'sk' (4000 bytes), 'msg' (any length)"),
        ("run saber-keygen -D X=1", "only to a source file"),
        ("asm echo.s", "--output is required"),
        ("asm absent.s -o x.bin", "cannot read 'absent.s'"),
        ("asm echo.s -o x.bin -D X=one", "-D X=one"),
        ("asm echo.s -o echo.s", "would destroy"),
        ("disasm absent.bin", "cannot read 'absent.bin'"),
        ("disasm echo.s", "echo.s"),
        ("kat absent.rsp", "cannot read 'absent.rsp'"),
        ("kat echo.s", "echo.s"),
        ("bench saber-encap", "did you mean 'saber-encaps'"),
        ("bench --mean-of 0", "--mean-of takes a whole number from 1"),
    ],
)
@pytest.mark.usefixtures("echo")
def test_wrong_usage(line, cause):
    assert cause in refused(*line.split())


@pytest.mark.parametrize(
    "text",
    [
        "0x" + DATA.hex(),
        DATA.hex().upper(),
        DATA.hex(" "),
        DATA.hex("\n", 4) + "\r\n",
        " ".join(map(hex, DATA)),
    ],
)
def test_spellings_of_hex(echo, text):
    assert outputs_of(echo, data=text) == {"head": DATA[:5], "tail": DATA[5:]}


@pytest.mark.parametrize(
    ("program", "inputs", "cause"),
    [
        (
            "saber-encaps",
            {"pk": 672, "coins": 32},
            "992 bytes, not 672; that is the size of lightsaber's pk",
        ),
        ("saber-decaps", {"sk": 2304, "ct": 1472}, "firesaber's ct"),
        ("saber-decaps", {"sk": 992, "ct": 1088}, "of saber's pk"),
        ("dilithium3-sign", {"sk": 4864, "msg": 1}, "dilithium5's sk"),
        ("dilithium3-verify", {"pk": 1312, "msg": 1, "sig": 1}, "dilithium2's pk"),
        ("dilithium2-keygen", {"seed": 33}, "must have 32 bytes, not 33\n"),
    ],
)
def test_wrong_length_names_the_set_that_fits(program, inputs, cause):
    assert cause in refused("run", program, *given(**{k: bytes(n) for k, n in inputs.items()}))


def test_hex_text_in_place_of_raw_bytes(echo):
    write("data.hex", DATA.hex() + "\n")
    assert "'data.hex' has 27; the file holds hex text" in refused(
        "run", echo, "--in=data=@data.hex"
    )


@pytest.mark.parametrize(
    ("sig", "hint"),
    [
        (bytes(3309), "ml-dsa-65's sig"),
        (bytes(2420), "dilithium2's sig"),
        (b"", "must have 3293 bytes, not 0"),
        ("@/dev/zero", "has more than"),
    ],
    ids=["ml-dsa", "dilithium2", "empty", "endless"],
)
def test_signature_of_wrong_length_is_invalid(signed, sig, hint):
    report = run("dilithium3-verify", pk=signed["pk"], msg=signed["msg"], sig=sig)
    assert report["status"] == "invalid"
    assert hint in report["message"]


def test_message_too_long_for_the_core(hasher):
    with open("huge", "wb") as file:
        file.truncate(1 << 32)  # one hole, which takes no room
    assert "at most 4294967295 bytes" in refused("run", hasher, "--in=msg=@huge")
